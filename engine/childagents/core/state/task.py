"""The frame of a child agent, a tool that asks, or a topic's question."""

# ruff: noqa: RUF012

from enum import StrEnum, auto

from ...definitions.input_types import BuiltInType
from ..child.lifecycle import TaskStage
from ..protocol import Json
from .base import Finished, Incidental, Sized, Stored, StoredValue, Values
from .model import ModelLoop


class TaskKind(StrEnum):
    """What a task frame runs."""

    AGENT = auto()
    TOOL = auto()
    QUESTION = auto()


class Source(StrEnum):
    """How a value was put forward, which decides what follows if it is not valid."""

    ANSWER = auto()
    CORRECTION = auto()
    # It was given before it was asked for.
    OFFER = auto()
    # It was valid before something that it depends on changed.
    EARLIER = auto()


class Candidate(Stored, array_like=True):
    """A value that awaits validation."""

    value: Incidental[StoredValue]
    currency: Incidental[str | None]
    source: Incidental[Source]


class Wording(StrEnum):
    """Which of an input's prompts to ask with."""

    FIRST = auto()
    RETRY = auto()
    CONDITION = auto()


class HandoffReason(StrEnum):
    """Why a conversation is passed to a person."""

    MISSING_INPUT = auto()
    REQUESTED = auto()
    OUTCOME_UNKNOWN = auto()
    LOOKUP_FAILED = auto()


class ToolUse(Stored):
    """How a tool that goes through the lifecycle came to be called."""

    # The calling agent or topic; empty for the parent.
    agent: str
    # Which tool, when the source is a whole MCP server.
    member: str = ""
    # The parameters that the tool's source declares.
    schema: Incidental[Json | None] = None
    # The arguments that are none of its inputs, and the names of those that are made from sensitive values.
    extra: Incidental[dict[str, StoredValue]] = {}
    sensitive: Incidental[list[str]] = []
    # Its caller reports the result.
    quiet: bool = False
    # Its caller got a yes, which covers the call unless it is amended.
    confirmed: bool = False
    # The user gave or changed some of its arguments.
    amended: bool = False


class Agreement(Stored, array_like=True):
    """Digests of the terms of a yes/no question, and of each wording in which they were shown."""

    terms: int
    wordings: list[int]


class CardField(Stored):
    """One field of a card, with the rules that the card gives it."""

    id: str
    type: BuiltInType
    required: bool = False
    least: str | None = None
    most: str | None = None
    pattern: str = ""
    length: int = 0
    allowed: list[str] = []
    several: bool = False
    complaint: str = ""


class CardForm(Stored):
    """The fields of a question's cards. The lists hold the ids of those that are submitted together."""

    fields: list[CardField]
    outermost: list[str]
    buttons: dict[str, list[str]]


class Listed(Stored, array_like=True):
    """One of the choices that a tool gave."""

    value: StoredValue
    label: Incidental[str]
    synonyms: Incidental[list[str]] = []


class Workings(Stored):
    """What a task keeps for its inputs with `choices` from a tool, `validate`, `when` or `many`."""

    rows: dict[str, list[Listed]] = {}
    # The basis of each input's choices, of the check of its value, and of the latest look-up.
    listed_on: Incidental[dict[str, str]] = {}
    checked_on: Incidental[dict[str, str]] = {}
    asked_on: Incidental[str] = ""
    # The inputs whose `when` is false.
    set_aside: Incidental[list[str]] = []
    # Lists that are too short or too long, for the next answer to edit.
    unfinished: Sized[dict[str, list[StoredValue]]] = {}
    # Look-ups that have failed in a row.
    failures: int = 0


class TaskFrame(Stored, tag="task", tag_field="frame"):
    """A child agent, a tool that may have to ask, or a topic's question, on its way through the lifecycle."""

    kind: TaskKind
    name: str
    stage: TaskStage = TaskStage.IDLE
    # The fingerprint of the definition that the values were checked against.
    version: Incidental[int] = 0
    tool: ToolUse | None = None
    # For a question: the topic's earlier questions that it can still correct, and then its own node.
    nodes: list[str] = []
    # The message that started a child with instructions, knowledge or looked-up choices.
    request: Incidental[str] = ""
    # The message that started it, while the learned reader is asked about it.
    unread: Incidental[str] = ""

    # A question shares these with its topic, which stores them.
    values: Incidental[Values] = {}
    currencies: Incidental[dict[str, str | None]] = {}
    offered: dict[str, Candidate] = {}
    # The settled inputs, each with whether it was given (True) or defaulted.
    done: Incidental[dict[str, bool]] = {}
    # The reprompts spent on each input, and under "" on the confirmation.
    tries: Incidental[dict[str, int]] = {}
    # The turns in a row that have brought the open question no nearer its answer.
    idle_turns: Incidental[int] = 0
    # Inputs whose values stopped being valid, and that have not been asked for since.
    broken: Incidental[list[str]] = []
    # A value has changed since the others were last checked against it.
    corrected: Incidental[bool] = False
    workings: Workings | None = None
    # As in "tomorrow evening", for an hour that is given later.
    part_of_day: Incidental[str] = ""
    # What the last reply gave of a date or a time, if that was too little: "next week".
    fragment: Incidental[str] = ""
    # A checksum of the last reply that left the question open, so that saying it again is noticed.
    last_reply: Incidental[int] = 0

    # The input in hand; empty from the confirmation on.
    input: str = ""
    wording: Incidental[Wording] = Wording.FIRST
    # The message that says what was wrong with the last value.
    objection: Incidental[Json | None] = None
    missing_told: bool = False
    waiting: bool = False
    # The open question's text, its buttons' labels, and the token that ties buttons and cards to it.
    shown: Incidental[str] = ""
    labels: Incidental[list[str]] = []
    token: Incidental[str] = ""
    # Something else has been said since the question, so a typed yes may be meant for that.
    overtaken: bool = False
    form: Incidental[CardForm | None] = None
    agreement: Incidental[Agreement | None] = None
    # A confirmation has been shown, so the task needs its yes even if the bot drops it.
    needs_yes: Incidental[bool] = False

    called: bool = False
    loop: ModelLoop | None = None
    # A model has given the user the result in its own words.
    spoke: Incidental[bool] = False
    # In stored form, while a generated `after` message is written.
    result: Incidental[Finished | None] = None
    declined: bool = False
    reason: HandoffReason = HandoffReason.MISSING_INPUT
