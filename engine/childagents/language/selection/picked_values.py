"""Parses the words of one pick into a value. The rules may refuse them."""

from ..intent.yes_no import named_value
from ..slots import Slot
from ..text.clauses import ends_clause, enquiries, is_unsure
from ..text.cues import mentions, profile
from ..text.folding import fold
from ..text.message import BARE, Message, Span, tokens_of
from ..understanding import FAMILIES, WORDED, Pick
from ..values.finders import find
from .answers import answer, answering_span
from .asserted import is_itself_doubted, is_withheld
from .sureness import SURE_OF_MEANING, SURE_OF_UNLIKELY, has_english_weights

# Words of these kinds name a thing of their own.
_PARTICULAR = ("cardinal", "city", "given_name", "color", "weekday", "month", "region", "state")


def located(message: Message, pick: Pick) -> Span | None:
    text, words = message.text, pick.words
    around = (text.find(words, pick.at), text.rfind(words, 0, pick.at + len(words)))
    start = min(
        (place for place in around if place >= 0), key=lambda place: abs(place - pick.at), default=None
    )
    return message.span_of(start, start + len(words), words, BARE) if words and start is not None else None


def parsed(message: Message, slot: Slot, pick: Pick, said: Span, is_asked: bool) -> Span | None:
    if slot.type == "boolean":
        is_doubted = is_unsure(message) and (is_asked or is_itself_doubted(message, slot, said))
        if is_doubted or pick.option is None:
            return None
        # "With full insurance" and "cancel the insurance" say what they say.
        is_outright = any(
            message.at(kind, said.start - step) for kind in ("with", "removing") for step in range(3)
        )
        named = named_value(message, slot, set()) if is_outright else None
        return said._replace(value=pick.option == 0 if named is None else named)
    if slot.type == "choice":
        return _option(message, slot, pick, said, is_asked)
    if FAMILIES[slot.type] in WORDED:
        if said.end - said.start > 1 and tokens_of([said]) <= message.covered("aside"):
            return None  # "the same as last time"
        if slot.type == "name" and any(
            message.token(index).endings for index in range(said.start, said.end - 1)
        ):
            return None  # "kettle's boiling"
        if slot.type in ("name", "city") and not is_asked and _is_no_such_name(message, slot, said):
            return None
        span = _named(message, slot, _without_its_noun(message, slot, said))
        return None if is_withheld(message, slot, span, [span]) else span
    candidates = find(message, slot)
    overlapping = [span for span in candidates if span.overlaps(said)]
    if len(overlapping) > 1:
        return None
    if overlapping:
        span = _put_right(message, overlapping[0], candidates)
    elif (alone := answer(message.another(pick.words), slot)) and alone.plain and said.end - said.start > 1:
        span = said._replace(value=alone.value, currency=alone.currency)
    else:
        return None
    return None if span.value is None or is_withheld(message, slot, span, candidates) else span


def _is_no_such_name(message: Message, slot: Slot, said: Span) -> bool:
    """ "Send it to her" names nobody, and "Donna is coming too" no city."""
    is_small = said.value.islower() and not any(map(message.is_content, range(said.start, said.end)))
    is_person = said.end - said.start == 1 and message.at("given_name", said.start)
    return is_small or bool(slot.type == "city" and is_person and not message.at("city", said.start))


def _put_right(message: Message, span: Span, candidates: list[Span]) -> Span:
    """The 10 of "at 9, no 10"."""
    index = start = span.end + (message.word(span.end) in (",", "."))
    for kind in ("no", "repair", "no"):
        index = message.skip(kind, index)
        index += index > start and message.word(index) == ","
    later = (
        other for other in candidates if other.start == index > start and ends_clause(message, other.end)
    )
    return next(later, span)


def _named(message: Message, slot: Slot, said: Span) -> Span:
    """The words without a region or a case ending: "Sydney, Australia" is Sydney."""
    if slot.type == "city" and "," in said.value:
        return said._replace(value=said.value.partition(",")[0])
    if FAMILIES[slot.type] == "term":
        # "Adele's songs" are by Adele, but "Luigi's tomorrow" is at Luigi's.
        owns = message.is_content(said.end) and said.end not in message.covered(
            *_PARTICULAR, "day", "last", "next"
        )
        return said._replace(value=message.typed(said.start, said.end)) if owns else said
    if slot.type == "name":
        said = said._replace(value=message.typed(said.start, said.end))
    if len(message.forms(message.tokens[said.end - 1])) == 1:
        return said
    return next((span for span in find(message, slot) if span[:2] == said[:2] and span.value), said)


def _without_its_noun(message: Message, slot: Slot, said: Span) -> Span:
    """ "The Lark restaurant" is the Lark, and "Phoenix city" is Phoenix. "Mexico city" is listed as it is."""
    if (listed := message.at("city", said.start)) and listed.end == said.end:
        return said
    own, start, end = profile(message, slot).literal, said.start, said.end

    def is_noun(index: int) -> bool:
        return message.token(index).raw.islower() and mentions(message, index, own)

    noun = message.skip("pointer", start, 1)
    start, end = noun + 1 if is_noun(noun) else start, end - is_noun(end - 1)
    if start >= end or (start, end) == said[:2] or not message.token(start).raw[0].isupper():
        return said
    return said._replace(
        start=start, end=end, value=message.text[message.tokens[start].start : message.tokens[end - 1].end]
    )


def _option(message: Message, slot: Slot, pick: Pick, said: Span, is_asked: bool) -> Span | None:
    if pick.option is None or not 0 <= pick.option < len(slot.choices):
        return None
    candidates = find(message, slot)
    if is_asked and candidates:
        # The rules know the ways to mention an option without choosing it.
        span = answering_span(message, slot)
        return span if span and span.value == pick.option else None
    named = (span for span in candidates if span.value == pick.option and span.strength)
    span = min(named, key=lambda span: abs(span.start - said.start), default=None)
    # The learned reader finds the words, but the rules are better at telling "Standard" from "Standard Plus".
    spelt = (span for span in candidates if span.overlaps(said) and span.value is not None and span.strength)
    span = span or next(spelt, None)
    # The multilingual model puts words that are merely related very close together.
    if (
        span is None
        and pick.probability >= (SURE_OF_MEANING if has_english_weights(message) else SURE_OF_UNLIKELY)
        and _may_imply(message, slot, said)
    ):
        span = said._replace(value=pick.option)
    return None if span is None or is_withheld(message, slot, span, candidates) else span


def _may_imply(message: Message, slot: Slot, said: Span) -> bool:
    """Whether a word can be another way to say an option. "Yellow" is not one for "Green", nor "blur" for "Blue"."""
    word = message.word(said.start)
    if not message.is_content(said.start) or said.start in enquiries(message) | message.covered(*_PARTICULAR):
        return False
    if word in message.conventions.countries or any(span.overlaps(said) for span in find(message, slot)):
        return False
    spellings = [own for label in slot.choices for own in fold(label.text).split()]
    return not any(own[0].isdigit() or own[:3] == word[:3] or own[-4:] == word[-4:] for own in spellings)
