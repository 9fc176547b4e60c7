"""What the rules see in a message, as the named features that the learned reader is given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..slots import Slot
from ..text.clauses import enquiries, negators
from ..text.cues import NAMED_BEFORE, Profile, cue, profile, spaced
from ..text.message import MARKED, WEAK, Message, Span
from ..understanding import FAMILIES, WORDED, Situation
from ..values.finders import find
from ..values.numerals import numerals
from ..values.ordinary_words import is_ordinary
from .asserted import asserted

_PHRASES = (
    *("city", "given_name", "surname", "region", "state", "place_word", "title", "kin", "people", "verb"),
    *("weekday", "month", "day", "unit", "currency", "yes", "no", "polite", "filler", "repair", "change"),
    *("doubt", "hedge", "likelihood", "condition", "contrast", "excluder", "rejection", "or", "and", "past"),
)
_PHRASE_KINDS = frozenset(_PHRASES)
WORD_FEATURES = (
    *("word", "digits", "glued", "capital", "all_capitals", "caseless_message", "content", "unknown"),
    *("numeral", "negator", "in_question", "from", "to", "sentence_end", "comma", "question_mark"),
    "ending",
    *_PHRASES,
)
INPUT_FEATURES = (
    *dict.fromkeys(FAMILIES.values()),
    *("asked", "filled", "role_from", "role_to", "only_of_its_type", "next_of_its_type"),
)
PAIR_FEATURES = (
    *(
        "names_input",
        "describes_input",
        "of_no_other",
        "spells_option",
        "candidate",
        "candidate_start",
        "candidate_end",
    ),
    *("weak", "marked", "withdrawn", "cue", "strong_cue", "opposite_cue"),
)
TURN_FEATURES = ("asking", "confirming")

_WORD = {name: place for place, name in enumerate(WORD_FEATURES)}
_INPUT = {name: place for place, name in enumerate(INPUT_FEATURES)}
_PAIR = {name: place for place, name in enumerate(PAIR_FEATURES)}
_MARKS = {".": "sentence_end", "!": "sentence_end", ",": "comma", "?": "question_mark"}


class Clues(NamedTuple):
    """Arrays laid flat, with a 1 where a feature holds. The last axis follows one of the lists of names above."""

    words: bytearray  # token, feature
    inputs: bytearray  # input, feature
    pairs: bytearray  # input, token, feature
    options: bytearray  # input, option, token: whether the rules take the token to name the option
    turn: bytearray


def clues(message: Message, slots: Sequence[Slot], situation: Situation, options: int) -> Clues:
    """`slots` are those of the situation that the learned reader reads, and each has room for so many `options`."""
    size, width = message.size, len(PAIR_FEATURES)
    pairs, named = bytearray(len(slots) * size * width), bytearray(len(slots) * options * size)
    profiles = [profile(message, slot) for slot in slots]
    for index in filter(message.is_content, range(size)):
        roots = message.roots(index)
        owners = [row for row, own in enumerate(profiles) if not own.words.isdisjoint(roots)]
        for row in owners:
            place = (row * size + index) * width
            pairs[
                place + _PAIR["describes_input" if profiles[row].name.isdisjoint(roots) else "names_input"]
            ] = 1
            pairs[place + _PAIR["of_no_other"]] = len(owners) == 1
    for row, slot in enumerate(slots):
        if FAMILIES[slot.type] in WORDED or not (spans := find(message, slot)):
            continue
        for index, name in _pair_features(message, slot, spans):
            pairs[(row * size + index) * width + _PAIR[name]] = 1
        for span in spans if slot.type == "choice" else ():
            for index in range(span.start, span.end) if span.value is not None else ():
                named[(row * options + span.value) * size + index] = 1
    turn = bytearray((bool(situation.asked), situation.confirming))
    return Clues(_word_flags(message), _input_flags(slots, profiles, situation), pairs, named, turn)


def _input_flags(slots: Sequence[Slot], profiles: Sequence[Profile], situation: Situation) -> bytearray:
    flags, width = bytearray(len(slots) * len(INPUT_FEATURES)), len(INPUT_FEATURES)
    families = [FAMILIES[slot.type] for slot in slots]
    awaited: set[str] = set()
    for row, (slot, family, own) in enumerate(zip(slots, families, profiles, strict=True)):
        place, is_filled = row * width, slot.name in situation.filled
        flags[place + _INPUT[family]] = 1
        flags[place + _INPUT["asked"]] = slot.name == situation.asked
        flags[place + _INPUT["filled"]] = is_filled
        flags[place + _INPUT["role_from"]] = own.role == "from"
        flags[place + _INPUT["role_to"]] = own.role == "to"
        flags[place + _INPUT["only_of_its_type"]] = families.count(family) == 1
        # A value with no cue is mostly for the input that would be asked for first.
        if not is_filled and family not in awaited:
            awaited.add(family)
            flags[place + _INPUT["next_of_its_type"]] = 1
    return flags


def _word_flags(message: Message) -> bytearray:
    flags, width = bytearray(message.size * len(WORD_FEATURES)), len(WORD_FEATURES)
    is_caseless = message.text.islower() or message.text.isupper()
    for index, token in enumerate(message.tokens):
        place, raw = index * width, token.raw
        if token.is_word:
            flags[place + _WORD["word"]] = 1
            if raw[0].isupper() and not is_caseless:
                flags[place + _WORD["all_capitals" if raw.isupper() and len(raw) > 1 else "capital"]] = 1
            if message.is_content(index):
                flags[place + _WORD["content"]] = 1
                flags[place + _WORD["unknown"]] = not is_ordinary(message, index)
        elif token.is_digits:
            flags[place + _WORD["digits"]] = 1
        elif token.text in _MARKS:
            flags[place + _WORD[_MARKS[token.text]]] = 1
        flags[place + _WORD["ending"]] = bool(token.endings)
        flags[place + _WORD["glued"]] = token.glued
        flags[place + _WORD["caseless_message"]] = is_caseless
    for name, indexes in (
        *((kind, message.covered(kind)) for kind in message.kinds_among(_PHRASE_KINDS)),
        *((hit.value, [hit.end - 1]) for kind in ("role", "role_marker") for hit in message.hits(kind)),
        *(("numeral", range(numeral.start, numeral.end)) for numeral in numerals(message).values()),
        ("negator", negators(message)),
        ("in_question", enquiries(message)),
    ):
        for index in indexes:
            flags[index * width + _WORD[name]] = 1
    return flags


def _pair_features(message: Message, slot: Slot, spans: list[Span]) -> Iterator[tuple[int, str]]:
    standing = {span.start for span in asserted(message, slot, spans) if span.value is not None}
    for span in spans:
        tie = cue(message, slot, span)
        holds = {
            "candidate": True,
            "spells_option": slot.type == "choice" and _spells_option(message, slot, span),
            "weak": span.strength == WEAK,
            "marked": span.strength == MARKED,
            "withdrawn": span.start not in standing,
            "cue": tie > 0,
            "strong_cue": tie >= NAMED_BEFORE,
            "opposite_cue": tie < 0,
        }
        yield span.start, "candidate_start"
        yield span.end - 1, "candidate_end"
        yield from (
            (at, name) for name, value in holds.items() if value for at in range(span.start, span.end)
        )


def _spells_option(message: Message, slot: Slot, span: Span) -> bool:
    """Whether the words are the option's own, to the letter. "Check" is only a form of "checking"."""
    if span.value is None:
        return False
    label = slot.choices[span.value]
    spellings = (label.text, *label.text.split(), *label.synonyms)
    return message.typed(span.start, span.end).lower() in map(str.lower, spellings)


def own_words(message: Message, slot: Slot) -> tuple[str, list[str], list[str]]:
    """All that the bot says of an input as one text, then the telling words of its name, and those of the rest."""
    name = f"{spaced(slot.name)} {slot.display_name}".strip().lower()
    rest = slot.description if slot.prompt.startswith(slot.description[:-1]) and slot.description else ""
    rest = rest or f"{slot.description} {slot.prompt}".strip()

    def telling(text: str) -> list[str]:
        read = message.another(text)
        return list(dict.fromkeys(t.raw.lower() for at, t in enumerate(read.tokens) if read.is_content(at)))

    return f"{name}: {rest}" if rest else name, telling(name), telling(rest)
