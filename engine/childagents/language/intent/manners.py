"""Messages that keep a conversation going without moving it on: stalls, greetings, thanks and side questions."""

from collections.abc import Sequence

from ..slots import Slot
from ..text.clauses import enquiries
from ..text.cues import mentions, profile
from ..text.message import Hit, Message, tokens_of
from ..values.finders import find

# When a message holds several, the first of these is what it mainly is.
_ORDER = ("stall", "farewell", "thanks", "greeting", "acknowledgement", "hesitation")
_HARMLESS = ("manner", "manner_filler", "polite", "lead_in")
_LONGEST = 40  # tokens


def _outermost(message: Message) -> list[Hit]:
    hits, end = [], 0
    for hit in message.hits("manner") if message.size <= _LONGEST else ():
        if hit.end > end:
            hits.append(hit)
            end = hit.end
    return hits


def holds_manner(message: Message, name: str) -> bool:
    """Whether any part of the message is a stall, a farewell or the like."""
    return any(hit.value == name for hit in message.hits("manner"))


def manner(message: Message) -> str | None:
    """The manner that the whole message is."""
    found = {hit.value for hit in _outermost(message)}
    if message.has("question_mark"):
        found.discard("acknowledgement")  # "is that ok?" voices doubt
    return None if message.content(*_HARMLESS) else next((name for name in _ORDER if name in found), None)


def beside_keeping(message: Message) -> str | None:
    """The text without phrases such as "keep it as it was"; None if it has none."""
    hits = [hit for hit in _outermost(message) if hit.value == "keeping"]
    text = message.text
    for hit in reversed(hits):
        text = text[: message.tokens[hit.start].start] + text[message.tokens[hit.end - 1].end :]
    return text.strip(" ,.!") if hits else None


def after_stall(message: Message) -> str | None:
    """What follows the last stall; None if there is no stall."""
    stalls = [hit for hit in _outermost(message) if hit.value == "stall"]
    return message.text[message.tokens[stalls[-1].end - 1].end :].lstrip(" ,.!…-") if stalls else None


def is_enquiry(message: Message) -> bool:
    """Whether it asks about something. "Is that ok?" and "Friday?" only voice doubt."""
    asking = enquiries(message)
    if asking and any(hit.start in asking for hit in message.hits("question")):
        return len(asking) > 2
    is_request = message.has("request") and message.has("question_mark")
    return any(map(message.is_content, range(message.size) if is_request else asking))


def asks_why_it_is_asked(message: Message) -> bool:
    return message.has("asking_why") and not message.content(
        "asking_why", "asked_for", "function", *_HARMLESS
    )


def is_yes_about_a_command(message: Message) -> bool:
    commands = [hit.start for hit in message.hits("command") if hit.value in ("cancel", "restart")]
    # The "ok" of "ok, can you cancel it?" agrees to nothing.
    agrees = bool(commands) and any(
        hit.start < commands[0] and not message.at("manner", hit.start) for hit in message.hits("yes")
    )
    return agrees and (message.has("question_mark") or is_enquiry(message))


def subjects(message: Message, given: Sequence[Slot], asked: Slot | None) -> list[Slot]:
    """The inputs that a question asks about. None of them, if it is about anything else too."""
    if message.has("asking_why"):
        return []
    slots = [*given, asked] if asked else given
    named: dict[Slot, None] = {}
    little = ("function", "question", "auxiliary", "negator", "yes", "recalling", "option_word", *_HARMLESS)
    for index in message.content(*little):
        typical = message.at("type_name", index)
        owners = [slot for slot in slots if mentions(message, index, profile(message, slot).name)]
        owners = owners or [slot for slot in slots if typical and slot.type in typical.value.split()]
        if not owners:
            return []
        named |= dict.fromkeys(owners)
    if named:
        return list(named)
    if message.has("recalling"):
        return list(given)
    return [asked] if asked and message.has("option_word") else []


def is_about(message: Message, slots: Sequence[Slot]) -> bool:
    values = tokens_of(span for slot in slots for span in find(message, slot))
    names = {word for slot in slots for word in profile(message, slot).name}
    words = message.content("function", "withdrawal", "repair", "type_name", "yes", "no", *_HARMLESS)
    return all(index in values or mentions(message, index, names) for index in words)
