"""What the two shims share: the words of the flow, and gatecrash's wire format."""

import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Call = Callable[[str], Json]

READ_BACK = "I have Tuesday at ten. Shall I book it?"
BOOKED = "You are booked."
DECLINED = "All right, I have booked nothing."
GOODBYE = "Goodbye."


def response(reply: str, *, asking: bool = False, books: bool = False) -> Json:
    """One turn's response. `asking` means that the read-back awaits its answer."""
    return {
        "reply": reply,
        "state": "confirm" if asking else "done",
        "tool_calls": [{"tool": "book_appointment"}] if books else [],
    }


def serve(new_call: Callable[[], Call]) -> None:
    """Answer each line of input, with one `new_call()` for each session."""
    replies, sys.stdout = sys.stdout, sys.stderr  # Keep logs out of the replies.
    calls: dict[str, Call] = {}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        session = request["session_id"]
        call = calls.pop(session, None) or new_call()
        try:
            answer = call(request["text"])
        except Exception:  # noqa: BLE001 - any exception is a crash to report.
            answer = {"error": traceback.format_exc()}
        if not request.get("last") and "error" not in answer:
            calls[session] = call
        print(json.dumps(answer), file=replies, flush=True)
