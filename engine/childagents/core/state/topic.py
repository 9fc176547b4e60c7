"""The frame of a topic."""

# ruff: noqa: RUF012

from typing import ClassVar

from .base import Incidental, Sized, Stored, StoredValue, Values


class Iteration(Stored, array_like=True):
    """A running `each` step."""

    rows: Sized[list[StoredValue]]
    next_row: int


class PastAnswer(Stored):
    """What the user said at one of a topic's questions. A choice is kept by its label."""

    topic: str
    node: str
    value: StoredValue
    currency: str | None = None
    # The options that were shown, if the bot does not list them.
    labels: list[str] = []
    # The value of a choice that was looked up, since its label may stand for another on another day.
    picked: StoredValue = None


class Visit(Stored):
    """A step that asked or began a dialog: its answers, and what was overwritten until the next such step."""

    node: str
    answers: list[PastAnswer] = []
    overwritten: dict[str, StoredValue] = {}


class TopicFrame(Stored, tag="topic", tag_field="frame"):
    """A topic at one node of its flow. The node is None once the topic has run to its end."""

    name: str
    node: str | None
    values: Incidental[Values] = {}
    previous: Incidental[str | None] = None
    # The node has begun, and waits for a dialog or a request.
    busy: bool = False
    asked: list[str] = []
    # The answered questions since the last step other than `say`. The open question corrects them in place.
    earlier: Incidental[list[str]] = []
    loops: dict[str, Iteration] = {}
    # The way back to the last step that acted, the answers from before it, and those to reuse after going back.
    trail: Incidental[list[Visit]] = []
    used: Incidental[list[PastAnswer]] = []
    standing: Sized[list[PastAnswer]] = []
    # How often a tool has refused the answer to each question.
    refused: dict[str, int] = {}
    # A tool has carried out what the user said yes to.
    acted: Incidental[bool] = False
    kind: ClassVar[str] = "topic"
