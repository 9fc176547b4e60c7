"""Finds the source behind a tool's name, and calls it within its time."""

import asyncio
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias

from ...core.protocol import OUTCOME_UNKNOWN, TOOL_FAILED, CallTool, Failed, Returned, refusal
from ...definitions import Bot, Refused, SetupError, Tool
from ...definitions.catalog import catalog, tool_uses
from ...formats.hints import is_slip_of
from ..failures import TOOL_NOT_BOUND, TOOL_UNAVAILABLE, ServiceError, missing_extra
from ..forking import PerProcess
from ..host_calls import within
from .fitting import misfits, written_parameters
from .modules import missing_modules
from .refusals import refusal_in
from .results import storable
from .source import Parameters, Signature, Source

if TYPE_CHECKING:
    from .http import HttpClient
    from .mcp import McpServers

# A function, or a `Tool` whose source stands in for the one that the bot lacks.
Binding: TypeAlias = Callable[..., Any] | Tool

# For importing a tool's module or reaching its server, beside the tool's own time.
OPEN_SECONDS = 30.0


class _Sources:
    """The sources that one process has found, and the connections that they share."""

    def __init__(self, bot: Bot, allowed_hosts: Sequence[str]) -> None:
        self._bot, self._allowed_hosts = bot, allowed_hosts
        self.found: dict[tuple[str, str], tuple[Tool, Source | None]] = {}

    @cached_property
    def http(self) -> "HttpClient":
        from .http import HttpClient

        return HttpClient(self._allowed_hosts)

    @cached_property
    def mcp(self) -> "McpServers":
        from .mcp import McpServers

        return McpServers(Path(self._bot.folder), self._allowed_hosts)

    async def aclose(self) -> None:
        for name in ("http", "mcp"):
            if shared := vars(self).get(name):
                await shared.aclose()


class Toolbox:
    """The tools of one engine, declared or bound."""

    def __init__(
        self,
        bot: Bot,
        bindings: Mapping[str, Binding],
        context: Any,
        allowed_hosts: Sequence[str],
        prompt_source: Callable[[Mapping[str, Any]], Source] | None = None,
    ) -> None:
        # Runs a Copilot Studio prompt on the language model, if one is bound.
        self._prompt_source = prompt_source
        for name, binding in bindings.items():
            if not callable(binding) and not isinstance(binding, Tool):
                raise SetupError(f"tools[{name!r}] must be a function, not a {type(binding).__name__}")
        self._bot, self._bindings, self._context = bot, bindings, context
        self._catalog = catalog(bot)
        self._sources = PerProcess(lambda: _Sources(bot, allowed_hosts))
        self._refuse_misspellings()
        # Few of an imported agent's requests are ever allowed, so there a missing extra shows only at the call.
        if not bot.settings.tolerates_faults:
            self._require_extras()
            self._refuse_misfits()

    def _refuse_misfits(self) -> None:
        problems = list(misfits(self._bot, self._written_parameters))
        if problems:
            # A file's text only raises a suspicion, which the function itself settles.
            problems = list(misfits(self._bot, self._imported_parameters))
        if errors := [problem for problem in problems if problem.severity == "error"]:
            raise SetupError("\n".join(map(str, errors)))
        for problem in (*problems, *missing_modules(self._bot, self._binding)):
            warnings.warn(str(problem), stacklevel=5)

    def _written_parameters(self, tool: Tool, agent: str) -> Parameters | None:
        binding = self._binding(tool, agent)
        return written_parameters(binding or tool, self._bot.folder)

    def _imported_parameters(self, tool: Tool, agent: str) -> Parameters | None:
        from .functions import ImportedTool

        written = self._written_parameters(tool, agent)
        source = None if written is None else self.find(tool.name, agent)[1]
        if not isinstance(source, ImportedTool):
            return written
        try:
            source.load()
        except Exception:
            # Its first call reports why it cannot be imported.
            return None
        return source.fitting

    def _refuse_misspellings(self) -> None:
        """The real tool would run in place of a misspelt stub. Other extra names may be for other bots."""
        uses = [_names(tool, agent) for tool, agent in self._uses()] if self._bindings else []
        extra = self._bindings.keys() - {name for names in uses for name in names}
        unbound = [name for names in uses if self._bindings.keys().isdisjoint(names) for name in names]
        for given, meant in product(sorted(extra), dict.fromkeys(unbound)):
            # A short `Agent.` in front is no slip of the bare name.
            if ("." in given) == ("." in meant) and is_slip_of(given, meant):
                raise SetupError(
                    f"tools= binds {given!r}, which is no tool of this bot; did you mean {meant!r}?"
                )

    def _require_extras(self) -> None:
        for tool, agent in self._uses():
            module, extra = ("httpx", "http") if tool.http else ("mcp", "mcp")
            needed = (tool.http or tool.mcp) and tool.enabled and self._binding(tool, agent) is None
            if needed and find_spec(module) is None:
                raise missing_extra(module, extra)

    def find(self, name: str, agent: str) -> tuple[Tool, Source | None]:
        found = self._sources.get().found
        if (known := found.get((name, agent))) is None:
            tool = self.declared(name, agent)
            known = found[name, agent] = tool, self._source(tool, self._binding(tool, agent))
        return known

    def timeout(self, call: CallTool) -> float:
        tool, source = self.find(call.tool, call.agent)
        return tool.timeout + (0 if source is None or source.ready else OPEN_SECONDS)

    def unbound(self) -> list[str]:
        missing = (
            tool.name
            for tool, agent in self._uses()
            if tool.enabled
            and tool.name not in self._catalog.adopted
            and not (tool.python or tool.mcp or tool.http or (tool.ai_prompt and self._prompt_source))
            and self._binding(tool, agent) is None
        )
        return list(dict.fromkeys(missing))

    async def call(self, call: CallTool, conversation: str, context: Any = None) -> Returned | Failed:
        """Raises ServiceError, with whatever the tool raised as its cause."""
        tool, source = self.find(call.tool, call.agent)
        if source is None:
            lacks = "a function or a language model" if tool.ai_prompt else "a function"
            raise ServiceError(TOOL_NOT_BOUND, f"The tool {tool.name} is not bound to {lacks}.")
        if not source.ready:
            await self._open(tool, source)
        if context is not None:
            source = source.with_context(context)
        try:
            value = await within(tool.timeout, source.call(call, conversation))
            if isinstance(value, Refused):
                raise value
        except Refused as refused:
            return refusal(storable(refused.message), refused.input)
        except ServiceError as error:
            if declined := refusal_in(error.failed, tool):
                return declined
            raise
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            from .doubt import may_have_acted

            # A cancellation that nobody asked of this task came from something that the tool awaited.
            cancelled, task = isinstance(error, asyncio.CancelledError), asyncio.current_task()
            if cancelled and task is not None and task.cancelling():
                raise
            if cancelled or may_have_acted(error):
                message = f"The tool {tool.name} may or may not have acted."
                raise ServiceError(OUTCOME_UNKNOWN, message) from error
            raise ServiceError(TOOL_FAILED, f"The tool {tool.name} failed.") from error
        try:
            return Returned(storable(value))
        except Exception as error:
            message = f"The tool {tool.name} ran, but its result cannot be stored."
            raise ServiceError(OUTCOME_UNKNOWN, message) from error

    async def signatures(self, name: str, agent: str) -> Sequence[Signature] | None:
        """None for a tool that is not bound. Raises ServiceError."""
        tool, source = self.find(name, agent)
        if source is None:
            return None
        if not source.ready:
            await self._open(tool, source)
        try:
            return await within(OPEN_SECONDS, source.signatures())
        except Exception as error:
            raise _unavailable(tool) from error

    async def aclose(self) -> None:
        if sources := self._sources.take():
            await sources.aclose()

    async def _open(self, tool: Tool, source: Source) -> None:
        if monotonic() < source.resting_until:
            raise _unavailable(tool)
        try:
            await within(OPEN_SECONDS, source.open())
        except ServiceError:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, TimeoutError):
                source.resting_until = monotonic() + OPEN_SECONDS
            raise _unavailable(tool) from error

    def declared(self, name: str, agent: str) -> Tool:
        return self._catalog.tool(name, agent) or _undeclared(name)

    def _binding(self, tool: Tool, agent: str) -> Binding | None:
        return next((self._bindings[name] for name in _names(tool, agent) if name in self._bindings), None)

    def _uses(self) -> Iterator[tuple[Tool, str]]:
        yield from ((tool, "") for tool in self._bot.tools)
        for agent in self._bot.agents:
            yield from ((tool, agent.name) for tool in agent.tools)
        for dialog in (*self._bot.agents, *self._bot.topics):
            yield from ((self.declared(use.name, dialog.name), dialog.name) for use in tool_uses(dialog))

    def _source(self, tool: Tool, binding: Binding | None) -> Source | None:
        from .functions import FunctionTool, ImportedTool

        if callable(binding):
            return FunctionTool(binding, self._context, self._bot)
        described = binding or tool
        trusted = binding is not None or self._bot.settings.trusts_addresses
        if described.function:
            return FunctionTool(described.function, self._context, self._bot)
        if described.python:
            return ImportedTool(described.python, Path(self._bot.folder), self._context, self._bot)
        if described.ai_prompt and self._prompt_source:
            return self._prompt_source(described.ai_prompt)
        if described.http:
            return self._sources.get().http.tool(described.http, tool, trusted=trusted)
        return self._sources.get().mcp.tool(described.mcp, tool, trusted=trusted) if described.mcp else None


_undeclared = lru_cache(1024)(Tool)


def _names(tool: Tool, agent: str) -> tuple[str, ...]:
    """What may bind a tool, best first. `Agent.name` tells apart two children's tools of one name."""
    names = (tool.name, *tool.aliases)
    return (f"{agent}.{tool.name}", *names) if agent else names


def _unavailable(tool: Tool) -> ServiceError:
    return ServiceError(TOOL_UNAVAILABLE, f"The tool {tool.name} could not be loaded or reached.")
