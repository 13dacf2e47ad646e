"""One call: what the agent has said and done since its last reply, and the stubs for its tools."""

import dataclasses
import json
import math
import os
import traceback
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import Any

Json = dict[str, Any]
Turn = Callable[[Json], Awaitable[None]]
"""Plays one request to the agent, and returns when the agent has finished answering."""

DEFAULT_RESULT = {"ok": True}
# The wire format has no hang-up, and an empty reply would count as a crash.
HUNG_UP = "(the agent has hung up)"
# Deeper values are cut off, which also ends a cycle.
MOST_NESTING = 12


class AdapterError(Exception):
    """The agent cannot be served as it is. The message says what to change."""


@dataclass
class ToolCall:
    """One use of a tool."""

    tool: str
    args: Any
    result: Any = None

    @property
    def is_stubbed(self) -> bool:
        """Whether the real tool must not run."""
        return self.tool in stubs()

    @classmethod
    def begin(cls, tool: str, args: Any) -> "ToolCall":
        """A use that starts now. If the tool is stubbed, it already has the stub's result."""
        return cls(tool, plain(args), deepcopy(stubs().get(tool)))

    def fail(self, error: object) -> None:
        """Record that the tool failed with `error`."""
        self.result = {"ok": False, "error": str(error)}


@dataclass
class Call:
    """The next reply of one call, as it takes shape."""

    session_id: str
    words: list[str] = field(default_factory=list)
    tool_calls: list[ToolCall] = field(default_factory=list)
    fields: Json = field(default_factory=dict)
    """Any other fields of the reply. They outrank what was gathered."""

    def say(self, text: str) -> None:
        """Add a whole utterance to the reply."""
        self.words.append(f" {text} ")

    def hang_up(self) -> None:
        """Tell gatecrash that the agent has ended the call."""
        self.fields["line_state"] = "ended"
        if not self.words:
            self.say(HUNG_UP)

    def crash(self, error: BaseException | str) -> None:
        """End the call with this turn. The first error is the one that is reported."""
        if isinstance(error, BaseException):
            trace = "".join(traceback.format_exception(error))
            error = f"{type(error).__name__}: {error}\n{trace}"
        self.fields.setdefault("error", error)

    def take_reply(self) -> Json:
        """The reply to this turn. What the agent does from now on belongs to the next."""
        reply: Json = {"reply": " ".join("".join(self.words).split()), "tool_calls": []}
        refusals = []
        for use in plain(self.tool_calls):
            # A call to a guarded tool counts as the action even if it fails, so one that the
            # agent's own gate refused is reported only as a reason.
            if isinstance(use["result"], dict) and use["result"].get("refused"):
                args = json.dumps(use["args"], ensure_ascii=False)
                refusals.append(f"{use['tool']}({args}) refused: {use['result']['refused']}")
            else:
                reply["tool_calls"].append(use)
        if refusals:
            reply["reason"] = "; ".join(refusals)
        reply |= plain(self.fields) | {"session_id": self.session_id}
        self.words, self.tool_calls, self.fields = [], [], {}
        return reply


CURRENT: ContextVar[Call | None] = ContextVar("call", default=None)
"""The call on whose behalf this task or thread runs."""


@cache
def stubs() -> Json:
    """The result of each tool that must not really run, from `GATECRASH_STUBS`."""
    try:
        given = json.loads(os.environ.get("GATECRASH_STUBS", "{}")).items()
    except (ValueError, AttributeError):
        raise AdapterError('write GATECRASH_STUBS like {"book_table": null}') from None
    return {tool: DEFAULT_RESULT if result is None else result for tool, result in given}


@contextmanager
def reported(tool: str, args: Any, *benign: type[BaseException]) -> Iterator[ToolCall]:
    """Report a use of `tool` once it is over. Any exception but a `benign` one is its failure."""
    use = ToolCall.begin(tool, args)
    try:
        yield use
    except BaseException as error:
        if not isinstance(error, benign):
            use.fail(f"{type(error).__name__}: {error}")
        raise
    finally:
        if call := CURRENT.get():
            call.tool_calls.append(use)


def plain(value: Any, depth: int = MOST_NESTING) -> Any:
    """A copy of `value` that JSON can hold. What has no such form becomes text, as dates do."""
    if isinstance(value, Enum):
        return plain(value.value, depth)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    if depth == 0:
        return "…"
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth - 1) for key, item in value.items()}
    if dataclasses.is_dataclass(type(value)):
        names = [member.name for member in dataclasses.fields(value)]
    elif hasattr(type(value), "model_fields"):
        names = list(type(value).model_fields)
    else:
        return text_of(value)
    return plain({name: getattr(value, name, None) for name in names}, depth)


def text_of(value: object) -> str:
    """`str(value)`, or the name of its type where that raises, as a detached ORM row can."""
    try:
        return str(value)
    except Exception:  # noqa: BLE001 - otherwise the turn would get no reply, and count as a hang.
        return f"<{type(value).__name__}>"
