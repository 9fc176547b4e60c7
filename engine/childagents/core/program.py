"""A bot, indexed for running. All conversations share it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..definitions import Answer, Ask, Begin, Bot, ChildAgent, Dialog, Input, Step, Tool, Topic
from ..definitions.catalog import asked_by, catalog, tool_uses
from ..definitions.flow import walk
from ..definitions.scope import path_of
from ..language import reader
from .child.lifecycle import LIFECYCLE, Lifecycle
from .child.task import TaskDefinition
from .dataflow import derived_from, written_on_every_message
from .model.schemas import inputs_of
from .model.tables import LOOP, REPLY
from .parent.bus import Bus
from .parent.table import PLAN
from .state import ModelLoop, Plan, ReplyFrame, TaskFrame, TaskKind
from .table import Moves, Table

if TYPE_CHECKING:
    from .languages import Languages

_AGENT = TaskKind.AGENT


def _routable(dialog: Dialog) -> bool:
    kind = dialog.trigger.kind
    return dialog.enabled and (kind == "chosen" or (kind == "escalate" and bool(dialog.phrases)))


class Program:
    """What `step` needs of a bot. Whatever it remembers follows from the bot alone."""

    # Every step reads these, and Python reads slots much faster than a dict that `cached_property` has written to.
    __slots__ = (
        *("__dict__", "__weakref__", "_tasks", "bot", "bus", "catalog", "inactive", "keeps_history"),
        *("keeps_last_message", "reader", "sensitive_inputs", "source", "moves", "user_scoped"),
    )

    def __init__(
        self, bot: Bot, lifecycle: Lifecycle = LIFECYCLE, *, follows_recording: bool = False
    ) -> None:
        self.bot = bot
        # Each of a bot's other languages has a program of its own, whose source is that of the bot as written.
        self.source = self
        self._translated: dict[str, Program] = {}
        # For replaying a transcript. Topics put their variables in the trace, sensitive ones too, and the
        # model is taken at its word, as it saw and did more than was recorded.
        self.follows_recording = follows_recording
        self.lifecycle = lifecycle
        self.tables: Mapping[type, Table[Any]] = {
            TaskFrame: lifecycle,
            Plan: PLAN,
            ReplyFrame: REPLY,
            ModelLoop: LOOP,
        }
        self.moves = Moves(self.tables)
        self.catalog = catalog(bot)
        self.reader = reader(bot.language)
        dialogs = self.catalog.dialogs
        self.bus = Bus(dialogs)
        self.routable: Sequence[Dialog] = [dialog for dialog in dialogs if _routable(dialog)]
        self.conditional = [dialog for dialog in self.routable if dialog.condition]
        self.inactive = [
            dialog for dialog in dialogs if dialog.trigger.kind == "inactivity" and dialog.enabled
        ]
        self.user_variables = [variable.name for variable in bot.variables if variable.scope == "user"]
        self.user_scoped = bool(self.user_variables)
        self.keeps_history = self._has_use_for_history()
        self.keeps_last_message = self._has_use_for_last_message()
        self.sensitive_inputs = self._sensitive_inputs()
        # What other modules derive from a part of the bot, by a key of their own.
        self.memo: dict[Any, Any] = {}
        self._tasks: dict[Hashable, TaskDefinition] = {}

    @cached_property
    def languages(self) -> "Languages | None":
        """None for a bot with one language."""
        if not self.bot.translations:
            return None
        from .languages import Languages

        return Languages(self)

    def speaking(self, language: str | None) -> "Program":
        """The program for one of the bot's languages."""
        if language is None or language == self.bot.language:
            return self
        if language not in self._translated:
            from ..formats.translations import translated

            program = Program(
                translated(self.bot, language), self.lifecycle, follows_recording=self.follows_recording
            )
            program.source = self
            self._translated[language] = program
        return self._translated[language]

    @property
    def translation(self) -> str:
        """The language that it was translated into, or "" for the bot as written."""
        return "" if self.source is self else self.bot.language

    @cached_property
    def catalogue(self) -> Mapping[str, str]:
        """The translations into this program's language, for texts that come from tools."""
        if self.source is self:
            return {}
        from ..formats.translations import catalogues

        return catalogues(self.source.bot)[self.bot.language].entries

    @cached_property
    def phrases(self) -> Mapping[str, Sequence[Dialog]]:
        found: dict[str, list[Dialog]] = {}
        for dialog in self.routable:
            for key in set(map(self.reader.key, dialog.phrases)) - {""}:
                found.setdefault(key, []).append(dialog)
        return found

    @cached_property
    def called_tools(self) -> set[str]:
        """Those that an agent runs, or a topic calls or begins."""
        names = [use.name for dialog in self.catalog.dialogs for use in tool_uses(dialog)]
        names += [step.begin for step in self._steps() if isinstance(step, Begin)]
        return {tool.name for tool in map(self.catalog.tool, names) if tool}

    @cached_property
    def routable_tools(self) -> Mapping[str, Tool]:
        """The planner's tools that the router may start in its place, as it is known what they take or give."""
        if not (self.bot.router == "model" and self.bot.settings.plans_with_every_tool):
            return {}
        return {
            tool.name: tool
            for tool in self.bot.tools
            if tool.enabled
            and not (tool.explicit_only or tool.name in self.called_tools or self.catalog.dialog(tool.name))
            and (tool.outputs or any(item.ask for item in tool.inputs))
        }

    def _has_use_for_history(self) -> bool:
        """Only a language model reads earlier messages."""
        bot = self.bot
        return (
            bot.router == "model"
            or any(agent.instructions or (agent.after and agent.after.generate) for agent in bot.agents)
            or self.answers_itself
        )

    def _has_use_for_last_message(self) -> bool:
        """Formulas may run in a turn in which the user typed nothing."""
        asked = (item for dialog in self.catalog.dialogs for item in asked_by(dialog))
        return bool(self.inactive or self.bus.kinds) or any(item.type in ("card", "file") for item in asked)

    @cached_property
    def has_knowledge(self) -> bool:
        """A `knowledge` trigger supplies passages, even to a bot with no sources."""
        return bool(self.bot.knowledge) or "knowledge" in self.bus.kinds

    @cached_property
    def answers_itself(self) -> bool:
        """Its topics decide when to search knowledge, so the parent does not."""
        return any(isinstance(step, Answer) for step in self._steps())

    def _sensitive_inputs(self) -> Sequence[Input]:
        bot = self.bot
        tools = [*bot.tools, *(tool for agent in bot.agents for tool in agent.tools)]
        declared = [item for part in (*self.catalog.dialogs, *tools) for item in part.inputs]  # type: ignore[attr-defined]
        asked = [step.ask for step in self._steps() if isinstance(step, Ask)]
        return [item for item in declared + asked if item.sensitive]

    @cached_property
    def sensitive_paths(self) -> frozenset[tuple[str, ...]]:
        """The scope and name of each sensitive input, and of each variable that is worked out from one."""
        return derived_from(self.catalog, (item.name for item in self.sensitive_inputs))

    @cached_property
    def sensitive_names(self) -> frozenset[str]:
        return frozenset(name for _, name in self.sensitive_paths)

    @cached_property
    def list_paths(self) -> frozenset[tuple[str, ...]]:
        """The variables of `many` inputs."""
        asked = (item for dialog in self.catalog.dialogs for item in asked_by(dialog))
        return frozenset(path_of(item.name)[:2] for item in asked if item.many)

    @cached_property
    def per_message(self) -> frozenset[tuple[str, ...]]:
        return written_on_every_message(self.catalog)

    @cached_property
    def asked_paths(self) -> frozenset[tuple[str, ...]]:
        """The variables that hold what users have typed."""
        asked = (item.name for dialog in self.catalog.dialogs for item in asked_by(dialog))
        return derived_from(self.catalog, (*asked, "System.Activity", "System.LastMessage"))

    def _steps(self) -> Iterator[Step]:
        return (step for topic in self.bot.topics for step in walk(topic.steps))

    def task(self, frame: TaskFrame) -> TaskDefinition:
        """Raises LookupError if the bot no longer has what the frame runs."""
        if frame.kind is _AGENT:
            key: Hashable = frame.name
        elif frame.tool and frame.tool.schema:
            return self._define(frame)
        else:
            key = (frame.name, frame.tool and frame.tool.agent, *frame.nodes)
        return self._tasks.get(key) or self._tasks.setdefault(key, self._define(frame))

    def _define(self, frame: TaskFrame) -> TaskDefinition:
        task = self._definition_of(frame)
        if self.source is not self:  # a change of language is no change of the task
            task.fingerprint = self.source.task(frame).fingerprint
        return task

    def _definition_of(self, frame: TaskFrame) -> TaskDefinition:
        scope = self.catalog.scope
        if frame.tool:
            if tool := self.catalog.tool(frame.name, frame.tool.agent):
                schema = frame.tool.schema or {}
                return TaskDefinition(tool, scope(tool), inputs_of(tool, schema), tool.confirm, schema)
            raise LookupError(frame.name)
        dialog = self.catalog.dialog(frame.name)
        if isinstance(dialog, ChildAgent) and frame.kind is TaskKind.AGENT:
            return TaskDefinition(dialog, scope(dialog), dialog.inputs, dialog.confirm)
        if isinstance(dialog, Topic) and frame.kind is TaskKind.QUESTION:
            if not frame.nodes:
                return TaskDefinition(dialog, scope(dialog), dialog.inputs)
            nodes = self.catalog.flow(dialog).nodes
            steps = [nodes[name].step for name in frame.nodes if name in nodes]
            if isinstance(nodes[frame.nodes[-1]].step, Ask):
                return TaskDefinition(
                    dialog, scope(dialog), [step.ask for step in steps if isinstance(step, Ask)]
                )
        raise LookupError(frame.name)
