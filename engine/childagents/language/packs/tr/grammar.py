"""Turkish words, numerals, clock times, dates and roles. Endings do the work of prepositions."""

from ...selection.answers import says_when_arriving, stated_role
from ...text.clauses import ends_clause
from ...text.cues import role_of
from ...text.folding import fold
from ...text.message import MARKED, Message, Span, Token, listed_forms, recut, token_forms
from ...text.rules import replaces, usual
from ...values.cardinals import Numeral, read_whole
from ...values.choices import Term, label_forms, spellings_to_compare
from ...values.date_phrases import follows_weekday, is_marked_as_day, weekday_phrase
from ...values.datetimes import reads_a_clock_face
from ...values.money import sign_opens_next_amount
from ...values.name_runs import is_written_as_name, may_end_name
from ...values.numerals import inverted_fraction, numerals
from ...values.times import Clock, is_pointed_at, read_hour, read_minutes, relative_clock, written_clock
from ...values.written_dates import Found, day_after_month, is_meant_as_month, read_day
from . import sentences  # noqa: F401  (it registers its own rules)


@replaces(recut)
def _join_endings(message: Message, tokens: list[Token]) -> list[Token]:
    """Give a number the ending that is typed without its apostrophe or apart: "15inde", "15 inde", "7 'de"."""
    joined: list[Token] = []
    for token in tokens:
        place = _place_of_stem(message, joined, token) if joined and token.is_word else 0
        if place and (endings := message.lexicon.endings(fold(token.raw))):
            del joined[len(joined) + place + 1 :]
            joined[-1].endings, joined[-1].end = endings, token.end
        else:
            joined.append(token)
    return joined


def _place_of_stem(message: Message, before: list[Token], word: Token) -> int:
    """Which of the tokens before it, counted from the end, a word may be the ending of. 0 for none."""
    last = before[-1]
    if word.end - word.start > len(word.raw):  # it has an ending of its own
        return 0
    if last.text == "'" and word.glued and len(before) > 1 and not before[-2].is_word:
        is_quoted = message.text[word.end : word.end + 1] in ("'", "’")
        return 0 if is_quoted else -2
    if not last.is_digits:
        return 0
    if word.glued and len(word.raw) > 1:
        return -1
    return -1 if not last.endings and message.lexicon.endings(word.text).split() == ["owned", "at"] else 0


@replaces(token_forms)
def _stems(message: Message, token: Token) -> list[tuple[str, str]]:
    if token.endings:
        return [(token.stem, token.endings)]
    return message.lexicon.stems(token.text) if token.is_word else [(token.text, "")]


@replaces(listed_forms)
def _listed_stems(message: Message) -> list[list[tuple[str, str]]]:
    stems = message.lexicon.listed_stems
    return [[(token.stem, token.endings)] if token.endings else stems(token.text) for token in message.tokens]


@replaces(label_forms)
def _without_possessive(label: Message, term: Term) -> set[str]:
    """A user adds endings to a label, so "kartı" (card of) is also "kart"; but "Isparta" is not "Ispar"."""
    stems = {stem for stem, endings in label.lexicon.stems(term.text) if endings.split() in ([], ["owned"])}
    return {form for form in term.forms if form in stems or form.startswith("#") or form == term.text}


@replaces(spellings_to_compare)
def _every_stem(message: Message, term: Term) -> set[str]:
    return term.forms


@replaces(is_written_as_name)
def _has_apostrophe(message: Message, index: int) -> bool:
    """Only names set off their endings with an apostrophe."""
    token = message.token(index)
    return token.raw[0].isupper() and bool(token.endings)


@replaces(may_end_name)
def _before_any_word(message: Message, index: int) -> bool:
    return True


@replaces(sign_opens_next_amount)
def _signs_follow(message: Message, start: int, end: int) -> bool:
    return False


@replaces(inverted_fraction)
def _denominator_first(message: Message, below: Numeral) -> Numeral | None:
    """ "Üçte bir" (in three, one) is a third, unless it is an hour and a count: "üçte bir randevu"."""
    if below.ordinal or below.endings.split() != ["at"] or message.at("percent_before", below.start):
        return None
    found = read_whole(message, below.end)
    if found is None or found[0].ordinal:
        return None
    is_whole_reply = (below.start, found[0].end) == (0, message.size) and message.token(below.start).is_word
    if not below.value or (found[0].value >= below.value and (found[0].endings or not is_whole_reply)):
        return None
    is_share = "owned" in found[0].endings or message.at("proportion", found[0].end)
    if message.is_content(found[0].end) and not is_share:
        return None
    is_dated = any(message.before(kind, below.start) for kind in ("clock", "day", "weekday", "daypart"))
    if is_dated or (
        message.token(below.start).is_digits and (below.value > 1000 or message.word(found[0].end) == ":")
    ):
        return None
    return Numeral(below.start, found[0].end, found[0].value / below.value)


@replaces(relative_clock)
def _hour_first(message: Message, start: int) -> Clock | None:
    """ "Beşi on geçe" (five, ten past), and "sekizden on dakika sonra" (from eight, ten minutes later)."""
    if not message.has("clock_side", "clock_offset"):
        return None
    hour = written_clock(message, start) or read_hour(message, start)
    minutes = read_minutes(message, hour.end) if hour else None
    if not (hour and minutes):
        return None
    is_offset = "from" in hour.endings and message.before("unit", minutes[1])
    side = message.at("clock_offset" if is_offset else "clock_side", minutes[1])
    return side and Clock(side.end, hour.hour, hour.seconds + int(side.value) * minutes[0] * 60, MARKED)


@replaces(reads_a_clock_face)
def _to_or_past(message: Message) -> bool:
    """ "Dörde çeyrek var" (there is a quarter to four) is taken as said, unless it is given a day."""
    return message.has("clock_side")


@replaces(is_pointed_at)
def _has_case_of_time(message: Message, start: int, end: int, endings: str) -> bool:
    cased = not {"at", "to", "from"}.isdisjoint(endings.split()) and "owned" not in endings
    # "Onda" is "at ten" and "in it", so it needs a verb of arriving or an occasion.
    is_other_word = end == start + 1 and message.at("false_number", start) is not None
    if is_other_word and not message.at("function", start):
        is_other_word = not (message.at("arriving", end) or message.at("occasion", end))
    return (cased and not is_other_word) or message.at("at", end) is not None


@replaces(says_when_arriving)
def _before_the_verb(message: Message, span: Span) -> bool:
    verb = message.at("arriving", span.end)
    return not span.start and verb is not None and ends_clause(message, verb.end)


@replaces(weekday_phrase)
def _last_weekday(message: Message, start: int) -> Found:
    """ "Son pazar" is the Sunday gone, whereas "en son pazar" (Sunday at the latest) is a deadline."""
    found = usual(weekday_phrase)(message, start)
    last = message.at("last", start)
    if found is None and last and message.before("last", start + 1) == last:
        weekday = message.at("weekday", last.end)
        return weekday and (weekday.end, {"weekday": int(weekday.value), "shift": "gone", "repeats": 0})
    return found


@replaces(is_marked_as_day)
def _has_case_of_day(message: Message, day: Numeral) -> bool | None:
    """ "15'inde" (on its 15th) is a day. "15'te" (at 15) is an hour, unless the hour comes next."""
    is_owned, is_at = "owned" in day.endings, "at" in day.endings
    if is_at and not is_owned and not day.ordinal and follows_weekday(message, day.start):
        return None
    is_digits, may_be_word = message.token(day.start).is_digits, message.at("false_number", day.start)
    if is_owned and (message.before("period", day.start) or (not may_be_word and (is_at or is_digits))):
        return True
    if is_at and not may_be_word and message.at("clock", day.end) and day.end + 1 in numerals(message):
        return True
    if message.at("day_closer", day.end) and (day.ordinal or is_owned):
        return True
    return (is_owned or (is_digits and not is_at)) and message.at("weekday", day.end) is not None


@replaces(day_after_month)
def _unless_of_weekday(message: Message, index: int) -> Numeral | None:
    """In "temmuzun ilk cuması" (July's first Friday) the ordinal counts Fridays."""
    day = read_day(message, index)
    return None if day and day.ordinal and day.value <= 5 and message.at("weekday", day.end) else day


@replaces(is_meant_as_month)
def _linked_after(message: Message, start: int, end: int) -> bool:
    """ "Ocak ayının" (of the month of January), where "ocak" alone may be a stove."""
    return bool(message.at("date_link", end) or message.at("edge", end))


@replaces(role_of)
@replaces(stated_role)
def _role_by_ending(message: Message, span: Span) -> str:
    if marker := message.at("role_marker", span.end):
        return marker.value
    last = message.token(span.end - 1)
    kinds = ("city", "given_name", "weekday", "month", "day", "unit", "cardinal", "kin")
    hit = next(filter(None, (message.before(kind, span.end) for kind in kinds)), None)
    endings = last.endings or (
        hit.endings if hit else message.forms(last)[0][1] if len(last.text) > 4 else ""
    )
    return next((role for role in ("from", "to") if role in endings.split()), "")
