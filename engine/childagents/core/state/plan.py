"""The frame of the parent's work for one activity."""

# ruff: noqa: RUF012

from typing import ClassVar

from ...language import Understood
from ..parent.table import PlanStage
from ..protocol import Json
from .base import Incidental, Sized, Stored, StoredValue
from .model import ModelLoop


class Queued(Stored, array_like=True):
    """A dialog that a plan has yet to start, and why it was chosen."""

    dialog: str
    why: Incidental[str]
    # The text that may fill its inputs.
    text: Incidental[str]
    # The inputs that it was scheduled with. None if it was not scheduled.
    given: Incidental[dict[str, StoredValue] | None] = None


class Summary(Stored, array_like=True):
    """What a finished child would say, and `State.said` when it finished."""

    text: str
    said: int


class Plan(Stored, tag="plan", tag_field="frame"):
    """The parent's work for one activity: the dialogs in its queue, and then its stage."""

    stage: PlanStage
    queue: list[Queued] = []
    # Kept only while something that has not yet run may read them.
    activity: Incidental[Json | None] = None
    text: Incidental[str] = ""
    # What the learned reader made of the text, while a model or the router is consulted too.
    understood: Incidental[Understood | None] = None
    # `State.said` when the plan began.
    mark: Incidental[int] = 0
    summaries: Sized[list[Summary]] = []
    loop: ModelLoop | None = None
    by_timer: bool = False
    # The dialogs that the router chose, while knowledge is searched for a better answer.
    rivals: list[str] = []
    kind: ClassVar[str] = "plan"
    name: ClassVar[str] = ""
    input: ClassVar[str] = ""
