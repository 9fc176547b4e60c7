"""What an input's name, description and prompt say about where its value stands in a sentence."""

import re
from collections.abc import Iterable, Set
from functools import lru_cache
from typing import NamedTuple

from ..slots import Slot
from .conventions import TIMELESS, Conventions
from .lexicon import Lexicon
from .message import Message, Span
from .rules import rule

# What a cue is worth.
DESCRIBED_BEFORE = 1  # a word of the description or prompt comes shortly before the value
COUNTED_NEARBY = 2  # "2 double rooms"
NAMED_BEFORE = 3  # "the amount is 20"
ROLE = 4  # "from Paris"
COUNTED = 5  # "2 rooms"


class Profile(NamedTuple):
    """What the texts of an input say about its value."""

    name: frozenset[str]
    """The words by which a user would refer to the input, with their synonyms."""
    words: frozenset[str]
    """Those, and the words of its description and prompt."""
    literal: frozenset[str]
    """The words of all three, with no synonyms."""
    role: str
    """"from" for an origin or a start, "to" for a destination or an end, otherwise empty."""
    unit: str
    """The unit of time that the prompt names, if it names just one."""
    past: bool
    """It asks about something that has happened."""
    ahead: bool
    """It asks what the user wants or will do."""
    adds: bool
    """It asks how many more."""
    birth: bool
    """It asks for a date of birth."""
    calendar_year: bool
    """It asks which year, and not how many."""
    occasions: list[int]
    """For each occasion that it names, such as a meeting, the last bare hour that is after noon."""


def content_roots(message: Message) -> set[str]:
    words = (token.stem for index, token in enumerate(message.tokens) if message.is_content(index))
    return {root for word in words for root in message.lexicon.roots(word)}


def phrase_roots(message: Message, phrases: Iterable[str]) -> frozenset[str]:
    """The words of an agent's trigger phrases."""
    return _phrase_roots(tuple(phrases), message.lexicon, message.conventions)


@lru_cache(1024)
def _phrase_roots(phrases: tuple[str, ...], lexicon: Lexicon, conventions: Conventions) -> frozenset[str]:
    words = dict.fromkeys(re.findall(r"\w+", " ".join(phrases)))
    return frozenset(content_roots(Message(" ".join(words), lexicon, conventions, TIMELESS)))


def spaced(name: str) -> str:
    """An identifier such as checkIn_date as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name)


def profile(message: Message, slot: Slot) -> Profile:
    key = ("profile", message.lexicon.code)
    found: Profile | None = slot.derived.get(key)
    if found is None:
        found = slot.derived[key] = _profile(message, slot)
    return found


def _profile(message: Message, slot: Slot) -> Profile:
    name = message.another(f"{spaced(slot.name)} . {slot.display_name}")
    description, prompt = message.another(slot.description), message.another(slot.prompt)
    texts = (name, description, prompt)
    related = message.lexicon.related

    def widened(*texts: Message) -> frozenset[str]:
        roots = set().union(*map(content_roots, texts))
        return frozenset(roots.union(*(related.get(root, ()) for root in roots)))

    units = next(
        filter(None, ({hit.value for hit in text.hits("unit")} for text in (prompt, name, description))),
        set(),
    )
    return Profile(
        name=widened(name),
        words=widened(*texts),
        literal=frozenset().union(*map(content_roots, texts)),
        role=next(filter(None, map(_role, texts)), ""),
        unit=units.pop() if len(units) == 1 else "",
        occasions=[int(hit.value) for text in texts for hit in text.hits("occasion")],
        past=any(map(_asks_about_the_past, texts)),
        ahead=prompt.has("wanting", "suiting")
        or any(hit.value == "will" for hit in prompt.hits("verb_family")),
        adds=any(text.has("increase") for text in texts),
        calendar_year=any(hit.value == "year" and _is_singular(name, hit.start) for hit in name.hits("unit")),
        birth=any(map(_asks_for_a_birth, texts)),
    )


def _is_singular(text: Message, unit: int) -> bool:
    return not any(text.lexicon.has(root, "unit") for root in text.roots(unit) - {text.word(unit)})


def _role(text: Message) -> str:
    roles = {hit.value for hit in text.hits("role")}
    if not roles:
        # "To" is also a mere particle, so it counts only as in "To whom?" and "Where to?".
        # "From" counts anywhere, except in a range: "anything from music to sports".
        markers = list(text.hits("role_marker"))
        roles = {
            hit.value
            for hit in markers
            if (hit.value == "from" and hit is markers[-1]) or _is_stranded(text, hit.end)
        }
    return roles.pop() if len(roles) == 1 else ""


def _is_stranded(text: Message, index: int) -> bool:
    return not text.token(index).is_word or text.at("question", index) is not None


def _asks_about_the_past(text: Message) -> bool:
    return text.has("past", "past_question") and not text.has("wanting")


def _asks_for_a_birth(text: Message) -> bool:
    """In "birthday party" the word only qualifies another."""
    return any(not text.is_content(hit.end) or text.at("type_name", hit.end) for hit in text.hits("birth"))


def mentions(message: Message, index: int, words: Set[str]) -> bool:
    """Whether a token is one of these words, in any inflection."""
    token = message.token(index)
    if not token.is_word or not words:
        return False
    if not words.isdisjoint(message.roots(index)):
        return True
    joined = token.text + message.word(index + 1)  # "bed rooms"
    return len(joined) > len(token.text) + 2 and (joined in words or joined[:-1] in words)


@rule
def role_of(message: Message, span: Span) -> str:
    """Whether the sentence marks a value as "from" or "to"."""
    index = span.start
    for _ in range(4):
        if hit := message.before("role_marker", index) or message.before("role", index):
            return hit.value
        if not message.before("determiner", index):
            break
        index -= 1
    return ""


def cue(message: Message, slot: Slot, span: Span) -> int:
    """How strongly the words around a value tie it to an input. Below zero, they tie it to its opposite."""
    own = profile(message, slot)
    score = 0
    if own.role and (role := role_of(message, span)):
        score = ROLE if role == own.role else -ROLE
    if not message.at("role", span.end):  # that would introduce the next value
        if mentions(message, span.end, own.words):
            return score + COUNTED + mentions(message, span.end, own.name)
        if message.is_content(span.end) and mentions(message, span.end + 1, own.words):
            return score + COUNTED_NEARBY
    for index in range(span.start - 1, span.start - 5, -1):
        token = message.token(index)
        if token.is_digits or message.at("and", index) or token.text in ",.;":
            break
        if mentions(message, index, own.words) and not _is_counted(message, index):
            return score + (NAMED_BEFORE if mentions(message, index, own.name) else DESCRIBED_BEFORE)
    return score


def _is_counted(message: Message, noun: int) -> bool:
    return message.token(noun - 1).is_digits or message.before("cardinal", noun) is not None
