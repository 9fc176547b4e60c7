"""A state machine as a table on transitions. Code only reports events; where they lead is the table's to say."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any, Generic, TypeAlias, TypeVar

from transitions import Machine

from .notes import Note

Stage = TypeVar("Stage", bound=StrEnum)
# (source, event, target)
Row: TypeAlias = tuple[str, str, str]
DROPPED = "dropped"


class Removal(StrEnum):
    """Why a frame is removed before its end. Each of these leads from any stage of any table to `dropped`."""

    CANCELLATION = auto()
    RESTART = auto()
    # A topic goes back to an earlier question.
    CORRECTION = auto()
    ESCALATION = auto()
    ERROR = auto()
    # An `end` step, or the end of the conversation.
    END = auto()
    # Another dialog takes its place.
    REPLACEMENT = auto()
    # The bot no longer has what it runs.
    DEPLOY = auto()


def rows_of(exits: Mapping[Stage, Mapping[StrEnum, Stage]]) -> Sequence[Row]:
    return [
        (str(source), str(event), str(to)) for source, ways in exits.items() for event, to in ways.items()
    ]


class Table(Generic[Stage]):
    """One machine for all conversations: it has no models, and moves a throwaway cursor instead."""

    def __init__(
        self, note_kind: str, stages: type[Stage], rows: Iterable[Row], final: Collection[Stage]
    ) -> None:
        self.note_kind = note_kind
        self.rows = tuple(rows)
        self.final = frozenset({*final, stages(DROPPED)})
        self._stages = stages
        # No row has a guard, so the machine's answer for a stage and an event never changes.
        self.move = cache(self._move)

    @cached_property
    def machine(self) -> Machine:
        return Machine(
            model=None,
            states=list(map(str, self._stages)),
            transitions=[[event, source, target] for source, event, target in self.rows]
            + [[str(removal), "*", DROPPED] for removal in Removal],
            initial=self.rows[0][0],
            auto_transitions=False,
        )

    def _move(self, stage: str, event: str) -> tuple[Stage, str, tuple[str, str]]:
        """The next stage and, as plain text for the trace, the event and (source, target).

        Raises `transitions.MachineError` for an event that the stage does not take.
        """
        cursor = SimpleNamespace(state=str(stage))
        self.machine.events[event].trigger(cursor)
        return self._stages(cursor.state), str(event), (str(stage), cursor.state)


class Moves(dict[tuple[type, str, str, str, str], tuple[Any, Note]]):
    """For a kind of machine, its stage, an event, its name and its input: the next stage and the line of the trace."""

    def __init__(self, tables: Mapping[type, Table[Any]]) -> None:
        self._tables = tables

    def __missing__(self, key: tuple[type, str, str, str, str]) -> tuple[Any, Note]:
        kind, stage, event, name, input = key
        table = self._tables[kind]
        target, event, ends = table.move(stage, event)
        move = self[key] = target, Note(table.note_kind, name, event, input, ends)
        return move
