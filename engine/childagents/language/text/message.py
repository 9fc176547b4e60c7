"""A message cut into tokens, with every phrase of the lexicon marked on it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, cast

from .conventions import Conventions
from .folding import INVISIBLE, fold
from .lexicon import Lexicon
from .rules import load_grammar, rule

_LETTERS = r"(?:[^\W\d_¼-¾⅐-⅞²³¹]|[\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0981-\u09e3\u0a01-\u0e3a])+"
_TOKEN = re.compile(rf"(?:(\d+(?:[.,]\d+)*)|({_LETTERS})|\S)(?:['’`´]({_LETTERS}))?")
_STRETCHED = re.compile(r"([a-z])\1\1+")

# A phrase of the first kinds hides the shorter phrases inside it: "no idea" holds no "no".
_HIDING = {"idiom", "doubt", "repair", "polite", "willing", "yes", "excluder", "request"}
_HIDDEN = {
    "yes",
    "no",
    "negator",
    "or",
    "condition",
    "question",
    "contrast",
    "daypart",
    "hedge",
    "aside",
    "told",
    "repair",
}

GRAMMATICAL = ("function", "filler", "polite", "yes", "no", "negator", "repair", "or", "and")

WEAK, BARE, MARKED = range(3)

_MOST_TIMES, _MOST_FINDINGS = 4, 100


class Span(NamedTuple):
    """A candidate value and the tokens it was read from.

    A MARKED one shows its type ("$5"), a BARE one merely fits it ("5"), and a WEAK one usually means
    something else ("the one"), so that it counts only as a whole answer.
    """

    start: int
    end: int
    value: Any
    strength: int = MARKED
    currency: str | None = None

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Hit(NamedTuple):
    """A phrase of the lexicon, found at tokens `start` to `end`."""

    start: int
    end: int
    value: str
    endings: str


class Token:
    """A word, a run of digits or a sign. `text` is its folded form, and `endings` names its suffixes."""

    __slots__ = ("end", "endings", "glued", "is_digits", "is_word", "raw", "start", "stem", "text")

    def __init__(self, raw: str, start: int, end: int, is_digits: bool, is_word: bool, glued: bool) -> None:
        self.raw = raw
        """As typed, without an ending that an apostrophe sets off."""
        self.text = self.stem = raw.lower() if raw.isascii() else fold(raw)
        self.endings = ""
        self.start = start
        self.end = end
        self.is_digits = is_digits
        self.is_word = is_word
        self.glued = glued
        """No space comes before it."""


_NOWHERE = Token("", 0, 0, False, False, False)


def tokenize(text: str, lexicon: Lexicon) -> list[Token]:
    tokens: list[Token] = []
    last = _NOWHERE
    for found in _TOKEN.finditer(text):
        digits, word, tail = found.groups()
        start, end = found.span()
        raw = text[start : found.start(3) - 1] if tail else found[0]
        token = Token(raw, start, end, bool(digits), bool(word), start == last.end > 0)
        if word and not word.isascii() and word.lower() in lexicon.accented:
            token.text = token.stem = word.lower()
        if tail:
            token.endings = lexicon.endings(fold(tail))
            if word:
                token.text += fold(tail)
            if word and not token.endings:
                token.raw, token.stem = found[0], token.text
            elif not digits and not word and not token.endings:  # an opening quote, as in ('red')
                tokens.append(token)
                token.end = found.start(3)
                token = Token(tail, token.end, end, False, True, True)
        elif word and token.glued and last.text == "-" and last.glued and tokens[-2].is_word:
            tokens.pop()  # "twenty-one" reads as "twenty one"
        elif token.text == "'" and token.glued and last.is_word:
            continue  # "workers' day"
        tokens.append(token)
        last = token
    if _STRETCHED.search(text):
        _unstretch(tokens, lexicon)
    return tokens


def _unstretch(tokens: list[Token], lexicon: Lexicon) -> None:
    """Read "yeees" as "yes" and "goood" as "good"."""
    for token in tokens:
        if token.is_word and _STRETCHED.search(token.text):
            shorter = (_STRETCHED.sub(kept, token.text) for kept in (r"\1", r"\1\1"))
            token.text = token.stem = next(
                (word for word in shorter if len(word) > 1 and word in lexicon.entries), token.text
            )


class Message:
    """A text as tokens, with the phrases found on them and whatever has been worked out from those."""

    def __init__(self, text: str, lexicon: Lexicon, conventions: Conventions, now: datetime) -> None:
        self.text = text if text.isascii() else unicodedata.normalize("NFC", text).translate(INVISIBLE)
        self.lexicon = lexicon
        self.conventions = conventions
        self.now = now
        load_grammar(lexicon.code)
        self.tokens = recut(self, tokenize(self.text, lexicon))
        self.words = [token.text for token in self.tokens]
        self.size = len(self.tokens)
        self.found: dict[object, Any] = {}
        self._wants = (False, False)
        self._found_by_wants = {self._wants: self.found}
        self._found_by_time: dict[object, dict[tuple[bool, bool], dict[object, Any]]] = {}
        self._starts: dict[str, dict[int, Hit]] = {}
        self._ends: dict[str, dict[int, Hit]] = {}
        self._roots: dict[int, set[str]] = {}
        self._mark_phrases()
        self._hide_inner_phrases()
        self._unordered: set[str] = set()
        disambiguate(self)
        for kind in self._unordered:
            self._starts[kind] = dict(sorted(self._starts[kind].items()))
            self._ends.pop(kind, None)

    @property
    def wants_length(self) -> bool:
        """An input takes a length of time, so "3 days from Monday" is two values."""
        return self._wants[0]

    @wants_length.setter
    def wants_length(self, wanted: bool) -> None:
        self._want((wanted, self.wants_day))

    @property
    def wants_day(self) -> bool:
        """The question asks for a date."""
        return self._wants[1]

    @wants_day.setter
    def wants_day(self, wanted: bool) -> None:
        self._want((self.wants_length, wanted))

    def _want(self, wants: tuple[bool, bool]) -> None:
        self._wants, self.found = wants, self._found_by_wants.setdefault(wants, {})

    def _mark_phrases(self) -> None:
        lexicon, tokens, starts = self.lexicon, self.tokens, self._starts
        entries, openings, inflected = lexicon.entries, lexicon.openings, lexicon.inflected
        forms = listed_forms(self)
        for start in range(self.size):
            opening, end = "", start
            while end < self.size:
                end += 1
                for stem, endings in forms[end - 1]:
                    if entry := entries.get(opening + stem):
                        valueless = Hit(start, end, "", endings)
                        for kind, value in entry.items():
                            if endings and kind not in inflected:
                                continue
                            hit = Hit(start, end, value, endings) if value else valueless
                            if kind in starts:
                                starts[kind][start] = hit
                            else:
                                starts[kind] = {start: hit}
                opening += tokens[end - 1].text + " "
                if opening not in openings:
                    break

    def _hide_inner_phrases(self) -> None:
        starts = self._starts
        outer = [
            hit
            for kind in _HIDING & starts.keys()
            for hit in starts[kind].values()
            if hit.end - hit.start > 1
        ]
        for kind in _HIDDEN & starts.keys() if outer else ():
            inner = starts[kind]
            for hit in outer:
                for index in range(hit.start, hit.end):
                    if index in inner and inner[index].end < hit.end + (index > hit.start):
                        del inner[index]

    def forms(self, token: Token) -> list[tuple[str, str]]:
        """Each way to see a token as a stem and its endings; the likeliest comes last."""
        return token_forms(self, token)

    def mark(self, kind: str, hit: Hit) -> None:
        """Count some tokens as a phrase of a kind. It is for `disambiguate`, before anything is worked out."""
        hits = self._starts.setdefault(kind, {})
        if hit.start not in hits and hit.start < next(reversed(hits), 0):
            self._unordered.add(kind)
        hits[hit.start] = hit
        self._ends.pop(kind, None)

    def unmark(self, index: int, *kinds: str) -> None:
        """Drop the phrases of these kinds that start at a token, as `mark` adds one."""
        for kind in kinds:
            if self._starts.get(kind, {}).pop(index, None):
                self._ends.pop(kind, None)

    def roots(self, index: int) -> set[str]:
        """The forms under which a token matches its own inflections."""
        if index not in self._roots:
            self._roots[index] = self.lexicon.roots(self.token(index).stem)
        return self._roots[index]

    def token(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < self.size else _NOWHERE

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < self.size else ""

    def at(self, kind: str, index: int) -> Hit | None:
        """The longest phrase of a kind that starts at a token."""
        return self._starts[kind].get(index) if kind in self._starts else None

    def before(self, kind: str, index: int) -> Hit | None:
        """The longest phrase of a kind that ends just before a token."""
        if kind not in self._starts:
            return None
        if kind not in self._ends:
            self._ends[kind] = {hit.end: hit for hit in reversed(self._starts[kind].values())}
        return self._ends[kind].get(index)

    def hits(self, kind: str) -> Iterable[Hit]:
        return self._starts[kind].values() if kind in self._starts else ()

    def has(self, *kinds: str) -> bool:
        return any(map(self._starts.get, kinds))

    def kinds_among(self, kinds: frozenset[str]) -> frozenset[str]:
        return kinds.intersection(self._starts)

    def skip(self, kind: str, index: int, most: int = 4) -> int:
        """The first token from `index` on that is not part of a phrase of this kind."""
        while most and (hit := self.at(kind, index)):
            index, most = hit.end, most - 1
        return index

    def skip_back(self, kind: str, index: int, most: int = 4) -> int:
        while most and (hit := self.before(kind, index)):
            index, most = hit.start, most - 1
        return index

    def covered(self, *kinds: str) -> set[int]:
        covered: set[int] = set()
        for kind in self._starts.keys() & kinds:
            for start, end, _, _ in self._starts[kind].values():
                if end - start == 1:
                    covered.add(start)
                else:
                    covered.update(range(start, end))
        return covered

    def starts(self, *kinds: str) -> set[int]:
        """The tokens at which a phrase of any of these kinds starts."""
        return {start for kind in self._starts.keys() & kinds for start in self._starts[kind]}

    def content(self, *harmless: str) -> list[int]:
        """The words and numbers that are not part of a phrase of the given kinds."""
        if harmless not in self.found:
            covered = self.covered(*harmless)
            self.found[harmless] = [
                index
                for index, token in enumerate(self.tokens)
                if (token.is_word or token.is_digits) and index not in covered
            ]
        return cast("list[int]", self.found[harmless])

    def is_content(self, index: int) -> bool:
        """Whether a token is a word with a meaning of its own, such as the noun after a number."""
        return index in self._content_words

    @cached_property
    def _content_words(self) -> set[int]:
        return {index for index, token in enumerate(self.tokens) if token.is_word} - self.covered(
            *GRAMMATICAL
        )

    def typed(self, start: int, end: int) -> str:
        """Tokens as they were typed, without the last one's set-off ending."""
        last = self.tokens[end - 1]
        return self.text[self.tokens[start].start : last.start + len(last.raw)]

    @cached_property
    def _offsets(self) -> list[int]:
        return [token.start for token in self.tokens]

    def index_at(self, offset: int) -> int:
        """The first token that starts at or after a character."""
        return bisect_left(self._offsets, offset)

    def span_of(self, start: int, end: int, value: object, strength: int = MARKED) -> Span:
        """A span over the tokens that hold a range of characters."""
        return Span(max(self.index_at(start + 1) - 1, 0), self.index_at(end), value, strength)

    def afresh(self, now: datetime) -> "Message":
        """The same tokens and phrases, with nothing wanted of them yet.

        What is worked out is kept apart by all that it depends on, so the steps of a turn and the learned reader
        share it, and no reading depends on an earlier one.
        """
        known = self._found_by_time
        # A common reply comes at ever new times, and in answer to ever new choices.
        if len(known) > _MOST_TIMES:
            known.clear()
        by_wants = known.setdefault((now, now.tzinfo, now.fold), {})
        twin = object.__new__(Message)
        twin.__dict__ = self.__dict__ | {
            "now": now,
            "_found_by_wants": by_wants,
            "_content_words": self._content_words,
        }
        twin._want((False, False))
        if len(twin.found) > _MOST_FINDINGS:
            known.clear()
        return twin

    def another(self, text: str) -> "Message":
        return Message(text, self.lexicon, self.conventions, self.now)


@rule
def recut(message: Message, tokens: list[Token]) -> list[Token]:
    """The tokens, joined or split where a language does not put spaces between its units."""
    return tokens


@rule
def token_forms(message: Message, token: Token) -> list[tuple[str, str]]:
    """Usually a word has an ending only after an apostrophe, as in "tomorrow's"."""
    if not token.endings:
        return [(token.text, "")]
    return [(token.stem, token.endings), *([(token.text, "")] if token.is_word else [])]


@rule
def listed_forms(message: Message) -> list[list[tuple[str, str]]]:
    """For each token, the stems and endings under which it is looked up in the lexicon."""
    return [message.forms(token) if token.endings else [(token.text, "")] for token in message.tokens]


@rule
def disambiguate(message: Message) -> None:
    """Settle words with two meanings by their neighbours, with `mark` and `unmark`."""


_Result = TypeVar("_Result")


def once(analyse: Callable[[Message], _Result]) -> Callable[[Message], _Result]:
    """Keep an analysis with its message, for the other finders that build on it."""

    @wraps(analyse)
    def kept(message: Message) -> _Result:
        if analyse not in message.found:
            message.found[analyse] = analyse(message)
        return cast("_Result", message.found[analyse])

    return kept


def tokens_of(spans: Iterable[Span]) -> set[int]:
    return {index for span in spans for index in range(span.start, span.end)}
