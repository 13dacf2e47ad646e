"""The peer: atheris on the paper's own Python agent, which must be on PYTHONPATH.

Each run is a call of five turns, whose last is the fuzzer's text. Nothing is judged.
"""

import sys

import atheris

with atheris.instrument_imports():
    import agent

OPENING = ["I want to book an appointment", "tomorrow", "morning", "this is Ana"]


def call(data: bytes) -> None:
    agent.SESSIONS.clear()
    clinic = agent.VoiceAgent()
    for text in [*OPENING, data.decode(errors="replace")]:
        clinic.turn("call", text)


atheris.Setup(sys.argv, call)
atheris.Fuzz()
