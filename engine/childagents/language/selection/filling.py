"""Shares out the values of one message among several inputs."""

from collections.abc import Sequence, Set
from itertools import groupby
from typing import NamedTuple

from ..intent.yes_no import named_value
from ..slots import Reading, Slot
from ..text.clauses import is_unsure
from ..text.cues import (
    COUNTED,
    COUNTED_NEARBY,
    NAMED_BEFORE,
    ROLE,
    cue,
    mentions,
    phrase_roots,
    profile,
    role_of,
)
from ..text.message import MARKED, WEAK, Message, Span, tokens_of
from ..values.dates import may_be_meant_for
from ..values.finders import DATED, FINDERS, NAMED, find
from ..values.names import familiarity
from ..values.quantities import counts_something_else
from .answers import answer, answering_span, is_plain
from .asserted import asserted, concludes_with, is_doubted, shares_clause

_PRECEDENCE = {kind: place for place, kind in enumerate(FINDERS)}
_MOST = 30  # candidates for one input; a text with more offers none clearly


class Merit(NamedTuple):
    """What ranks the bids for a span, the weightiest first."""

    shows_type: int
    cue: int
    precedence: int


class Claim(NamedTuple):
    """An input's bid for a span."""

    merit: Merit
    slot: Slot
    span: Span


def fill(
    message: Message, slots: Sequence[Slot], asked: Slot | None, phrases: Sequence[str]
) -> dict[str, Reading]:
    message.wants_length = any(takes_length(message, slot) for slot in slots)
    open_slots = [slot for slot in slots if slot is not asked]
    readings: dict[str, Reading] = {}
    taken: set[int] = set()
    if asked is not None:
        span = answering_span(message, asked)
        if span is not None and _is_for_another(message, asked, span, open_slots):
            open_slots.append(asked)
        elif reading := answer(message, asked):
            readings[asked.name], taken = reading, tokens_of([span] if span else [])
            if span and concludes_with(message, span):
                taken.update(range(span.start))
        elif asked.type in DATED:
            # A birthday with no year is a poor answer, and not some other input's date.
            taken = tokens_of(span for span in find(message, asked) if span.value is None)
    own = phrase_roots(message, phrases)
    claims = [bid for slot in open_slots for bid in _offers(message, slot, own, open_slots)]
    for slot, span in settle(claims, taken).items():
        readings[slot.name] = Reading(
            span.value,
            span.currency,
            is_plain(message, slot, span),
            typed=message.typed(span.start, span.end),
        )
    for slot in open_slots:
        if (
            slot.type == "boolean"
            and not is_unsure(message)
            and (value := named_value(message, slot, own)) is not None
        ):
            readings[slot.name] = Reading(value)
    return readings


def takes_length(message: Message, slot: Slot) -> bool:
    return slot.type == "duration" or (slot.type == "number" and bool(profile(message, slot).unit))


def _is_for_another(message: Message, asked: Slot, span: Span, others: Sequence[Slot]) -> bool:
    """Whether the reply skips the question, as "3 nights" does at "How many rooms?"."""
    own = max(cue(message, asked, span), NAMED_BEFORE)
    return any(slot.type == asked.type and cue(message, slot, span) > own for slot in others)


def claim(message: Message, slot: Slot, span: Span) -> Claim:
    tie = cue(message, slot, span)
    if slot.type in DATED and not tie and profile(message, slot).role == "from":
        tie = 1  # a date with no cue is a start before it is an end
    precedence = _PRECEDENCE[slot.type]
    if span.strength < MARKED and slot.type not in (*DATED, "choice", "pattern"):
        precedence = len(_PRECEDENCE)  # a bare number fits an amount no better than a count
    shows_type = -1 if span.strength == WEAK else int(span.strength == MARKED or slot.type in DATED)
    return Claim(Merit(shows_type, tie, -precedence), slot, span)


def _offers(message: Message, slot: Slot, own: Set[str], slots: Sequence[Slot]) -> list[Claim]:
    spans = find(message, slot)
    if not 0 < len(spans) <= _MOST:
        return []
    if sum(other.type == slot.type for other in slots) == 1:
        spans = asserted(message, slot, spans, own)
    elif end := _end_of_range(message, slot, spans):
        return [Claim(Merit(1, 2 * ROLE, 0), slot, end)]
    else:
        spans = _each_asserted(message, slot, spans)
    claims = [claim(message, slot, span) for span in spans if not is_doubted(message, slot, span)]
    return [bid for bid in claims if _is_offered(message, bid, own)]


def _each_asserted(message: Message, slot: Slot, spans: list[Span]) -> list[Span]:
    """With alike inputs, a correction replaces only the value just before it."""
    kept = asserted(message, slot, spans)
    if not kept or not message.has("repair", "no"):
        return kept
    earlier = [span for span in spans if span.end <= kept[0].start][:-1]
    return asserted(message, slot, earlier) + kept if earlier else kept


def _end_of_range(message: Message, slot: Slot, spans: list[Span]) -> Span | None:
    """In "Paris to Rome" or "between Monday and Friday", the first for an origin and the second for an end."""
    spans = [span for span in spans if span.strength]
    role = profile(message, slot).role
    if len(spans) != 2 or not role or is_unsure(message) or message.has("negator", "or", "repair"):
        return None
    first, second = spans
    if message.at("range", first.end):
        linked = message.skip("determiner", first.end + 1) == second.start
    else:
        linked = message.has("between") and second.start - first.end <= 1
    if not linked or (role_of(message, first) == "to" and slot.type not in DATED):
        return None
    return first if role == "from" else second


def _is_offered(message: Message, bid: Claim, own: Set[str]) -> bool:
    """Whether a value that nobody asked for is clearly meant for this input."""
    _, slot, span = bid
    tie = cue(message, slot, span)
    if span.strength == WEAK or tie < 0 or not may_be_meant_for(message, slot, span):
        return False
    if slot.type in DATED and shares_clause(message, span, "told") and not profile(message, slot).past:
        return False  # "my flight yesterday was cancelled"
    is_of_phrase = all(mentions(message, index, own) for index in range(span.start, span.end))
    if slot.type in NAMED:
        # "Zelle" in a trigger phrase is no payee, but "Ada" in an example such as "pay Ada" is.
        if is_of_phrase and not role_of(message, span) and familiarity(message, slot, span) < 2:
            return False
        # "I live in Leeds" gives neither an origin nor a destination.
        lacks_role = (
            slot.type == "city" and profile(message, slot).role and not tie and len(find(message, slot)) > 1
        )
        return (span.strength == MARKED and not lacks_role) or _needs_no_cue(message, slot, span)
    if span.strength == MARKED or slot.type in DATED:
        return True
    if slot.type == "choice":
        return not is_of_phrase and tie > 0
    if slot.type == "number" and tie < COUNTED:
        if counts_something_else(message, slot, span.end):
            return tie == COUNTED_NEARBY
        return not message.before("currency", span.start) and not message.at("percent", span.end)
    return slot.type in ("number", "money", "pattern", "phone") or tie > 0


def _needs_no_cue(message: Message, slot: Slot, span: Span) -> bool:
    """A listed city, the object in "pay Ada 20", or what follows "no, sorry"."""
    if slot.type == "city" and not profile(message, slot).role:
        return message.at("city", span.start) is not None
    before = message.skip_back("determiner", span.start)
    before -= message.word(before - 1) == ","
    is_object = slot.type == "name" and message.before("verb", before)
    return bool(is_object or message.before("repair", before) or message.before("no", before))


def settle(claims: list[Claim], taken: set[int]) -> dict[Slot, Span]:
    """Give each span to its best bidder. A tie, for a span or for an input, fills nothing."""
    won: dict[Slot, Span] = {}
    closed: set[Slot] = set()
    ranked = sorted(claims, key=lambda bid: bid.merit, reverse=True)
    for _, level in groupby(ranked, key=lambda bid: bid.merit):
        bids = [bid for bid in level if bid.slot not in closed and taken.isdisjoint(tokens_of([bid.span]))]
        for bid in bids:
            if bid.span.value is not None and not any(_conflict(bid, other) for other in bids):
                won.setdefault(bid.slot, bid.span)
        closed.update(bid.slot for bid in bids)
        taken = taken | tokens_of(bid.span for bid in bids)
    return won


def _conflict(bid: Claim, other: Claim) -> bool:
    return bid.span.value != other.span.value if bid.slot is other.slot else bid.span.overlaps(other.span)
