"""The restaurant's script as a Pipecat model."""

from dataclasses import fields
from typing import Any
from uuid import uuid4

import restaurant
from pipecat.frames import frames
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import LLMService
from pipecat.services.settings import LLMSettings


class ScriptedModel(LLMService[Any]):
    def __init__(self) -> None:
        # Pipecat logs an error for each setting that is left out.
        names = {field.name for field in fields(LLMSettings)} - {"extra", "extensions"}
        unused: Any = dict.fromkeys(names)
        super().__init__(settings=LLMSettings(**unused))

    async def process_frame(
        self, frame: frames.Frame, direction: FrameDirection
    ) -> None:
        await super().process_frame(frame, direction)
        if not isinstance(frame, frames.LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        messages: list[Any] = frame.context.get_messages()
        step = restaurant.next_step(
            [(one["role"], one.get("content", "")) for one in messages]
        )
        await self.push_frame(frames.LLMFullResponseStartFrame())
        if step.kind == "book_table":
            call = frames.FunctionCallFromLLM(
                step.kind, uuid4().hex, step.args, frame.context
            )
            await self.run_function_calls([call])
        else:
            await self.push_frame(frames.LLMTextFrame(step.text))
        await self.push_frame(frames.LLMFullResponseEndFrame())
