"""A language model's work, and a reply that is being searched for or written."""

# ruff: noqa: RUF012

from typing import Any, ClassVar

from ..model.tables import LoopStage, ReplyStage
from ..protocol import Json
from .base import Incidental, Sized, Stored


class ChatMessage(Stored, eq=True):
    """A message as a language model sees it."""

    role: str
    content: str
    tool_calls: list[Json] = []
    tool_call_id: str | None = None


class Passage(Stored):
    """A piece of knowledge, and where it came from."""

    text: str
    source: str
    title: str | None = None


class ProposedCall(Stored):
    """One of `ModelReply.calls`."""

    id: Incidental[str]
    name: str
    arguments: Any
    schema: Incidental[Json | None] = None
    member: str | None = None


class CallIdentity(Stored, eq=True, array_like=True):
    """What makes two calls by a model the same call."""

    name: str
    member: str | None
    arguments: Json


class ModelLoop(Stored):
    """A language model's work on one request, for a child agent with instructions or for the parent."""

    stage: LoopStage
    # The child agent's; empty for the parent.
    name: str = ""
    # The conversation before the request, and the loop's own messages from the request on.
    earlier: Incidental[list[ChatMessage]] = []
    messages: Sized[list[ChatMessage]] = []
    passages: Sized[list[Passage]] = []
    # The search in hand, and what `knowledge` triggers have added to it.
    query: Incidental[str] = ""
    supplied: Sized[list[Passage]] = []
    # The calls that still lack a result. The first is the one in hand.
    calls: list[ProposedCall] = []
    last_call: CallIdentity | None = None
    last_call_is_tool: bool = False
    # `State.said` when the last call began.
    mark: Incidental[int] = 0
    put_to_user: Incidental[list[CallIdentity]] = []
    # The tools that may have changed something for it, whoever called them.
    ran: list[str] = []
    # It has once been stopped from claiming a deed.
    corrected: bool = False
    # A tool has returned, and the user has heard nothing of its result.
    result_unheard: bool = False
    # What to tell the user of a confirmed call, should the model fail before it does.
    receipt: Incidental[str] = ""
    # The child's outputs so far, and the model's text and summary for the user.
    outputs: Incidental[Json] = {}
    text: Incidental[str] = ""
    summary: Incidental[str] = ""
    # The model spoke without giving the outputs, so it may now only call `finish`.
    must_finish: bool = False
    # The model's latest question, and the user's reply to it.
    question: Incidental[str] = ""
    reply: Incidental[str] = ""
    input: ClassVar[str] = ""


class ReplyFrame(Stored, tag="reply", tag_field="frame"):
    """A message that is searched for or generated, and that `response` triggers may change before it is sent."""

    stage: ReplyStage
    # What is sent if no model words it, and the rest of the activity.
    text: Incidental[str] = ""
    activity: Incidental[Json] = {}
    instructions: Incidental[str] = ""
    query: Incidental[str] = ""
    # The knowledge to search, and the agent whose it is.
    sources: list[str] = []
    agent: str = ""
    passages: Sized[list[Passage]] = []
    # Set when a dialog takes the message unless a passage has this score.
    least_score: Incidental[float | None] = None
    model_knowledge: bool = False
    send: bool = True
    kind: ClassVar[str] = "reply"
    name: ClassVar[str] = ""
    input: ClassVar[str] = ""
