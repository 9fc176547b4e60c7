"""Dates. Each phrase gives some parts of one; neighbouring parts are merged, in any order, and resolved."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from ..slots import Slot
from ..text.cues import profile, role_of
from ..text.message import BARE, MARKED, WEAK, Message, Span, once
from .date_arithmetic import Parts, moved, resolve
from .date_phrases import PHRASES, Phrase
from .durations import SECONDS, lengths
from .numerals import numerals
from .written_dates import Found, after_links, clock_tokens

_OPENERS = (
    *("within", "holiday", "day", "month_edge", "edge", "month", "last", "weekday", "shift", "period"),
    *("numbered_week", "last_but", "direction_before", "shift_after"),
)
_RECENT = 92  # days


def _phrase_at(message: Message, start: int, phrases: list[Phrase]) -> Found:
    for phrase in phrases:
        if found := phrase(message, start):
            return found
    return None


def _fits(parts: Parts, more: Parts) -> bool:
    if not parts.keys().isdisjoint(more.keys() - {"shift"}):
        return False
    merged = parts.keys() | more.keys()
    if "unmarked" in merged and "day" in merged and not ("bare" in merged and "months" in merged):
        return "bare" not in merged and "weekday" in merged and "month" in merged
    return not ("days" in merged and "bare" in merged)


@once
def runs_of_parts(message: Message) -> list[tuple[int, int, Parts]]:
    openers = message.starts(*_OPENERS)
    openers.update(numerals(message), lengths(message))
    openers.update(hit.start for hit in message.hits("unit") if message.at("shift_after", hit.end))
    openers.update(index for index, token in enumerate(message.tokens) if token.is_digits)
    openers -= message.covered("repair")  # "on second thought"
    phrases = [phrase for phrase, kinds in PHRASES.items() if not kinds or message.has(*kinds)]
    runs: list[tuple[int, int, Parts]] = []
    for start in sorted(openers):
        if runs and start < runs[-1][1]:
            continue
        found = _phrase_at(message, start, phrases)
        if found is None:
            continue
        end, parts = found
        if runs and _is_range(message, runs[-1][1], start):
            _share_month(runs[-1][2], parts)
        if runs and parts.keys() == {"year"} and _is_year_of_last(message, runs[-1][1], start):
            runs[-1][2].setdefault("year", parts["year"])
        elif runs and start <= after_links(message, runs[-1][1]) and _fits(runs[-1][2], parts):
            start, _, earlier = runs.pop()
            # In "a week later, on the 13th", the week is only how the writer got there.
            parts = parts if earlier.keys() == {"offset"} and "day" in parts else earlier | parts
        runs.append((start, end, parts))
    for (_, end, first), (start, _, second) in pairwise(runs):
        if _is_range(message, end, start):
            _share_year(first, second)
    return runs


def _is_year_of_last(message: Message, end: int, start: int) -> bool:
    """ "Oct 26 15:50:06 2016", "June 12. The year is 1971"."""
    if (unit := message.before("unit", message.skip_back("copula", start, 1))) and unit.value == "year":
        return True
    return 0 < start - end < 8 and clock_tokens(message).issuperset(range(end, start))


def _is_range(message: Message, end: int, start: int) -> bool:
    link = message.at("range", end) or message.at("or", end) or message.at("and", end)
    return link is not None and message.skip("date_link", link.end) == start


def _share_month(first: Parts, second: Parts) -> None:
    """In "May 3-9" and "the 3rd to the 9th of May", both days are in May."""
    for bare, full in ((first, second), (second, first)):
        is_bare = bare.keys() - {"unmarked", "bare"} == {"day"}
        if is_bare and "month" in full and "day" in full and first["day"] < second["day"]:
            day = bare["day"]
            bare.clear()
            bare.update({name: full[name] for name in ("year", "month") if name in full}, day=day)


def _share_year(first: Parts, second: Parts) -> None:
    """In "May 3-9 2030", both days are in 2030."""
    lacks_year = first.keys() == {"month", "day"} and {"year", "month", "day"} <= second.keys()
    if lacks_year and (first["month"], first["day"]) < (second["month"], second["day"]):
        first["year"] = second["year"]


def is_within_a_day(parts: Parts) -> bool:
    return "offset" in parts and any(SECONDS[unit] < SECONDS["day"] for unit in parts["offset"][0])


def _ends_before_start(message: Message, first: Span, last: Span, parts: Parts) -> bool:
    """In "from Friday to Monday", the Monday is the one after that Friday."""
    if (
        first.value is None
        or last.value >= first.value
        or not parts.keys() <= {"weekday", "day", "month", "is_origin"}
    ):
        return False
    return not message.has("change") and (
        message.at("range", first.end) is not None or role_of(message, last) == "to"
    )


def _on_its_weekday(parts: Parts, day: date, today: date) -> date | None:
    """The date if the weekday named with it fits, or else its recent occurrence if that one does.

    With its year a date is complete, and outweighs the weekday.
    """
    if parts.get("weekday", day.weekday()) == day.weekday() or "year" in parts or "offset" in parts:
        return day
    latest = resolve(parts, today, past=True)
    fits = latest and latest.weekday() == parts["weekday"] and (today - latest).days <= _RECENT
    return latest if fits else None


def _as_birth(message: Message, parts: Parts, day: date) -> date | None:
    """Nobody is born in the future, and the year of a birth cannot be guessed."""
    today = message.now.date()
    if day > today and "year" in parts and str(day.year) not in message.text:  # "3/5/45"
        return resolve(parts | {"year": day.year - 100}, today, past=True)
    return day if day <= today and not {"year", "days"}.isdisjoint(parts) else None


def _counted_from(
    message: Message, start: int, end: int, parts: Parts, day: date, origin: date
) -> date | None:
    """The end of a period counts from its start: "the 14th", "Sunday", "the next day", "3 days later"."""
    if message.at("vague_day", start) or ("offset" in parts and message.before("relative", end)):
        return resolve(parts, origin, past=False)
    if "shift" in parts:
        is_next = day <= origin and parts.keys() == {"weekday", "shift"} and parts["shift"] in ("1", "coming")
        return resolve(parts | {"shift": "coming"}, origin, past=False) if is_next else day
    is_loose = parts.keys() <= {"weekday", "day", "bare", "unmarked", "is_origin"}
    return resolve(parts, origin, past=False) if is_loose and day < origin else day


def dates(
    message: Message, *, past: bool = False, birth: bool = False, origin: date | None = None
) -> list[Span]:
    """Every date. One that cannot exist, such as 30 February, is a span whose value is None."""
    spans: list[Span] = []
    for start, end, parts in runs_of_parts(message):
        anchors = {"day", "days", "weekday", "holiday"} & parts.keys()
        if "partial" in parts and {"year", "years"} & parts.keys() and parts["day"] in (1, -1):
            parts = {"month": 1 if parts["day"] == 1 else 12} | parts  # "the end of the year"
        if "partial" in parts and {"month", "months"}.isdisjoint(parts):
            anchors.discard("day")
        if not anchors and ("offset" not in parts or "needs_anchor" in parts or is_within_a_day(parts)):
            continue
        if "partial" in parts and "day" not in anchors:
            parts = {name: value for name, value in parts.items() if name != "day"}
        value = resolve(parts, message.now.date(), past=past or message.has("past"))
        if value and spans and _ends_before_start(message, spans[-1], Span(start, end, value), parts):
            value = resolve(parts, spans[-1].value, past=False)
        elif value and origin:
            value = _counted_from(message, start, end, parts, value, origin)
        value = value and (_as_birth(message, parts, value) if birth else value)
        value = value and _on_its_weekday(parts, value, message.now.date())
        strength = MARKED if len(anchors) + ("month" in parts) + ("offset" in parts) > 1 else BARE
        if "unmarked" in parts and "months" not in parts and len(anchors) == 1:
            strength = WEAK
        elif "days" in parts or "weekday" in parts or "months" in parts:
            strength = BARE if message.at("vague_day", start) else MARKED
        spans.append(Span(start, end, value, strength))
    return spans


def find_dates(message: Message, slot: Slot) -> list[Span]:
    own = profile(message, slot)
    origin = date.fromisoformat(slot.counts_from) if slot.counts_from else None
    spans = dates(message, past=own.past or own.birth, birth=own.birth, origin=origin)
    if slot.held:
        spans = _changed_in_part(message, spans, date.fromisoformat(slot.held[:10]), own.birth)
    if slot.type != "date" or own.birth or any(span.strength for span in spans):
        return spans
    if own.past:
        return _after_a_length(message, message.now.date(), -1) or spans
    now = [Span(hit.start, hit.end, message.now.date(), WEAK) for hit in message.hits("now")]
    return (_after_a_length(message, origin, 1) if origin else []) or spans or now[:1]


def _changed_in_part(message: Message, spans: list[Span], held: date, birth: bool) -> list[Span]:
    """A day, a month or a year of birth alone changes only that part of the date that was given.

    "A day later" counts from that date, and not from today.
    """
    by_start = {span.start: span for span in spans}
    for start, end, parts in runs_of_parts(message):
        if parts.keys() == {"offset"} and message.before("relative", end) and start in by_start:
            by_start[start] = by_start[start]._replace(value=moved(held, *parts["offset"]))
        named = {name: parts[name] for name in parts.keys() - {"bare", "unmarked"}}
        if named.keys() not in ({"day"}, {"month"}, *[{"year"}] * birth):
            continue
        day = resolve({"year": held.year, "month": held.month, "day": held.day} | named, held, past=False)
        today = message.now.date()
        # A birthday is not changed by any "the 21st", and a plan does not move into the past.
        is_meant = day and (day <= today and message.has("birth") if birth else day >= min(held, today))
        if is_meant:
            by_start[start] = Span(start, end, day, by_start[start].strength if start in by_start else BARE)
    return sorted(by_start.values(), key=lambda span: span.start)


def _after_a_length(message: Message, origin: date, sign: int) -> list[Span]:
    """ "For 5 days" says when a period ends, or when it began."""
    if len(lengths(message)) != 1:
        return []
    ((start, end, amounts),) = lengths(message).values()
    if message.at("vague_count", start) or not all(
        SECONDS[u] >= SECONDS["day"] and u != "weekend" for u in amounts
    ):
        return []
    return [
        Span(start, end, moved(origin, amounts, sign), BARE if message.before("lasting", start) else WEAK)
    ]


def may_be_meant_for(message: Message, slot: Slot, span: Span) -> bool:
    """Whether a date that was not asked for can be this input's. A plan is not in the past, and a birth has a year."""
    if slot.type != "date":
        return True
    own = profile(message, slot)
    if own.birth or own.past or span.value is None:
        return span.value is not None or not own.birth
    is_gone = span.value < message.now.date() or message.before("ever_since", span.start)
    return not (own.ahead and is_gone)


def periods(message: Message, slots: Sequence[Slot]) -> dict[str, str]:
    """The name of each date input that ends a period, with that of the one before it, which starts it."""
    plans = [slot for slot in slots if not (profile(message, slot).birth or profile(message, slot).past)]
    return {
        end.name: start.name
        for start, end in pairwise(plans)
        if (profile(message, start).role, profile(message, end).role) in (("", "to"), ("from", "to"))
    }
