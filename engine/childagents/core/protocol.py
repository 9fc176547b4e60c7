"""What goes into `step` and what comes out.

A turn starts with `Received` or `TimerDue`. While `Effects.request` is set, the caller carries it out and
steps again with its result. Results carry no time: the whole turn happens at the time that it started with.

| Request    | Result       | Or `Failed` with the code                    |
|------------|--------------|----------------------------------------------|
| `Route`    | `Routed`     |                                              |
| `Understand` | `Understood` |                                            |
| `Read`     | `Returned`   |                                              |
| `CallTool` | `Returned`   | `OUTCOME_UNKNOWN`, `TOOL_FAILED` or any other |
| `AskModel` | `ModelReply` | `NO_MODEL` or any other                      |
| `Search`   | `Found`      | any                                          |
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

import msgspec

from ..language import Pick, Situation
from ..language import Understood as Understood
from ..powerfx import from_json, to_json
from .notes import Note as Note

Json: TypeAlias = dict[str, Any]

NO_MODEL = "NoLanguageModel"
OUTCOME_UNKNOWN = "OutcomeUnknown"
TOOL_FAILED = "ToolFailed"
REFUSED = "Refused"
# The key, in a button's or card's submitted value, of the token that ties it to its question.
TOKEN_KEY = "childagents"


class Received(NamedTuple):
    """An activity has come, which begins a turn."""

    activity: Json
    now: datetime
    # The sender's user-scope variables in their stored form, for a bot that has any.
    user_variables: Json | None = None
    # A language model is bound, so it can be asked about an answer that the reader cannot settle.
    has_model: bool = False


class TimerDue(NamedTuple):
    """Does nothing unless the snapshot itself says that something is due."""

    now: datetime


class Route(NamedTuple):
    """Asks the router which dialogs a text is for."""

    text: str
    # The text's clauses, when it has several.
    parts: Sequence[str] = ()
    excluded: Sequence[str] = ()
    # A question is open, so only a clear request counts.
    interrupting: bool = False
    # An open question's choices, to match by meaning if no task is asked for.
    choices: Sequence[str] = ()
    # The key of the bot's `translations` that the conversation is in, if any.
    language: str = ""


class Routed(NamedTuple):
    """The router's answer."""

    # Each chosen dialog's name, with the text that asks for it.
    tasks: Sequence[Sequence[str]] = ()
    # Dialogs that are too close to choose between.
    close: Sequence[str] = ()
    scores: Mapping[str, float] = {}
    # An index into the request's choices.
    choice: int | None = None
    # For the trace: why a rule refused a dialog, and what the scores had to add up to.
    reasons: Mapping[str, str] = {}
    threshold: float | None = None
    # If the text only asks for information: the score at which a passage of knowledge answers it better.
    passage_needed: float | None = None


class Understand(NamedTuple):
    """Asks the learned reader which words belong to which input, and what kind of turn the message is."""

    text: str
    locale: str
    # The user's own time, in ISO 8601.
    at: str
    situation: Situation


class Read(NamedTuple):
    """Asks the host's reader for one of its own input types. `Returned(None)` means that nothing was recognised."""

    type: str
    text: str
    locale: str


class CallTool(NamedTuple):
    """Asks for one call of a tool."""

    tool: str
    arguments: Json
    # The same for every attempt at this call, and for no other call.
    key: str
    # The calling agent or topic, whose own tools come before the bot's.
    agent: str = ""
    # Which tool, when the source is a whole MCP server.
    member: str = ""
    user: Json | None = None
    # The currency that the user named, for each money argument that has one.
    currencies: Mapping[str, str] = {}
    # The names of the arguments that must stay out of logs and exports.
    sensitive: Sequence[str] = ()
    # It changes nothing, so it needs no commit before it and may be repeated.
    read_only: bool = False
    # As for `Route`.
    language: str = ""


class Returned(NamedTuple):
    """Any value that `powerfx.to_json` takes. From a tool: a dict of outputs, a summary or None."""

    value: Any = None


class AskModel(NamedTuple):
    """`messages` are in the Chat Completions form, with calls as in `ModelReply`, and are already bounded.

    Each of `tools` has `name`, `description` and `parameters` (a JSON Schema). One that is a real tool also has
    `tool` (its name in the bot) and `hidden` (parameters that the model may not see): the caller adds the
    parameters that the tool's source declares, and may expand a whole MCP server into its members.
    """

    messages: Sequence[Json]
    tools: Sequence[Json] = ()
    agent: str = ""
    # The name of a tool that the model must call.
    force: str = ""
    # Set if the reply's text is for the user, and nothing can change it. `model.drafts` reads it.
    shown: Json | None = None
    # It is asked what the user's answer means.
    reading: bool = False


class ModelReply(NamedTuple):
    """Each call has `id`, `name` (as offered) and `arguments` (a dict, or the raw text if it is not one).

    A call to a real tool also has `schema`, the parameters that its source declares, if any, and `member` for an
    MCP server. They are journalled with the reply, so that replay validates alike without loading the tool.
    """

    text: str = ""
    calls: Sequence[Json] = ()
    # As the provider counts them, if it does.
    input_tokens: int = 0
    output_tokens: int = 0


class Search(NamedTuple):
    """Asks for the passages of knowledge that bear on a query."""

    query: str
    # Names of knowledge sources: the agent's own, or else the bot's.
    sources: Sequence[str]
    agent: str = ""
    least_score: float | None = None


class Found(NamedTuple):
    """Best first, each with `text`, `source` and perhaps `title`. Empty when nothing answers."""

    passages: Sequence[Json] = ()


class Failed(NamedTuple):
    """The result of any request that could not be carried out."""

    code: str
    message: str = ""
    # For an HTTP tool: `status` and `body`.
    details: Mapping[str, Any] = {}


def refusal(message: str, input: str | None = None) -> Failed:
    """The tool declined, and did nothing. `input` is the one to ask for again."""
    return Failed(REFUSED, message, {"input": input} if input else {})


Request: TypeAlias = Route | Understand | Read | CallTool | AskModel | Search
Result: TypeAlias = Routed | Understood | Returned | ModelReply | Found | Failed
Event: TypeAlias = Received | TimerDue | Result


class Effects(msgspec.Struct):
    """What one step asks of the world, and how it left the conversation."""

    activities: list[Json] = []
    request: Request | None = None
    # The agents and topics that began.
    started: list[str] = []
    # The agent or topic that now waits for the user.
    waiting: str | None = None
    # The input that it asks for, or "" for its confirmation.
    question: str | None = None
    # When `TimerDue` is next worth sending, in seconds since the epoch.
    due: float | None = None
    # Something matched or was said.
    handled: bool = False
    # What the `handoff.initiate` activity among `activities` carries.
    handoff: Json | None = None
    # The user's id, and in stored form the user-scope variables that this step wrote.
    user_variables: tuple[str, Json] | None = None
    # The message gave a value for these sensitive inputs: (dialog, input, the value or None if unrecognised).
    sensitive: Sequence[tuple[str, str, Any]] = ()


_KINDS: Mapping[str, Any] = {
    "received": Received,
    "timer": TimerDue,
    "route": Route,
    "routed": Routed,
    "understand": Understand,
    "understood": Understood,
    "read": Read,
    "call": CallTool,
    "returned": Returned,
    "ask_model": AskModel,
    "model_reply": ModelReply,
    "search": Search,
    "found": Found,
    "failed": Failed,
}
_WIRE_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode(message: Event | Request) -> Json:
    """The stored form of an event or request. A time is left for the JSON writer, which is far quicker at it."""
    return _ENCODERS[type(message)](message)


def _as_record(message: Event | Request) -> Json:
    data: Json = dict(zip(message._fields, message))  # noqa: B905
    data["kind"] = _WIRE_NAMES[type(message)]
    if data.get("language") == "":  # workers of the first release do not know this key
        del data["language"]
    return data


def _encode_received(received: Received) -> Json:
    activity, now, variables, has_model = received
    data: Json = {"activity": activity, "now": now, "user_variables": variables, "kind": "received"}
    if has_model:
        data["has_model"] = True
    return data if now.tzinfo is UTC else data | _zone_of(now)


def _zone_of(now: datetime) -> Json:
    """An offset alone would lose the zone's rules for other dates."""
    return {"zone": now.tzinfo.key} if isinstance(now.tzinfo, ZoneInfo) else {}


def _encode_call(call: CallTool) -> Json:
    data = _as_record(call)
    data["arguments"] = {name: to_json(value) for name, value in call.arguments.items()}
    # Workers of the first release can then still finish a call that acts.
    if not call.read_only:
        del data["read_only"]
    return data


_ENCODERS: Mapping[type, Callable[[Any], Json]] = {
    **dict.fromkeys(_WIRE_NAMES, _as_record),
    Received: _encode_received,
    TimerDue: lambda timer: _as_record(timer) | _zone_of(timer.now),
    CallTool: _encode_call,
    Returned: lambda returned: {"value": to_json(returned.value), "kind": "returned"},
    Understand: lambda request: _as_record(request) | {"situation": request.situation.stored()},
}


def decode(stored: Json) -> Any:
    kind = _KINDS[stored["kind"]]
    if kind is Returned:
        return Returned(from_json(stored["value"]))
    data = dict(stored)
    del data["kind"]
    if "now" in data:
        now, zone = datetime.fromisoformat(data["now"]), data.pop("zone", None)
        data["now"] = now.astimezone(ZoneInfo(zone)) if zone else now
    elif kind is CallTool:
        data["arguments"] = {name: from_json(value) for name, value in data["arguments"].items()}
    elif kind is Understand:
        data["situation"] = Situation.from_stored(data["situation"])
    elif kind is Understood:
        data["picks"] = {name: Pick(*pick) for name, pick in data["picks"].items()}
    return kind(**data)
