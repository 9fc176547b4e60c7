"""Where Spanish differs from the usual rules. Mostly, it tells apart words that are spelt alike."""

import re
from datetime import time

from ...intent.yes_no import is_order_at
from ...text.clauses import stands_as_question
from ...text.message import Hit, Message, Token, disambiguate, recut
from ...text.rules import replaces, usual
from ...values.addresses import street_start
from ...values.cardinals import ordinal_names_a_part, value_of_word
from ...values.name_runs import is_common_word
from ...values.timed_choices import end_of_afternoon
from ..common import (
    asks_by_its_mark,
    is_last_word,
    is_lower_case_noun,
    is_number,
    joined,
    mark_single_units,
    mark_verbs,
    remark,
    respell,
    settle_neighbours,
    start_before_name,
)

_ACCENTS = frozenset("áéíóúÁÉÍÓÚ")
# Without their accents these ask only in a question: "que sean dos" is "make it two".
_ALSO_CONJUNCTIONS = ("que", "como", "cuando", "donde")
_PART = re.compile(r"(\w+?)(?:a?avos?|esim[oa]s?)")
_CLIPPED = {"pa": "para", "q": "que", "xq": "porque", "tb": "tambien", "tmb": "tambien"}
_OF_A_THING = ("es", "son", "esta", "estan", "tiene", "tienen", "incluye", "cuesta")
_TO = ("a", "al", "hasta")


@replaces(recut)
def _recut(message: Message, tokens: list[Token]) -> list[Token]:
    has, cut = message.lexicon.has, _drop_opening_marks(message, tokens)
    for token in cut:
        if token.text in _CLIPPED and token.raw.islower() and message.text != token.raw:
            respell(token, _CLIPPED[token.text])
    for index in range(len(cut) - 3, -1, -1):
        first, link, last = cut[index : index + 3] if index + 3 <= len(cut) else cut[-1:] * 3
        if (
            link.text == "y"
            and has(last.text, "part")
            and (has(first.text, "unit") or has(first.text, "multiple"))
        ):
            if not index or not (cut[index - 1].is_digits or has(cut[index - 1].text, "cardinal")):
                cut.insert(index, Token("un", first.start, first.start, False, True, False))  # "hora y media"
        elif first.text == "vispera" and link.text == "del":
            respell(first, "dia")
            cut.insert(index + 1, Token("antes", first.end, first.end, False, True, False))
        elif link.text == "de" and last.text == "millones" and first.text in ("mil", "millon", "millones"):
            del cut[index + 1]
        elif link.text == "'" and first.text.isdecimal() and last.text.isdecimal() and len(last.text) < 3:
            cut[index : index + 3] = [joined(message, [first, last], f"{first.text},{last.text}")]  # "1'5"
    return cut


def _drop_opening_marks(message: Message, tokens: list[Token]) -> list[Token]:
    """ "¡" says nothing. "¿" opens a clause, and stands in for a "?" that was left out."""
    if message.text.isascii():
        return tokens
    kept: list[Token] = []
    for place, token in enumerate(tokens):
        if token.text not in ("¿", "¡"):
            token.glued = token.glued and bool(kept) and kept[-1] is tokens[place - 1]
            kept.append(token)
        elif kept and (kept[-1].is_word or kept[-1].is_digits):
            kept.append(Token(",", token.start, token.end, False, False, token.glued))
    if "¿" in message.text and "?" not in message.text:
        kept.append(Token("?", len(message.text), len(message.text), False, False, True))
    return kept


@replaces(disambiguate)
def _settle_words(message: Message) -> None:
    mark_verbs(message)
    mark_single_units(message)
    settle_neighbours(message, ("bueno", "osea"))
    for index, word in enumerate(message.words):
        if word.endswith(("vo", "vos", "imo", "imos", "ima", "imas")) and word not in message.lexicon.entries:
            _mark_fraction(message, index)
    for index, word in enumerate(message.words):
        if settle := _AMBIGUOUS.get(word):
            settle(message, index)
    for start in message.starts("meridiem"):  # "7a.m." is not "7.ª"
        message.unmark(start, "ordinal_mark")
    for start in message.starts("hour_word"):
        if not _tells_the_time(message, start - 1):
            message.unmark(start, "hour_word")


def _tells_the_time(message: Message, hour: int) -> bool:
    """ "3 horas" is a length, but "las 3 horas", "15 h" and "7 horas de la tarde" are times."""
    digits = message.word(hour)[:2]
    is_placed = message.has("daypart") and not message.at("article", hour)
    return bool(message.before("at", hour)) or is_placed or (digits.isdecimal() and int(digits) > 12)


def _si(message: Message, index: int) -> None:
    """ "Sí" is yes and "si" is if, but people leave the accent out. In doubt it is if."""
    if any(hit.start <= index < hit.end for hit in message.hits("courteous_condition")):
        return
    following = message.at("yes", index + 1) or message.at("eager", index + 1)
    is_assent = following and not message.at("copula", index + 1) and is_last_word(message, following.end - 1)
    is_order = message.at("verb", index + 1) and message.word(index + 1).endswith(("lo", "la", "le"))
    if _ACCENTS.isdisjoint(message.token(index).raw) and not (
        is_last_word(message, index) or is_assent or is_order
    ):
        message.unmark(index, "yes", "outright")
        if not message.before("reporting", index):
            remark(message, "condition", index)


def _no(message: Message, index: int) -> None:
    """ "No" is no where it stands alone, and not beside a word: "no quiero", "el rojo no"."""
    phrase = message.at("no", index)
    if phrase is None or (phrase.end > index + 1 and is_last_word(message, phrase.end - 1)):
        message.unmark(index, "negator")
        return
    before = message.token(index - 1)
    follows_value = before.is_digits or (
        before.is_word
        and not any(message.before(kind, index) for kind in ("no", "lead_in", "answering", "polite"))
    )
    is_alone = is_last_word(message, index) or any(message.at(kind, index + 1) for kind in ("no", "repair"))
    if is_number(message, index - 1) and is_number(message, index + 1):
        remark(message, "or", index)  # "8 no 9" may deny either
    if is_alone and not follows_value:
        message.unmark(index, "negator")
    else:
        message.unmark(index, "no", "outright")


def _assent_or_not(message: Message, index: int) -> None:
    """ "Seguro" is also insurance, "claro" light and "vale" costs. They are yes only at the start of a clause."""
    leads = ("yes", "lead_in", "polite", "assent", "answering")
    if message.token(index - 1).is_word and not any(message.before(kind, index) for kind in leads):
        message.unmark(index, "yes", "outright")


def _y(message: Message, index: int) -> None:
    """ "Treinta y dos quintos" is 32 fifths. Only halves, thirds and quarters are added with "y"."""
    tens, units, part = (
        message.before("cardinal", index),
        message.at("cardinal", index + 1),
        message.at("fraction", index + 2),
    )
    if (
        tens
        and units
        and part
        and int(part.value) > 4
        and int(tens.value) in range(30, 100, 10)
        and int(units.value) < 10
    ):
        message.mark("cardinal", Hit(tens.start, units.end, str(int(tens.value) + int(units.value)), ""))


def _ano(message: Message, index: int) -> None:
    if message.token(index + 1).is_digits and message.word(index - 1) == "del":  # "5 de mayo del año 2030"
        remark(message, "date_link", index)
        message.unmark(index - 1, "period")


def _manana(message: Message, index: int) -> None:
    """ "Mañana" is tomorrow, and "la mañana" the morning. Twelve in the morning is noon."""
    if message.word(index - 1) in ("la", "esta", "media"):
        message.unmark(index, "day")
        if {"12", "doce"} & {
            word[:2] if word[:1].isdecimal() else word for word in message.words[max(index - 6, 0) : index]
        }:
            message.mark("daypart", Hit(index - 1, index + 1, "midday", ""))


def _segundo(message: Message, index: int) -> None:
    """A second of time after a number, and otherwise the ordinal."""
    message.unmark(index, "ordinal" if is_number(message, index - 1) else "unit")


def _cuarto(message: Message, index: int) -> None:
    """A quarter in a time or after "un", and otherwise the fourth."""
    is_quarter = message.word(index - 1) in ("y", "menos", "un", "con") or message.word(index + 1) == "para"
    if not (is_quarter or message.at("unit", index + 2)):
        message.unmark(index, "part", "fraction")


def _con(message: Message, index: int) -> None:
    """ "Quince con cincuenta" and "15 euros con 50" are prices, but "4 con 2 niños" is not."""
    end = index + 1
    while end < index + 4 and (is_number(message, end) or message.word(end) == "y"):
        end += 1
    is_change = is_last_word(message, end - 1) or any(
        message.at(k, end) for k in ("currency", "minor_currency", "percent")
    )
    if end > index + 1 and is_change:
        if message.before("currency", index):
            remark(message, "and", index)
        elif is_number(message, index - 1) and not message.before("at", index - 1):
            remark(message, "point", index)


def _de(message: Message, index: int) -> None:
    """ "De" is mostly "of". It is "from" before a place, and in "de ... a ..."."""
    if message.word(index - 1) in ("antes", "despues", "cerca", "ciudad") or is_number(message, index - 1):
        return
    is_place = message.at("city", index + 1) or message.word(index + 1) == "donde"
    is_start = (
        message.token(index + 1).raw.istitle()
        or message.at("weekday", index + 1)
        or message.word(index) == "del"
    )
    if is_place or (is_start and any(word in _TO for word in message.words[index + 2 : index + 6])):
        remark(message, "role_marker", index, "from")


def _para(message: Message, index: int) -> None:
    """ "Cinco para las ocho" is five to eight, unless five is the size of a party."""
    if message.word(index - 2) in ("para", "somos", "seremos", "de"):
        message.unmark(index, "clock_side")


def _menos(message: Message, index: int) -> None:
    """Only a leading "menos" is a sign. After a word it is "except"."""
    if message.word(index - 1) in ("todo", "todos", "todas", "cualquiera", "dia", "color", "sea", "hora"):
        remark(message, "excluder", index)


def _hasta(message: Message, index: int) -> None:
    if is_number(message, index + 1) and not is_number(message, index - 1):  # "hasta 10" is "up to 10"
        remark(message, "bound", index)


def _regional_day(message: Message, index: int) -> None:
    """Which day "el otro lunes" or "el lunes en quince" is differs from country to country."""
    if message.word(index) == "quince":
        is_unclear = message.word(index - 1) == "en" and not message.at("unit", index + 1)
        is_unclear = is_unclear and message.has("weekday", "day")
    else:
        is_unclear = message.at("weekday", index + 1) is not None or message.word(index + 1) == "semana"
    if is_unclear:
        message.unmark(index - 1, "date_link")
        remark(message, "hedge", index)


def _mark_fraction(message: Message, index: int) -> None:
    """ "Veinticincoavos" and "dosmilésimos" are built on the number of parts."""
    found = _PART.fullmatch(message.word(index))
    stems = (found[1] + vowel for vowel in ("", "a", "e", "o")) if found else ()
    if parts := next(filter(None, (value_of_word(message.lexicon, stem) for stem in stems)), None):
        remark(message, "fraction", index, str(int(parts)))


_AMBIGUOUS = {
    "si": _si,
    "no": _no,
    "manana": _manana,
    "segundo": _segundo,
    "cuarto": _cuarto,
    "con": _con,
    "de": _de,
    "del": _de,
    "para": _para,
    "menos": _menos,
    "y": _y,
    "ano": _ano,
    "hasta": _hasta,
    **dict.fromkeys(("otro", "otra", "quince"), _regional_day),
    **dict.fromkeys(("seguro", "claro", "vale", "va", "sale"), _assent_or_not),
}


@replaces(stands_as_question)
def _by_accent_or_mark(message: Message, index: int) -> bool:
    """A statement may open with its verb, so word order shows no question."""
    if message.word(index) in _OF_A_THING and asks_by_its_mark(message, index):
        return True
    if not _ACCENTS.isdisjoint(message.token(index).raw) and message.at("question", index):
        return message.word(index - 1) != "lo"
    is_doubtful = message.word(index) in _ALSO_CONJUNCTIONS or not message.at("question", index)
    if (
        is_doubtful
        and not message.has("question_mark")
        and message.word(index + 1) not in ("es", "pasa", "tal")
    ):
        return False
    start = index - (message.word(index - 1) in ("a", "de", "en", "con", "para", "por", "desde", "hasta"))
    return usual(stands_as_question)(message, start)


@replaces(is_order_at)
def _not_the_first_person(message: Message, index: int) -> bool:
    """ "Envía" and "envíalo" are orders. "Envío" only repeats the question, or is the noun."""
    word = message.word(index)
    return (word.endswith("lo") or not word.endswith(("o", "as", "es"))) and usual(is_order_at)(
        message, index
    )


@replaces(ordinal_names_a_part)
def _un_quinto(message: Message, index: int) -> bool:
    return message.word(index - 1) in ("un", "una")


@replaces(is_common_word)
def _after_a_possessive(message: Message, index: int) -> bool:
    return is_lower_case_noun(message, index) or usual(is_common_word)(message, index)


@replaces(street_start)
def _before_its_name(message: Message, street: Hit) -> int | None:
    return start_before_name(message, street)


@replaces(end_of_afternoon)
def _at_nightfall(message: Message) -> time:
    return time(21)
