"""Shares out the words that the learned reader picked among the inputs, as values."""

from collections.abc import Mapping, Set

from ..intent.yes_no import lenient
from ..slots import Reading, Slot
from ..text.clauses import enquiries
from ..text.cues import mentions, profile, spaced
from ..text.folding import fold
from ..text.message import MARKED, Message, Span, tokens_of
from ..understanding import FAMILIES, WORDED, Pick, Situation, Understood, is_learned
from ..values.dates import may_be_meant_for
from ..values.finders import DATED, find
from ..values.quantities import counts_something_else
from .answers import answer, answering_span
from .asserted import are_alternatives, concludes_with, is_withheld, without_background
from .filling import takes_length
from .picked_values import located, parsed
from .sureness import SURE, SURE_ASKED, is_sure


def picked_readings(
    message: Message, situation: Situation, understood: Understood, subject: Set[str]
) -> dict[str, Reading]:
    """The values of the inputs that the learned reader reads. `subject` has the words that ask for the task."""
    message.wants_length = any(takes_length(message, slot) for slot in situation.slots)
    slots = {slot.name: slot for slot in situation.slots if is_learned(slot)}
    evident = (span for slot in situation.slots if slot.name not in slots for span in find(message, slot))
    taken = tokens_of(span for span in evident if span.strength == MARKED)
    readings: dict[str, Reading] = {}
    picks = _pooled(message, slots, _for_the_asked(message, slots, situation, understood), situation.asked)
    question = next((slot for slot in situation.slots if slot.name == situation.asked), None)
    if question and (settled := _settled_by_rules(message, question, picks.get(question.name))):
        taken.update(range(0 if concludes_with(message, settled) else settled.start, settled.end))
        if question.name in slots:
            picks.pop(question.name, None)
            readings[question.name] = Reading(
                settled.value, settled.currency, typed=message.typed(*settled[:2])
            )
    for name, pick in sorted(picks.items(), key=lambda item: -item[1].probability):
        slot, said = slots[name], located(message, pick)
        span = said and parsed(message, slot, pick, said, name == situation.asked)
        if not (span and is_sure(message, slot, pick, span, situation, understood)):
            continue
        is_only_mentioned = name != situation.asked and (
            _only_names_task(message, slot, span, subject)
            or _is_asked_about(message, slot, span, situation, understood)
        )
        if (
            is_only_mentioned
            or _is_a_count_for_an_id(message, slot, span)
            or _is_one_of_several(message, slot, span, picks)
        ):
            continue
        # "A baseball game" gives both a sport and, by its meaning, a kind of event.
        is_implied = slot.type == "boolean" or (slot.type == "choice" and span not in find(message, slot))
        if is_implied or taken.isdisjoint(tokens_of([span])):
            readings[name] = Reading(span.value, span.currency, words=pick.words)
            taken |= set() if is_implied else tokens_of([span])
    for name, slot in slots.items():
        is_open = name not in readings and name not in situation.filled and name != situation.asked
        if is_open and (span := _labelled(message, slot)) and taken.isdisjoint(tokens_of([span])):
            readings[name] = Reading(span.value, typed=message.typed(span.start, span.end))
            taken |= tokens_of([span])
    asked = slots.get(situation.asked)
    if asked and (ruled := _ruled_answer(message, asked, understood, readings, taken)):
        readings[asked.name] = ruled
    return readings


def _labelled(message: Message, slot: Slot) -> Span | None:
    """The number in "ticket 1001", for an input about a ticket. The reader was fitted on counts, and misses some."""
    candidates = find(message, slot) if slot.type == "number" and message.has("identifier") else []
    spans = [
        span
        for span in candidates
        if message.token(span.start).is_digits
        and (label := message.before("identifier", span.start))
        and mentions(message, label.start, profile(message, slot).literal)
        and not mentions(message, span.end, profile(message, slot).words)
        and not counts_something_else(message, slot, span.end)
    ]
    is_id = _names_an_id(message, slot)
    return (
        spans[0]
        if is_id and len(spans) == 1 and not is_withheld(message, slot, spans[0], candidates)
        else None
    )


def _names_an_id(message: Message, slot: Slot) -> bool:
    """`order_id`, `room` and `ticket_number` do; `rooms` and `number_of_tickets` do not."""
    last = spaced(slot.name).lower().rpartition(" ")[2]
    return message.lexicon.has(last, "identifier") or message.lexicon.has(last, "numbering")


def _is_a_count_for_an_id(message: Message, slot: Slot, span: Span) -> bool:
    """ "My order of 3 shirts" gives no order's id."""
    return (
        slot.type == "number"
        and counts_something_else(message, slot, span.end)
        and _names_an_id(message, slot)
    )


def _for_the_asked(
    message: Message, slots: Mapping[str, Slot], situation: Situation, understood: Understood
) -> Mapping[str, Pick]:
    """The picks. A reply that is one term and nothing else answers the question, whichever input it sounds like."""
    asked, whole = slots.get(situation.asked), message.text.strip(" .!")
    if asked and FAMILIES[asked.type] == "term":
        alike = (
            pick
            for name, pick in understood.picks.items()
            if name in slots and slots[name].type == asked.type
        )
        # Where every word tells, the reader's doubt is only about where the term ends.
        is_bare = all(message.is_content(index) for index in message.content())
        chance = sum(
            pick.probability
            for pick in alike
            if pick.words == whole
            or (is_bare and pick.probability < SURE_ASKED and len(understood.picks) == 1)
        )
        if chance >= SURE:
            return {asked.name: Pick(whole, probability=chance)}
    return understood.picks


def _pooled(
    message: Message, slots: Mapping[str, Slot], picks: Mapping[str, Pick], asked: str
) -> dict[str, Pick]:
    """The picks, less dates that cannot be their input's. Their probability goes to a rival for the same words."""
    kept = {name: pick for name, pick in picks.items() if name in slots}
    for name, pick in list(kept.items()):
        slot = slots[name]
        said = located(message, pick) if slot.type == "date" and name != asked else None
        spans = [span for span in find(message, slot) if span.overlaps(said)] if said else []
        if spans and not any(may_be_meant_for(message, slot, span) for span in spans):
            del kept[name]
            rivals = [
                other for other in kept if slots[other].type == "date" and kept[other].words == pick.words
            ]
            if len(rivals) == 1:
                rival = kept[rivals[0]]
                kept[rivals[0]] = rival._replace(probability=min(rival.probability + pick.probability, 1))
    return kept


def _settled_by_rules(message: Message, slot: Slot, pick: Pick | None) -> Span | None:
    """The answer where the sentence's form leaves no choice: a conclusion, or a name of which a part was picked."""
    if slot.type == "boolean" or not (slot.type == "name" or message.has("conclusion", "contrast")):
        return None
    span, candidates = answering_span(message, slot), find(message, slot)
    if span is None:
        return None
    is_conclusion = len(candidates) > 1 and without_background(message, slot, candidates) == [span]
    is_listed = message.at("given_name", 0) or message.at("word_name", 0)
    is_whole_name = slot.type == "name" and (pick or is_listed) and span.end - span.start == message.size
    return (
        span
        if is_conclusion or is_whole_name or (not is_learned(slot) and concludes_with(message, span))
        else None
    )


def _ruled_answer(
    message: Message, slot: Slot, understood: Understood, readings: Mapping[str, Reading], taken: set[int]
) -> Reading | None:
    """The rules' answer, where it stands without the learned reader: an outright yes, or a number left over."""
    if slot.type == "boolean":
        is_overruled = slot.name in readings or (readings and slot.name not in understood.picks)
        return None if is_overruled and not message.has("outright") else lenient(message, slot)
    if slot.name in readings or FAMILIES[slot.type] in WORDED or understood.kind == "stall":
        return None
    span = answering_span(message, slot)
    return answer(message, slot) if span and taken.isdisjoint(tokens_of([span])) else None


def _only_names_task(message: Message, slot: Slot, span: Span, subject: Set[str]) -> bool:
    """ "Find me a bike" asks for the task, and picks no "Road Bike". The learned reader knows only the inputs."""
    words = [index for index in range(span.start, span.end) if message.is_content(index)]
    if not words or not all(message.roots(index) & subject for index in words):
        return False
    if slot.type == "choice":
        label = slot.choices[span.value]
        return fold(message.typed(span.start, span.end)) not in map(fold, (label.text, *label.synonyms))
    if slot.type == "boolean":
        return not any(mentions(message, index, profile(message, slot).name) for index in words)
    return FAMILIES[slot.type] in WORDED and message.token(words[0]).raw.islower()


def _is_asked_about(
    message: Message, slot: Slot, span: Span, situation: Situation, understood: Understood
) -> bool:
    """Neither "tell me its genre" nor "yes, and does it have parking?" gives a value."""
    if FAMILIES[slot.type] in WORDED:
        own, words = profile(message, slot).literal, range(span.start, span.end)
        if all(message.token(index).raw.islower() and mentions(message, index, own) for index in words):
            return True
    says_yes = message.has("outright") or understood.chance("assent_and_question") >= SURE
    is_agreeing = situation.confirming and says_yes and not message.has("contrast", "repair")
    return is_agreeing and slot.type not in DATED and span.start in enquiries(message)


def _is_one_of_several(message: Message, slot: Slot, span: Span, picks: Mapping[str, Pick]) -> bool:
    """ "To Ada and Bob" names no one payee, unless Bob is another input's."""
    if slot.type != "name" or not message.has("and"):
        return False
    taken = tokens_of(filter(None, (located(message, pick) for pick in picks.values())))
    return any(
        are_alternatives(message, slot, *sorted((span, other), key=lambda each: each.start))
        for other in find(message, slot)
        if taken.isdisjoint(tokens_of([other]))
    )
