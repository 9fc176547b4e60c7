"""Which option a message names: by label or synonym, by part of one, through a typo, or by position."""

import re
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from ..slots import Slot
from ..text.cues import mentions, profile
from ..text.message import BARE, MARKED, WEAK, Message, Span, once, tokens_of
from ..text.rules import rule
from .contacts import coded_tokens
from .dates import dates
from .durations import lengths
from .numerals import numerals
from .ordinary_words import is_known
from .timed_choices import by_moment, by_period
from .times import times

_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_ALIKE = ("aeiouy", "cks", "sz", "mn")
_MOST_TYPOS = 40  # words tried against the labels; a longer text is not a mistyped option


class Term(NamedTuple):
    """A word or a whole number of a message or a label."""

    start: int
    end: int
    text: str
    forms: set[str]
    is_content: bool


class _Options(NamedTuple):
    labels: dict[str, list[tuple[int, list[Term]]]]
    """A form of a label's first term -> the option and the label's terms."""
    parts: dict[str, set[int]]
    """A form of any term -> the options that have it."""
    related: dict[str, set[int]]
    spellings: dict[str, set[int]]
    quantities: dict[Hashable, int]


@once
def _terms(message: Message) -> list[Term]:
    terms: list[Term] = []
    numbers = numerals(message)
    for index, token in enumerate(message.tokens):
        if terms and index < terms[-1].end:
            continue
        if numeral := numbers.get(index):
            text = f"#{numeral.value.normalize():f}{'th' * numeral.ordinal}"
            # "007" is the number 7, but it is closer to a label that is written alike.
            spelling = token.text if token.text.startswith("0") and token.text.isdecimal() else text
            terms.append(Term(index, numeral.end, spelling, {text}, True))
        elif token.is_word or token.is_digits:
            forms = {token.text, *message.lexicon.roots(token.stem)}
            if unit := message.at("unit", index):
                forms.add(f"#{unit.value}")
            elif message.at("zero_of", index):  # "without milk" is "No milk"
                forms.add("#no")
            elif message.at("outright", index):
                forms.add("#yes" if message.at("yes", index) else "#no")
            terms.append(Term(index, index + 1, token.stem, forms, message.is_content(index)))
        elif not token.text.isascii() or (token.text in "+#" and token.glued):
            terms.append(Term(index, index + 1, token.text, {token.text}, False))
    return terms


def _quantities(message: Message) -> Iterator[Span]:
    """Lengths and times by their value, so that "a year" is "12 months" and "2pm" is "14:00".

    The ways to say "other" are one value too.
    """
    for start, end, amounts in lengths(message).values():
        if not message.at("vague_count", start):
            months = amounts.get("month", Decimal(0)) + 12 * amounts.get("year", Decimal(0))
            in_months = amounts.keys() <= {"month", "year"}
            yield Span(start, end, ("months", months) if in_months else lengths(message)[start].seconds)
    yield from (span for span in times(message) if span.strength)
    yield from (Span(hit.start, hit.end, "other") for hit in message.hits("other"))


def _options(message: Message, slot: Slot) -> _Options:
    key = ("options", message.lexicon.code)
    options: _Options | None = slot.derived.get(key)
    if options is None:
        options = _Options({}, {}, {}, {}, {})
        for option, label in enumerate(slot.choices):
            for text in (label.text, *label.synonyms):
                _add_label(options, option, message.another(text))
        slot.derived[key] = options
    return options


def _add_label(options: _Options, option: int, label: Message) -> None:
    terms = [term._replace(forms=label_forms(label, term)) for term in _terms(label)]
    for form in terms[0].forms if terms else ():
        options.labels.setdefault(form, []).append((option, terms))
    if len(terms) > 1:  # "creditcard"
        joined = "".join(term.text for term in terms)
        options.labels.setdefault(joined, []).append((option, [Term(0, 1, joined, {joined}, True)]))
    content = [term for term in terms if term.is_content]
    for term in content:
        options.spellings.setdefault(term.text, set()).add(option)
        for form in term.forms:
            options.parts.setdefault(form, set()).add(option)
            for word in label.lexicon.related.get(form, ()) if len(content) == 1 else ():
                options.related.setdefault(word, set()).add(option)
    for token in label.tokens:
        if token.text.isdecimal() and len(token.text) < 10:  # the seat "12B" is in row 12, as "12A" is
            options.parts.setdefault(f"#{int(token.text)}", set()).add(option)
    for word in label.lexicon.related.get(" ".join(label.words), ()):  # "annual leave"
        options.related.setdefault(word, set()).add(option)
    for span in _quantities(label):
        if span.end - span.start == label.size:
            options.quantities[span.value] = option


@rule
def label_forms(label: Message, term: Term) -> set[str]:
    """The forms under which a word of a label is recognised."""
    return term.forms


@rule
def spellings_to_compare(message: Message, term: Term) -> set[str]:
    """The forms of a typed word that may be a slip for a word of a label."""
    return {term.text}


def _by_label(message: Message, options: _Options) -> list[Span]:
    terms = _terms(message)
    found: dict[tuple[int, int], dict[int, bool]] = {}  # extent -> option -> typed with no change of form
    for position, term in enumerate(terms):
        for option, label in (entry for form in term.forms for entry in options.labels.get(form, ())):
            pairs = list(zip(terms[position : position + len(label)], label, strict=False))
            if len(pairs) == len(label) and all(typed.forms & own.forms for typed, own in pairs):
                matches = found.setdefault((term.start, pairs[-1][0].end), {})
                matches[option] = matches.get(option) or all(typed.text == own.text for typed, own in pairs)
        for option, label in options.labels.get(terms[position - 1].text + term.text, ()) if position else ():
            if len(label) == 1:  # "e mail"
                found.setdefault((terms[position - 1].start, term.end), {})[option] = True
    for span in _quantities(message) if options.quantities else ():
        if span.value in options.quantities:
            found[span.start, span.end] = {options.quantities[span.value]: True}
    if any(any(matches.values()) for matches in found.values()):
        # In "check my savings" the verb is no form of the option "checking".
        found = {at: m for at, m in found.items() if any(m.values()) or not _is_verb(message, at[0])}
    spans: list[Span] = []
    for (start, end), matches in sorted(found.items(), key=lambda item: (item[0][0], -item[0][1])):
        if not spans or end > spans[-1].end:
            best = [option for option, exact in matches.items() if exact] or list(matches)
            spans.append(
                Span(start, end, best[0] if len(best) == 1 else None, _strength(message, start, end))
            )
    return spans


def _is_verb(message: Message, index: int) -> bool:
    is_past = any("past" in endings for _, endings in message.lexicon.stems(message.word(index)))
    return is_past or message.at("verb", index) is not None


def _strength(message: Message, start: int, end: int) -> int:
    """A label that is only a number or a little word, such as "A" or "No", turns up by chance."""
    numeral = numerals(message).get(start)
    if numeral and numeral.end == end:
        return WEAK if message.at("pronoun_one", start) and not message.is_content(end) else BARE
    if end - start > 1 or message.is_content(start):
        return MARKED
    return BARE if start == 0 and message.word(end) in (",", ".", "!") else WEAK


def _by_words(message: Message, options_of: Callable[[Term], set[int]]) -> list[Span]:
    """Runs of words that together fit just one option."""
    runs: list[tuple[int, int, set[int]]] = []
    for term in _terms(message):
        if term.is_content and (options := options_of(term)):
            start = term.start
            if runs and start <= message.skip("filler", runs[-1][1]) and runs[-1][2] & options:
                start, _, earlier = runs.pop()
                options = options & earlier
            runs.append((start, term.end, options))
    return [Span(start, end, min(options), BARE) for start, end, options in runs if len(options) == 1]


def _looked_up(table: dict[str, set[int]], term: Term) -> set[int]:
    return {option for form in term.forms for option in table.get(form, ())}


def _by_part(message: Message, slot: Slot) -> list[Span]:
    options = _options(message, slot)

    def options_of(term: Term) -> set[int]:
        found = _looked_up(options.parts, term) or _mistyped(message, options, term)
        return found or _abbreviated(message, options, term)

    spans = [span for span in _by_words(message, options_of) if not message.before("currency", span.start)]
    return [span._replace(strength=WEAK) if _is_stray(message, slot, span) else span for span in spans]


def _is_stray(message: Message, slot: Slot, span: Span) -> bool:
    """Whether part of a label belongs to some other phrase, as in "3 weeks" or "credit score"."""
    for index in (span.start - 1, span.end):
        is_noun = message.is_content(index) and message.lexicon.verb(message.word(index)) is None
        is_foreign = is_noun and not mentions(message, index, profile(message, slot).words)
        if message.token(index).is_digits or (is_foreign and not message.at("preferring", index)):
            return True
    numeral = numerals(message).get(span.start)
    return bool(numeral and numeral.end == span.end) or bool(message.at("unit", span.start))


def _abbreviated(message: Message, options: _Options, term: Term) -> set[int]:
    """ "Med" or "lrg" as the whole reply, and the "rd" of "Station Rd"."""
    short = term.text
    if term.start > 0 and message.at("abbreviation", term.start) and message.at("street", term.start):
        if not any(options.parts.get(form) for form in message.roots(term.start - 1)):
            return set()
    elif len(short) != 3 or len(message.content("filler", "polite")) > 1 or is_known(message, term.start):
        return set()
    return {
        option
        for word, found in options.spellings.items()
        if word.isalpha()
        and len(word) > len(short) + 1
        and (word.startswith(short) or short == word[0] + re.sub("[aeiou]", "", word[1:]))
        for option in found
    }


def _mistyped(message: Message, options: _Options, term: Term) -> set[int]:
    if term.start > _MOST_TYPOS or not 3 < len(term.text) < 40 or not term.text.isalpha():
        return set()
    # A known word or a listed name is no slip for another: Austria is not Australia.
    if is_known(message, term.start) or message.lexicon.without_negative_affix(term.text):
        return set()
    from rapidfuzz.distance import OSA

    slips = [
        (distance, word)
        for typed in spellings_to_compare(message, term)
        for word in options.spellings
        if _may_be_slip(typed, word)
        and (distance := OSA.distance(typed, word)) <= 1 + (min(len(typed), len(word)) > 7)
    ]
    least = min(slips, default=(0, ""))[0]
    return {option for distance, word in slips if distance == least for option in options.spellings[word]}


def _may_be_slip(typed: str, word: str) -> bool:
    """A slip keeps the first letter, or swaps the first two; that keeps "unpaid" from "paid"."""
    if (
        min(len(typed), len(word)) < 4
        or not word.isalpha()
        or not (typed[0] == word[0] or typed[:2] == word[1::-1])
    ):
        return False
    if len(typed) != len(word) or sorted(typed) == sorted(word):
        return True
    # A changed letter mostly makes another word ("greed", "Ireland"), unless it sounds or lies close.
    changed = [(a, b) for a, b in zip(typed, word, strict=True) if a != b]
    return len(word) > 5 and all(_are_close(a, b) for a, b in changed)


def _are_close(first: str, second: str) -> bool:
    is_next_key = any(first + second in row or second + first in row for row in _KEYS)
    return is_next_key or any(first in letters and second in letters for letters in _ALIKE)


def by_position(message: Message, count: int) -> list[Span]:
    """The options, of so many, that a message points at by their place."""
    from_end = [(hit.start, hit.end, count + 1 - int(hit.value)) for hit in message.hits("last_but")]
    inner = message.covered("last_but")
    # "That one" is no number.
    inner |= {hit.start for hit in message.hits("pronoun_one") if _is_pointed_at(message, hit.start)}
    places = [(n.start, n.end, n.whole(1, count)) for n in numerals(message).values()]
    places += [(hit.start, hit.end, count) for hit in message.hits("last")]
    places = [place for place in places if place[0] not in inner] + [
        place for place in from_end if place[2] > 0
    ]
    spans: list[Span] = []
    for start, end, place in sorted(places, key=lambda found: found[0]):
        if not (spans and spans[-1].end >= start and message.at("pronoun_one", start)):  # "the second one"
            first, last = message.skip_back("option", start), message.skip("option", end)
            spans.append(Span(first, last, place and place - 1, WEAK))
    return spans


def _is_pointed_at(message: Message, index: int) -> bool:
    return message.before("pointer", index) is not None and not message.before("option", index)


def find_choices(message: Message, slot: Slot) -> list[Span]:
    options = _options(message, slot)
    taken = coded_tokens(message)
    if numerals(message):
        taken = taken | tokens_of(s for s in (*dates(message), *times(message)) if s.strength == MARKED)
    labels = _by_label(message, options)
    spans = [span for span in labels if span.strength == MARKED or span.start not in taken]
    # Parts are looked for beside whole labels too, so that "3 or 6 months" shows two options.
    taken = taken | tokens_of(labels) | {hit.start for hit in message.hits("verb") if spans}
    parts = _by_part(message, slot)
    taken = taken | {hit.end for hit in message.hits("only_at") if hit.end in numerals(message)}  # "at 6"
    spans += [span for span in parts if span.start not in taken and span.end - 1 not in taken]
    if period := by_period(message, slot, partial(_is_in_a_label, message, options)):
        spans = period
    elif not labels:
        timed = by_moment(message, slot)
        spans = [*timed, *(span for span in spans if not any(map(span.overlaps, timed)))]
    if not spans and slot.numbered:
        spans = by_position(message, len(slot.choices))
    spans = spans or _by_words(message, lambda term: _looked_up(options.related, term))
    return sorted((_unless_modified(message, span) for span in spans), key=lambda span: span.start)


def _is_in_a_label(message: Message, options: _Options, index: int) -> bool:
    return message.is_content(index) and not options.parts.keys().isdisjoint(message.roots(index))


def _unless_modified(message: Message, span: Span) -> Span:
    """ "Sugar-free" is not the option "sugar", nor "South Sudan" the option "Sudan"."""
    is_modified = message.before("modifier", span.start) or message.at("modifier_after", span.end)
    return span._replace(value=None) if is_modified else span
