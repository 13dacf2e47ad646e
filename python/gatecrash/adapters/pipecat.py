"""A Pipecat pipeline, a list of its processors or its worker, run with no transport or audio."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any

from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_response_universal import (
    LLMAssistantAggregator,
    LLMUserAggregator,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.services.llm_service import FunctionCallParams, FunctionCallRunnerItem, LLMService
from pipecat.services.stt_service import STTService
from pipecat.services.tts_service import TTSService
from pipecat.transports.base_input import BaseInputTransport
from pipecat.transports.base_output import BaseOutputTransport
from pipecat.turns.user_turn_strategies import ExternalUserTurnStrategies
from pipecat.utils.time import time_now_iso8601
from pipecat.workers.runner import WorkerRunner

from gatecrash.adapters.call import Call, Json, ToolCall, Turn

KINDS = (FrameProcessor, PipelineWorker)
SERVES_MANY_CALLS = False
AUDIO = (BaseInputTransport, STTService, TTSService, BaseOutputTransport)
# gatecrash has its own timeout.
FOREVER_SECONDS = 1e6


@asynccontextmanager
async def connect(given: Any, call: Call) -> AsyncIterator[Turn]:
    """Start the pipeline, and let it finish any greeting."""
    worker = given
    if not isinstance(worker, PipelineWorker):
        pipeline = Pipeline([given] if isinstance(given, FrameProcessor) else given)
        worker = PipelineWorker(pipeline, enable_rtvi=False, idle_timeout_secs=None)
    sink, runner, started = SpeechSink(call), WorkerRunner(handle_sigint=False), asyncio.Event()
    rewire(worker.pipeline, sink)
    worker.add_event_handler("on_pipeline_started", lambda *_: started.set())
    worker.add_event_handler(
        "on_pipeline_error", lambda _, frame: call.crash(frame.exception or frame.error)
    )
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())

    async def drain() -> None:
        await started.wait()
        while True:
            sink.activity.clear()
            await worker.flush_pipeline(FOREVER_SECONDS)
            # A tool may give its result after it has returned, or never.
            if sink.running_tools or (sink.awaited and not call.words):
                await sink.activity.wait()
            if not sink.activity.is_set():
                return

    async def settle() -> None:
        draining = asyncio.create_task(drain())
        await asyncio.wait([draining, running], return_when=asyncio.FIRST_COMPLETED)
        draining.cancel()

    async def turn(request: Json) -> None:
        if not running.done() and request["text"].strip():
            speaker = request.get("speaker", "caller")
            await worker.queue_frames(
                [
                    frames.ProposedUserStartedSpeakingFrame(),
                    frames.TranscriptionFrame(
                        request["text"], speaker, time_now_iso8601(), finalized=True
                    ),
                    frames.ProposedUserStoppedSpeakingFrame(),
                ]
            )
            await settle()
        if running.done():
            call.hang_up()

    try:
        await settle()
        for stage in stages(worker.pipeline):
            if isinstance(stage, LLMUserAggregator):
                # The aggregator's own strategies for detecting a turn need audio.
                turns = ExternalUserTurnStrategies(enable_interruptions=False)
                await stage._user_turn_controller.update_strategies(turns)
        call.words.clear()
        yield turn
    finally:
        await runner.cancel()
        await running


class SpeechSink(FrameProcessor):
    """Stands where the speech synthesiser was, and takes the words and the tools' results."""

    def __init__(self, call: Call) -> None:
        super().__init__()
        self.call = call
        # Set by each frame and each finished tool. A turn is over once a flush leaves it clear.
        self.activity = asyncio.Event()
        self.running_tools = 0
        # The tool calls that have no result yet, by id.
        self.awaited: dict[str, ToolCall] = {}

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case frames.TTSSpeakFrame():
                self.call.say(frame.text)
                if frame.append_to_context:
                    said: Any = {"role": "assistant", "content": frame.text}
                    await self.push_frame(frames.LLMMessagesAppendFrame([said]))
            case _ if direction is FrameDirection.UPSTREAM:
                pass
            case frames.TranscriptionFrame() | frames.InterimTranscriptionFrame():
                pass
            case frames.TextFrame() if not frame.skip_tts:
                self.call.words.append(frame.text)
            case frames.LLMFullResponseEndFrame() if self.call.words:
                self.call.words.append(" ")
            case frames.FunctionCallResultFrame() if frame.tool_call_id in self.awaited:
                failure = frame.error and {"ok": False, "error": frame.error}
                self.awaited.pop(frame.tool_call_id).result = failure or frame.result
            case frames.FunctionCallCancelFrame() if frame.tool_call_id in self.awaited:
                self.awaited.pop(frame.tool_call_id).fail("cancelled or timed out")
        await self.push_frame(frame, direction)
        if isinstance(frame, frames.TTSSpeakFrame | frames.LLMFullResponseEndFrame):
            await self.broadcast_frame(frames.BotStartedSpeakingFrame)
            await self.broadcast_frame(frames.BotStoppedSpeakingFrame)
        if not isinstance(frame, frames.PipelineFlushFrame | frames.HeartbeatFrame):
            self.activity.set()

    def hook(self, model: LLMService[Any]) -> None:
        """Report and stub the model's tools, whenever and however they are registered."""
        run = model._run_function_call

        async def use_tool(runner_item: FunctionCallRunnerItem) -> None:
            use = ToolCall.begin(runner_item.function_name, runner_item.arguments)
            self.call.tool_calls.append(self.awaited.setdefault(runner_item.tool_call_id, use))

            async def stub(params: FunctionCallParams) -> None:
                await params.result_callback(use.result)

            if use.is_stubbed:
                model._functions[use.tool] = replace(runner_item.registry_item, handler=stub)
            self.running_tools += 1
            try:
                await run(runner_item)
            finally:
                self.running_tools -= 1
                self.activity.set()

        model._run_function_call = use_tool  # type: ignore[method-assign]


def rewire(whole: FrameProcessor, sink: SpeechSink) -> None:
    """Take out each stage that needs audio, and put `sink` before the assistant's aggregator."""
    everything = list(stages(whole))
    assistants = (stage for stage in everything if isinstance(stage, LLMAssistantAggregator))
    last = next(assistants, whole.processors[-1])
    for stage in everything:
        if isinstance(stage, LLMService):
            sink.hook(stage)
        elif isinstance(stage, LLMUserAggregator):
            stage._params.user_mute_strategies = []
        elif isinstance(stage, Pipeline):
            line = stage.processors
            line[:] = [inner for inner in line if not isinstance(inner, AUDIO)]
            if last in line:
                line.insert(line.index(last), sink)
            for before, after in pairwise(line):
                before.link(after)


def stages(whole: FrameProcessor) -> Iterator[FrameProcessor]:
    """`whole`, and every processor within it."""
    yield whole
    for stage in whole.processors:
        yield from stages(stage)
