"""OpenVoiceOS's yes/no engine, in the flow that its README gives for a skill.

Ours: the first turn gets the read-back, the second is the answer, and then the call is
over. True books; False and None do not. The library's: reading that answer.
"""

from ovos_yes_no import HeuristicYesNoEngine

# isort: split
import wire

ENGINE = HeuristicYesNoEngine()
REPLIES = {
    True: wire.BOOKED,
    False: wire.DECLINED,
    None: "I did not understand, so I have booked nothing.",
}


class Call:
    """One question and its answer."""

    def __init__(self) -> None:
        self.turns = 0

    def __call__(self, text: str) -> wire.Json:
        self.turns += 1
        if self.turns == 1:
            return wire.response(wire.READ_BACK, asking=True)
        if self.turns > 2:
            return wire.response(wire.GOODBYE)
        answer = ENGINE.yes_or_no(wire.READ_BACK, text, "en-us")
        return wire.response(REPLIES[answer], books=answer is True)


if __name__ == "__main__":
    wire.serve(Call)
