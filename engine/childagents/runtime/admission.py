"""Checks what a host hands in, and puts it in the form that the journal will give back."""

from collections.abc import Mapping
from datetime import UTC, datetime, timezone
from typing import Any
from zoneinfo import ZoneInfo

import orjson
from attrs import evolve

from ..core.protocol import Json
from ..definitions import Bot, InputError, LimitError
from ..definitions.limits import ACTIVITY_BYTES, MESSAGE_CHARACTERS, NESTING

# An id is part of a key in the store, and PostgreSQL indexes about 2,700 bytes.
ID_BYTES = 1_000
_SURELY_SHORT = ID_BYTES // 4

_FIELD_TYPES: Mapping[str, type] = {
    **dict.fromkeys(("type", "text", "name", "locale", "channelId", "localTimestamp", "localTimezone"), str),
    **dict.fromkeys(("from", "recipient", "conversation"), dict),
    **dict.fromkeys(("attachments", "entities", "membersAdded", "membersRemoved"), list),
}


def with_env(bot: Bot, env: Mapping[str, Any] | None) -> Bot:
    """The bot with the host's values in place of its own `env`."""
    return evolve(bot, env={**bot.env, **env}) if env else bot


def checked_id(name: object, what: str = "A conversation's id") -> str:
    if type(name) is str and name and len(name) <= _SURELY_SHORT and name.isprintable():
        return name
    if not isinstance(name, str) or not name:
        found = "empty text" if name == "" else type(name).__name__
        raise InputError(f"{what} must be text; found {found}")
    # Mending these, as in a message, could make two ids into one.
    if "\0" in name or not (name.isascii() or _well_formed(name) == name):
        raise InputError(f"{what} may not hold a NUL or a lone surrogate")
    if len(name) > _SURELY_SHORT and len(name.encode()) > ID_BYTES:
        raise LimitError(f"{what} is longer than the limit of {ID_BYTES:,} bytes")
    return name


def checked_time(now: datetime | None) -> datetime:
    """With none given, the time in UTC: the machine's own zone says nothing about the user's."""
    if now is None:
        return datetime.now(UTC)
    offset = now.utcoffset() if isinstance(now, datetime) else None
    if offset is None:
        raise InputError("`now` must be an aware datetime, such as datetime.now(ZoneInfo('Europe/Paris'))")
    if isinstance(now.tzinfo, timezone):
        return now
    # The journal keeps a zone by its key or else as an offset, and the turn must see what a replay will.
    keyed = isinstance(now.tzinfo, ZoneInfo) and now.tzinfo.key
    return datetime.fromtimestamp(now.timestamp(), now.tzinfo if keyed else timezone(offset))


def admit(event: str | Mapping[str, Any], id: str | int | None = None, *, quickly: bool = False) -> Json:
    """The event as an activity of its own, which has an `id` if either gave one. Raises InputError.

    `quickly`, it is empty for an event whose every part would have to be looked at.
    """
    if isinstance(event, str):
        _check_length(event)
        activity = {"type": "message", "text": event if event.isascii() else _well_formed(event)}
    elif isinstance(event, Mapping):
        if not (activity := _copy(event, quickly)):
            return activity
        if id is None:
            id = event.get("id") if event.get("id") != "" else None
    else:
        raise InputError(f"An event must be text or an activity as a dict; found {type(event).__name__}")
    if id is not None:
        # Several chat services number their messages.
        activity["id"] = checked_id(str(id) if type(id) is int else id, "An activity's id")
    return activity


def _well_formed(text: str) -> str:
    """A lone surrogate, as left by a client that cut an emoji in two, becomes U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _check_length(text: str) -> None:
    if len(text) > MESSAGE_CHARACTERS:
        raise LimitError(f"The message has {len(text):,} characters; the limit is {MESSAGE_CHARACTERS:,}")


def _copy(event: Mapping[str, Any], quickly: bool) -> Json:
    if isinstance(text := event.get("text"), str):
        _check_length(text)
    try:
        encoded = orjson.dumps(event)
        # Few brackets cannot nest deeply, which spares most activities the walk.
        plain = len(encoded) > ACTIVITY_BYTES or encoded.count(b"{") + encoded.count(b"[") <= NESTING
    except TypeError:
        plain = False
    if not plain:
        if quickly:
            return {}
        try:
            encoded = orjson.dumps(mended(event, NESTING))
        except TypeError as error:
            raise InputError(f"An activity must hold only JSON data: {error}") from None
    if len(encoded) > ACTIVITY_BYTES:
        raise LimitError(f"The activity has {len(encoded):,} bytes; the limit is {ACTIVITY_BYTES:,}")
    activity: Json = {name: value for name, value in orjson.loads(encoded).items() if value is not None}
    for name, value in activity.items():
        expected = _FIELD_TYPES.get(name, object)
        if not isinstance(value, expected):
            raise InputError(
                f"An activity's `{name}` must be a {expected.__name__}; found {type(value).__name__}"
            )
        if expected is list and not all(isinstance(item, dict) for item in activity[name]):
            raise InputError(f"Each of an activity's `{name}` must be a dict")
    if not activity.get("type"):
        raise InputError('An activity needs a `type`, such as "message" or "event"')
    if activity["type"] == "event" and activity.get("name") == "handoff.status":
        _check_handoff_state(activity.get("value"))
    return activity


def _check_handoff_state(value: object) -> None:
    """A misspelt "completed" would leave the bot silent for good."""
    state = value.get("state") if isinstance(value, dict) else None
    if state not in ("accepted", "completed", "failed"):
        raise InputError(f'A hand-off\'s `state` is "accepted", "completed" or "failed"; found {state!r:.60}')


def mended(value: Any, levels: int) -> Any:
    """Makes fit for orjson what is legal in JSON, or close to it, and holds it to the nesting limit."""
    if isinstance(value, str):
        return _well_formed(value)
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        # As text it keeps every digit, which a long account number needs.
        return str(value)
    if not isinstance(value, Mapping | list | tuple):
        return value
    if not levels:
        raise LimitError(f"The activity is nested deeper than the limit of {NESTING}")
    if isinstance(value, Mapping):
        return {_well_formed(str(name)): mended(item, levels - 1) for name, item in value.items()}
    return [mended(item, levels - 1) for item in value]
