"""What the lifecycle needs to know of a child agent, a tool or a topic's question."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from ...definitions import Choice, Dialog, Input, Say, Tool, Topic
from ...definitions.input_types import DATA_TYPES, TYPES
from ...definitions.scope import Scope, path_of
from ...language import Label, Reader, Slot
from ..dataflow import reads_of
from ..protocol import Json

_ABOUT_THE_MESSAGE = (("System", "Activity"), ("System", "LastMessage"))
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


def slot_of(item: Input, choices: Iterable[Choice]) -> Slot:
    return Slot(
        name=item.name,
        type=item.type,
        display_name=item.label,
        description=item.description,
        prompt=item.prompt.say[0] if item.prompt and item.prompt.say else "",
        choices=tuple(Label(choice.label, choice.synonyms) for choice in choices),
        currency=item.currency,
        pattern=item.pattern,
        numbered=item.numbered,
        is_asked_for=item.ask,
    )


@lru_cache(maxsize=32)
def remembered(slot: Slot) -> Slot:
    """The reader keeps what it works out with a slot, so the same choices in the next turn get the same one."""
    return slot


def is_hidden(item: Input) -> bool:
    """Fixed and sensitive inputs are never a model's to see or give."""
    return item.value is not None or item.sensitive or item.type in ("file", "card")


class TaskDefinition:
    """Shared by all conversations, so what it remembers follows from the bot alone."""

    # Python reads slots much faster than a dict that `cached_property` has written to.
    __slots__ = (
        *("__dict__", "confirm", "dependent", "inputs", "memo", "own_variables", "owner", "paths", "schema"),
        *("scope", "sensitive"),
    )

    def __init__(
        self,
        owner: Dialog | Tool,
        scope: Scope,
        inputs: Iterable[Input],
        confirm: Say | None = None,
        schema: Json | None = None,
    ) -> None:
        self.owner = owner
        self.scope = scope
        self.confirm = confirm
        # The parameters that a tool's own source declares.
        self.schema = schema or {}
        self.inputs: Mapping[str, Input] = {item.name: item for item in inputs}
        # A tool's input may have a dot in its name; only a topic's question names a variable in full.
        in_full = isinstance(owner, Topic)
        self.paths = {name: path_of(name) if in_full else ("Topic", name) for name in self.inputs}
        # For each input that is a whole variable of `Topic`, that variable's name.
        self.own_variables = {name: path[1] for name, path in self.paths.items() if path[:-1] == ("Topic",)}
        self.sensitive = [name for name, item in self.inputs.items() if item.sensitive]
        self.dependent = [item for item in self.inputs.values() if item.is_dependent]
        self.lists = [item for item in self.inputs.values() if item.many and item.value is None]
        self.phrases: tuple[str, ...] = getattr(owner, "phrases", ())
        # What users call the task.
        self.names = (owner.name, *self.phrases)
        # What other modules derive from it, by a key of their own.
        self.memo: dict[Any, Any] = {}
        self._bare_phrases: dict[tuple[str, str], bool] = {}

    @cached_property
    def slots(self) -> Mapping[str, Slot]:
        """For the single values that the reader can find in text and whose choices are known ahead."""
        return {
            name: slot_of(item, item.listed_choices)
            for name, item in self.inputs.items()
            if item.type in TYPES
            and item.type not in DATA_TYPES
            and item.value is None
            and isinstance(item.choices, tuple)
            and not item.many
        }

    @cached_property
    def derived(self) -> Sequence[Input]:
        """The fixed inputs that are worked out from other values. One that reads the message keeps the first."""
        fixed = [item for item in self.inputs.values() if item.value is not None]
        reads = ((item, {path[:2] for path in reads_of(self.scope, item.value)}) for item in fixed)
        return [
            item
            for item, paths in reads
            if any(path[0] != "System" for path in paths) and paths.isdisjoint(_ABOUT_THE_MESSAGE)
        ]

    @cached_property
    def changeable(self) -> Sequence[Input]:
        """The inputs whose value may cease to fit, as its choices or condition depend on more than itself."""
        return [
            item
            for item in self.inputs.values()
            if not isinstance(item.choices, tuple)
            or (item.condition and not self._reads_only(item.name, item.condition))
        ]

    def _reads_only(self, name: str, condition: str) -> bool:
        # A topic's steps may set the variable, and a function may read the clock or the locale.
        if isinstance(self.owner, Topic) or "(" in condition:
            return False
        return reads_of(self.scope, "=" + condition.removeprefix("=")) == {self.paths[name]}

    def is_bare_phrase(self, text: str, reader: Reader) -> bool:
        """Whether a text is, to the letter, one of the task's phrases, and holds no value for its inputs."""
        key = (text, reader.locale.partition("-")[0])
        if key not in self._bare_phrases and text in self.phrases:
            slots = [*self.slots.values(), *(slot_of(item, item.listed_choices) for item in self.lists)]
            self._bare_phrases[key] = not reader.fill(slots, text, _ANY_TIME, phrases=self.phrases)
        return self._bare_phrases.get(key, False)

    @cached_property
    def fingerprint(self) -> int:
        """Changes with what a value or a yes means, and not with the wording or order of questions."""
        meanings = sorted(
            repr((name, item.type, item.required, item.condition, item.currency, item.pattern, item.value))
            + repr(
                item.choices
                if isinstance(item.choices, str)
                else [choice.value for choice in item.listed_choices]
            )
            + _backend_terms(item)
            for name, item in self.inputs.items()
        )
        confirm = self.confirm and (self.confirm.say, self.confirm.card)
        return crc32(ascii((meanings, confirm, getattr(self.owner, "run", ""))).encode())


def _backend_terms(item: Input) -> str:
    if not (item.is_dependent or item.many):
        return ""
    lookups = [(each.call, sorted(map(repr, each.with_.items())), each.value) for each in item.lookups]
    return repr((item.when, item.many and (item.many.min, item.many.max), lookups))


def label_slot(labels: Iterable[str]) -> Slot:
    """For options that the engine itself lists, in order."""
    return Slot(name="option", type="choice", choices=tuple(map(Label, labels)), numbered=True)
