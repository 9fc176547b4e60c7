"""The values of the `System` variables, each made only when a formula reads it."""

from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from decimal import Decimal
from operator import is_
from typing import Any

from ..definitions.system import SYSTEM_VARIABLES, TEST_CHANNEL
from ..language import strip_mention
from ..powerfx import Dynamic, Option
from .protocol import Json
from .run import Run


def record_in(value: Any) -> Json:
    """Channels send what they like, so a part of an activity is read as a record only if it is one."""
    return value if isinstance(value, dict) else {}


def payload_in(activity: Json) -> Json:
    """An event's data, which fills the inputs of the same names."""
    value = record_in(activity.get("value")) if activity["type"] in ("event", "invoke") else {}
    return record_in(value.get("payload")) or value


def _account(account: Any) -> Json:
    found = record_in(account)
    return {"Id": found.get("id"), "Name": found.get("name"), "Role": found.get("role")}


def _dynamic(value: Any) -> Dynamic | None:
    return None if value is None else Dynamic(value)


def file_of(attachment: Any) -> Json:
    found = record_in(attachment)
    return {
        "Name": found.get("name"),
        "ContentType": found.get("contentType"),
        "Content": found.get("contentUrl"),
        "Value": _dynamic(found.get("content")),
    }


def _activity(run: Run) -> Json:
    """Every trigger's condition may read it, so it is kept for as long as what it is made from stays."""
    state = run.state
    basis = (run.activity, state.user, state.channel, state.client_locale, run.locale)
    if run.activity_record is None or not all(map(is_, basis, run.activity_record[0])):
        run.activity_record = basis, _activity_record(run)
    return run.activity_record[1]


def _activity_record(run: Run) -> Json:
    activity, channel = run.activity, run.state.channel or None
    kind, attachments = activity.get("type", ""), activity.get("attachments")
    return {
        "Type": Option("ActivityType", kind[:1].upper() + kind[1:], kind),
        "TypeId": kind,
        "Id": activity.get("id"),
        "Text": strip_mention(activity) if activity.get("text") else None,
        "Name": activity.get("name"),
        "Value": _dynamic(activity.get("value")),
        "Channel": channel,
        "ChannelId": channel,
        "ChannelData": _dynamic(activity.get("channelData")),
        "Attachments": list(map(file_of, attachments)) if isinstance(attachments, list) else [],
        "From": _account(run.state.user),
        "Recipient": _account(activity.get("recipient")),
        "Locale": run.state.client_locale or run.locale,
    }


def _user(run: Run) -> Json:
    sender = run.state.user or {}
    first, _, last = str(sender.get("name") or "").partition(" ")
    return {
        "Id": sender.get("id"),
        "DisplayName": sender.get("name"),
        "FirstName": sender.get("givenName", first or None),
        "LastName": sender.get("surname", last or None),
        "Email": sender.get("email"),
        "PrincipalName": sender.get("userPrincipalName", sender.get("email")),
        "Language": run.locale,
        "IsLoggedIn": False,
    }


def _conversation(run: Run) -> Json:
    now = run.local_now
    return {
        "Id": run.state.conversation,
        "InTestMode": run.state.channel == TEST_CHANNEL,
        "LocalTimeZone": getattr(now.tzinfo, "key", None) or now.tzname(),
        "LocalTimeZoneOffset": now.utcoffset() or timedelta(),
    }


def _bot(run: Run) -> Json:
    bot = run.program.bot
    return {"Name": bot.name, **dict.fromkeys(("Id", "SchemaName"), bot.schema_name or bot.name)}


def _last_message(run: Run) -> Json:
    """A card's submission is a message too, but the user typed nothing."""
    if run.activity["type"] == "message" and (text := strip_mention(run.activity)):
        return {"Id": run.activity.get("id"), "Text": text}
    last = run.state.last_message
    return {"Id": last.id, "Text": last.text} if last else {}


_SUPPLIERS: Mapping[str, Callable[[Run], Any]] = {
    "Activity": _activity,
    "User": _user,
    "Conversation": _conversation,
    "LastMessage": _last_message,
    "Recognizer": lambda run: {"TriggeringMessage": _last_message(run)},
    "Bot": _bot,
    "SignInReason": lambda run: Option("SignInReason", "SignInRequired", "SignInRequired"),
    "FallbackCount": lambda run: Decimal(run.state.misses),
}


class System(Mapping[str, Any]):
    """What the engine supplies, under whatever a topic has written."""

    __slots__ = ("_run",)

    def __init__(self, run: Run) -> None:
        self._run = run

    def __getitem__(self, name: str) -> Any:
        written = self._run.state.system.get(name)
        supplied = _SUPPLIERS[name](self._run) if name in _SUPPLIERS else None
        if isinstance(written, dict) and isinstance(supplied, dict):
            return supplied | written
        return supplied if written is None else written

    def __iter__(self) -> Iterator[str]:
        return iter(SYSTEM_VARIABLES)

    def __len__(self) -> int:
        return len(SYSTEM_VARIABLES)
