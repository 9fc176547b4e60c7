"""Messages that change a value given earlier."""

from collections.abc import Mapping, Sequence

from ..intent.manners import holds_manner
from ..intent.yes_no import named_value
from ..slots import Reading, Slot
from ..text.clauses import enquiries, is_unsure, negators
from ..text.cues import COUNTED_NEARBY, ROLE, cue, mentions, profile
from ..text.message import MARKED, WEAK, Message, Span, once, tokens_of
from ..text.rules import rule
from ..values.dates import may_be_meant_for
from ..values.finders import DATED, NAMED, find
from ..values.names import familiarity
from ..values.quantities import counts_something_else
from .answers import answering_span, leftovers
from .asserted import asserted, concludes_with
from .filling import Claim, claim, settle
from .revisions import is_same, objected_to

_MARKS = ("repair", "change", "no", "negator", "excluder", "contrast", "wrong")
_AROUND = (*_MARKS, "and", "function", "polite", "yes", "filler", "wanting")
_LONGEST = 200  # tokens; a longer message is a story, not a correction


@once
def _is_marked(message: Message) -> bool:
    return message.has(*_MARKS) or bool(negators(message))


def correction(
    message: Message, slots: Sequence[Slot], asked: Slot | None, current: Mapping[str, object]
) -> dict[str, Reading]:
    if message.size > _LONGEST or is_unsure(message) or message.has("addition"):
        return {}
    if not _is_marked(message) and holds_manner(message, "farewell"):
        return {}  # "see you tomorrow"
    slots = [slot for slot in slots if slot is not asked]
    if (asked is None or _is_marked(message)) and (texts := _restated_text(message, slots)):
        return texts
    claims = [
        bid
        for slot in slots
        for bid in _bids(message, slot, current.get(slot.name), confirming=asked is None)
    ]
    if claims and message.has("relative"):
        return {}  # "add 50" and "two days later" change a value by an amount, which is not read
    if claims and (refused := objected_to(message, slots, current)):
        # The reason for turning one value down names nothing for another input.
        claims = [
            bid
            for bid in claims
            if bid.slot is refused or bid.slot.type not in NAMED or not str(bid.span.value).islower()
        ]
    # The groups of a phone number are no numbers of their own.
    whole = tokens_of(
        bid.span
        for bid in claims
        if bid.slot.type in ("phone", "pattern") and bid.span.end - bid.span.start > 1
    )
    claims = [
        bid for bid in claims if bid.slot.type not in ("number", "money") or bid.span.start not in whole
    ]
    if asked and asked.type == "duration":  # "in 45 minutes" says how long, if that was asked
        lengths = tokens_of(find(message, asked))
        claims = [bid for bid in claims if bid.slot.type not in DATED or bid.span.end - 1 not in lengths]
    answered = answering_span(message, asked) if asked else None
    if asked and answered:
        if concludes_with(message, answered):
            return {}
        claims = [
            bid
            for bid in claims
            if not bid.span.overlaps(answered) or _outbids(message, bid, asked, answered)
        ]
    readings = {}
    for slot, span in settle(claims, set()).items():
        rest = _unexplained(message, slots, list(leftovers(message, slot, span, *_AROUND)))
        given_up = [
            other
            for other in find(message, slot)
            if other != span and is_same(other.value, current.get(slot.name))
        ]
        rest = [index for index in rest if index not in tokens_of(given_up)]
        if answered:
            # "Friday at 14:00" answers the open question and changes the day.
            rest = [index for index in rest if not answered.start <= index < answered.end]
        is_evident = _is_marked(message) and span.strength > WEAK and (len(rest) < 3 or message.has("change"))
        if slot.type in NAMED and rest and not (message.has("change") or _naming(message, slot)):
            # Any unknown word may be a name, so "sorry, my kid is screaming" must not give one.
            is_evident = (
                is_evident and slot.type in ("name", "city") and familiarity(message, slot, span) == 2
            )
        if not rest or is_evident:
            readings[slot.name] = Reading(
                span.value,
                span.currency,
                not rest,
                typed=message.typed(span.start, span.end),
                replaces=bool(given_up),
            )
    return readings or _by_name(message, slots, confirming=asked is None)


def _unexplained(message: Message, slots: Sequence[Slot], words: list[int]) -> list[int]:
    """The words that are no verb, no other value and no name of an input."""
    values = tokens_of(span for slot in slots for span in find(message, slot) if span.strength)
    own = {word for slot in slots for word in profile(message, slot).words} if words else set()
    return [
        index
        for index in words
        if not (index in values or index in negators(message) or mentions(message, index, own))
        and not (message.lexicon.verb(message.word(index)) or message.at("type_name", index))
    ]


def _outbids(message: Message, bid: Claim, asked: Slot, answered: Span) -> bool:
    """The open question keeps its answer, unless the message ties that value to another input."""
    if bid.span.strength == MARKED > answered.strength and bid.slot.type not in (*NAMED, "choice"):
        return bid.slot.type != asked.type or cue(message, bid.slot, bid.span) > 0
    is_cued = cue(message, bid.slot, bid.span) > max(cue(message, asked, answered), COUNTED_NEARBY)
    return is_cued and (bid.slot.type != "name" or _naming(message, bid.slot) > 0)


def _bids(message: Message, slot: Slot, old: object, *, confirming: bool) -> list[Claim]:
    spans = find(message, slot)
    if message.has("change"):  # "change 200 to 300"
        starts = {span.start for span in spans}
        spans = [
            s
            for s in spans
            if not (message.at("range", s.end) and message.skip("determiner", s.end + 1) in starts)
        ]
    kept = asserted(message, slot, spans)
    # "Not Paris, Rome" names the input by the value that it gives up.
    if (
        _is_marked(message)
        and not message.has("and", "or")
        and len(kept) == 2
        and is_same(kept[0].value, old)
    ):
        kept = kept[1:] if kept[1].strength else kept  # "I've changed my mind on the van, a sedan"
    is_given_up = any(is_same(span.value, old) for span in find(message, slot) if span not in kept)
    named = _naming(message, slot) > 0 or is_given_up
    bids = []
    for span in kept:
        is_invited = (
            confirming
            or named
            or _is_marked(message)
            or (span.strength == MARKED and slot.type not in NAMED)
            or (slot.type == "choice" and message.is_content(span.start) and span.strength > WEAK)
        )
        if (
            is_invited
            and span.start not in enquiries(message)
            and may_be_meant_for(message, slot, span)
            and ((named and slot.type != "number") or _is_evident(message, slot, span))
        ):
            bid = claim(message, slot, span)
            # In "change it to Milan", "to" marks the new value and no destination.
            is_new = message.has("change") and message.before(
                "range", message.skip_back("determiner", span.start)
            )
            tie = 0 if is_new and abs(bid.merit.cue) == ROLE else bid.merit.cue
            if named or tie >= 0:
                merit = bid.merit._replace(shows_type=2 if named else bid.merit.shows_type, cue=max(tie, 0))
                bids.append(bid._replace(merit=merit))
    return bids


def _is_evident(message: Message, slot: Slot, span: Span) -> bool:
    if slot.type in NAMED:
        # An unknown word replaces a name only when the message shows that it is one.
        is_shown = span.strength > WEAK and span.start > 0 and _is_marked(message)
        return is_shown or span.strength == MARKED or familiarity(message, slot, span) == 2
    if slot.type == "number" and span.strength < MARKED and span.end not in negators(message):
        return span.strength > WEAK and not counts_something_else(message, slot, span.end)
    return span.strength > WEAK or slot.type in ("time", "choice")


def _by_name(message: Message, slots: Sequence[Slot], *, confirming: bool) -> dict[str, Reading]:
    """A yes/no input changes only when named: "make it unpaid"."""
    is_invited = confirming or _is_marked(message)
    for slot in slots if is_invited else ():
        if slot.type == "boolean" and (value := named_value(message, slot, set())) is not None:
            return {slot.name: Reading(value)}
    return {}


def _restated_text(message: Message, slots: Sequence[Slot]) -> dict[str, Reading]:
    """So does a text, and then nothing in it is for another input: "change the note to see Ada at 5"."""
    for slot in slots:
        if slot.type == "text" and (text := _restated(message, slot)):
            return {slot.name: Reading(text)}
    return {}


def _restated(message: Message, slot: Slot) -> str:
    names = profile(message, slot).name
    named = [index for index in range(message.size) if mentions(message, index, names)]
    if not named or named[0] in enquiries(message) or any(i < named[0] for i in message.content(*_AROUND)):
        return ""
    start = named[0] + 1
    while start in named:
        start += 1
    start, end = new_text_after(message, start)
    end = message.skip_back("repair", message.skip_back("polite", end - (message.word(end - 1) in ".!")))
    end -= message.word(end - 1) == ","
    if start >= end or message.at("wrong", start) or start in negators(message) or message.at("yes", start):
        return ""
    return message.text[message.tokens[start].start : message.tokens[end - 1].end]


@rule
def new_text_after(message: Message, index: int) -> tuple[int, int]:
    """The extent of the new text that follows an input's name: "... to hello". It is empty if there is none."""
    link = message.at("copula", index) or message.at("range", index)
    return (link.end, message.size) if link else (index, 0)


def _naming(message: Message, slot: Slot) -> int:
    """How clearly a message names an input: by its own name, or by the usual word for its type."""
    names = profile(message, slot).name
    typical = {hit.start for hit in message.hits("type_name") if slot.type in hit.value.split()}
    words = {*message.content(*_AROUND), *typical}
    score = sum(2 * mentions(message, index, names) + (index in typical) for index in words)
    score += 2 * (profile(message, slot).birth and message.has("birth"))
    roles = {hit.value for hit in message.hits("role")}  # "check in" and "check out" share a word
    return score + (2 if profile(message, slot).role in roles else 0) if score else 0


def names_slot(message: Message, slots: Sequence[Slot], current: Mapping[str, object]) -> Slot | None:
    """The one input of which a message says only that it must change."""
    if slot := objected_to(message, slots, current):
        return slot
    if message.size > _LONGEST or not (
        message.has("change", "wrong") or negators(message) or _points_out(message)
    ):
        return None
    if negators(message) and not message.has("unable") and message.has("change") and not message.has("wrong"):
        return None  # "don't change the amount"
    # "You spelled my name wrong" has a word to spare.
    if len(_unexplained(message, slots, message.content(*_AROUND))) > message.has("wrong") * (
        not message.has("command")
    ):
        return None
    # "The date" is not the date of birth, where there is another.
    others = [slot for slot in slots if message.has("birth") or not profile(message, slot).birth]
    scores = {
        slot: _naming(message, slot) for slot in (others if any(s.type == "date" for s in others) else slots)
    }
    best = [slot for slot, score in scores.items() if score and score == max(scores.values())]
    if len(best) > 1:  # "right day, wrong time"
        best = [
            s
            for s in best
            if any(mentions(message, hit.end, profile(message, s).name) for hit in message.hits("wrong"))
        ]
    return best[0] if len(best) == 1 else None


def _points_out(message: Message) -> bool:
    """ "No, the time" says what the no is about."""
    no = message.at("no", 0)
    if no is None or message.has("verb", "command"):
        return False
    return message.at("pointer", no.end + (message.word(no.end) == ",")) is not None


def does_without(message: Message, slots: Sequence[Slot]) -> Slot | None:
    """The one input of which a message says only that it is not wanted: "no tip", "drop the tip"."""
    if message.has("change", "wrong") or is_unsure(message) or enquiries(message):
        return None
    words = message.content(*_AROUND, "removing", "lead_in")
    for slot in slots if words else ():
        if all(mentions(message, index, profile(message, slot).name) for index in words):
            start = message.skip_back("determiner", words[0])
            is_unwanted = any(message.before(kind, start) for kind in ("removing", "refusal", "omitting"))
            if is_unwanted or message.before("no", words[0]):
                return slot
    return None


def wants_a_change(message: Message) -> bool:
    return message.has("change", "wrong", "relative") and not message.has("doubt", "condition")
