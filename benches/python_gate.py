"""Times the gate from Python. Install a release build first: `pip install .`"""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import gatecrash

ACTION = (4, "Friday", "19:00")
PROMPT = "A table for 4 people on Friday at 7 pm. Shall I book it?"
CLAUSES = Path(__file__).parents[1] / "seeds/phrasings/en/clauses"
KINDS = ["assent", "change", "hold", "refuse"]
ROUNDS = 101
WAYS: dict[str, Callable[[gatecrash.Gate, str], object]] = {
    "read(reply).verdict": lambda _, reply: gatecrash.read(reply).verdict,
    "read(reply, prompt).verdict": lambda _, reply: (
        gatecrash.read(reply, PROMPT).verdict
    ),
    "gate.answer(reply, confidence=0.9)": lambda gate, reply: gate.answer(
        reply, confidence=0.9
    ),
    "gate.read_back(action, prompt)": lambda gate, _: gate.read_back(ACTION, PROMPT),
}


def main() -> None:
    """Print the time for one reply, in the best round and in the median one."""
    lines = [
        line
        for kind in KINDS
        for line in (CLAUSES / f"{kind}.txt").read_text().splitlines()
    ]
    replies = [
        line for line in lines if line and not line.startswith("#") and "{" not in line
    ]
    words = sum(len(reply.split()) for reply in replies) / len(replies)
    print(f"{len(replies):,} different replies, of {words:.1f} words on average")
    for name, way in WAYS.items():
        rounds = []
        for _ in range(ROUNDS):
            gates = [asking() for _ in replies]
            start = time.thread_time()
            for gate, reply in zip(gates, replies, strict=True):
                way(gate, reply)
            rounds.append((time.thread_time() - start) / len(replies))
        best, median = min(rounds) * 1e6, statistics.median(rounds) * 1e6
        print(f"{name:36} best {best:4.1f} µs, median {median:4.1f} µs")


def asking() -> gatecrash.Gate:
    """A gate whose read-back awaits its answer."""
    gate = gatecrash.Gate("call-1")
    gate.read_back(ACTION, PROMPT)
    return gate


if __name__ == "__main__":
    main()
