"""Tells a sentence that evidently only answers the question, so that reading it needs no model."""

from collections.abc import Sequence

from ..intent.manners import holds_manner
from ..slots import Reading, Slot
from ..text.clauses import negators
from ..text.cues import mentions
from ..text.message import WEAK, Message
from ..values.finders import DATED, NAMED, find
from ..values.ordinary_words import is_ordinary
from .answers import answering_span, leftovers

_TYPES = frozenset({"number", "money", *DATED})
_COMPLICATIONS = (
    *("question", "contrast", "condition", "doubt", "hedge", "excluder", "rejection"),
    *("past", "aside", "told", "removing", "or", "addition", "small_talk"),
)
_LITTLE = (
    *("function", "request", "wanting", "preferring", "arriving", "suiting", "lead_in", "type_name"),
    *("change", "role", "people", "repair", "no"),
)
_BEFORE_A_VERB = ("request", "subject", "auxiliary", "copula")


def evident_answer(message: Message, slot: Slot, others: Sequence[Slot], own: set[str]) -> Reading | None:
    """ "I'd like to leave on Friday": one value, and no word that could be a value for `others`.

    `own` are the words that the task itself uses.
    """
    if slot.type not in _TYPES or message.has(*_COMPLICATIONS) or negators(message):
        return None
    if holds_manner(message, "stall"):
        return None
    span = answering_span(message, slot)
    if span is None or span.strength == WEAK or len(find(message, slot)) > 1:
        return None
    for other in others:
        rivals = () if other.type in NAMED else find(message, other)
        if any(not rival.overlaps(span) or other.type == slot.type for rival in rivals):
            return None
    words = [index for index in leftovers(message, slot, span, *_LITTLE) if not _is_own(message, index, own)]
    # A word of the task's own may be a value where it is an option, or makes a yes/no input true.
    may_imply = any(other.type in ("choice", "boolean", "term") for other in others)
    if may_imply and next(leftovers(message, slot, span, *_LITTLE), None) is not None:
        return None
    if words and not (len(words) == 1 and slot.type in DATED and _is_its_verb(message, words[0])):
        return None
    return Reading(span.value, span.currency, typed=message.typed(span.start, span.end))


def _is_own(message: Message, index: int, own: set[str]) -> bool:
    return not message.token(index).raw.istitle() and mentions(message, index, own)


def _is_its_verb(message: Message, index: int) -> bool:
    if index == message.skip("polite", 0):
        return message.at("verb", index) is not None
    is_placed = any(message.before(kind, index) for kind in _BEFORE_A_VERB)
    return is_placed and message.token(index).raw.islower() and is_ordinary(message, index)
