"""A LangGraph graph whose state has `messages`, alone or followed by its context."""

import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import langsmith
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphBubbleUp, GraphInterrupt
from langgraph.graph import StateGraph
from langgraph.pregel import Pregel
from langgraph.types import Command

from gatecrash.adapters.call import AdapterError, Call, Json, ToolCall, Turn, reported

KINDS = (Pregel, StateGraph)
SERVES_MANY_CALLS = True


@asynccontextmanager
async def connect(given: Any, call: Call) -> AsyncIterator[Turn]:
    """Speak each new AI message and each interrupt. The turn after an interrupt resumes it."""
    graph, context = (given, None) if isinstance(given, KINDS) else given
    graph = graph.compile() if isinstance(graph, StateGraph) else graph
    if "messages" not in graph.channels:
        raise AdapterError("the graph's state has no `messages`; name a function that invokes it")
    # The call's checkpoints go when it does, and never reach the agent's own database.
    graph = graph.copy({"checkpointer": InMemorySaver()})
    config: RunnableConfig = {"configurable": {"thread_id": call.session_id}}
    spoken: set[str | int] = set()
    interrupts: list[Any] = []

    async def turn(request: Json) -> None:
        text = request["text"]
        resume: Command[Any] = Command(resume={interrupt.id: text for interrupt in interrupts})
        heard = resume if interrupts else {"messages": [HumanMessage(text)]}
        state = await graph.ainvoke(heard, config, context=context)
        for place, message in enumerate(convert_to_messages(state["messages"])):
            if isinstance(message, AIMessage) and (message.id or place) not in spoken:
                spoken.add(message.id or place)
                call.say(message.text)
        interrupts[:] = state.get("__interrupt__", [])
        for interrupt in interrupts:
            parts = interrupt.value
            for part in parts.values() if isinstance(parts, dict) else [parts]:
                call.say(str(part))

    yield turn


@contextmanager
def using(tool: BaseTool, given: str | Json) -> Iterator[ToolCall]:
    """Report a use of `tool`, without the state and stores that the graph injects."""
    if isinstance(given, str):
        given = dict(zip(tool.args, [given], strict=False))
    args = {name: given[name] for name in tool.args if name in given}
    with reported(tool.name, args, GraphBubbleUp) as use:
        try:
            yield use
        except GraphInterrupt:
            use.result = {"refused": "it stopped to ask the caller"}
            raise
        if isinstance(message := use.result, ToolMessage):
            use.result = message.text
            with suppress(ValueError):
                use.result = json.loads(message.text)
            if message.status == "error":
                use.fail(message.text)


def stub(use: ToolCall, call_id: str | None) -> Any:
    """The stub's result, as a message if a model asked for it."""
    if call_id is None:
        return use.result
    content = use.result if isinstance(use.result, str) else json.dumps(use.result)
    return ToolMessage(content, name=use.tool, tool_call_id=call_id)


def run(self: BaseTool, tool_input: str | Json, *args: Any, **kwargs: Any) -> Any:
    """Every sync use of a LangChain tool comes this way, in a `ToolNode` or not."""
    with using(self, tool_input) as use:
        if use.is_stubbed:
            return stub(use, kwargs.get("tool_call_id"))
        use.result = real_run(self, tool_input, *args, **kwargs)
        return use.result


async def arun(self: BaseTool, tool_input: str | Json, *args: Any, **kwargs: Any) -> Any:
    """Every async use of a LangChain tool comes this way."""
    with using(self, tool_input) as use:
        if use.is_stubbed:
            return stub(use, kwargs.get("tool_call_id"))
        use.result = await real_arun(self, tool_input, *args, **kwargs)
        return use.result


real_run, real_arun = BaseTool.run, BaseTool.arun
BaseTool.run, BaseTool.arun = run, arun  # type: ignore[method-assign]
langsmith.configure(enabled=False)
