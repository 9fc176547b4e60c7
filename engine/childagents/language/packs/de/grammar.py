"""Where German differs from the usual rules: compounds, "halb acht", ordinals, and verbs that come last."""

import re

from ...intent.requests import clause_opening, is_negated, is_request
from ...intent.yes_no import is_order_at, unlisted_verbs
from ...selection.answers import stands_as_request
from ...selection.corrections import new_text_after
from ...text.clauses import clauses, ends_clause, is_denied, negators, stands_as_question
from ...text.message import BARE, MARKED, Hit, Message, Span, Token, disambiguate, recut
from ...text.rules import replaces, usual
from ...values.cardinals import Numeral, read_fraction, value_of_word
from ...values.date_phrases import is_marked_as_day
from ...values.name_runs import is_common_word
from ...values.numerals import ordinal_mark_at
from ...values.quantities import is_verb_after_value
from ...values.times import Clock, read_hour, read_minutes, relative_clock
from ..common import (
    is_last_word,
    joined,
    mark_single_units,
    mark_verbs,
    remark,
    respell,
    settle_neighbours,
    split,
    unmark_zones,
)

_BEFORE_A_STREET = ("am", "an", "im", "in", "auf", "unter", "zum", "zur", "bei", "hinter")
_SPELT_UMLAUT = re.compile(r"(?<![aeq])([aou])e")
# Compounds whose halves are read apart: "Freitagabend", "dreiviertel", "Viertelstunde", "Hauptstraße".
_COMPOUND = re.compile(
    r"(montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag)(?:morgen|fruh|\w*mittag|abend|nacht)s?"
    r"|(ein|zwei|drei|vier)(?:drittel|viertel|funftel|achtel)|(\w*viertel)(?:stunde|jahr)"
    r"|(halb)(?:eins|zwei|drei|vier|funf|sechs|sieben|acht|neun|zehn|elf|zwolf)"
    r"|(\w{3,}?)(?:strasse|str|weg|allee|gasse)"
)


@replaces(recut)
def _respell(message: Message, tokens: list[Token]) -> list[Token]:
    entries, cut = message.lexicon.entries, []
    for token in tokens:
        if token.is_word and token.text not in entries and token.text not in message.lexicon.ordinary:
            if compound := _COMPOUND.fullmatch(token.text):
                cut += _respell(message, split(token, compound.end(compound.lastindex or 0)))
                continue
            token.text = token.stem = _SPELT_UMLAUT.sub(r"\1", token.text)  # "gruen" is "grün"
        if token.text == "zeit" and cut and message.lexicon.has(cut[-1].text.removesuffix("er"), "city"):
            respell(cut[-1], cut[-1].text.removesuffix("er"))  # "Londoner Zeit"
        if token.text == "anderthalb":
            token.text = token.stem = "eineinhalb"
        if len(cut) > 1 and cut[-1].text == "und" and f"{cut[-2].text}und{token.text}" in entries:
            parts = [cut.pop(-2), cut.pop(), token]  # "ein und zwanzig"
            token = joined(message, parts, "".join(part.text for part in parts))
        cut.append(token)
    return cut


@replaces(disambiguate)
def _settle_words(message: Message) -> None:
    mark_verbs(message)
    unmark_zones(message)
    mark_single_units(message)
    settle_neighbours(message, ("ah", "ahm", "also", "bzw"))
    for index, word in enumerate(message.words):
        if word == "morgen":  # tomorrow, or the morning
            is_morning = message.word(index - 1) in (
                "am",
                "heute",
                "gestern",
                "diesen",
                "guten",
                "jeden",
                "morgen",
            )
            is_morning = is_morning or message.before("weekday", index) is not None
            message.unmark(index, "day" if is_morning else "daypart")
        elif word == "so" and not _is_sunday(message, index):
            message.unmark(index, "weekday")
        elif word == "ne" and not is_last_word(message, index):  # short for "eine"
            message.unmark(index, "no")
        elif word == "ein" and is_last_word(message, index) and index:  # the particle of "zahle ... ein"
            message.unmark(index, "cardinal")
        elif word == "an" and is_last_word(message, index):
            message.unmark(index, "role_marker")
        elif word == "nach" and message.token(index + 1).is_digits and not _follows_number(message, index):
            remark(message, "bound", index)  # "nach 18 Uhr", but "zehn nach 8"
        elif word == "einhalb" and not _follows_number(message, index):
            remark(message, "part", index, "2")
        elif word == "punkt" and not _follows_number(message, index):  # "Punkt 8" is 8 sharp
            message.unmark(index, "point")
        elif word.endswith("stel") and (parts := value_of_word(message.lexicon, word.removesuffix("stel"))):
            remark(message, "fraction", index, str(int(parts)))
        elif word in _BEFORE_A_STREET and _opens_a_street(message, index):
            for part in range(index, message.skip("determiner", index + 1, 1)):
                remark(message, "address_part", part)
                message.unmark(part, "filler")
        elif word in ("hat", "kostet") and message.at("pointer", index + 1):
            remark(message, "subject", index + 1)  # "hat die Terrasse Schatten" asks
        elif word == "von" and _means_from(message, index):
            remark(message, "role_marker", index, "from")


def _follows_number(message: Message, index: int) -> bool:
    return message.token(index - 1).is_digits or any(
        message.before(k, index) for k in ("cardinal", "part", "unit")
    )


def _opens_a_street(message: Message, index: int) -> bool:
    """ "Am Markt 3" and "Unter den Linden 7", but not "Am Montag 3"."""
    name = message.skip("determiner", index + 1, 1)
    is_named = message.token(index).raw.istitle() and message.token(name).raw.istitle()
    is_date = any(message.at(kind, name) for kind in ("weekday", "month", "daypart", "holiday", "edge"))
    return is_named and not is_date and message.token(name + 1).is_digits


def _means_from(message: Message, index: int) -> bool:
    """After a noun "von" is mostly "of", unless a place or a day follows."""
    is_start = message.at("city", index + 1) or message.at("weekday", index + 1)
    return (
        bool(is_start)
        or "nach" in message.words[index : index + 5]
        or not message.token(index - 1).raw.istitle()
    )


def _is_sunday(message: Message, index: int) -> bool:
    """ "Am So" is Sunday, but "so um 8" is "about 8"."""
    is_dated = message.word(index - 1) in ("am", "an") or message.before("shift", index)
    return bool(is_dated) or (message.token(index).raw == "So" and message.word(index + 1) == ".")


@replaces(ordinal_mark_at)
def _full_stop_after_article(message: Message, index: int) -> Hit | None:
    """ "Der 2. Stock" and "am 15." are ordinals, although a capital or nothing follows."""
    is_introduced = message.before("day_opener", index - 1) or message.word(index - 2) in ("die", "das", "im")
    is_short = (
        message.token(index).glued
        and message.word(index - 1).isdecimal()
        and len(message.word(index - 1)) < 3
    )
    goes_on = message.at("month", index + 1) or message.at("rank", index + 1)
    if message.word(index) == "." and is_short and (is_introduced or goes_on):
        return message.at("ordinal_mark", index)
    return usual(ordinal_mark_at)(message, index)


@replaces(is_marked_as_day)
def _ordinal_before_no_noun(message: Message, day: Numeral) -> bool | None:
    """ "Am 15. fliege ich" gives a day, and "der 15. Stock" does not."""
    is_introduced = day.ordinal and message.word(day.start - 1) in ("am", "vom", "zum")
    if is_introduced and message.token(day.end).raw.islower() and not message.at("rank", day.end):
        return True
    marked = usual(is_marked_as_day)(message, day)
    return marked and (day.ordinal or message.token(day.start).is_digits)


def _towards_the_hour(message: Message, index: int) -> Clock | None:
    """ "Halb acht" is half of the way to eight, 7:30. "Viertel acht" and "drei viertel acht" are alike."""
    fraction = read_fraction(message, index) if message.token(index).is_word else None
    if (
        not fraction
        or fraction[0] * 4 not in (1, 2, 3)
        or message.word(fraction[1] - 1) not in ("halb", "viertel")
    ):
        return None
    hour = read_hour(message, fraction[1])
    if hour is None or hour.seconds or not 0 < hour.hour <= 12:
        return None
    return Clock(
        hour.end, hour.hour - 1 or 12, int(fraction[0] * 3600), BARE if fraction[0] < 0.5 else MARKED
    )


@replaces(relative_clock)
def _halb_acht(message: Message, start: int) -> Clock | None:
    if clock := _towards_the_hour(message, start):
        return clock
    minutes = read_minutes(message, start) if message.has("clock_side") else None
    side = message.at("clock_side", minutes[1]) if minutes else None
    hour = side and (
        _towards_the_hour(message, side.end) or read_hour(message, side.end)
    )  # "fünf vor halb acht"
    if not (minutes and side and hour) or (message.before("lasting", start) and minutes[0] <= 12):
        return None  # "für 4 nach 8" is a party of four
    return Clock(hour.end, hour.hour, hour.seconds + int(side.value) * minutes[0] * 60, MARKED)


def _ends_with_verb(message: Message, index: int) -> bool:
    return message.at("verb", index) is not None and ends_clause(message, index + 1)


@replaces(is_verb_after_value)
def _verb_may_follow(message: Message, index: int) -> bool:
    return message.at("verb", index) is not None


@replaces(stands_as_request)
def _first_or_last(message: Message, index: int) -> bool:
    return _ends_with_verb(message, index) or usual(stands_as_request)(message, index)


@replaces(is_order_at)
def _imperative_or_infinitive(message: Message, index: int) -> bool:
    """ "Sende es", or "Geld senden" with no subject."""
    if message.word(index).endswith("st"):  # "sendest du es" asks
        return False
    is_infinitive = _ends_with_verb(message, index) and not message.has("subject", "auxiliary")
    return is_infinitive or usual(is_order_at)(message, index)


@replaces(stands_as_question)
def _unless_a_short_answer(message: Message, index: int) -> bool:
    """ "Habe ich" and "habe ich nicht" answer, although their verb comes first."""
    is_short = message.at("affirming", index) and not message.content(
        "affirming", "negator", "yes", "no", "polite"
    )
    return (not is_short or message.has("question_mark")) and usual(stands_as_question)(message, index)


@replaces(is_denied)
def _nicht_at_the_end(message: Message, span: Span, starts: set[int]) -> bool:
    """The negator may close a long clause: "Blau gefällt mir leider gar nicht"."""
    clause = clauses(message)
    for index in range(span.end, min(span.end + 12, message.size)):
        if clause[index] != clause[span.start] or index in starts or message.at("and", index):
            break
        if index in negators(message) and ends_clause(message, index + 1):
            return True
    return usual(is_denied)(message, span, starts)


@replaces(is_common_word)
def _after_article_or_adjective(message: Message, index: int) -> bool:
    """Every noun has a capital, so it is the word before that tells one from a name."""
    before = message.token(index - 1)
    is_adjective = (
        before.raw.islower()
        and before.text.endswith(("er", "es", "en"))
        and not message.at("verb", index - 1)
    )
    is_noun = any(message.before(kind, index) for kind in ("noun_marker", "pointer", "wrong"))
    return (
        is_noun or (is_adjective and message.is_content(index - 1)) or usual(is_common_word)(message, index)
    )


@replaces(unlisted_verbs)
def _none_by_place(prompt: Message) -> set[str]:
    return set()


@replaces(is_request)
def _may_end_in_its_verb(message: Message, start: int, end: int) -> bool:
    """ "Karte sperren"."""
    has_verb = any(message.at("verb", index) for index in range(start, end))
    return has_verb or usual(is_request)(message, start, end)


@replaces(is_negated)
def _nicht_anywhere(message: Message, start: int, end: int) -> bool:
    """ "Sperr meine Karte nicht" refuses. "Ich kann nicht überweisen" reports trouble."""
    tokens = range(clause_opening(message, start, end), end)

    def holds(kind: str) -> bool:
        return any(message.at(kind, index) for index in tokens)

    denials = [index for index in tokens if index in negators(message)]
    if not denials or holds("state_verb") or holds("idiom") or holds("question") or not holds("verb"):
        return False
    # In "sende 200, nicht 300" the word rejects a value, and not the request.
    return not (message.token(denials[0] + 1).is_digits or message.at("given_name", denials[0] + 1))


@replaces(new_text_after)
def _before_the_last_verb(message: Message, index: int) -> tuple[int, int]:
    """ "Die Notiz auf Hallo ändern"."""
    start, end = (
        (index + 1, message.size)
        if message.word(index) in ("auf", "in", "zu")
        else usual(new_text_after)(message, index)
    )
    return start, message.skip_back("change", end, 1) if end > start + 1 else end
