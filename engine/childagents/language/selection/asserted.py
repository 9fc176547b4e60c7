"""Which candidates the writer means, as against those that are denied, taken back or only mentioned."""

from bisect import bisect_left
from collections.abc import Set
from itertools import pairwise

from ..slots import Slot
from ..text.clauses import (
    affirmed,
    clauses,
    ends_clause,
    enquiries,
    is_conditional,
    is_prose,
    is_unsure,
    negators,
    opens_clause,
    sentences,
)
from ..text.cues import cue, mentions, profile, role_of
from ..text.message import MARKED, WEAK, Message, Span, tokens_of
from ..values.finders import DATED, NAMED
from ..values.numerals import numerals
from ..values.quantities import counts_something_else

_DECISIVE = ("choice", "money")
"""Types in which a wrong value costs most."""
_COMPLICATIONS = (
    *("excluder", "rejection", "repair", "no", "question", "auxiliary", "aside", "past", "small_talk"),
    *("or", "range", "bound", "floor", "bound_after", "operator", "operator_after", "unavailable"),
)
_SELF_EVIDENT = ("city", "email", "url", "phone", "pattern")
_SHORT = 9  # tokens; in a longer text, "more than 500" is prose and no answer with a bound
_REPAIR_REACH = 12


def _repairs(message: Message) -> list[int]:
    """Where the writer takes back what came before."""
    starts = message.starts("repair")
    starts.update(hit.start for hit in message.hits("no") if hit.start and hit.start not in negators(message))
    return sorted(starts)


def asserted(message: Message, slot: Slot, spans: list[Span], task: Set[str] = frozenset()) -> list[Span]:
    """The candidates that are not denied, taken back or merely talked about.

    One of several alternatives stays, with no value, so that no weaker candidate wins in its place.
    `task` holds the words of the task's own phrases, so that "I lost my credit card" is no story of the past.
    """
    if len(spans) == 1 and not message.has(*_COMPLICATIONS) and not negators(message):
        return [] if counts_other_things(message, slot, spans[0]) else spans
    spans = without_background(message, slot, _after_repairs(message, affirmed(message, spans)))
    spans = [span for span in spans if not _is_talked_about(message, slot, span, task)]
    if end := _own_end(message, slot, spans):
        return [end]
    unclear = {
        span.start for pair in pairwise(spans) if are_alternatives(message, slot, *pair) for span in pair
    }
    return [
        span._replace(value=None) if span.start in unclear or _is_open(message, slot, span) else span
        for span in spans
    ]


def without_background(message: Message, slot: Slot, spans: list[Span]) -> list[Span]:
    """The last candidate alone, if the others only lead up to it: "6 of us, so 3", "I paid 800 but claim 500"."""
    if len(spans) < 2 or not message.has("conclusion", "contrast") or is_prose(message):
        return spans
    *earlier, last = spans
    if concludes_with(message, last):
        return [last]
    turn = next(
        (hit.start for hit in message.hits("contrast") if earlier[-1].end <= hit.start < last.start), 0
    )
    if not (turn and last.strength) or any(cue(message, slot, s) > cue(message, slot, last) for s in earlier):
        return spans
    values = tokens_of(earlier)
    is_statement = any(message.at("subject", index) for index in range(earlier[0].start))
    says_more = any(
        (message.is_content(i) and i not in values) or message.at("told", i) or message.at("now", i)
        for i in range(turn)
    )
    is_wish = any(message.at(kind, i) for i in range(turn) for kind in ("preferring", "request", "yes"))
    # "But away from Monday" is no wish either.
    others = [
        i
        for i in message.content("function", "filler", "polite", "preferring")
        if i > turn and not last.start <= i < last.end
    ]
    is_wanted = all(mentions(message, index, profile(message, slot).words) for index in others)
    return [last] if is_statement and says_more and is_wanted and not is_wish else spans


def concludes_with(message: Message, span: Span) -> bool:
    """Whether a value is all that follows a "so", with the reason for it before."""
    conclusion = max((hit for hit in message.hits("conclusion") if hit.end <= span.start), default=None)
    if conclusion is None or conclusion.start == 0:
        return False
    rest = message.content("filler", "polite", "total", "preferring", "unit")
    return all(index < conclusion.end or span.start <= index < span.end for index in rest)


def _after_repairs(message: Message, spans: list[Span]) -> list[Span]:
    starts = _repairs(message)
    if not starts or not spans or is_prose(message):
        return spans
    last = next((s for s in reversed(spans) if s.strength or ends_clause(message, s.end)), spans[-1])
    later = starts[bisect_left(starts, last.end) :]
    says_no_more = message.content("repair", "no", "filler", "polite")[-1:] < [last.end]
    if says_no_more and any(message.at("no", index) or message.at("retraction", index) for index in later):
        return []  # "8, no wait"
    earlier = bisect_left(starts, last.start)
    if earlier and last.start - starts[earlier - 1] <= _REPAIR_REACH:
        return [span for span in spans if span.start > starts[earlier - 1]]
    return spans


def _is_talked_about(message: Message, slot: Slot, span: Span, task: Set[str]) -> bool:
    """Whether a value only turns up in a question or in an account of something else."""
    asked_about = span.start in enquiries(message) and not message.at("question", span.start)
    if slot.type in DATED:
        # "Is Friday free?" does say which day, but "how are you today?" does not.
        # "I'm travelling on Friday" rules the day out, unless travelling is what was asked about.
        before = range(max(span.start - 8, 0), span.start)
        is_asked = any(
            message.before("unavailable", i + 1) and mentions(message, i, profile(message, slot).words)
            for i in before
        )
        return slot.type == "date" and shares_clause(
            message, span, "small_talk", *["unavailable"] * (not is_asked)
        )
    if slot.type in _SELF_EVIDENT or is_prose(message):
        return False
    if counts_other_things(message, slot, span):
        return True
    is_unsure_type = slot.type == "choice" or span.strength < MARKED
    if asked_about:
        return is_unsure_type or message.size < _SHORT
    if slot.type in _DECISIVE and is_unsure_type:
        # "What is the limit, 5000?" only guesses.
        is_guess = span.start - 2 in enquiries(message) and message.word(span.end) == "?"
        is_story = any(not mentions(message, hit.end - 1, task) for hit in message.hits("past"))
        return is_guess or shares_clause(message, span, "aside", *["past"] * is_story)
    return False


def counts_other_things(message: Message, slot: Slot, span: Span) -> bool:
    """A rate, as "2 a day" is at "How many months?", or the grounds of a question: "8 people, how many do we need?"."""
    if slot.type != "number" or span.strength == MARKED or span.end == message.size:
        return False
    per, own = message.at("article", span.end), profile(message, slot).unit
    if own and per and (unit := message.at("unit", per.end)):
        return unit.value != own
    asks_back = any(hit.start > span.end for hit in message.hits("asking_amount"))
    return asks_back and counts_something_else(message, slot, span.end)


def shares_clause(message: Message, span: Span, *kinds: str) -> bool:
    if not message.has(*kinds):
        return False
    clause = clauses(message)
    near = (*range(max(span.start - 8, 0), span.start), *range(span.end, min(span.end + 5, message.size)))
    return any(
        clause[index] == clause[span.start] and message.at(kind, index) for index in near for kind in kinds
    )


def _own_end(message: Message, slot: Slot, spans: list[Span]) -> Span | None:
    """ "Jan 10-15" offers no choice of days to an input that starts or ends a period."""
    if slot.type != "date" or len(spans) != 2 or message.word(spans[0].end) != "-":
        return None
    role, (first, last) = profile(message, slot).role, spans
    is_range = last.start == first.end + 1 and first.value and last.value and first.value < last.value
    is_sure = not (is_unsure(message) or negators(message) or message.has("or", "between"))
    return (first if role == "from" else last) if role and is_range and is_sure else None


def are_alternatives(message: Message, slot: Slot, first: Span, second: Span) -> bool:
    gap = second.start - first.end
    if gap == 0 and slot.type in ("number", "money"):  # "two fifty", "twenty twenty"
        numeral = numerals(message).get(first.start)
        is_apart = (numeral and numeral.endings) or message.at("currency", second.start) or is_prose(message)
        return first.strength < MARKED and not is_apart
    if first.value == second.value or not 0 < gap <= 3:
        return False
    if any(message.at("or", index) for index in range(first.end, second.start)):
        return True
    if slot.type == "number" and message.at("people", first.end) and message.at("people", second.end):
        # "2 adults and 1 child" are not 2 guests, though they are 2 adults.
        literal = profile(message, slot).literal
        return not any(mentions(message, span.end, literal) for span in (first, second))
    if gap > 1 or (slot.type in NAMED and WEAK in (first.strength, second.strength)):
        return False
    if message.at("and", first.end):
        return slot.type != "money" or first.strength <= second.strength
    return message.word(first.end) in ("-", "/", "~")


def _is_open(message: Message, slot: Slot, span: Span) -> bool:
    """Whether a value is only one possibility: "red or something", "2-3 hours", "up to 200"."""
    if is_prose(message) and slot.type != "choice":
        return False
    before = message.skip_back("determiner", span.start, 2)
    if message.at("or", span.end + (message.word(span.end) == ",")) or (
        before > 1 and message.before("or", before)
    ):
        return True
    if slot.type in ("choice", "color") and message.before("no", span.start):
        return True  # "no red" may deny it or correct to it
    if slot.type in _SELF_EVIDENT or slot.type in NAMED:
        return False
    if is_a_sum(message, slot, span) and not _is_the_increase(message, slot, span):
        return (
            span.strength < MARKED
            or len(message.content("operator", "operator_after", "filler")) <= span.end - span.start + 1
        )
    is_between_numbers = message.token(span.start - 2).is_digits and message.token(span.start).is_digits
    if is_between_numbers and message.before("range", span.start) and message.size <= _SHORT:
        return not message.has("change")
    return _is_bounded(message, slot, span, before)


def is_a_sum(message: Message, slot: Slot, span: Span) -> bool:
    """ "50 more", "half of 100"."""
    return slot.type in ("number", "money", "age") and bool(
        message.before("operator", span.start)
        or (message.at("operator_after", span.end) and not message.before("unit", span.end))
    )


def _is_the_increase(message: Message, slot: Slot, span: Span) -> bool:
    """ "3 more" answers "How many extra days?"."""
    is_more = message.before("increase", span.start) or message.at("increase", span.end)
    return bool(is_more) and profile(message, slot).adds


def _is_bounded(message: Message, slot: Slot, span: Span, before: int) -> bool:
    bounds = ("bound", "floor") if slot.type in _DECISIVE else ("bound",)
    if message.before("verb", span.start - 1) and message.before("particle", span.start):
        return False  # "send over 200"
    if slot.type == "date" and profile(message, slot).role == "to" == role_of(message, span):
        return False  # "up to Friday" is the end that was asked for
    is_after_bound = any(message.before(kind, index) for kind in bounds for index in (before, span.start))
    if not is_after_bound and not message.at("bound_after", span.end):
        return False
    if slot.type == "choice" or (
        span.strength < MARKED and slot.type not in DATED and not message.is_content(span.end)
    ):
        return True
    # In a fuller sentence a marked value is what the sentence is about: "it is more than 500 years old".
    return len(message.content(*bounds, "bound_after", "filler", "polite")) <= span.end - span.start + 1


def _follows_other_matter(message: Message, span: Span, index: int) -> bool:
    """Whether the message has moved on by this token: "the 11th, and Delta if they fly"."""
    if index - span.end > _REPAIR_REACH:
        return True
    between = range(span.end, index)
    return any(message.at("and", at) for at in between) or sum(map(message.is_content, between)) > 1


def is_doubted(message: Message, slot: Slot, span: Span) -> bool:
    """Whether the writer is unsure of a value, or gives it on a condition."""
    kinds = ("doubt", "hedge", "condition", *(["likelihood"] if slot.type in _DECISIVE else []))
    if is_prose(message) and slot.type != "choice" and span.strength == MARKED:
        return False
    if is_conditional(message) and not message.has("condition"):
        return True
    if not message.has(*kinds):
        return False
    sentence = sentences(message)
    # An option may itself be called "Not sure", and an address may hold "maybe".
    signs = [
        hit for kind in kinds for hit in message.hits(kind) if hit.start < span.start or hit.end > span.end
    ]
    if slot.type in _DECISIVE:
        return bool(signs)
    signs = [hit for hit in signs if not _follows_other_matter(message, span, hit.start)]
    if any(message.at("condition", hit.start) for hit in signs):
        return True
    others = message.content(*kinds, "function", "filler", "polite")
    about_other_things = {sentence[index] for index in others} - {sentence[span.start]}
    return any(sentence[hit.start] not in about_other_things for hit in signs)


def is_withheld(message: Message, slot: Slot, span: Span, candidates: list[Span]) -> bool:
    """Whether a value that the learned reader picked is denied, doubted, or only one of several."""
    if end := _own_end(message, slot, candidates):
        return span != end
    pairs = (pair for pair in pairwise(candidates) if span in pair)
    return (
        span not in affirmed(message, candidates if span in candidates else [span])
        or any(are_alternatives(message, slot, *pair) for pair in pairs)
        or counts_other_things(message, slot, span)
        or (_is_open(message, slot, span) and not _is_an_example(message, slot, span))
        or (is_doubted(message, slot, span) and is_itself_doubted(message, slot, span))
    )


def _is_an_example(message: Message, slot: Slot, span: Span) -> bool:
    """ "A drama or something" and "in or around Leeds" name one thing, unlike "drama or comedy"."""
    if slot.type not in NAMED:
        return False
    if either := message.at("or", span.end + (message.word(span.end) == ",")):
        return not message.is_content(message.skip("determiner", either.end))
    either = message.before("or", message.skip_back("determiner", span.start, 2))
    return either is not None and not message.is_content(either.start - 1)


def is_itself_doubted(message: Message, slot: Slot, span: Span) -> bool:
    """Whether a sign of doubt is about the value, and not about something else that the message says."""
    is_decisive, clause = slot.type in (*_DECISIVE, "boolean"), clauses(message)
    kinds = ("doubt", "hedge", "condition", "likelihood")
    others = [
        index
        for index in message.content(*kinds, "function", "filler", "polite")
        if not span.start <= index < span.end
    ]
    for kind in kinds if is_decisive else kinds[:-1]:
        for sign in message.hits(kind):
            is_beside = clause[sign.start] == clause[span.start]
            if kind == "condition" and not is_beside:
                # "Leeds, and breakfast if they have it" puts no condition on Leeds.
                is_about_it = opens_clause(message, sign.start, "contrast", "and", "lead_in")
            elif kind == "condition":
                # "If there is a table at 5, I'll take it" asks for that table.
                is_about_it = is_decisive or sign.start >= span.start
            elif is_beside:
                # Amid other wishes, "maybe a comedy" is only politeness.
                is_about_it = is_decisive or kind == "doubt" or len(others) < 2
            else:
                # "Hold on. Can I have the large one?" is sure of it.
                manner = message.at("manner", sign.start)
                is_over = manner is not None and manner.value == "stall" and sign.start < span.start
                is_wished = is_over and message.has("request", "change")
                is_about_it = not is_wished and all(clause[index] != clause[sign.start] for index in others)
            if is_about_it:
                return True
    return not message.has(*kinds)
