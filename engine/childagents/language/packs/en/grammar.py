"""Where English differs from the usual rules."""

from ...text.clauses import is_denied
from ...text.message import BARE, Hit, Message, Span, disambiguate
from ...text.rules import replaces, usual
from ...values.cardinals import ordinal_names_a_part, spaces_denominators
from ...values.date_phrases import weekday_phrase
from ...values.times import Clock, read_hour, read_minutes, relative_clock
from ...values.written_dates import Found


@replaces(disambiguate)
def _disambiguate(message: Message) -> None:
    _oregon(message)
    for hit in list(message.hits("ambiguous_weekday")):
        token = message.token(hit.start)
        if not hit.endings and not message.text[token.start : token.end].isalpha():  # "we'd"
            message.unmark(hit.start, "weekday", "ambiguous_weekday")
    for hit in list(message.hits("doubt")):
        if (role := message.at("role", hit.end - 1)) and role.end > hit.end:  # "let me check in on Friday"
            message.unmark(hit.start, "doubt", "manner")
    for start, end, *_ in list(message.hits("no")):
        # "Ham n olives" takes nothing back.
        if message.word(start) == "n" and message.token(start - 1).is_word and message.token(end).is_word:
            message.unmark(start, "no")
            message.mark("and", Hit(start, end, "", ""))


def _oregon(message: Message) -> None:
    """ "Portland, OR" offers no alternative."""
    for hit in list(message.hits("or")):
        follows_a_name = message.word(hit.start - 1) == "," and message.token(hit.start - 2).raw.istitle()
        if follows_a_name and message.token(hit.start).raw == "OR" and not message.is_content(hit.end):
            message.unmark(hit.start, "or")


@replaces(is_denied)
def _not_until(message: Message, span: Span, starts: set[int]) -> bool:
    """ "I can't come until Friday" asks for Friday."""
    before = message.skip_back("pointer", span.start, 1)
    return message.word(before - 1) not in ("until", "till") and usual(is_denied)(message, span, starts)


@replaces(ordinal_names_a_part)
def _a_fifth(message: Message, index: int) -> bool:
    return True


@replaces(spaces_denominators)
def _twenty_fifths(message: Message) -> bool:
    return True


@replaces(relative_clock)
def _half_seven(message: Message, start: int) -> Clock | None:
    """ "Half seven" is half past seven."""
    minutes = read_minutes(message, start) if message.at("part", start) else None
    if minutes and minutes[0] == 30 and not message.at("clock_side", minutes[1]):
        hour = read_hour(message, minutes[1])
        return hour and hour._replace(seconds=1800, strength=BARE)
    return usual(relative_clock)(message, start)


@replaces(weekday_phrase)
def _friday_last(message: Message, start: int) -> Found:
    weekday = message.at("weekday", start)
    found = usual(weekday_phrase)(message, start)
    last = weekday and message.at("last", weekday.end)
    if found and last and last.end == message.size:
        return last.end, found[1] | {"shift": "gone", "repeats": 0}
    return found
