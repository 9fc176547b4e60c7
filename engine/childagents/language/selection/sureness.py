"""How likely a pick must be before it is taken."""

from ..slots import Slot
from ..text.cues import NAMED_BEFORE, cue
from ..text.message import WEAK, Message, Span
from ..understanding import FAMILIES, Pick, Situation, Understood
from ..values.finders import find
from ..values.quantities import counts_something_else
from .answers import answer
from .asserted import asserted, is_a_sum, shares_clause

# The least probability at which a pick is taken.
SURE = 0.5
# A wrong value costs more than a question, so it takes more wherever a question can settle the matter.
SURE_ASKED = 0.85
SURE_AHEAD = 0.92
SURE_OF_CHANGE = 0.65
# For an input that is never asked for, whose value is otherwise lost.
SURE_UNASKED = 0.65
# For a number that usually is none, as in "a good one", and for a change in a message that seems to make none.
SURE_OF_UNLIKELY = 0.95
# What is picked at a confirmation is shown to the user before anything is done with it.
SURE_TO_SHOW = 0.35
# For an option that no word names.
SURE_OF_MEANING = 0.7
# Where the rules read the same.
SECONDED = 0.1
SECONDED_AHEAD = 0.2


def is_sure(
    message: Message, slot: Slot, pick: Pick, span: Span, situation: Situation, understood: Understood
) -> bool:
    if situation.confirming:
        return pick.probability >= (SURE_OF_UNLIKELY if understood.seems_to_change_nothing else SURE_TO_SHOW)
    if slot.name in situation.filled:
        if (
            slot.type == "date"
            and span.strength == WEAK
            and situation.asked
            and not message.has("change", "repair")
        ):
            return False  # any small number could be a day
        is_named = (
            pick.probability >= SECONDED
            and message.has("change")
            and cue(message, slot, span) >= NAMED_BEFORE
        )
        if slot.type == "number" and situation.asked and counts_something_else(message, slot, span.end):
            return False  # "14 Elm Street"
        return (is_named or pick.probability >= SURE_OF_CHANGE) and not is_a_sum(message, slot, span)
    # The multilingual weights saw only English, and are less sure of every pick.
    is_strict = has_english_weights(message)
    if slot.name != situation.asked:
        if _is_lone_one(message, span):
            usual = SURE_AHEAD
        elif _is_its_only_taker(message, slot, span, situation):
            usual = SURE_UNASKED if slot.type == "number" else SECONDED_AHEAD
        else:
            usual = SURE_AHEAD if slot.is_asked_for and is_strict else SURE_UNASKED
        return pick.probability >= (SURE_OF_UNLIKELY if span.strength == WEAK else usual)
    is_part = span.end - span.start < len(message.content("polite"))
    if pick.probability >= (SURE_ASKED if is_part and is_strict else SURE):
        return True
    # The rules only guess at where a term ends.
    ruled = pick.probability >= SECONDED and FAMILIES[slot.type] != "term" and answer(message, slot)
    return bool(ruled and ruled.value == span.value)


def has_english_weights(message: Message) -> bool:
    return "english" in message.lexicon.grammar.get("learned_weights", ())


def _is_its_only_taker(message: Message, slot: Slot, span: Span, situation: Situation) -> bool:
    """The one date, time or amount that a message asserts, where the task has one input for such a thing."""
    if slot.type not in ("date", "time", "money", "number"):
        return False
    is_alone = sum(other.type == slot.type for other in situation.slots) == 1
    is_story = shares_clause(message, span, "past", "told", "aside")
    # Any small number could be a day or an hour, and is no rival.
    standing = [each for each in asserted(message, slot, find(message, slot)) if each.strength > WEAK]
    return is_alone and not is_story and standing == [span]


def _is_lone_one(message: Message, span: Span) -> bool:
    """ "Can you find me one?" mostly counts nothing."""
    return message.at("pronoun_one", span.start) is not None and not message.is_content(span.end)
