"""What one turn did, as its host sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define, evolve, field

from ..core import Program, explain
from ..core.protocol import Json, Note


def texts_of(activities: Sequence[Json]) -> list[str]:
    texts = []
    for each in activities:
        if each["type"] == "message" and each.get("text"):
            texts.append(each["text"])
    return texts


class Usage(NamedTuple):
    """What a turn asked of the language model. Tokens are as the provider counts them, or 0 if it does not."""

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def plus(self, other: "Usage") -> "Usage":
        return Usage(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Draft(NamedTuple):
    """A language model's text so far. An empty one says that the bot is at work, and takes back any before it."""

    text: str
    # The number of the commit that will have the finished text as its first activity.
    sequence: int


UNUSED = Usage()


@define
class Turn:
    """The replies and outcome of one message, event or timer."""

    conversation: str
    # That of the activity that began it, if there was one and it had an id.
    id: str | None = None
    # Rises within a conversation. A reply that is delivered twice has the same number both times.
    sequence: int = 0
    activities: list[Json] = Factory(list)
    # The agents and topics that began, in order.
    started: list[str] = Factory(list)
    # The agent or topic that now waits for the user.
    agent: str | None = None
    # False when nothing matched and nothing was said, so that the host may take the event.
    handled: bool = False
    # What the hand-off carries for the person who takes over.
    handoff_context: Json | None = field(default=None, repr=False)
    # For a repeated id, the turn that it ran the first time.
    original: "Turn | None" = None
    # The trace as the core gave it, without the dialogs that were never in question.
    notes: Sequence[Note] = field(default=(), repr=False, eq=False)
    _program: Program | None = field(default=None, repr=False, eq=False)
    usage: Usage = UNUSED
    # How many of the activities went to the outbox while the turn was under way.
    handed_over: int = field(default=0, repr=False, eq=False)
    # The journal entry that ended it, as this worker wrote it.
    entry: bytes = field(default=b"", repr=False, eq=False)

    @property
    def texts(self) -> list[str]:
        return texts_of(self.activities)

    @property
    def handoff(self) -> bool:
        return self.handoff_context is not None

    @property
    def duplicate(self) -> bool:
        return self.original is not None

    @property
    def trace(self) -> list[Note]:
        """Why each trigger fired or was passed over, and each transition. It is not stored."""
        return explain(self._program, list(self.notes)) if self._program else []

    def without_first(self, count: int) -> "Turn":
        if not count:
            return self
        return evolve(self, activities=self.activities[count:], handed_over=self.handed_over - count)

    def rest(self) -> "Turn":
        """What is left to deliver when the turn ends."""
        return self.without_first(self.handed_over)

    def put_after(self, earlier: "Turn") -> None:
        """Takes in an earlier turn that never reached the user."""
        self.activities = earlier.activities + self.activities
        self.started = earlier.started + self.started
        self.usage = earlier.usage.plus(self.usage)
        self.notes = [*earlier.notes, *self.notes]
        if self.handoff_context is None:
            self.handoff_context = earlier.handoff_context
        self.handled = True
