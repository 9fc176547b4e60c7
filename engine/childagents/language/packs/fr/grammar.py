"""Where French differs from the usual rules: elision, the two halves of a negation, and words spelt alike."""

import re
from itertools import pairwise

from ...intent.requests import clause_opening, is_negated
from ...intent.yes_no import is_order_at
from ...text.clauses import ends_clause, negators, opens_clause, stands_as_question
from ...text.message import Hit, Message, Token, disambiguate, recut
from ...text.rules import replaces, usual
from ...values.addresses import street_start
from ...values.cardinals import ordinal_names_a_part
from ...values.name_runs import is_common_word
from ..common import (
    asks_by_its_mark,
    is_lower_case_noun,
    is_number,
    joined,
    mark_single_units,
    mark_verbs,
    remark,
    respell,
    settle_neighbours,
    split,
    start_before_name,
    unmark_zones,
)

_ELIDED = re.compile(r"([cdjlmnst]|(?:jus|lors|puis)?qu)['’`´]\w", re.IGNORECASE)
_KEPT_WHOLE = frozenset({"daccord", "dabord", "dailleurs", "dici", "sil", "sils"})
# As they are typed in a hurry, with no apostrophe.
_RUN_TOGETHER = frozenset(
    {"jai", "cest", "cetait", "jen", "jaimerais", "jannule", "nai", "nest", "quil", "lai"}
)
_JOINED = frozenset({"d accord", "s il", "s ils", "aujourd hui", "pour cent", "quelqu un"})
_RESPELT = {"c": "ce", "j": "je", "d": "de", "l": "le", "qu": "que"}
_SECOND_HALVES = frozenset(
    {"pas", "plus", "jamais", "rien", "aucun", "aucune", "ni", "que", "guere", "personne"}
)
_NE = re.compile(r"\bn(?:e\s|['’])[^,.;]*$", re.IGNORECASE)
_NEIGHBOURING_DAYS = {"veille": "avant", "lendemain": "apres"}
_MOST_ADDED = 20
_OF_A_THING = ("est", "sont", "a", "coute")
_TO = ("a", "au", "vers", "pour", "jusque")


@replaces(recut)
def _recut(message: Message, tokens: list[Token]) -> list[Token]:
    cut: list[Token] = []
    for token in tokens:
        if cut and f"{cut[-1].text} {token.text}" in _JOINED and _is_one_word(message, cut, token):
            token = joined(message, [cut[-1], token], cut.pop().text + token.text)
        cut += _without_elision(token)
    later: list[tuple[Token, str]] = []
    for token, following in pairwise(cut):
        is_apart = following.is_word and following.text[0] in "aeiouh" and token.raw.islower()
        if is_apart and token.text in _RESPELT:  # "j ai"
            respell(token, _RESPELT[token.text])
        elif token.text in _NEIGHBOURING_DAYS and following.text in ("de", "du"):  # "le lendemain de Noël"
            respell(following, _NEIGHBOURING_DAYS[token.text])
            respell(token, "jour")
        elif token.text == "la" and following.text == "veille":
            respell(token, "le")
        elif token.text == "c" and following.text in ("bon", "ca", "ok", "tout", "pas", "parfait"):
            respell(token, "ce")
            later.append((following, "est"))
        elif token.text in ("midi", "minuit") and message.lexicon.has(following.text, "cardinal"):
            later.append((following, "et"))  # "midi dix"
    for following, word in later[:_MOST_ADDED]:
        cut.insert(cut.index(following), Token(word, following.start, following.start, False, True, False))
    # Speech leaves "ne" out, so the lists do too, and its second half negates alone.
    return [
        token
        for index, token in enumerate(cut)
        if token.text != "ne" or _SECOND_HALVES.isdisjoint(each.text for each in cut[index + 1 : index + 6])
    ]


def _is_one_word(message: Message, cut: list[Token], last: Token) -> bool:
    """ "Dix pour cent" is a share, but "pour cent euros" is not."""
    if last.text != "cent":
        return True
    return len(cut) > 1 and (cut[-2].is_digits or message.lexicon.has(cut[-2].text, "cardinal"))


def _without_elision(token: Token) -> list[Token]:
    """ "L'argent" is read as "le argent". "D'Amico" and "N'Diaye" are names."""
    found = _ELIDED.match(token.raw) if token.is_word and token.text not in _KEPT_WHOLE else None
    if found and not (found[1] in "DMN" and token.raw[2:].istitle()):
        parts = split(token, found.end(1), 1)
    elif token.text in _RUN_TOGETHER and token.raw[1:].islower() and token.raw != "Jen":
        parts = split(token, 1 + token.text.startswith("qu"))
    else:
        return [token]
    parts[0].text = parts[0].stem = parts[0].text + "e"
    parts[1].glued = False
    return [parts[0], *_without_elision(parts[1])]


@replaces(disambiguate)
def _settle_words(message: Message) -> None:
    mark_verbs(message)
    unmark_zones(message)
    mark_single_units(message)
    settle_neighbours(message, ("euh", "heu", "bon"))
    for kind in ("ordinal", "fraction"):  # "dix-septième" holds no ten
        for hit in message.hits(kind):
            if hit.end - hit.start > 1:
                message.unmark(hit.start, "cardinal")
    for index, word in enumerate(message.words):
        if settle := _AMBIGUOUS.get(word):
            settle(message, index)


def _follows_ne(message: Message, index: int) -> bool:
    start = message.token(index).start
    return _NE.search(message.text, max(start - 40, 0), start) is not None


def _pas(message: Message, index: int) -> None:
    """In "Paul, pas Marie" it denies what follows. After a verb it denies the whole clause."""
    if not opens_clause(message, index, "lead_in", "no", "contrast", "and") or _follows_ne(message, index):
        message.unmark(index, "contrastive")


def _plus(message: Message, index: int) -> None:
    """ "Je ne veux plus" is no longer, and "j'en veux plus" is more."""
    is_wish = (
        message.word(index - 1) in ("veux", "peux", "sais", "veut", "plait") and "en" not in message.words
    )
    if _follows_ne(message, index) or is_wish or message.word(index + 1) in ("besoin", "envie"):
        remark(message, "negator", index)
        remark(message, "no_longer", index)
        message.unmark(index, "bound", "operator", "operator_after", "relative")


def _sil(message: Message, index: int) -> None:
    if not message.at("polite", index) and not message.before("reporting", index):
        remark(message, "condition", index)


def _si(message: Message, index: int) -> None:
    if message.before("reporting", index):
        message.unmark(index, "condition")


def _ou(message: Message, index: int) -> None:
    """ "Où" is where and "ou" is or. With no accent it is where only at the start of a question."""
    is_where = "ù" in message.token(index).raw.lower() or (index == 0 and message.at("auxiliary", 1))
    message.unmark(index, "or" if is_where else "question")


def _non(message: Message, index: int) -> None:
    """Beside a word, as in "le rouge non" and "non fumeur", it negates that word."""
    leads = ("no", "lead_in", "answering", "polite", "repair", "yes")
    is_after_value = not opens_clause(message, index, *leads) and not message.before("no", index + 1)
    if is_after_value and not message.at("repair", index + 1) and not is_number(message, index + 1):
        remark(message, "negator", index)


def _assent_or_not(message: Message, index: int) -> None:
    """ "Bien", "bon" and "ça va" are yes only at the start of a clause."""
    leads = ("yes", "lead_in", "polite", "assent", "answering")
    if message.token(index - 1).is_word and not any(message.before(kind, index) for kind in leads):
        message.unmark(index, "yes", "outright")


def _hours(message: Message, index: int) -> None:
    """ "À 3 heures" is a time, where "3 heures" may be a length and "à 3" a count."""
    start = index
    while start > index - 3 and (is_number(message, start - 1) or message.word(start - 1) == "et"):
        start -= 1
    if start < index and message.word(start - 1) in ("a", "vers", "des"):
        remark(message, "only_at", start - 1)


def _cents(message: Message, index: int) -> None:
    """ "Deux cents" is 200, and "50 cents" and "cinquante cents" are money."""
    count = message.before("cardinal", index)
    if message.token(index - 1).is_digits or (count and int(count.value) >= 20):
        message.unmark(index, "cardinal")
    else:
        message.unmark(index, "minor_currency")


def _sept(message: Message, index: int) -> None:
    """After a day in digits it is September."""
    message.unmark(index, "cardinal" if message.token(index - 1).is_digits else "month")


def _seconde(message: Message, index: int) -> None:
    message.unmark(index, "ordinal" if is_number(message, index - 1) else "unit")


def _midi(message: Message, index: int) -> None:
    if message.word(index - 1) == "apres" and message.before("daypart", index + 1):
        message.unmark(index, "named_time", "daypart")
        message.unmark(index - 1, "bound", "direction", "sequence")


def _demain(message: Message, index: int) -> None:
    """ "Après-demain" and "avant-hier" set no bound."""
    if message.word(index - 1) in ("apres", "avant") and message.at("day", index - 1):
        message.unmark(index - 1, "bound", "direction", "sequence")


def _de(message: Message, index: int) -> None:
    """ "De" is mostly "of". It is "from" before a place, and in "de ... à ..."."""
    if message.word(index - 1) in ("avant", "pres", "ville", "nom") or is_number(message, index - 1):
        return
    is_start = (
        message.token(index + 1).raw.istitle()
        or message.at("weekday", index + 1)
        or message.word(index) == "du"
    )
    goes_on = any(word in _TO for word in message.words[index + 2 : index + 6])
    if message.at("city", index + 1) or message.word(index + 1) == "ou" or (is_start and goes_on):
        remark(message, "role_marker", index, "from")


def _il_y_a(message: Message, index: int) -> None:
    """The "a" of "il y a" and of "on a" is no preposition."""
    if message.word(index - 1) in ("y", "il", "elle", "on", "me", "qui") and message.token(index).raw == "a":
        message.unmark(index, "at", "role_marker", "range", "person_cue", "place_cue")
    else:
        message.unmark(index, "auxiliary", "verb_family")


def _jusque(message: Message, index: int) -> None:
    """ "Jusqu'à 10" is "up to 10", and "jusqu'à 10 h" an end."""
    is_count = message.word(index + 1) == "a" and is_number(message, index + 2)
    if is_count and not (is_number(message, index - 1) or message.at("hour_word", index + 3)):
        message.mark("bound", Hit(index, index + 2, "", ""))


def _quinze(message: Message, index: int) -> None:
    """ "Mardi en quinze" is two weeks on, and no day of the month."""
    if (
        message.word(index - 1) == "en"
        and message.has("weekday", "day")
        and not message.at("unit", index + 1)
    ):
        message.unmark(index - 1, "date_link")
        remark(message, "hedge", index)


def _annee(message: Message, index: int) -> None:
    if message.token(index + 1).is_digits and message.word(index - 1) == "le":  # "le 5 mai de l'année 2030"
        message.mark("date_link", Hit(index, index + 1, "", ""))
        message.unmark(index - 2, "period")


_AMBIGUOUS = {
    "pas": _pas,
    "plus": _plus,
    "si": _si,
    "ou": _ou,
    "non": _non,
    "cents": _cents,
    "sept": _sept,
    "seconde": _seconde,
    "midi": _midi,
    "a": _il_y_a,
    "annee": _annee,
    "jusque": _jusque,
    "quinze": _quinze,
    **dict.fromkeys(("demain", "hier"), _demain),
    **dict.fromkeys(("sil", "sils"), _sil),
    **dict.fromkeys(("de", "du"), _de),
    **dict.fromkeys(("h", "heure", "heures"), _hours),
    **dict.fromkeys(("bien", "bon", "exact", "super", "top"), _assent_or_not),
}


@replaces(stands_as_question)
def _anywhere_in_speech(message: Message, index: int) -> bool:
    """ "Ça coûte combien" asks, and "que" mostly does not."""
    word = message.word(index)
    if word in ("combien", "quoi", "pourquoi", "comment") or (
        word in _OF_A_THING and asks_by_its_mark(message, index)
    ):
        return True
    if word in ("que", "qui", "quand") and not (
        message.has("question_mark") or message.at("auxiliary", index + 1)
    ):
        return False
    start = index - (message.word(index - 1) in ("a", "de", "en", "pour", "avec", "dans"))
    return usual(stands_as_question)(message, start)


@replaces(is_order_at)
def _imperative_or_infinitive(message: Message, index: int) -> bool:
    """ "Envoie-le" and "je confirme" consent. "Tu envoies" only muses."""
    return message.word(index - 1) not in ("tu", "vous") and usual(is_order_at)(message, index)


@replaces(is_negated)
def _pas_after_the_verb(message: Message, start: int, end: int) -> bool:
    """ "Ne bloque pas ma carte" refuses. "Ma carte ne passe pas" reports trouble."""
    first = clause_opening(message, start, end)
    verb = message.skip("insisting", first)
    if message.at("verb", verb) and verb + 1 in negators(message) and not message.at("state_verb", verb):
        return not is_number(message, verb + 2) or ends_clause(message, verb + 3)
    return usual(is_negated)(message, start, end)


@replaces(ordinal_names_a_part)
def _un_cinquieme(message: Message, index: int) -> bool:
    return message.word(index - 1) == "un"


@replaces(is_common_word)
def _after_a_possessive(message: Message, index: int) -> bool:
    return is_lower_case_noun(message, index) or usual(is_common_word)(message, index)


@replaces(street_start)
def _before_its_name(message: Message, street: Hit) -> int | None:
    return start_before_name(message, street)
