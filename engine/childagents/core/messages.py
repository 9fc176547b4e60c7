"""Turns what a definition says into outgoing activities."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zlib import crc32

import orjson

from ..definitions import Say
from ..powerfx import to_plain
from .cards import keep_as_text
from .dataflow import reads_of
from .model.tables import ReplyStage
from .privacy import remember, text_for_model
from .protocol import TOKEN_KEY, Json
from .run import DialogError, Run
from .stack import push
from .state import ReplyFrame
from .variables import Variables

ADAPTIVE_CARD = "application/vnd.microsoft.card.adaptive"
_BRIEF = "Write this message to the user in your own words."


def send(run: Run, activity: Json) -> None:
    if activity["type"] == "message":
        if not (activity.get("text") or activity.get("attachments") or activity.get("suggestedActions")):
            return
        run.state.said += 1
        run.turn.unreported = False
        if run.program.keeps_history and activity.get("text"):
            remember(run, "assistant", activity["text"])
    run.effects.activities.append(activity)
    run.effects.handled = True


def tell(run: Run, key: str, **holes: str) -> None:
    """Sends one of the engine's own messages."""
    send(run, {"type": "message", "text": run.wording(key, **holes)})


def say(variables: Variables, message: Say) -> None:
    deliver(variables, message, compose(variables, message))


def say_progress(variables: Variables, message: Say) -> None:
    """It reports nothing, so it does not count as said: a task that then ends in silence still gives its result."""
    activity, effects = compose(variables, message), variables.run.effects
    if (activity.get("text") or activity.get("attachments")) and effects.activities[-1:] != [activity]:
        effects.activities.append(activity)
        effects.handled = True


def deliver(variables: Variables, message: Say, activity: Json, brief: str = _BRIEF) -> None:
    """A generated message is pushed as a frame, so the caller does nothing after this but return."""
    if not message.generate:
        send(variables.run, activity)
        return
    sample = f"\nFollow this sample: {text_for_model(variables, message.say[0])}" if message.say else ""
    push(variables.run, ReplyFrame(ReplyStage.WRITING, activity.pop("text", ""), activity, brief + sample))


def compose(variables: Variables, message: Say) -> Json:
    activity: Json = {"type": "message"}
    if message.extra is not None:
        activity = as_data(variables.value(message.extra)) | activity
    if variants := message.say:
        activity["text"] = variables.text(
            variants[0] if len(variants) == 1 else _one_of(variables.run, variants)
        )
    if message.speak:
        activity["speak"] = variables.text(message.speak)
    if message.card is not None or message.attachments is not None:
        cards = (
            []
            if message.card is None
            else [{"contentType": ADAPTIVE_CARD, "content": _card(variables, message.card)}]
        )
        activity["attachments"] = cards + _listed(variables, message.attachments)
        keep_as_text(activity["attachments"], _texts_read(variables, message))
    if message.quick_replies and (replies := _listed(variables, message.quick_replies)):
        activity["suggestedActions"] = {"actions": [_quick_reply(reply) for reply in replies]}
    return activity


def _one_of(run: Run, variants: Sequence[str]) -> str:
    return variants[crc32(f"{run.state.seed}:{run.state.said}".encode()) % len(variants)]


def _texts_read(variables: Variables, message: Say) -> Iterator[str]:
    """The variables' texts that its cards show. A bot that writes Markdown holds some in its own variables."""
    program, key = variables.run.program, ("shown in cards", variables.scope, id(message))
    if key not in program.memo:
        program.memo[key] = [
            path
            for path in reads_of(variables.scope, (message.card, message.attachments))
            if path[0] in ("Topic", "Global", "System")
            and len(path) > 1
            and (not program.bot.settings.markdown or path[:2] in program.asked_paths)
        ]
    found = [to_plain(variables.read(path)) for path in program.memo[key]]
    for value in found:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            found += value.values() if isinstance(value, dict) else value


def _quick_reply(reply: Any) -> Json:
    return reply if isinstance(reply, dict) else {"type": "imBack", "title": str(reply), "value": str(reply)}


def _listed(variables: Variables, expression: Any) -> list[Any]:
    found = as_data(variables.value(expression))
    return [] if found is None else found if isinstance(found, list) else [found]


def _card(variables: Variables, expression: Any) -> Json:
    card = as_data(variables.value(expression))
    try:
        card = orjson.loads(card) if isinstance(card, str) else card
    except orjson.JSONDecodeError as error:
        raise DialogError("InvalidCard", f"the card is not valid JSON: {error}") from None
    if not isinstance(card, dict):
        raise DialogError("InvalidCard", "the card is not a record")
    # YAML reads `version: 1.5` as a number, which card renderers refuse.
    return {"type": "AdaptiveCard", **card, "version": str(card.get("version", "1.5"))}


def as_data(value: Any) -> Any:
    """A value as a channel expects it: without the blank fields and `Value` rows that formula tables add."""
    return _tidy(to_plain(value))


def _tidy(data: Any) -> Any:
    if isinstance(data, dict):
        return {
            key: item if type(item) is str else _tidy(item) for key, item in data.items() if item is not None
        }
    if isinstance(data, list):
        rows = (row["Value"] if isinstance(row, dict) and row.keys() == {"Value"} else row for row in data)
        return [_tidy(row) for row in rows if row is not None]
    return data


def new_token(run: Run) -> str:
    return f"{run.state.seed[:6]}-{run.serial()}"


def add_buttons(activity: Json, labels: Iterable[str], token: str) -> None:
    buttons = [
        {
            "type": "messageBack",
            "title": label,
            "text": label,
            "displayText": label,
            "value": {TOKEN_KEY: token, "choice": index},
        }
        for index, label in enumerate(labels)
    ]
    if buttons:
        activity.setdefault("suggestedActions", {"actions": []})["actions"][:0] = buttons


def token_in(value: Any) -> str | None:
    return str(value[TOKEN_KEY]) if isinstance(value, dict) and TOKEN_KEY in value else None
