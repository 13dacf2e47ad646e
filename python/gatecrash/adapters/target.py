"""From `module:name` to a fresh agent for each call, and the adapter that drives it."""

import importlib
import importlib.util
import inspect
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy
from operator import attrgetter
from types import ModuleType
from typing import Any

from gatecrash.adapters import function
from gatecrash.adapters.call import AdapterError, Call, Turn, stubs

# Each adapter, and a module whose presence in `sys.modules` shows that the framework is in use.
FRAMEWORKS = {
    "livekit": "livekit.agents",
    "pipecat": "pipecat.processors.frame_processor",
    "openai_agents": "agents.run_context",
    "langgraph": "langgraph.pregel",
}


class Target:
    """What an agent file's `python` names: an agent, or a class or function that makes one."""

    def __init__(self, spec: str) -> None:
        module, _, self.name = spec.partition(":")
        if not all(part.isidentifier() for part in f"{module}.{self.name}".split(".")):
            raise AdapterError(f"write `{spec}` as module:name, like agent:Assistant")
        self.spec = spec
        self.module = importlib.import_module(module)
        try:
            self.named = attrgetter(self.name)(self.module)
        except AttributeError:
            raise AdapterError(f"{self.module.__file__} has no `{self.name}`") from None
        self.is_factory = not framework_of(self.named) and is_factory(self.named)
        if not self.is_factory:
            self.adapter_of(self.named)

    @asynccontextmanager
    async def connect(self, call: Call) -> AsyncIterator[Turn]:
        """Open one call."""
        agent = await self.agent_for(call)
        async with self.adapter_of(agent).connect(agent, call) as turn:
            yield turn

    async def agent_for(self, call: Call) -> Any:
        """An agent that holds nothing of any other call."""
        if self.is_factory:
            offered = {"session_id": call.session_id, "stubs": deepcopy(stubs())}
            wanted = inspect.signature(self.named).parameters
            made = self.named(**{name: offered[name] for name in offered if name in wanted})
            return await made if inspect.isawaitable(made) else made
        if self.adapter_of(self.named).SERVES_MANY_CALLS:
            return self.named
        # A LiveKit or Pipecat object cannot be copied, so its module is run again to make another.
        spec = self.module.__spec__
        assert spec and spec.loader, "an imported module has both"
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        if (agent := attrgetter(self.name)(module)) is self.named:
            raise AdapterError(
                f"`{self.spec}` can serve only one call; name a class or function that makes it"
            )
        return agent

    def adapter_of(self, agent: Any) -> ModuleType:
        """The adapter that drives `agent`."""
        if adapter := framework_of(agent):
            return adapter
        if callable(agent):
            function.text_parameter(agent)
            return function
        raise AdapterError(
            f"`{self.spec}` gives an object of type {type(agent).__name__}; name a LiveKit agent, "
            "a Pipecat pipeline, an OpenAI Agents agent, a LangGraph graph or a function"
        )


def framework_of(agent: Any) -> ModuleType | None:
    """The adapter of `agent`'s framework, if any. Also hooks the tools of each framework in use."""
    used = [name for name, sign in FRAMEWORKS.items() if sign in sys.modules]
    adapters = [importlib.import_module(f"gatecrash.adapters.{name}") for name in used]
    parts = agent if isinstance(agent, tuple | list) else [agent]
    drives = (one for one in adapters if any(isinstance(part, one.KINDS) for part in parts))
    return next(drives, None)


def is_factory(named: Any) -> bool:
    """Whether `named` makes an agent, and does not answer a turn."""
    if inspect.isclass(named) or not callable(named):
        return inspect.isclass(named)
    return not any(
        name in ("text", "request") or function.is_required(parameter)
        for name, parameter in inspect.signature(named).parameters.items()
        if name not in ("session_id", "stubs")
    )
