"""Matches of an author's pattern: as typed, or else with other case, spaces or dashes, or dictated."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import TYPE_CHECKING

from ..slots import Slot
from ..text.message import BARE, MARKED, WEAK, Message, Span
from .dictation import dictated_digits
from .ordinary_words import is_known

if TYPE_CHECKING:
    from regex import Pattern

_SECONDS = 0.25
_MOST_WORDS = 20
_MOST_TOKENS = 60  # a longer message offers only what matches as it stands
_LONGEST_LETTERS = 4


def find_patterns(message: Message, slot: Slot) -> list[Span]:
    if ("pattern", "") not in slot.derived:
        import regex

        slot.derived["pattern", ""] = regex.compile(slot.pattern or "(?!)")
    pattern = slot.derived["pattern", ""]
    try:
        texts = [(start, message.text[start:end]) for start, end in _matches(pattern, message.text)]
        exact = [message.span_of(at, at + len(text), text, _strength(text)) for at, text in texts]
        return exact or list(_loose_matches(pattern, message) if message.size <= _MOST_TOKENS else ())
    except TimeoutError:
        return []


def _matches(pattern: "Pattern[str]", text: str) -> list[tuple[int, int]]:
    """Those that do not cut a word or a number in two."""
    bare = text.strip()
    if bare and pattern.fullmatch(bare, timeout=_SECONDS):
        return [(text.find(bare), text.find(bare) + len(bare))]
    spans = (match.span() for match in pattern.finditer(text, timeout=_SECONDS))
    found = [
        (start, end)
        for start, end in spans
        if start < end and not _cuts(text, start) and not _cuts(text, end)
    ]
    if found or not pattern.pattern.startswith("^"):
        return found
    # An anchored pattern describes the value, and not the sentence around it.
    words = islice(re.finditer(r"[^\s,;!?]*[^\s,;!?.]", text[:2000]), _MOST_WORDS)
    return [word.span() for word in words if pattern.fullmatch(word[0], timeout=_SECONDS / _MOST_WORDS)]


def _strength(text: str) -> int:
    return BARE if text.isdecimal() else WEAK if text.isalpha() and not text.isupper() else MARKED


def _cuts(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum()


def _loose_matches(pattern: "Pattern[str]", message: Message) -> Iterator[Span]:
    for run in _runs(message):
        # A word at either end may be no part of the code, but a digit always is.
        has_word = [not run[side].value.isdecimal() and not _is_glued(message, run, side) for side in (0, -1)]
        for first, last in product(range(1 + has_word[0]), range(1 + has_word[1])):
            pieces = run[first : len(run) - last]
            if code := _one_spelling(pattern, [piece.value for piece in pieces]):
                yield Span(
                    pieces[0].start, pieces[-1].end, code, WEAK if code.isdecimal() else _strength(code)
                )
                break


def _is_glued(message: Message, run: list[Span], side: int) -> bool:
    return len(run) > 1 and message.token(run[side or 1].start).glued


def _runs(message: Message) -> Iterator[list[Span]]:
    """Stretches of digits and letters that may be one code."""
    run: list[Span] = []
    index = 0
    while index <= message.size:
        digits = None if message.token(index).raw in ("o", "O") else dictated_digits(message, index)
        if message.at("letter_name", index):
            digits = message.word(index)[0].upper(), index + 1
        if digits or _may_be_letters(message, index):
            text, end = digits or (message.token(index).raw, index + 1)
            run.append(Span(index, end, text))
            index = end
            continue
        if run and message.word(index) != "-":
            yield run
            run = []
        index += 1


def _may_be_letters(message: Message, index: int) -> bool:
    token, following = message.token(index), message.token(index + 1)
    if not token.is_word:
        return False
    if (token.glued and message.token(index - 1).is_digits) or (following.glued and following.is_digits):
        return True
    if len(token.text) < 3:
        return len(token.text) == 1 or message.is_content(index)
    return (len(token.text) <= _LONGEST_LETTERS or message.size == 1) and not is_known(message, index)


def _one_spelling(pattern: "Pattern[str]", pieces: list[str]) -> str | None:
    """The code that the pieces spell, if the pattern leaves one way to join them. Its case may be changed."""
    joined = "".join(pieces)
    groupings = (pieces, re.findall(r"\d+|\D+", joined))
    ways = [joined, *(mark.join(groups) for groups in groupings for mark in "- /")] if joined else []
    fitting: dict[str, str] = {}
    for way in dict.fromkeys(ways):
        cases = dict.fromkeys((way, way.upper(), way.lower()))
        if code := next(
            (case for case in cases if pattern.fullmatch(case, timeout=_SECONDS / _MOST_WORDS)), None
        ):
            fitting[way] = code
    if joined in fitting:
        return fitting[joined]
    return next(iter(fitting.values())) if len(fitting) == 1 else None
