"""Decides what a message does with the values in it: answers the question, corrects, or gives others ahead."""

from collections.abc import Mapping
from typing import Any

from ...definitions import Lookup
from ...language import Reading
from ..child.consulting import causes_of
from ..child.lists import NotListed, list_within, with_lists
from ..child.values import slots_in_play, value_of
from ..state import PastAnswer, TaskKind
from .decisions import (
    Answer,
    AskAgain,
    Confirmation,
    Correction,
    Decision,
    NotInList,
    Obey,
    OtherValues,
    PutOff,
    Reopening,
    Withdrawal,
)
from .earlier_answers import answer_from
from .open_question import OpenQuestion

# A no is no refusal if the learned reader sees even this much of a value in it.
_HINT_OF_A_VALUE = 0.2


def plain_answer(question: OpenQuestion) -> Decision | None:
    frame, item = question.frame, question.item
    if item is not None:
        reading = question.read()
        if reading is None or not reading.plain:
            return None
        return answer(question, value_of(question.task, item, reading), reading)
    verdict = question.verdict()
    # A no with a value is no refusal, even if the value is the present one or is too unclear to take.
    picks = question.understood.picks.values()
    is_correcting = verdict is False and any(pick.probability >= _HINT_OF_A_VALUE for pick in picks)
    if verdict is None or is_correcting or question.corrects():
        return None
    return AskAgain("stale") if frame.overtaken else Confirmation(verdict)


def offered_values(question: OpenQuestion) -> Decision | None:
    return correction(question, plain_only=False) or _longer_answer(question)


def correction(question: OpenQuestion, *, plain_only: bool) -> Decision | None:
    """With `plain_only`, a message that says more than its new values is first put to the router."""
    frame, item, earlier = question.frame, question.item, question.earlier()
    corrections = question.corrections()
    is_replacing = any(question.task.get(name) is not None for name in corrections)
    if is_replacing and _asks_for_one_more(question):
        return PutOff(again=True)
    changes = corrections or earlier.changes(question.rival_slot())
    if plain_only and not all(reading.plain for reading in changes.values()):
        return None
    read = question.read()
    # "Bob, and make it 300" answers the open question as well.
    # A choice is read as its position, which must not be taken for a yes or a count.
    own = read if read and all(repr(read.value) != repr(other.value) for other in changes.values()) else None
    if corrections:
        return Correction(corrections, question.volunteered() | ({item.name: own} if item and own else {}))
    if not (read or changes) and (unwanted := question.does_without()):
        return Obey("skip") if unwanted is item else Withdrawal(unwanted.name)
    if not (read or changes) and (slot := question.reopens()):
        # "Make it Friday instead" asks for nothing to be given again, if Friday it already is.
        is_restated = question.understood.kinds and slot.name in question.picked()
        return AskAgain("kept") if is_restated else Reopening(slot.name)
    if read and not changes:
        return None
    if (
        item
        and not changes
        and isinstance(item.choices, Lookup)
        and question.run.reader.rejects_options(question.text)
    ):
        # Other choices take another answer to the question that decides them.
        causes = causes_of(question.task, item, item.choices)
        return Reopening(causes[-1]) if causes and item.required else None
    for name, edit in {} if changes else question.list_edits().items():
        if isinstance(edit, NotListed) and (edit.plain or not plain_only):
            return NotInList(name)
    asked = question.slot()
    here = PastAnswer(frame.name, frame.nodes[-1], None) if frame.nodes else None
    return earlier.decision(changes, answer_from(here, asked, own) if here and asked and own else None)


def _asks_for_one_more(question: OpenQuestion) -> bool:
    """ "Also send 300 to Bob" leaves the open transfer as it is."""
    run, task = question.run, question.task
    if question.frame.kind is not TaskKind.AGENT or task.definition.lists or task.definition.sensitive:
        return False
    slots = list(task.definition.slots.values())
    return run.reader.asks_for_one_more(slots, question.text, run.local_now, phrases=task.definition.phrases)


def _longer_answer(question: OpenQuestion) -> Decision | None:
    """Every value that the message offers for the inputs that are still open."""
    run, item, text = question.run, question.item, question.text
    if item is None or question.confirms_in_topic():
        return None
    asked, in_play = question.slot(), slots_in_play(question.task, text)
    others = [slot for slot in in_play if slot.name not in question.frame.done and slot.name != item.name]
    slots = [asked, *others] if asked else others
    if question.understood.kinds:
        readings = question.volunteered() | ({item.name: own} if (own := question.read()) else {})
    else:
        readings = dict(run.reader.fill(slots, text, run.local_now, asked=asked)) if others else {}
    own = readings.pop(item.name, None)
    if item.many and asked:
        # A reader of single values would cut the list.
        own = question.read() or (list_within(run, item, asked, others, text) if others else None)
    elif not (own or readings):
        own = question.read()
    if question.task.definition.lists:
        readings = with_lists(question.task, readings, text, own)
    if own:
        return answer(question, value_of(question.task, item, own), own, readings)
    return OtherValues(readings) if readings else None


def answer(
    question: OpenQuestion, value: Any, reading: Reading | None = None, others: Mapping[str, Reading] = {}
) -> Decision:
    if question.frame.overtaken and question.item and question.item.type == "boolean":
        return AskAgain("stale")
    return Answer(value, reading.currency if reading else None, others, reading)
