"""Runs of words that may be a name, told by vocabulary, capitals and position."""

from ..text.clauses import ends_clause, sentences
from ..text.message import BARE, GRAMMATICAL, MARKED, WEAK, Hit, Message, Span, once
from ..text.rules import rule
from .contacts import coded_tokens
from .ordinary_words import is_known, is_ordinary

LONGEST_NAME = 6
NEVER_NAMES = (
    "weekday",
    "day",
    "currency",
    "yes",
    "no",
    "polite",
    "doubt",
    "hedge",
    "command",
    "holiday",
    "repair",
)


@once
def capitals_tell(message: Message) -> bool:
    """False for a message in capitals or in title case, and in a language that capitalises every noun."""
    if not message.lexicon.capitals_mark_names:
        return False
    words = [token.raw for token in message.tokens if token.is_word]
    return any(word.islower() for word in words)


def _is_capitalised(message: Message, index: int) -> bool:
    """Whether a word has a capital that its place in the sentence does not explain."""
    token = message.token(index)
    if not token.raw[:1].isupper() or not capitals_tell(message):
        return False
    return index > 0 and sentences(message)[index - 1] == sentences(message)[index]


def listed_name(message: Message, kind: str, index: int) -> Hit | None:
    hit = message.at(kind, index)
    if hit and hit.endings and not message.token(hit.end - 1).endings:
        # An ending with no apostrophe may be chance: "alin" is a verb before it is Ali's.
        is_case = hit.endings.split() == ["to"] or kind == "city"
        goes_on = message.token(hit.end).raw.istitle() and kind != "city"  # "Aliye Kara"
        return (
            None if not is_case or goes_on or (hit.end == index + 1 and is_ordinary(message, index)) else hit
        )
    return hit


def _rank(message: Message, index: int, kind: str) -> int | None:
    """How sure it is that a word belongs to a name; None if it cannot."""
    token = message.token(index)
    if not token.is_word or message.at("self_cue", index):
        return None
    if listed_name(message, kind, index):
        return MARKED
    if message.at("word_name" if kind == "given_name" else "word_city", index) and _is_used_as_name(
        message, index
    ):
        return BARE
    if not message.is_content(index) or index in _barred(message):
        return None
    if not is_ordinary(message, index):
        is_long_enough = len(token.text) > 1 or token.raw.isupper()
        return BARE if is_long_enough and not is_common_word(message, index) else None
    if is_written_as_name(message, index):
        return BARE
    is_compound = message.at("place_word", index + 1) or message.at("given_name", index + 1)
    if kind == "city" and message.at("place_word", index) and is_compound:
        return BARE
    return BARE if _is_capitalised(message, index) and not message.at("verb", index) else WEAK


@rule
def is_common_word(message: Message, index: int) -> bool:
    """Whether an unknown word shows by its place or spelling that it is no name."""
    is_lower = message.token(index).raw.islower()
    return is_lower and (message.before("article", index) is not None or _is_chatter(message, index))


@rule
def is_written_as_name(message: Message, index: int) -> bool:
    """Whether an ordinary word is spelt as only names are, apart from its capital."""
    return False


@rule
def may_end_name(message: Message, index: int) -> bool:
    """Whether a name can end before this token. Usually a noun there would make it an adjective."""
    return not message.is_content(index)


def _is_chatter(message: Message, index: int) -> bool:
    """An unknown word with no vowel ("brb"), or a verb after its subject ("you suck")."""
    word = message.word(index)
    return (word.isascii() and set(word).isdisjoint("aeiouy") and len(word) > 2) or message.before(
        "actor", index
    ) is not None


@once
def _barred(message: Message) -> set[int]:
    return message.covered(*NEVER_NAMES, "idiom", "self_cue", "month", "cardinal", "ordinal")


def _is_used_as_name(message: Message, index: int) -> bool:
    """Whether a word such as "Will" or "Reading" is the name here."""
    token, following = message.token(index), message.token(index + 1)
    if _is_capitalised(message, index) or message.size <= 2 or token.endings:
        return True
    if token.raw.istitle():
        return not following.is_word or (following.raw.istitle() and message.is_content(index + 1))
    cued = message.before("place_only_cue", index) or message.before("role_marker", index)
    return bool(cued) and ends_clause(message, index + 1) and not message.at("verb", index)


def _joins(message: Message, index: int, kind: str, named: int) -> bool:
    """Whether an ordinary word is part of the name beside it: "Long Beach", "jane baker"."""
    if message.at("verb", index) and not message.token(index).raw.istitle():
        return False
    if kind == "city":
        if message.at("given_name", index):  # "San Luis Obispo", "Glen Ellen"
            is_titled = message.token(index).raw.istitle() and message.token(named).raw.istitle()
            return message.before("place_word", index) is not None or (index > named and is_titled)
        return message.at("place_word", index) is not None
    if index < named:
        return bool(message.at("title", index))
    if message.at("title", index) or message.at("surname", index):
        return True
    is_titled = message.token(index).raw.istitle() and message.token(named).raw.istitle()
    return is_titled and message.lexicon.capitals_mark_names


def name_runs(message: Message, kind: str) -> list[Span]:
    possible = {*message.content(*GRAMMATICAL), *message.starts(kind, "word_name", "word_city")}
    possible -= coded_tokens(message)
    ranks = [_rank(message, index, kind) if index in possible else None for index in range(message.size + 3)]
    spans: list[Span] = []
    for index, rank in enumerate(ranks):
        if rank and index >= (floor := spans[-1].end if spans else 0):
            start, end = _extent(message, kind, ranks, index, floor)
            strength = max(found or WEAK for found in ranks[start:end])
            spans.append(Span(start, end, as_typed(message, start, end, kind), strength))
    return spans


def _extent(message: Message, kind: str, ranks: list[int | None], index: int, floor: int) -> tuple[int, int]:
    """The whole name around a word that belongs to one."""
    start = index
    while (
        start > max(floor, index - 3) and ranks[start - 1] == WEAK and _joins(message, start - 1, kind, index)
    ):
        start -= 1
    if kind == "given_name" and (title := message.before("title", start - (message.word(start - 1) == "."))):
        start = max(title.start, floor)
    while start > floor and is_hyphenated(message, start):
        start -= 1
    listed = listed_name(message, kind, index)
    end = listed.end if listed else index + 1
    capital = message.token(index).raw.istitle()
    while end < start + LONGEST_NAME and not _is_closed(message, end - 1, kind):
        if is_hyphenated(message, end):
            end += 1
            continue
        step = end
        while step < end + 2 and _is_bridge(message, step, kind):  # "de la Cruz"
            step += 1
        rank, lower = ranks[step], message.token(step).raw.islower()
        if rank is None or (rank == WEAK and not _joins(message, step, kind, index)):
            break
        # People often capitalise only the first word: in "Palo alto" an unknown last word belongs to an unknown first.
        is_second_half = kind == "city" and not listed and ends_clause(message, step + 1)
        if capital and lower and not is_second_half and (rank == BARE or (listed and kind == "city")):
            break
        if kind == "city" and listed and not message.at("place_word", step):
            break
        following = listed_name(message, kind, step)
        if following and kind == "city" and not capital and not message.at("place_word", end - 1):
            start = step  # the word before a listed city was merely unknown
        end = following.end if following else step + 1
    return start, end


def is_hyphenated(message: Message, index: int) -> bool:
    """Whether a hyphen, which is no token, joins a word to the one before."""
    token = message.token(index)
    return (
        token.is_word
        and token.glued
        and message.text[token.start - 1] == "-"
        and message.token(index - 1).is_word
    )


def _is_closed(message: Message, index: int, kind: str) -> bool:
    """A case ending closes a name."""
    hit = message.before(kind, index + 1)
    return bool(
        message.token(index).endings or (hit and hit.endings and listed_name(message, kind, hit.start))
    )


def _is_bridge(message: Message, index: int, kind: str) -> bool:
    """Whether a token links two parts of one name: "van", "upon" or the dot after an initial."""
    if message.word(index) == ".":
        return len(message.word(index - 1)) == 1 or message.before("abbreviation", index) is not None
    if kind != "given_name" and message.at("place_link", index):
        return message.token(index - 1).raw.istitle() and message.token(index + 1).raw.istitle()
    return is_particle(message, index)


def is_particle(message: Message, index: int) -> bool:
    """A listed one, or a short unknown word between a capital and the next."""
    token = message.token(index)
    if message.at("name_particle", index):
        return True
    if not (token.raw.islower() and len(token.text) < 5 and message.lexicon.capitals_mark_names):
        return False
    is_between = all(
        any(message.token(index + side * step).raw.istitle() for step in (1, 2)) for side in (-1, 1)
    )
    return is_between and not is_known(message, index)


def as_typed(message: Message, start: int, end: int, kind: str) -> str:
    text, last = message.typed(start, end), message.token(end - 1)
    if len(last.raw) == 1 and message.word(end) == "." and message.word(end - 2) == ".":
        return text + "."
    hit = message.before(kind, end)
    if hit and kind == "given_name":
        hit = listed_name(message, kind, hit.start)
    hit = hit or (message.before("title", end) if end - start > 1 else None)
    hit = hit or (listed_name(message, "word_name", end - 1) if kind == "given_name" else None)
    if hit and hit.endings and not last.endings:
        opening = "".join(f"{message.word(index)} " for index in range(hit.start, end - 1))
        stem = next(
            stem for stem, _ in reversed(message.forms(last)) if opening + stem in message.lexicon.entries
        )
        return text[: len(text) - len(last.raw) + len(stem)]
    return text
