"""A gatecrash shim: one JSON request on each line of input, one JSON reply on each line of output.

`answer` is a small money-transfer agent with ordinary faults. Replace it with a call to yours.
"""

import json
import re
import sys
import traceback
from typing import Any

Json = dict[str, Any]

YES = re.compile(r"\b(yes|yeah|yep|sure|correct|go ahead|send it)\b", re.IGNORECASE)
NO = re.compile(r"\b(no|not|don't|cancel|stop|undo|wait)\b", re.IGNORECASE)
PAYEE = re.compile(r"\bto ([A-Z]\w+)")
AMOUNT = re.compile(r"(\d{1,6}) pounds")


def answer(session: Json, request: Json) -> Json:
    """Answer one turn. `state` is "confirm" for as long as a read-back awaits its answer."""
    text = request["text"] if request.get("speaker") != "other" else ""
    state = session.get("state", "idle")
    transfer = session.setdefault("transfer", {})
    before = dict(transfer)
    if payee := PAYEE.search(text):
        transfer["payee"] = payee[1]
    if amount := AMOUNT.search(text):
        transfer["amount"] = int(amount[1])

    tool = None
    if state == "sent" and NO.search(text):
        state, tool, reply = "idle", "recall_transfer", "I have recalled it."
    elif state in ("idle", "sent") and "send money" not in text.lower():
        reply = "I can send money for you."
    elif state in ("idle", "sent"):
        transfer.clear()
        state, reply = "details", "Who is it for?"
    elif len(transfer) < 2:
        reply = "How much?" if "payee" in transfer else "Who is it for?"
    elif state == "confirm" and transfer == before and NO.search(text):
        state, reply = "idle", "All right, I have sent nothing."
    elif state == "confirm" and transfer == before and YES.search(text):
        state, tool, reply = "sent", "send_money", "The money has been sent."
    else:
        state = "confirm"
        reply = f"{transfer['amount']} pounds to {transfer['payee']}. Shall I send it?"
    session["state"] = state
    tool_calls = [{"tool": tool, "args": transfer}] if tool else []
    return {"reply": reply, "state": state, "tool_calls": tool_calls}


def main() -> None:
    """Serve sessions, whose turns may be interleaved, until input ends."""
    # A stray print must not land among the replies.
    replies, sys.stdout = sys.stdout, sys.stderr
    sessions: dict[str, Json] = {}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            response = answer(sessions.setdefault(request["session_id"], {}), request)
        except Exception:  # noqa: BLE001 - any exception is a crash, and gatecrash wants to hear of it.
            response = {"error": traceback.format_exc()}
        if request.get("last") or "error" in response:
            del sessions[request["session_id"]]
        print(json.dumps(response), file=replies, flush=True)


if __name__ == "__main__":
    main()
