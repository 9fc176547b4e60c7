"""Reads a message against the open question: its answer, its yes or no, its corrections. It changes nothing."""

import re
from collections.abc import Mapping, Sequence
from zlib import crc32

from attrs import evolve

from ...definitions import Dialog, Input, Lookup
from ...definitions.input_types import DATA_TYPES
from ...language import Label, Reading, Situation, Slot, Understood, fold
from ...language.understanding import is_learned
from ..child.active import ActiveTask
from ..child.lifecycle import TaskStage
from ..child.lists import NotListed, list_edits, list_slots, read_answer
from ..child.understanding import left_to_rules, request_for, subject_of
from ..child.values import as_read, slot_for, slots_in_play, value_of
from ..protocol import Understand
from ..run import Run
from ..state import TaskFrame
from .earlier_answers import EarlierAnswers, differs

_UNREAD = Understood()
_ASKING, _AT_YES_OR_NO = TaskStage.ASKING, (TaskStage.CONFIRMING, TaskStage.STALLED)
# A reply that the rules cannot read as a yes is one only if the learned reader is this sure that it is nothing else.
_SURE_OF_ASSENT = 0.97
# It takes less where the reply opens with a clause that is a plain yes.
_SURE_AFTER_YES = 0.88
_MAY_CORRECT = 0.3


class OpenQuestion:
    """A waiting task, and the text that has come for it."""

    __slots__ = ("_edits", "_picked", "frame", "item", "run", "task", "text", "understood")

    def __init__(self, run: Run, frame: TaskFrame, text: str) -> None:
        self.run, self.frame, self.text = run, frame, text
        self.task = run.task if run.task and run.task.frame is frame else ActiveTask(run, frame)
        # None for a confirmation, for a model's own question, and for an input that the bot no longer has.
        self.item = self.task.inputs.get(frame.input) if frame.stage is _ASKING else None
        # With no kinds, the learned reader has not seen the text, and the rules read it alone.
        self.understood = _UNREAD
        self._picked: dict[str, Reading] | None = None
        self._edits: dict[str, Reading | NotListed] | None = None

    def request_for_reader(self) -> Understand | None:
        item = self.item
        is_read = self.frame.stage is TaskStage.CONFIRMING or (
            item and not (item.one_of or item.many) and self.slot()
        )
        return request_for(self.task, self._situation(), self.text) if is_read else None

    def _situation(self) -> Situation:
        asked = self.rival_slot()
        others = [slot for slot in slots_in_play(self.task, self.text) if slot.name != self.frame.input]
        filled = [slot.name for slot in others if self.frame.done.get(slot.name)]
        return Situation(
            [asked, *others] if asked else others, asked.name if asked else "", filled, not asked
        )

    def picked(self) -> Mapping[str, Reading]:
        """The values of the words that the learned reader picked, for open and settled inputs alike."""
        if self._picked is None:
            self._picked = self.run.reader.picked(
                self._situation(), self.understood, self.text, self.run.local_now, subject_of(self.task)
            )
        return self._picked

    def volunteered(self) -> dict[str, Reading]:
        """What a message that the learned reader has seen offers for the inputs that are yet to be asked."""
        if not self.understood.kinds:
            return {}
        run, asked, done = self.run, self.rival_slot(), self.frame.done
        slots = [slot for slot in self._situation().slots if slot.name not in done]
        found = dict(self.picked())
        if not all(map(is_learned, slots)):
            asked = next((slot for slot in slots if asked and slot.name == asked.name), None)
            found |= left_to_rules(slots, run.reader.fill(slots, self.text, run.local_now, asked=asked))
        return {
            name: reading for name, reading in found.items() if name not in done and name != self.frame.input
        }

    @property
    def checksum(self) -> int:
        return crc32(f"{self.frame.input} {self.run.reader.key(self.text)}".encode(errors="replace"))

    def is_said_again(self) -> bool:
        return self.frame.last_reply != 0 and self.frame.last_reply == self.checksum

    def slot(self) -> Slot | None:
        return slot_for(self.task, self.item) if self.item and self.item.type not in DATA_TYPES else None

    def read(self) -> Reading | None:
        if (item := self.item) is None:
            return None
        if item.one_of:
            from .one_of import read_one_of

            return read_one_of(self.task, item, self.text)
        if (slot := self.slot()) is None:
            return None
        if slot.type == "boolean":
            return self._read_yes_no(slot)
        if slot.type == "choice":
            if len(slot.choices) == 1 and self._takes_the_only_one(item):
                return Reading([0] if item.many else 0, None, True)
            # Buttons have an order, though the prompt shows no numbers.
            if item.buttons and not slot.numbered and self.run.reader.points_by_order(slot, self.text):
                # Without the labels, since "one" would pick "Seat 1".
                slot = evolve(slot, numbered=True, choices=(Label(""),) * len(slot.choices))
        if not item.many:
            return self._answer(slot)
        return read_answer(self.task, item, slot, self.text) or self._list_beside_change(item, slot)

    def _takes_the_only_one(self, item: Input) -> bool:
        """A look-up that left one button has made the question an offer, to which a yes is an answer."""
        is_offer = item.buttons and isinstance(item.choices, Lookup)
        is_fresh = not (self.frame.overtaken or self.frame.idle_turns)
        return is_offer and is_fresh and self.run.reader.yes_no(self.text) is True

    def _list_beside_change(self, item: Input, slot: Slot) -> Reading | None:
        """ "Ham and olives, and make it two pizzas"."""
        for listed, rest in self.run.reader.halves(self.text) if self.frame.done else ():
            changes = OpenQuestion(self.run, self.frame, rest)._new_values().values()
            is_change = changes and all(change.plain for change in changes)
            if is_change and (reading := read_answer(self.task, item, slot, listed)):
                return reading._replace(plain=False)
        return None

    def _answer(self, slot: Slot) -> Reading | None:
        run, fragment = self.run, self.frame.fragment
        if fragment and (whole := run.reader.completion(slot, fragment, self.text, run.local_now)):
            return whole
        if self.understood.kinds and is_learned(slot):
            return self.picked().get(slot.name)
        return self.run.reader.answer(slot, self.text, self.run.local_now)

    def _yes_no(self, shown: str) -> bool | None:
        """The learned reader adds only replies that are wholly assent, and in which the rules see no reservation."""
        reader = self.run.reader
        verdict = reader.yes_no(self.text, shown)
        if verdict is None and self.run.program.bot.wording:  # a button's own title, as the bot words it
            titles = {fold(self.run.wording(key)): key == "yes" for key in ("yes", "no")}
            verdict = titles.get(fold(self.text).strip(" .!"))
        # The multilingual weights saw only English, and take "parece correcto" for a yes.
        is_open = verdict is None and "english" in reader.learned_weights
        chance = self.understood.chance("assent") if is_open else 0
        is_assent = chance >= _SURE_OF_ASSENT or (
            chance >= _SURE_AFTER_YES and reader.yes_no(re.split("[,.!]", self.text)[0], shown)
        )
        return True if is_assent and reader.may_be_assent(self.text, shown) else verdict

    def _read_yes_no(self, slot: Slot) -> Reading | None:
        """What would do for a confirmation is a plain answer, even if it sounds like a command."""
        verdict = self._yes_no(self.frame.shown)
        if verdict is not None:
            return None if self.corrects() else Reading(verdict, None, True)
        if self.confirms_in_topic():
            return None
        reading = self._answer(slot)
        return None if reading and reading.value and self._names_a_topic_value() else reading

    def confirms_in_topic(self) -> bool:
        """A topic has no other way to confirm, so a yes/no question that shows values is read as strictly."""
        prompt = self.item.prompt if self.item and self.item.type == "boolean" else None
        shows_values = prompt and (prompt.card is not None or any("{" in text for text in prompt.say))
        return bool(shows_values and self.frame.nodes)

    def _names_a_topic_value(self) -> bool:
        """After "How many?" and "All right?", the reply "Yes, 3" is no plain yes, whatever steps lay between."""
        run, slots = self.run, [slot for slot in self.given_slots() if slot.type != "boolean"]
        return bool(self.frame.nodes) and (
            bool(run.reader.correction(slots, self.text, run.local_now, asked=None))
            or self.earlier().names_a_value()
        )

    def verdict(self) -> bool | None:
        if self.frame.stage not in _AT_YES_OR_NO:
            return None
        # The task's own verbs, as in "send it", are a yes too, unless that is how a task is asked for.
        is_phrase = self.run.program.reader.key(self.text) in self.run.program.phrases
        if is_phrase:
            return self.run.reader.yes_no(self.text)
        names = self.task.definition.names
        verdict = self._yes_no(" ".join((self.frame.shown, *names)))
        if verdict and self.run.reader.yes_no(self.text) is None and self._names_a_choice():
            # "Return" was shown as a value, and not as what will be done.
            confirm = self.task.definition.confirm
            return (
                None
                if self.corrections()
                else self._yes_no(" ".join((*(confirm.say if confirm else ()), *names)))
            )
        return verdict

    def _names_a_choice(self) -> bool:
        run, slots = self.run, (*self.given_slots(), *self.given_lists())
        return any(slot.choices and run.reader.answer(slot, self.text, run.local_now) for slot in slots)

    def given_slots(self) -> list[Slot]:
        frame = self.frame
        # A value whose check has failed can be given anew.
        unchecked = frame.input if frame.stage is TaskStage.STALLED and frame.input in frame.offered else ""
        slots = slots_in_play(self.task, self.text)
        return [slot for slot in slots if slot.name in frame.done or slot.name == unchecked]

    def given_lists(self) -> list[Slot]:
        return [slot for slot in list_slots(self.task, self.text) if self.frame.done.get(slot.name)]

    def list_edits(self) -> Mapping[str, Reading | NotListed]:
        if self._edits is None:
            has_lists = self.task.definition.lists
            self._edits = list_edits(self.task, self.text, self.rival_slot()) if has_lists else {}
        return self._edits

    def rival_slot(self) -> Slot | None:
        """What has first claim on a value in the message. At a confirmation nothing does."""
        return None if self.confirms_in_topic() else self.slot()

    def earlier(self) -> EarlierAnswers:
        return EarlierAnswers(self.run, self.frame, self.text)

    def corrects(self) -> bool:
        """A single word is a yes or a no and nothing else."""
        return " " in self.text.strip() and bool(
            self.corrections()
            or self.earlier().changes(self.rival_slot())
            or self.reopens()
            or self.does_without()
        )

    def reopens(self) -> Slot | None:
        """ "Change the day" is no yes, though "change" may be the task's own verb."""
        slots = [*self.given_slots(), *self.given_lists()]
        run = self.run
        return run.reader.names_slot(slots, self.text, run.local_now, self._current(slots)) if slots else None

    def does_without(self) -> Input | None:
        """The optional input, asked for now or given before, that the message only asks to leave out."""
        slots = [*self.given_slots(), *self.given_lists(), *filter(None, [self.slot()])]
        optional = [
            slot for slot in slots if not self.task.inputs[slot.name].required and slot.type != "boolean"
        ]
        slot = self.run.reader.does_without(optional, self.text) if optional else None
        return self.task.inputs[slot.name] if slot else None

    def _current(self, slots: Sequence[Slot]) -> dict[str, object]:
        task = self.task
        return {slot.name: as_read(task, task.inputs[slot.name], task.get(slot.name)) for slot in slots}

    def corrections(self) -> Mapping[str, Reading]:
        """The settled values that the message changes."""
        singles = self._new_values()
        lists = {name: edit for name, edit in self.list_edits().items() if isinstance(edit, Reading)}
        if not lists and self.given_lists():
            return self._edit_beside() or singles
        # One value goes to one input, and only an edit that keeps part of a list outranks a single value.
        for name, edit in lists.items():
            held = as_read(self.task, self.task.inputs[name], self.task.get(name)) or []
            kind = self.task.inputs[name].type
            rivals = [other for other in singles if self.task.inputs[other].type == kind != "choice"]
            if len(edit.value) > 1 or set(map(repr, edit.value)) < set(map(repr, held)):
                singles = {other: reading for other, reading in singles.items() if other not in rivals}
            elif any(reading.plain for reading in singles.values()):
                return singles
        return singles | lists

    def _edit_beside(self) -> dict[str, Reading]:
        """ "Make it Saturday and add Carol", or an answer and then an edit."""
        for edit, rest in self.run.reader.halves(self.text):
            edits = OpenQuestion(self.run, self.frame, edit).list_edits().items()
            lists = {name: reading for name, reading in edits if isinstance(reading, Reading)}
            other = OpenQuestion(self.run, self.frame, rest)
            if lists and ((singles := other._new_values()) or other.read()):
                return singles | lists
        return {}

    def _new_values(self) -> dict[str, Reading]:
        run, task = self.run, self.task
        if not (slots := self.given_slots()):
            return {}
        found = self._picked_changes(slots) if self.understood.kinds else self._ruled_changes(slots)
        found = run.reader.revised(found, slots, self.text, self._current(slots))
        return {
            name: reading
            for name, reading in found.items()
            if differs(run, value_of(task, task.inputs[name], reading), task.get(name))
            or reading.currency not in (None, self.frame.currencies.get(name))
        }

    def _ruled_changes(self, slots: Sequence[Slot]) -> dict[str, Reading]:
        run, current = self.run, self._current(slots)
        return run.reader.correction(
            slots, self.text, run.local_now, asked=self.rival_slot(), current=current
        )

    def _picked_changes(self, slots: Sequence[Slot]) -> dict[str, Reading]:
        picked = self.picked()
        found = {slot.name: picked[slot.name] for slot in slots if slot.name in picked}
        is_correction = self.understood.chance("correction") >= _MAY_CORRECT
        is_settled = picked or self.understood.seems_to_change_nothing
        if is_settled and all(map(is_learned, slots)) and not is_correction:
            return found
        ruled = self._ruled_changes(slots)
        # A new value and nothing else needs no learned reader.
        plain = {} if picked else {name: reading for name, reading in ruled.items() if reading.plain}
        # Nor does one that stands against the value that it replaces: "1981, not 1980".
        opposed = {name: reading for name, reading in ruled.items() if reading.replaces and is_correction}
        given = {repr(reading.value) for reading in opposed.values()}
        found = {name: reading for name, reading in found.items() if repr(reading.value) not in given}
        return left_to_rules(slots, ruled) | plain | found | opposed

    def may_interrupt(self, dialog: Dialog) -> bool:
        allowed = self.item.interruptions if self.item else True
        return (
            allowed
            if isinstance(allowed, bool)
            else any(name in allowed for name in (dialog.name, *dialog.aliases))
        )
