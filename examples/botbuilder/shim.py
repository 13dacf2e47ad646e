"""Microsoft's ConfirmPrompt, with its defaults, in a two-step waterfall dialog.

Ours: the first turn starts the dialog, a true result books, and then the call is over.
The library's: reading each reply, and asking again when it finds no yes or no.
"""

import asyncio

from botbuilder.core import (
    ConversationState,
    MemoryStorage,
    MessageFactory,
    TurnContext,
)
from botbuilder.core.adapters import TestAdapter
from botbuilder.dialogs import (
    DialogSet,
    DialogTurnResult,
    DialogTurnStatus,
    WaterfallDialog,
    WaterfallStepContext,
)
from botbuilder.dialogs.prompts import ConfirmPrompt, PromptOptions

# isort: split
import wire

LOOP = asyncio.new_event_loop()


async def ask(step: WaterfallStepContext) -> DialogTurnResult:
    """Read the booking back."""
    options = PromptOptions(prompt=MessageFactory.text(wire.READ_BACK))
    return await step.prompt("confirm", options)


async def act(step: WaterfallStepContext) -> DialogTurnResult:
    """Act on the prompt's result."""
    await step.context.send_activity(wire.BOOKED if step.result else wire.DECLINED)
    return await step.end_dialog(step.result)


class Call:
    """One conversation, over the SDK's in-memory adapter."""

    def __init__(self) -> None:
        self.state = ConversationState(MemoryStorage())
        self.dialogs = DialogSet(self.state.create_property("dialogs"))
        self.dialogs.add(ConfirmPrompt("confirm"))
        self.dialogs.add(WaterfallDialog("booking", [ask, act]))
        self.adapter = TestAdapter(self.on_turn)
        self.result = DialogTurnResult(DialogTurnStatus.Empty)

    async def on_turn(self, context: TurnContext) -> None:
        """Continue the dialog, or begin it."""
        dialog = await self.dialogs.create_context(context)
        self.result = await dialog.continue_dialog()
        if self.result.status == DialogTurnStatus.Empty:
            self.result = await dialog.begin_dialog("booking")
        await self.state.save_changes(context)

    def __call__(self, text: str) -> wire.Json:
        if self.result.status == DialogTurnStatus.Complete:
            return wire.response(wire.GOODBYE)
        LOOP.run_until_complete(self.adapter.receive_activity(text))
        said = iter(self.adapter.get_next_activity, None)
        return wire.response(
            " ".join(activity.text for activity in said),
            asking=self.result.status == DialogTurnStatus.Waiting,
            books=self.result.result is True,
        )


if __name__ == "__main__":
    wire.serve(Call)
