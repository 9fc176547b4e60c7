"""What the learned reader is asked, and what it answers."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

import attrs

from .slots import Label, Slot

TurnKind = Literal[
    "answer",
    "correction",
    "assent",
    "assent_and_question",
    "refusal",
    "doubt",
    "question",
    "stall",
    "greeting",
    "thanks",
    "goodbye",
    "request",
    "remark",
]
KINDS: tuple[TurnKind, ...] = get_args(TurnKind)

FAMILIES = {
    **{kind: kind for kind in ("number", "money", "date", "time", "choice", "boolean", "name", "city")},
    **dict.fromkeys(("term", "organization", "event", "place"), "term"),
}
"""The types whose words the learned reader chooses. The others show themselves, and are left to the rules."""
WORDED = frozenset({"name", "city", "term"})
"""The families whose value is the chosen words themselves."""
MOST_OPTIONS = 40
MOST_CHARACTERS = 600
_DECLARED = [field.name for field in attrs.fields(Slot) if field.init]


def is_learned(slot: Slot) -> bool:
    return slot.type in FAMILIES and len(slot.choices) <= MOST_OPTIONS


class Situation(NamedTuple):
    """What the bot is waiting for. With no input asked and no confirmation, the message opens a task."""

    slots: Sequence[Slot]
    asked: str = ""
    filled: Sequence[str] = ()
    confirming: bool = False

    def stored(self) -> list[Any]:
        return [[[getattr(slot, name) for name in _DECLARED] for slot in self.slots], *self[1:]]

    @classmethod
    def from_stored(cls, stored: Sequence[Any]) -> "Situation":
        # A request that was stored before a slot gained a field gets that field's default.
        slots = [dict(zip(_DECLARED, fields, strict=False)) for fields in stored[0]]
        for slot in slots:
            slot["choices"] = tuple(Label(text, tuple(synonyms)) for text, synonyms in slot["choices"])
        return cls([Slot(**slot) for slot in slots], *stored[1:])


class Pick(NamedTuple):
    """The words that give an input its value."""

    words: str
    at: int = 0
    """Where they start, should the message hold them twice."""
    probability: float = 1.0
    option: int | None = None
    """The position of the choice that they mean. For a yes/no input, 0 is yes and 1 is no."""


class Understood(NamedTuple):
    """A message as the learned reader sees it. With no kinds it was not read, and the rules decide alone."""

    kinds: Mapping[str, float] = {}
    """The probability of each kind of turn that is not out of the question."""
    picks: Mapping[str, Pick] = {}

    def chance(self, *kinds: TurnKind) -> float:
        return sum(self.kinds.get(kind, 0.0) for kind in kinds)

    @property
    def seems_to_change_nothing(self) -> bool:
        return self.chance("assent", "assent_and_question", "question", "thanks", "goodbye") >= 0.5

    @property
    def kind(self) -> TurnKind | None:
        """The kind of turn, if one is clear."""
        return next((kind for kind in KINDS if self.kinds.get(kind, 0.0) >= 0.7), None)
