"""Holds many calls side by side. Each request gets one reply, whatever the agent does."""

import asyncio
import json
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import BinaryIO

from gatecrash.adapters.call import CURRENT, Call, Json, Turn

# With many more turns at once, a busy agent would finish none before gatecrash's timeout.
MOST_TURNS_AT_ONCE = 32
# A caller who gives up sends no `last`, so the oldest idle calls are closed. This is twice the most
# that gatecrash has in flight.
MOST_IDLE_CALLS = 512

Connect = Callable[[Call], AbstractAsyncContextManager[Turn]]
# `None` ends the call.
Inbox = asyncio.Queue[Json | None]


class Server:
    """Gives each session a task of its own, which opens, plays and closes its call."""

    def __init__(self, connect: Connect, replies: BinaryIO) -> None:
        self.connect = connect
        self.replies = replies
        self.slots = asyncio.Semaphore(MOST_TURNS_AT_ONCE)
        self.inboxes: dict[str, Inbox] = {}
        # The calls that await their next turn, the longest waiting first.
        self.idle: dict[str, Inbox] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    async def serve(self, requests: BinaryIO) -> None:
        """Answer each line of `requests`, then close the calls that are still open."""
        loop = asyncio.get_running_loop()
        # A turn may need several threads, for tools that run in parallel.
        loop.set_default_executor(ThreadPoolExecutor(4 * MOST_TURNS_AT_ONCE))
        with ThreadPoolExecutor(1) as reader:
            while line := await loop.run_in_executor(reader, requests.readline):
                if line.strip():
                    self.receive(line)
        for inbox in self.inboxes.values():
            inbox.put_nowait(None)
        await asyncio.gather(*self.tasks)

    def receive(self, line: bytes) -> None:
        """Pass a request to its session."""
        try:
            request = json.loads(line)
        except ValueError:
            request = None
        match request:
            case {"session_id": str(session_id), "text": str()}:
                self.idle.pop(session_id, None)
                if session_id not in self.inboxes:
                    self.inboxes[session_id] = asyncio.Queue()
                    task = asyncio.create_task(self.hold(session_id))
                    self.tasks.add(task)
                    task.add_done_callback(self.tasks.discard)
                self.inboxes[session_id].put_nowait(request)
            case _:
                self.send({"error": 'write a request like {"session_id": "c1", "text": "yes"}'})

    async def hold(self, session_id: str) -> None:
        """Serve a session. A request that comes after the end of its call opens another."""
        inbox = self.inboxes[session_id]
        while not inbox.empty():
            try:
                await self.play(Call(session_id), inbox)
            except BaseException:  # noqa: BLE001 - the call has had its last reply.
                traceback.print_exc()
        del self.inboxes[session_id]

    async def play(self, call: Call, inbox: Inbox) -> None:
        """Play one call up to its last turn or its first error."""
        CURRENT.set(call)
        turn: Turn | None = None
        async with AsyncExitStack() as connection:
            while request := await inbox.get():
                async with self.slots:
                    try:
                        turn = turn or await connection.enter_async_context(self.connect(call))
                        await turn(request)
                    except BaseException as error:  # noqa: BLE001 - even `sys.exit` ends one call.
                        call.crash(error)
                reply = call.take_reply()
                self.send(reply)
                if request.get("last") or reply.get("error"):
                    return
                if inbox.empty():
                    self.mark_idle(call.session_id)

    def mark_idle(self, session_id: str) -> None:
        """Note that a call awaits its next turn, and end the one that has waited too long."""
        self.idle[session_id] = self.inboxes[session_id]
        if len(self.idle) > MOST_IDLE_CALLS:
            self.idle.pop(next(iter(self.idle))).put_nowait(None)

    def send(self, reply: Json) -> None:
        """Write one line. A lone surrogate, which gatecrash could not read, becomes `?`."""
        self.replies.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
        self.replies.flush()
