"""The finders of people, places and things."""

from ..slots import Slot
from ..text.clauses import ends_clause
from ..text.cues import mentions, profile, role_of, spaced
from ..text.folding import fold
from ..text.message import BARE, MARKED, WEAK, Message, Span
from .name_runs import (
    LONGEST_NAME,
    NEVER_NAMES,
    as_typed,
    capitals_tell,
    is_hyphenated,
    is_particle,
    listed_name,
    may_end_name,
    name_runs,
)
from .ordinary_words import is_ordinary


def _is_introduced(message: Message, slot: Slot, span: Span, cue: str) -> bool:
    if role_of(message, span) or message.before(cue, span.start) or message.at(f"{cue}_after", span.end):
        return True
    if cue == "person_cue" and message.before("self_cue", span.start):
        return profile(message, slot).role != "to"
    if cue == "place_cue":  # an ending may mean "in"
        hit = message.before("city", span.end)
        if "at" in (message.token(span.end - 1).endings or (hit.endings if hit else "")):
            return True
    return mentions(message, message.skip_back("copula", span.start, 1) - 1, profile(message, slot).name)


def _graded(message: Message, slot: Slot, spans: list[Span], cue: str, other: str) -> list[Span]:
    """MARKED with a cue, BARE if listed or capitalised, and WEAK for a mere unknown word."""
    graded = []
    for span in spans:
        capital = any(message.token(index).raw[0].isupper() for index in range(span.start, span.end))
        foreign = listed_name(message, other, span.start) and span.strength < MARKED
        evident = span.strength == MARKED or (capital and not foreign)
        trailing = may_end_name(message, span.end)
        if _is_introduced(message, slot, span, cue) and not foreign:
            strength = MARKED if evident or trailing else BARE
        else:
            strength = BARE if evident or (trailing and message.before("copula", span.start)) else WEAK
        graded.append(span._replace(strength=strength))
    return graded


def _whole_reply(message: Message) -> list[Span]:
    """A short reply of ordinary words with capitals, such as "Hope Church"."""
    start, end = _short_reply(message, "filler", "polite")
    is_noun = not message.lexicon.capitals_mark_names and message.before("function", start) is not None
    if (
        start == end
        or is_noun
        or not all(message.is_content(i) and message.token(i).raw.istitle() for i in range(start, end))
    ):
        return []
    return [Span(start, end, message.typed(start, end), WEAK)]


def _short_reply(message: Message, *harmless: str) -> tuple[int, int]:
    """The extent of what a reply says, if that is short and could be a name."""
    content = message.content(*harmless)
    if not content or content[-1] - content[0] >= LONGEST_NAME or message.at("verb", content[0]):
        return 0, 0
    if message.covered(*NEVER_NAMES, "cardinal", "question", "rejection", "negator").intersection(content):
        return 0, 0
    return content[0], content[-1] + 1


def _full_name(message: Message) -> Span | None:
    """A reply that is all capitalised words is one name, whatever else they could mean: "An Li", "Sam Good"."""
    if not 1 < message.size < 12 or message.has("or", "and", "negator", "repair", "question_mark"):
        return None
    start, end = 0, message.skip_back("polite", message.size - (message.word(message.size - 1) in ".!"))
    for kind in ("polite", "outright", "self_cue", "person_cue", "role_marker", "kin"):
        start = message.skip(kind, start + (message.word(start) == ","), 1)
    end -= message.word(end - 1) == ","
    words = [index for index in range(start, end) if message.word(index) not in ",."]
    if not 1 < len(words) <= LONGEST_NAME or any(message.token(index).endings for index in words[:-1]):
        return None
    is_list = any(message.word(index) == "," for index in range(start, end)) and (
        len(words) > 2 or message.at("given_name", start)
    )
    inner = (
        is_particle(message, i) or is_hyphenated(message, i) or message.token(i).raw[0].isupper()
        for i in words
    )
    if is_list or not all(inner):
        return None
    if message.before("naming", start) and capitals_tell(message):  # "my name is An Do"
        return Span(start, end, as_typed(message, start, end, "given_name"), BARE)
    if any(message.at(kind, i) for i in words for kind in ("verb", "role_marker", "kin")):
        return None
    is_named = any(message.at("given_name", index) or not is_ordinary(message, index) for index in words)
    return Span(start, end, as_typed(message, start, end, "given_name"), BARE) if is_named else None


def _surname_first(message: Message) -> Span | None:
    """ "smith, john"."""
    if (
        message.size != 3
        or message.word(1) != ","
        or not message.at("given_name", 2)
        or message.at("given_name", 0)
    ):
        return None
    is_surname = message.is_content(0) and (message.at("surname", 0) or not is_ordinary(message, 0))
    return Span(0, 3, message.typed(0, 3), BARE) if is_surname else None


def name_parts(message: Message) -> dict[str, Span]:
    """The word after "first name" or "last name is", by which of the two it is."""
    parts = {}
    for hit in message.hits("name_part"):
        index = message.skip("copula", hit.end, 1)
        is_last = ends_clause(message, index + 1) or message.at("name_part", message.skip("and", index + 1))
        if is_last and message.is_content(index) and not message.at("wrong", index):
            parts[hit.value] = Span(hit.start, index + 1, message.typed(index, index + 1))
    return parts


def find_people(message: Message, slot: Slot) -> list[Span]:
    if len(parts := name_parts(message)) == 2 and not message.another(
        f"{spaced(slot.name)} {slot.prompt}"
    ).has("name_part"):
        first, last = parts["first"], parts["last"]
        return [Span(min(first.start, last.start), max(first.end, last.end), f"{first.value} {last.value}")]
    if full := _full_name(message) or _surname_first(message):
        return _graded(message, slot, [full], "person_cue", "")
    spans = _graded(message, slot, name_runs(message, "given_name"), "person_cue", "city")
    spans = [span for span in spans if not message.before("place_only_cue", span.start)]
    if not any(span.strength for span in spans):
        kin = [
            Span(start, end, as_typed(message, start, end, "kin")) for start, end, *_ in message.hits("kin")
        ]
        spans = _graded(message, slot, kin, "person_cue", "") or spans
    return spans or _whole_reply(message)


def find_cities(message: Message, slot: Slot) -> list[Span]:
    spans: list[Span] = []
    for span in _graded(message, slot, name_runs(message, "city"), "place_cue", "given_name"):
        end = spans[-1].end if spans else 0
        if span.start < end:
            continue
        if spans and span.start - end <= (message.word(end) == ",") and _is_region(message, span):
            spans[-1] = spans[-1]._replace(end=span.end)  # "Sydney, Australia" is Sydney
            continue
        code = message.token(span.end + 1).raw  # "Portland, OR" offers no alternative
        is_state = message.word(span.end) == "," and len(code) == 2 and code.isupper() and code != "OK"
        spans.append(span._replace(end=span.end + 2) if is_state else span)
    return spans or _whole_reply(message)


def _is_region(message: Message, span: Span) -> bool:
    if message.at("region", span.start) or message.at("state", span.start) or len(span.value) == 2:
        return True
    return not message.at("city", span.start) and message.word(span.start - 1) == ","


def familiarity(message: Message, slot: Slot, span: Span) -> int:
    """2 for a listed name, 1 for one with an unknown word in it, and 0 for ordinary words."""
    if message.at("given_name" if slot.type == "name" else "city", span.start):
        return 2
    return int(not all(is_ordinary(message, index) for index in range(span.start, span.end)))


def find_proper_names(message: Message, slot: Slot) -> list[Span]:
    """An organisation, an event or a place: all that a short reply says, or else a run of capitals."""
    spans = _graded(message, slot, name_runs(message, "proper"), "place_cue", "")
    start, end = _short_reply(message, "filler", "polite", "function")
    words = (
        message.is_content(i) or message.at("place_link", i) or message.word(i) in "&."
        for i in range(start, end)
    )
    if start == end or not all(words):
        return spans
    last, name = message.token(end - 1), message.typed(start, end)
    if last.endings == "plural":  # "McDonald's"
        name += message.text[last.start + len(last.raw) : last.end]
    return [Span(start, end, name, max((span.strength for span in spans), default=WEAK))]


def find_listed(message: Message, slot: Slot) -> list[Span]:
    """A colour, a continent, a country, a state or a language, as typed."""
    kind = "region" if slot.type == "country" else slot.type
    found = {hit.start: (hit.end, as_typed(message, hit.start, hit.end, kind)) for hit in message.hits(kind)}
    if slot.type in ("country", "language"):
        names = message.conventions.countries if slot.type == "country" else message.conventions.languages
        for start in range(message.size):
            found |= _in_names(message, start, names)
    spans: list[Span] = []
    for start, (end, text) in sorted(found.items()):
        if slot.type == "color" and message.before("shade", start):
            start, text = start - 1, f"{message.token(start - 1).raw} {text}"
            spans = spans[:-1] if spans and spans[-1].start == start else spans  # "navy blue"
        if not spans or spans[-1].end <= start:
            spans.append(Span(start, end, text))
    if not spans and slot.type == "state":
        return [span._replace(strength=min(span.strength, BARE)) for span in find_cities(message, slot)]
    return spans


def _in_names(message: Message, start: int, names: frozenset[str]) -> dict[int, tuple[int, str]]:
    for end in range(min(start + 4, message.size), start, -1):
        opening = "".join(f"{message.word(index)} " for index in range(start, end - 1))
        last = message.token(end - 1)
        for stem, _ in reversed(message.forms(last)):
            if opening + stem in names and last.is_word:
                text = message.typed(start, end)
                return {start: (end, text[: len(text) - len(fold(last.raw)) + len(stem)])}
    return {}
