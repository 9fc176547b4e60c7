"""Picks the answer to a question from a message's candidates, or none if that would be a guess."""

from collections.abc import Iterator

from ..intent.yes_no import lenient
from ..slots import Reading, Slot
from ..text.clauses import clauses, ends_clause, enquiries, is_unsure, negators, opens_clause
from ..text.cues import COUNTED, COUNTED_NEARBY, ROLE, cue, mentions, profile, role_of
from ..text.message import BARE, WEAK, Message, Span, tokens_of
from ..text.rules import rule
from ..values.choices import by_position
from ..values.dates import dates
from ..values.finders import DATED, NAMED, find
from ..values.names import familiarity
from ..values.numerals import numerals
from ..values.ordinary_words import is_ordinary
from ..values.quantities import counts_something_else
from ..values.written_dates import is_counting
from .asserted import asserted, concludes_with, is_doubted

_HARMLESS = ("filler", "polite", "yes", "likelihood", "floor")
_TIMELY = ("daypart", "daypart_link", "date_link", "at", "clock", "oclock")
_FEW = 12  # how many neighbouring words, or other candidates, are looked at


def answer(message: Message, slot: Slot) -> Reading | None:
    if slot.type == "boolean":
        return (_numbered_yes_no(message, slot) if slot.numbered else None) or lenient(message, slot)
    span = answering_span(message, slot)
    if span is None:
        return None
    plain = is_plain(message, slot, span) and (slot.type not in NAMED or _is_a_name(message, slot, span))
    return Reading(span.value, span.currency, plain, typed=message.typed(span.start, span.end))


def _numbered_yes_no(message: Message, slot: Slot) -> Reading | None:
    """The "2" that answers "(1) Yes (2) No". The prompt says which number is which."""
    prompt = message.another(slot.prompt)
    shown = [
        prompt.at("outright", n.end + (not prompt.token(n.end).is_word)) for n in numerals(prompt).values()
    ]
    verdicts = [prompt.at("yes", hit.start) is not None for hit in shown if hit]
    places = by_position(message, len(verdicts)) if verdicts else []
    if len(places) != 1 or places[0].value is None or not is_plain(message, slot, places[0]):
        return None
    return (
        None
        if is_unsure(message) or message.has("question_mark")
        else Reading(verdicts[places[0].value], None, True)
    )


def answering_span(message: Message, slot: Slot) -> Span | None:
    message.wants_day = slot.type == "date"
    spans = find(message, slot)
    span = _best(message, slot, asserted(message, slot, spans)) if spans else None
    if span is None or span.value is None or is_doubted(message, slot, span):
        return None
    if _is_for_something_else(message, slot, span):
        return None
    if _may_be_embedded(message, slot, span):
        is_alone = not message.skip_back("determiner", span.start, 1)
        is_wondering = slot.type == "choice" and is_alone and message.word(span.end) == "?"
        return None if is_wondering else span
    return span if is_plain(message, slot, span) else None


def _is_for_something_else(message: Message, slot: Slot, span: Span) -> bool:
    if message.has("stalling") and not message.content("stalling", "polite", "lead_in"):
        return not profile(message, slot).unit  # "one second, please"
    if slot.type == "time":  # "for 2" counts people
        return (
            span.strength == WEAK
            and span.value.minute == 0
            and message.before("lasting", span.start) is not None
        )
    if slot.type == "city" and (role := profile(message, slot).role) and (role == "to" or message.size < 7):
        # "To Paris" is no origin, though in a longer reply it may be where a car is picked up.
        return stated_role(message, span) not in (role, "") and not message.before("nearness", span.start)
    if slot.type == "choice":
        return _has_opposite_role(message, slot, span) or _is_put_off(message, span)
    return False


def _has_opposite_role(message: Message, slot: Slot, span: Span) -> bool:
    """ "Into my savings" does not say where the money comes from."""
    role, start = profile(message, slot).role, message.skip_back("determiner", span.start, 2)
    stated = stated_role(message, span._replace(start=start)) if role and not message.has("change") else ""
    return stated not in (role, "")


def _is_put_off(message: Message, span: Span) -> bool:
    """ "Pay tomorrow" does not choose to pay now."""
    if not message.at("verb", span.start) or span.end - span.start == message.size:
        return False
    later = [day.start for day in dates(message) if day.value != message.now.date()]
    later += [hit.start for kind in ("deferring", "shift") for hit in message.hits(kind) if hit.value != "0"]
    return any(not span.start <= index < span.end for index in later)


@rule
def stated_role(message: Message, span: Span) -> str:
    """The role that a marker such as "to" gives a value outright."""
    return role_of(message, span) if message.before("role_marker", span.start) else ""


def _best(message: Message, slot: Slot, spans: list[Span]) -> Span | None:
    if slot.type == "name" and len(spans) == 2 and str(spans[1].value).startswith(f"{spans[0].value} "):
        return spans[1]  # "Tom, Tom Bailey"
    if len(spans) < 2:
        return spans[0] if spans else None
    scores = [(span.strength > WEAK, _merit(message, slot, span)) for span in spans]
    top = max(scores)
    best, *equals = (span for span, score in zip(spans, scores, strict=True) if score == top)
    if any((span.value, span.currency) != (best.value, best.currency) for span in equals):
        return None
    return best if slot.type != "choice" or _outweighs(message, slot, best, spans) else None


def _merit(message: Message, slot: Slot, span: Span) -> int:
    tie = cue(message, slot, span)
    if slot.type == "number" and tie < COUNTED:
        is_foreign = counts_something_else(message, slot, span.end) or message.before("currency", span.start)
        if message.at("total", span.end) or message.before("total_before", span.start):
            tie += COUNTED_NEARBY  # "me and two friends, so three in total"
        elif is_foreign:
            return -ROLE - 1 + tie
    return 3 * span.strength + tie + (familiarity(message, slot, span) if slot.type in NAMED else 0)


def _outweighs(message: Message, slot: Slot, best: Span, spans: list[Span]) -> bool:
    """Two options in one reply are a choice only if the other is incidental."""
    others = [span for span in spans if span.value != best.value and span.strength]
    if not others or (profile(message, slot).role and cue(message, slot, best) >= ROLE):
        return True
    if all(cue(message, slot, span) < 0 for span in others):
        return True  # "savings to checking"
    listed = message.has("and") or any(abs(span.start - best.start) < 4 for span in others)
    return not listed and all(span.strength < best.strength for span in others)


def _may_be_embedded(message: Message, slot: Slot, span: Span) -> bool:
    """Whether a value counts even with other words around it."""
    if (
        span.strength == WEAK
        and slot.type not in (*NAMED, "choice", "date")
        and concludes_with(message, span)
    ):
        return True
    if span.strength == WEAK and slot.type in ("date", "time"):
        return _completes_a_verb(message, span) and len(find(message, slot)) == 1
    if span.strength == WEAK:
        if slot.type == "number" and message.at("day", span.end):  # "we'll be 4 tonight"
            return all(message.at("day", index) for index in leftovers(message, slot, span))
        return slot.type == "number" and span.value == 1 and message.at("people", span.end) is not None
    if slot.type == "choice":
        return _is_preferred(message, slot, span)
    if slot.type == "email":  # "john smith@example.com" is one mistyped address
        before = span.start - 1 - (message.word(span.start - 1) == "," and message.token(span.start).glued)
        return not (before == 0 and message.is_content(0) and not is_ordinary(message, 0)) and not message.at(
            "given_name", before
        )
    return True


def _completes_a_verb(message: Message, span: Span) -> bool:
    """Whether a bare number can only say when: "I'll be back 7.30"."""
    if message.at("false_number", span.start) and span.end == span.start + 1:
        return False
    numeral = numerals(message).get(span.start)
    if numeral and "at" in numeral.endings and numeral.value <= 12:
        return False  # with the ending "at" it is an hour, even at "Which day?"
    if len(numerals(message)) > span.end - span.start:
        return False
    return says_when_arriving(message, span)


@rule
def says_when_arriving(message: Message, span: Span) -> bool:
    """Whether a value is all that goes with a verb such as "arrive"."""
    return message.before("arriving", span.start) is not None and ends_clause(message, span.end)


def _is_preferred(message: Message, slot: Slot, span: Span) -> bool:
    """Whether the clause asks for the option, and does not just contain it as "I'm feeling blue" does."""
    clause = clauses(message)
    around = range(max(span.start - _FEW, 0), min(span.end + _FEW, message.size))
    near = [index for index in around if clause[index] == clause[span.start]]
    if any(_asks_for_something(message, index) for index in near):
        return True
    if not may_be_statement(message, near):
        return True
    own, options = profile(message, slot).words, tokens_of(find(message, slot)[:_FEW])
    others = (
        index
        for index in near
        if index not in options and not (index in negators(message) or message.at("excluder", index))
    )
    stray = [index for index in others if message.is_content(index) and not mentions(message, index, own)]
    return stray in ([], [span.end])  # the option may qualify a noun


def _asks_for_something(message: Message, index: int) -> bool:
    lexicon, word = message.lexicon, message.word(index)
    if any(message.at(kind, index) for kind in ("preferring", "request", "yes", "willing")):
        return True
    if any(lexicon.has(root, "wanting") for root in lexicon.roots(word)):
        return True
    return lexicon.verb(word) is not None and stands_as_request(message, index)


@rule
def may_be_statement(message: Message, clause: list[int]) -> bool:
    """Whether these tokens may be a sentence about something, and not only a list of things."""
    return any(message.at(kind, index) for index in clause for kind in ("subject", "auxiliary"))


@rule
def stands_as_request(message: Message, index: int) -> bool:
    """Whether a verb stands where that of a request does."""
    return opens_clause(message, index, "lead_in", "polite")


def leftovers(message: Message, slot: Slot, span: Span, *harmless: str) -> Iterator[int]:
    """The words beside a value that are neither filler nor the input's own."""
    if span.end - span.start == message.size:
        return
    for index in message.content(*_HARMLESS, *harmless, *(_TIMELY if slot.type in DATED else ())):
        if span.start <= index < span.end:
            continue
        if message.at("verb", index) or not mentions(message, index, profile(message, slot).words):
            yield index


def is_plain(message: Message, slot: Slot, span: Span) -> bool:
    rest = leftovers(message, slot, span, "repair", "no")
    if message.has("repair", "no") or negators(message):
        # What was corrected or denied is part of the answer: "8, no sorry, 9", "not red, blue".
        others = tokens_of(find(message, slot)[:_FEW])
        return all(index in negators(message) or index in others for index in rest)
    return next(rest, None) is None


def _is_a_name(message: Message, slot: Slot, span: Span) -> bool:
    """Whether the words could not also be a request, as "overdraft" or "Balance" could."""
    known = familiarity(message, slot, span)
    capitals = not any(message.token(index).raw[0].islower() for index in (span.start, span.end - 1))
    return known == 2 or (known == 1 and capitals and span.strength >= BARE)


def is_open_to_meaning(message: Message, slot: Slot) -> bool:
    """Whether a reply that names no option is a short, sure statement, which may yet mean one."""
    if find(message, slot) or is_unsure(message) or negators(message) or enquiries(message):
        return False
    if message.has("or", "excluder", "rejection", "aside", "past", "command", "bound", "no", "likelihood"):
        return False
    # An option is a name or a quantity of its own, so another of those is no paraphrase of it.
    if message.has("cardinal", "unit", "city", "given_name", "color", "weekday"):
        return False
    content = message.content("function", "preferring", *_HARMLESS)
    return 0 < len(content) <= 6 and not any(message.token(index).is_digits for index in content)


def may_be_whole(message: Message, slot: Slot) -> bool:
    if message.size > _FEW or is_unsure(message) or negators(message) or enquiries(message):
        return False
    if slot.type == "city":
        return message.size == 1 and message.has("word_city")
    if message.has("or", "command", "manner", "speaker", "question_mark", "no", "change"):
        return False
    if slot.type == "street_address":
        return message.token(0).is_digits and message.size > 1 and not is_counting(message, 1)
    words = (index for index in range(message.size) if message.token(index).is_word)
    return slot.type == "term" and not all(is_ordinary(message, index) for index in words)


def rejects_options(message: Message) -> bool:
    return message.has("other") and not message.content("other", "filler", "polite", "no")
