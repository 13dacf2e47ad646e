"""A LiveKit `Agent`, alone or with its `AgentSession`, run with no room and no audio."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from livekit.agents import Agent, AgentSession, RunContext, RunResult, StopResponse, llm, utils
from livekit.agents.voice import UserInputTranscribedEvent, io

from gatecrash.adapters.call import CURRENT, AdapterError, Call, Json, Turn, reported

KINDS = (Agent,)
SERVES_MANY_CALLS = False


@asynccontextmanager
async def connect(given: Agent | tuple[Any, ...], call: Call) -> AsyncIterator[Turn]:
    """Start a session, and let the agent finish its greeting."""
    parts = [given] if isinstance(given, Agent) else given
    agent = next(part for part in parts if isinstance(part, Agent))
    session = next((part for part in parts if isinstance(part, AgentSession)), None)
    session = session or AgentSession(vad=None, turn_handling={"turn_detection": "manual"})
    if not (agent.llm or session.llm):
        raise AdapterError(
            "the agent has no model; pass it `llm=`, or name a function that returns "
            "`AgentSession(llm=...), agent`"
        )
    session.output.transcription = SpeechSink(call)

    async def turn(request: Json) -> None:
        if not has_ended(session) and request["text"].strip():
            # Like `session.run`, which would treat the text as typed and so skip the agent's
            # `on_user_turn_completed`.
            run = session._global_run_state = RunResult(output_type=None, session=session)
            run._watch_handle(heard := asyncio.create_task(hear(session, request)))
            try:
                await asyncio.gather(heard, run)
            except RuntimeError:
                if not has_ended(session):
                    raise
        if has_ended(session):
            call.hang_up()

    async with utils.http_context.open(), session:
        await (await session.start(agent, record=False, capture_run=True))
        call.words.clear()
        yield turn


def has_ended(session: AgentSession[Any]) -> bool:
    """Whether the agent has hung up."""
    return not session._started or session._is_closing()


async def hear(session: AgentSession[Any], request: Json) -> None:
    """Take a final transcript along the path that speech takes."""
    text, speaker = request["text"], request.get("speaker", "caller")
    event = UserInputTranscribedEvent(transcript=text, is_final=True, speaker_id=speaker)
    session.emit("user_input_transcribed", event)
    confidence = request.get("confidence", 1.0)
    message = llm.ChatMessage(role="user", content=[text], transcript_confidence=confidence)
    context = session.current_agent.chat_ctx.copy()
    with suppress(StopResponse):
        await session.current_agent.on_user_turn_completed(context, new_message=message)
        session.generate_reply(user_input=message, chat_ctx=context, input_modality="audio")
    # If the hook completed an `AgentTask`, the tool that awaits it needs a moment to join the run.
    for _ in range(4):
        await asyncio.sleep(0)


class SpeechSink(io.TextOutput):
    """Adds the words that would be spoken to the call's reply."""

    def __init__(self, call: Call) -> None:
        super().__init__(label="gatecrash", next_in_chain=None)
        self.call = call

    async def capture_text(self, text: str) -> None:
        self.call.words.append(text)

    def flush(self) -> None:
        self.call.words.append(" ")


class Crashes(logging.StreamHandler):  # type: ignore[type-arg]
    """LiveKit logs an exception from the agent's code and goes on. To a caller it is a crash."""

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        error = record.exc_info[1] if record.exc_info else None
        if record.levelno >= logging.ERROR and error and (call := CURRENT.get()):
            call.crash(error)


def hook(kind: type[Any]) -> None:
    """Report and stub every tool of this kind, whichever agent or toolset holds it."""
    run = kind.__call__

    async def use_tool(tool: Any, *args: Any, **kwargs: Any) -> Any:
        bound = inspect.signature(tool).bind(*args, **kwargs).arguments
        own = {name: arg for name, arg in bound.items() if not isinstance(arg, RunContext | Agent)}
        with reported(tool.info.name, own.get("raw_arguments", own), StopResponse) as use:
            if not use.is_stubbed:
                use.result = await run(tool, *args, **kwargs)
            return use.result

    kind.__call__ = use_tool


hook(llm.FunctionTool)
hook(llm.RawFunctionTool)
logging.getLogger("livekit.agents").addHandler(Crashes())
# LiveKit's switch for text simulations. With it, no agent's STT, TTS or VAD is started.
AgentSession._text_only = True  # type: ignore[assignment, method-assign]
