"""The whole of a conversation: its frames, and what lasts beside them."""

# ruff: noqa: RUF012

from datetime import datetime
from typing import Any, TypeAlias

import msgspec

from ..protocol import Json
from .base import Incidental, Stored, StoredValue, Values
from .model import ChatMessage, ReplyFrame
from .plan import Plan
from .task import (
    HandoffReason,
    TaskFrame,
)
from .topic import TopicFrame

Frame: TypeAlias = Plan | TaskFrame | TopicFrame | ReplyFrame


class Timers(Stored):
    """The `inactivity` triggers since the user's last message."""

    since: Incidental[float]
    # The user's time zone by name, or else its offset in seconds.
    zone: Incidental[str | float]
    fired: Incidental[dict[str, int]] = {}
    repeating: list[str] = []
    last_fired: Incidental[list[str]] = []
    # The seconds of each trigger, so that a worker whose bot lacks one leaves it for a worker that has it.
    periods: Incidental[dict[str, float]] = {}


class Scheduled(Stored, eq=True):
    """A dialog that is to begin at a time, for the user who was speaking and in their time zone."""

    dialog: str
    due: Incidental[float]
    zone: Incidental[str | float]
    given: Incidental[dict[str, StoredValue]] = {}
    user: Incidental[Json | None] = None


class Handoff(Stored):
    """The value of a `handoff.initiate` event that is still to be sent."""

    agent: Incidental[str | None]
    reason: HandoffReason
    values: Incidental[Json]
    context: Incidental[Any] = msgspec.UNSET


class Clarification(Stored):
    """An open "did you mean". No frame waits for it, as a user who goes on to something else is not asked again."""

    names: list[str]
    text: Incidental[str]
    token: Incidental[str]


class LastMessage(Stored):
    """What formulas see as `System.LastMessage`."""

    id: Any
    text: str


class TurnState(Stored):
    """What lasts from one step of a turn to the next."""

    activity: Json
    now: datetime
    from_user: bool
    # `State.said` when the turn began.
    said: int
    # The name of the time zone of `now`, of which JSON keeps only the offset.
    zone: str = ""
    # The request that is out, as `protocol.encode` writes it.
    request: Json | None = None
    steps: int = 0
    errors: int = 0
    has_model: bool = False
    model_calls: int = 0
    # The dialogs with `once` that have fired.
    fired: list[str] = []
    reprocessed: bool = False
    # The user has said yes; a tool has acted, and nothing has been said since.
    agreed: bool = False
    unreported: bool = False
    # The child that handed this message back to the parent, and the one that may be waiting for it.
    handed_back: str = ""
    maybe_waiting: str = ""


class State(Stored):
    """All that is stored of a conversation."""

    format: Incidental[int]
    conversation: Incidental[str]
    seed: Incidental[str]
    stack: Incidental[list[Frame]] = []
    # In a group, each member has a stack. That of the last to speak is `stack`, and the others wait here.
    speaker: Incidental[str] = ""
    parked: Incidental[dict[str, list[Frame]]] = {}
    globals: Incidental[Values] = {}
    # The `System` variables that the engine or a topic has written.
    system: Incidental[Values] = {}
    # What the client has told, for turns whose activity does not repeat it.
    channel: str = ""
    client_locale: Incidental[str] = ""
    time_zone: Incidental[str] = ""
    user: Incidental[Json | None] = None
    # The locale that a topic has set.
    locale: str = ""
    # Counts of steps, of the tokens and keys handed out, and of messages sent.
    clock: Incidental[int] = 0
    serial: Incidental[int] = 0
    said: Incidental[int] = 0
    # Messages in a row that nothing took.
    misses: Incidental[int] = 0
    joined: bool = False
    with_person: bool = False
    # Tools whose outcome is unknown. They are not called again while the dialogs that followed go on.
    in_doubt: list[str] = []
    timers: Timers | None = None
    # Soonest first.
    scheduled: list[Scheduled] = []
    # When a scheduled dialog last began.
    woken: Incidental[float] = 0
    handoff: Handoff | None = None
    clarification: Clarification | None = None
    last_message: Incidental[LastMessage | None] = None
    # The token of the last button that was pressed.
    pressed: Incidental[str] = ""
    # A child that ended having done nothing, so that its last words may have been a question.
    maybe_waiting: Incidental[str] = ""
    # The recent messages, for a language model.
    history: Incidental[list[ChatMessage]] = []
    # What `privacy` hides, and for how many more messages a code may be a secret that came late.
    secrets: Incidental[list[str]] = []
    suspects: Incidental[list[str]] = []
    late_secrets: Incidental[int] = 0
    # Set only while a request is out.
    turn: Incidental[TurnState | None] = None
