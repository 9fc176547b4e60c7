"""A turn's trace, worked out only if somebody reads it. `step` is pure, so stepping again gives the same lines."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from ..core import Program, step
from ..core.protocol import Event, Note

# A step's snapshot and event, or a line that the runtime added between two steps.
Taken: TypeAlias = tuple[bytes, Event] | Note


class Retraced(Sequence[Note]):
    """It must not be read before its turn has ended."""

    __slots__ = ("_notes", "_program", "_steps")

    def __init__(self, program: Program, steps: Sequence[Taken]) -> None:
        self._program, self._steps = program, steps
        self._notes: list[Note] | None = None

    def _lines(self) -> list[Note]:
        if self._notes is None:
            self._notes = [
                note
                for each in self._steps
                for note in ([each] if isinstance(each, Note) else step(self._program, *each)[2])
            ]
        return self._notes

    def __iter__(self) -> Iterator[Note]:
        return iter(self._lines())

    def __len__(self) -> int:
        return len(self._lines())

    def __getitem__(self, index: Any) -> Any:
        return self._lines()[index]
