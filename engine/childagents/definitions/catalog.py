"""Finds a bot's parts by name, and keeps what is derived from each."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from inspect import signature
from typing import NamedTuple, TypeVar

from attrs import evolve

from ..powerfx import ANY, TEXT, Type, option_set, record
from .base import Expression
from .bot import Bot, ChildAgent, Dialog, Topic
from .flow import Flow, walk
from .inputs import Input
from .lookups import Lookup
from .scope import Scope, assigned_by, path_of, topic_type
from .steps import Ask, Call
from .system import SYSTEM_OPTION_SETS, SYSTEM_VARIABLES
from .tools import Tool

_Named = TypeVar("_Named", Dialog, Tool)


def _by_name(parts: Iterable[_Named]) -> dict[str, _Named]:
    """A part's own name comes before another's alias, and the first of two before the second."""
    last_first = list(parts)[::-1]
    aliases = {alias: part for part in last_first for alias in part.aliases}
    return aliases | {part.name: part for part in last_first}


class ToolUse(NamedTuple):
    """One place that names a tool."""

    name: str
    part: ChildAgent | Call | Lookup
    # For a look-up: the input that makes it.
    input: Input | None = None


def asked_by(owner: Dialog | Tool) -> list[Input]:
    """Its inputs and, for a topic, its questions."""
    steps = walk(owner.steps) if isinstance(owner, Topic) else ()
    return [*owner.inputs, *(step.ask for step in steps if isinstance(step, Ask))]


def tool_uses(owner: Dialog | Tool) -> Iterator[ToolUse]:
    for item in asked_by(owner):
        yield from (ToolUse(lookup.call, lookup, item) for lookup in item.lookups)
    if isinstance(owner, ChildAgent) and owner.run:
        yield ToolUse(owner.run, owner)
    for step in walk(owner.steps) if isinstance(owner, Topic) else ():
        if isinstance(step, Call):
            yield ToolUse(step.call, step)


class Catalog:
    """Looks up a bot's parts by name."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        everyone: tuple[Dialog, ...] = (*bot.agents, *bot.topics)
        # In firing order within a stage.
        self.dialogs = sorted(everyone, key=lambda dialog: (dialog.priority, dialog.age))
        self._dialogs = _by_name(everyone)
        self._shared_tools = _by_name(bot.tools)
        self._own_tools = {agent.name: _by_name(agent.tools) for agent in bot.agents if agent.tools}
        # The names of the tools whose source is a function that stands where they are used.
        self.adopted: set[str] = set()
        for use in (use for tool in bot.tools for use in tool_uses(tool)):
            self._adopt_function(use, self._shared_tools, "")
        for dialog in everyone:
            owners: list[Dialog | Tool] = [dialog, *(dialog.tools if isinstance(dialog, ChildAgent) else ())]
            for use in (use for owner in owners for use in tool_uses(owner) if use.part.functions):
                self._adopt_function(use, self._own_tools.setdefault(dialog.name, {}), dialog.name)
        self._scopes: dict[int, Scope] = {}
        self._flows: dict[str, Flow] = {}
        self._arguments: dict[int, Mapping[str, Expression]] = {}

    def _adopt_function(self, use: ToolUse, tools: dict[str, Tool], dialog: str) -> None:
        """It becomes a tool, with the settings that are declared under its name."""
        if function := use.part.functions.get(use.name):
            self.adopted.add(use.name)
            declared = self.tool(use.name, dialog) or Tool(use.name)
            tools[use.name] = evolve(declared, python=function, http=None, mcp=None)

    def dialog(self, name: str) -> Dialog | None:
        return self._dialogs.get(name)

    def tool(self, name: str, agent: str = "") -> Tool | None:
        """The declared tool that an agent means by this name: its own, or else the bot's."""
        return (agent in self._own_tools and self._own_tools[agent].get(name)) or self._shared_tools.get(name)

    def is_read_only(self, name: str, agent: str = "") -> bool:
        """A tool is so if it says so, or if an input uses it as a look-up."""
        tool = self.tool(name, agent)
        return bool(tool and tool.read_only) or (id(tool) if tool else name) in self._looked_up

    @cached_property
    def _looked_up(self) -> set[int | str]:
        """Declared tools by identity, since two agents may each have their own under one name."""
        owners: list[tuple[Dialog | Tool, str]] = [(dialog, dialog.name) for dialog in self.dialogs]
        owners += [(tool, agent.name) for agent in self.bot.agents for tool in agent.tools]
        owners += [(tool, "") for tool in self.bot.tools]
        uses = ((use.name, agent) for owner, agent in owners for use in tool_uses(owner) if use.input)
        return {id(tool) if (tool := self.tool(name, agent)) else name for name, agent in uses}

    def arguments(self, owner: Dialog | Tool, item: Input, lookup: Lookup) -> Mapping[str, Expression]:
        """What a look-up passes, beside a value to check. A function gets the variables that it names."""
        function = lookup.functions.get(lookup.call)
        if function is None or lookup.with_:
            return lookup.with_
        if id(lookup) not in self._arguments:
            known = topic_type(owner, dynamic=False).fields.keys() - {item.name}
            names = [name for name in signature(function).parameters if name in known]
            self._arguments[id(lookup)] = {name: f"=Topic.{name}" for name in names}
        return self._arguments[id(lookup)]

    def flow(self, topic: Topic) -> Flow:
        if topic.name not in self._flows:
            self._flows[topic.name] = Flow(topic.steps)
        return self._flows[topic.name]

    def scope(self, owner: Dialog | Tool | None) -> Scope:
        """The scope of one of this bot's own parts or, for None, of the parent."""
        if id(owner) not in self._scopes:
            dynamic = self.bot.settings.dynamic_types
            names = dict(self._names)
            names["Topic"] = record({}, open=True) if owner is None else topic_type(owner, dynamic=dynamic)
            if isinstance(owner, ChildAgent) and owner.tools:
                names["Tools"] = self._references([*self._shared_tools, *self._own_tools[owner.name]])
            # An imported topic may have a variable of its own that is called Input.
            aliased = not (dynamic and isinstance(owner, Topic))
            self._scopes[id(owner)] = Scope(names, self._option_sets, aliased=aliased, older=dynamic)
        return self._scopes[id(owner)]

    def _references(self, names: Iterable[str]) -> Type:
        return record(dict.fromkeys(names, TEXT), open=self.bot.settings.dynamic_types)

    @cached_property
    def _names(self) -> Mapping[str, Type]:
        bot, is_open = self.bot, self.bot.settings.dynamic_types
        written = (name for topic in bot.topics for step in walk(topic.steps) for name in assigned_by(step))
        globals_ = [path[1] for path in map(path_of, written) if path[0] == "Global"]
        globals_ += [variable.name for variable in bot.variables]
        system = {
            name: record(dict.fromkeys(fields, ANY), open=is_open) if fields else ANY
            for name, fields in SYSTEM_VARIABLES.items()
        }
        return {
            "Global": record(dict.fromkeys(globals_, ANY), open=is_open),
            "Env": record(dict.fromkeys(bot.env, ANY), open=is_open),
            "System": record(system, open=is_open),
            "Tools": self._references(self._shared_tools),
            "Agents": self._references(agent.name for agent in bot.agents),
            "Topics": self._references(topic.name for topic in bot.topics),
        }

    @cached_property
    def _option_sets(self) -> Mapping[str, Type]:
        members = {**SYSTEM_OPTION_SETS, **self.bot.option_sets}
        return {name: option_set(name, labels) for name, labels in members.items()}


def catalog(bot: Bot) -> Catalog:
    found: Catalog | None = bot.derived.get("catalog")
    if found is None:
        found = bot.derived["catalog"] = Catalog(bot)
    return found
