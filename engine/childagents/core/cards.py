"""Adaptive Cards: what goes into one as text, which fields it asks for, and whether a submission keeps their rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..definitions import Shape
from ..definitions.input_types import BuiltInType
from ..definitions.values import conform
from .protocol import TOKEN_KEY, Json
from .state import CardField, CardForm

PRESSED_KEY = "actionSubmitId"
_SUBMITTING = ("Action.Submit", "Action.Execute")
_TYPES: dict[str, BuiltInType] = {
    "Input.Number": "number",
    "Input.Rating": "number",
    "Input.Date": "date",
    "Input.Time": "time",
    "Input.Toggle": "boolean",
    "Input.ChoiceSet": "choice",
}
# An underscore inside a word is no emphasis, and "{{" opens a card's own date functions.
_MARKUP = re.compile(r"[\[\]*`<\\~]|(?<![^\W_])_|_(?![^\W_])|(?<=\{)\{")
_PATTERN_SECONDS = 0.05


def _parts(card: Any, skipped: str = "") -> list[Json]:
    """Every element and action. A card's automatic `refresh` is no action of the user's."""
    found, waiting = [], [card]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            found.append(part)
            for key, inner in reversed(part.items()):
                if type(inner) is not str and key not in ("refresh", "data", skipped):
                    waiting.append(inner)
        elif isinstance(part, list):
            waiting += reversed(part)
    return found


def stamp(cards: Any, token: str) -> None:
    """Ties every submit action to the question that shows it."""
    for part in _parts(cards):
        if part.get("type") in _SUBMITTING and isinstance(part.setdefault("data", {}), dict):
            part["data"][TOKEN_KEY] = token
            # Studio's client reports the pressed button by its title.
            if label := part.get("title") or part.get("id"):
                part["data"].setdefault(PRESSED_KEY, label)


def keep_as_text(cards: Any, values: Iterable[str]) -> None:
    """Escapes these values wherever a card would read them as Markdown.

    It goes word by word and ignores case, so that it finds a value that a formula has cut or put in capitals.
    """
    marked = {word.casefold() for value in values for word in value.split() if _MARKUP.search(word)}
    short = [word for word in marked if len(word) <= 200][:100]

    def escaped(found: re.Match[str]) -> str:
        word = found[0].casefold()
        is_theirs = len(short) < len(marked) or any(mark in word or word in mark for mark in short)
        return _MARKUP.sub(r"\\\g<0>", found[0]) if is_theirs else found[0]

    for part in _parts(cards) if marked else ():
        holders = [(part, "text")] if part.get("type") == "TextBlock" else []
        if part.get("type") == "FactSet":
            holders = [(fact, key) for fact in _parts(part.get("facts")) for key in ("title", "value")]
        for holder, key in holders:
            if isinstance(holder.get(key), str):
                holder[key] = re.sub(r"\S+", escaped, holder[key])


def form_of(cards: Any) -> CardForm | None:
    """The fields of stamped cards. A button submits those of its own card and of the cards around that."""
    fields = [_field(part) for part in _parts(cards) if _is_field(part)]
    if not fields:
        return None
    own = _parts(cards, "card")
    outermost = _ids_in(own)
    return CardForm(fields, outermost, dict(_buttons(own, outermost)))


def _is_field(part: Json) -> bool:
    return isinstance(part.get("id"), str) and str(part.get("type")).startswith("Input.")


def _ids_in(parts: list[Json]) -> list[str]:
    return [part["id"] for part in parts if _is_field(part)]


def _buttons(own: list[Json], submitted: list[str]) -> Iterator[tuple[str, list[str]]]:
    for part in own:
        if "card" in part:
            inner = _parts(part["card"], "card")
            yield from _buttons(inner, submitted + _ids_in(inner))
        elif part.get("type") in _SUBMITTING and isinstance(part.get("data"), dict):
            is_bare = str(part.get("associatedInputs", "auto")).lower() == "none"
            yield str(part["data"].get(PRESSED_KEY)), [] if is_bare else submitted


def _field(part: Json) -> CardField:
    kind = _TYPES.get(part["type"], "text")
    allowed = [str(choice["value"]) for choice in _parts(part.get("choices")) if "value" in choice]
    if kind == "boolean":
        allowed = [str(part.get("valueOn", "true")), str(part.get("valueOff", "false"))]
    length = part.get("maxLength")
    return CardField(
        part["id"],
        kind,
        required=part.get("isRequired") is True,
        least=_typed(kind, part.get("min")) and str(part["min"]),
        most=_typed(kind, part.get("max")) and str(part["max"]),
        pattern=str(part.get("regex") or ""),
        length=length if isinstance(length, int) else 0,
        # The client looks up further choices as the user types.
        allowed=[] if "choices.data" in part else allowed,
        several=part.get("isMultiSelect") is True,
        complaint=str(part.get("errorMessage") or ""),
    )


def _typed(kind: BuiltInType, written: Any) -> tuple[Any] | None:
    """The value in a tuple, since zero is one too; None if it is not of the type."""
    try:
        return None if written is None else (conform(Shape(kind), written),)
    except ValueError:
        return None


def fields_submitted(form: CardForm, submitted: Json) -> Sequence[CardField]:
    """The fields that the pressed button must send, and any other that came with them."""
    due = set(form.buttons.get(str(submitted.get(PRESSED_KEY)), form.outermost))
    return [field for field in form.fields if field.id in due or submitted.get(field.id) not in (None, "")]


def keeps_rules(field: CardField, written: Any) -> bool:
    """Clients check these rules too, but anyone can post a submission."""
    if written is None or not str(written).strip():
        return not field.required
    text = str(written).lower() if isinstance(written, bool) else str(written)
    if field.type == "boolean":
        return text in (field.allowed[:1] if field.required else field.allowed)
    if field.type == "choice":
        return not field.allowed or all(
            each in field.allowed for each in (text.split(",") if field.several else [text])
        )
    if field.type == "text":
        return not 0 < field.length < len(text) and (not field.pattern or _matches(field.pattern, text))
    value, least, most = (_typed(field.type, each) for each in (written, field.least, field.most))
    try:
        return value is not None and (least or value) <= value <= (most or value)
    except TypeError:
        # A time with a zone, which no card sends.
        return False


def _matches(pattern: str, text: str) -> bool:
    import regex

    try:
        # In a card, as in JavaScript, "$" does not match before a final line break.
        return (
            regex.search(regex.sub(r"(?<!\\)\$(?=$|[|)])", r"\\Z", pattern), text, timeout=_PATTERN_SECONDS)
            is not None
        )
    except TimeoutError:
        return False
    except regex.error:
        return True
