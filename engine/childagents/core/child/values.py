"""The ways in which a value is put forward for an input. Each then passes the same validation."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from ...definitions import Choice, Input, Lookup
from ...definitions.input_types import DATA_TYPES, TYPES, WORD_TYPES, input_type
from ...definitions.values import conform, items_of
from ...language import Reading, Slot
from ...powerfx import Dynamic, Option, from_json, to_json
from ..privacy import heard_secret, is_named_in, keep_secret
from ..reasons import note_filled
from ..run import DialogError, Run
from ..state import Candidate, Source, TaskFrame
from ..variables import Variables
from .active import ActiveTask
from .context import in_context, note_part_of_day
from .rows import option_in
from .task import remembered, slot_of

_WORDS_TO_SEARCH = 50
_IN_CONTEXT = ("date", "time", "datetime")


def options_of(variables: Variables, item: Input) -> Sequence[tuple[Choice, Any]]:
    """Each choice, with the value that picking it gives."""
    if isinstance(item.choices, tuple):
        return [
            (choice, Option(item.option_set, choice.value, choice.label) if item.option_set else choice.value)
            for choice in item.listed_choices
        ]
    if isinstance(item.choices, Lookup):
        return _looked_up(variables, item) if isinstance(variables, ActiveTask) else []
    rows = variables.value(item.choices)
    rows = rows.value if isinstance(rows, Dynamic) else rows
    if not isinstance(rows, list | None):
        raise DialogError("InvalidChoices", f"the choices of {item.name} are not a table")
    options = [option_in(variables.run, row) for row in rows or () if row is not None]
    if variables.run.program.catalogue:
        return [(_translated(variables.run, choice), value) for choice, value in options]
    return options


def _looked_up(task: ActiveTask, item: Input) -> Sequence[tuple[Choice, Any]]:
    """One step asks for these many times, and they may be hundreds."""
    run, rows = task.run, task.workings.rows.get(item.name, [])
    known = run.options.get(id(rows))
    if known is None:
        values = [from_json(row.value) for row in rows]
        choices = [
            Choice(run.show(value), row.label, row.synonyms) for value, row in zip(values, rows, strict=True)
        ]
        if run.program.catalogue:
            choices = [_translated(run, choice) for choice in choices]
        known = run.options[id(rows)] = rows, list(zip(choices, values, strict=True))
    return known[1]


def _translated(run: Run, choice: Choice) -> Choice:
    synonyms = (line for word in choice.synonyms for line in run.translate(word).splitlines())
    return Choice(choice.value, run.translate(choice.label), (*synonyms, choice.label))


def shown_value(task: ActiveTask, item: Input) -> str:
    """An input's value as the user knows it. A choice goes by its label if it was looked up or translated."""
    value = task.get(item.name)
    if isinstance(value, bool):
        return task.run.wording("yes" if value else "no")
    if item.type != "choice" or not (task.run.program.catalogue or isinstance(item.choices, Lookup)):
        return task.run.show(value)
    indexes = as_read(task, item, value)
    if indexes is None:
        return task.run.show(value)
    labels = labels_of(task, item)
    return task.run.reader.join([labels[index] for index in (indexes if item.many else [indexes])], "and")


def labels_of(variables: Variables, item: Input | None) -> list[str]:
    """The options of a question, or of a confirmation."""
    if item is None or item.type == "boolean":
        return [variables.run.wording("yes"), variables.run.wording("no")]
    return [choice.label for choice, _ in options_of(variables, item)]


def slot_for(task: ActiveTask, item: Input) -> Slot | None:
    """For a list, it reads one item."""
    if slot := task.definition.slots.get(item.name):
        return in_context(task, slot) if item.type in _IN_CONTEXT else slot
    if item.many or not isinstance(item.choices, tuple):
        return remembered(slot_of(item, (choice for choice, _ in options_of(task, item))))
    return None


def slots_in_play(task: ActiveTask, text: str) -> list[Slot]:
    """What a message may fill unasked. Nobody sees a sensitive value again, so a bare number never becomes one."""
    sensitive = task.definition.sensitive
    slots = {
        name: in_context(task, slot) if slot.type in _IN_CONTEXT else slot
        for name, slot in task.definition.slots.items()
    }
    # The choices that a formula or a tool gives are known once the input has been asked for.
    for name, given in task.frame.done.items():
        item = task.inputs.get(name)
        is_known = given and item and not isinstance(item.choices, tuple) and not item.many
        if is_known and item and (slot := slot_for(task, item)):
            slots[name] = slot
    # An input that does not apply must not compete for a value with those that do.
    for name in task.frame.workings.set_aside if task.frame.workings else ():
        if name in slots and not _is_singled_out(task, name, text):
            del slots[name]
    return [
        slot
        for name, slot in slots.items()
        if name not in sensitive or slot.type == "email" or is_named_in(task.run, task.inputs[name], text)
    ]


def _is_singled_out(task: ActiveTask, name: str, text: str) -> bool:
    """ "Back" names the day of return, while "day" names the day out as well."""
    run = task.run
    others = [item for other, item in task.inputs.items() if other != name]
    return any(
        is_named_in(run, task.inputs[name], word) and not any(is_named_in(run, item, word) for item in others)
        for word in text.split()[:_WORDS_TO_SEARCH]
    )


def value_of(variables: Variables, item: Input, reading: Reading) -> Any:
    if item.type != "choice":
        return reading.value
    options = options_of(variables, item)
    return [options[index][1] for index in reading.value] if item.many else options[int(reading.value)][1]


def as_read(variables: Variables, item: Input, value: Any) -> Any:
    """The reverse of `value_of`."""
    if item.type != "choice":
        return value
    values = [picked for _, picked in options_of(variables, item)]
    try:
        return [values.index(each) for each in value or ()] if item.many else values.index(value)
    except ValueError:
        return None


def still_fits(task: ActiveTask, item: Input) -> bool:
    if not isinstance(item.choices, tuple) and as_read(task, item, task.get(item.name)) is None:
        return False
    return not item.condition or task.holds(item.condition)


def unsettle(task: ActiveTask, item: Input) -> None:
    """Takes back a value that no longer fits, so that it is asked for."""
    del task.frame.done[item.name]
    task.put(item.name, None)
    if item.condition:
        task.frame.broken.append(item.name)


def settle(task: ActiveTask, item: Input, value: Any) -> None:
    """Takes a value that the author wrote. It has the input's type, but answers to no condition."""
    try:
        if value is not None and not (value == "" and item.type == "text"):
            value = admit(task, item, value)[0]
    except ValueError as error:
        if not task.run.program.bot.settings.dynamic_types:
            raise DialogError("InvalidInput", f"the value for {item.name}: {error}") from None
    task.put(item.name, value)
    task.frame.done[item.name] = False


def work_out_derived(task: ActiveTask) -> None:
    for item in task.definition.derived:
        settle(task, item, task.value(item.value))


def offer(frame: TaskFrame, name: str, value: Any, source: Source, currency: str | None = None) -> None:
    frame.offered[name] = Candidate(to_json(value), currency, source)
    frame.done.pop(name, None)


def offer_readings(task: ActiveTask, readings: Mapping[str, Reading], source: Source, text: str) -> None:
    for name, reading in readings.items():
        item = task.inputs[name]
        value = value_of(task, item, reading)
        if item.sensitive:
            heard_secret(task.run, task.frame.name, item, value, text)
        note_filled(task.run, task.frame.name, item, reading, text)
        note_part_of_day(task, item, text)
        offer(task.frame, name, value, source, reading.currency)


def admit(variables: Variables, item: Input, value: Any) -> tuple[Any, str | None]:
    """Data from a model, a step or an event as a value of the input's type, with its currency.

    Raises ValueError if it is not one. Choices from a tool are not known yet, so `validating` sees to those.
    """
    if not item.many:
        return _admit_one(variables, item, value)
    rows = value.value if isinstance(value, Dynamic) else value
    items = items_of(rows) if isinstance(rows, list) else [rows]
    admitted = [_admit_one(variables, item, each) for each in items if each is not None]
    currencies = {currency for _, currency in admitted} - {None}
    if len(currencies) > 1:
        raise ValueError("expected amounts in one currency")
    return [each for each, _ in admitted], next(iter(currencies), None)


def among_choices(variables: Variables, item: Input, value: Any) -> Any:
    """The choice, or the list of choices, that a value or a label stands for. Raises ValueError if there is none."""
    options = options_of(variables, item)
    if item.many:
        picked = [_choice_named(variables.run, options, each) for each in value]
        return [each for index, each in enumerate(picked) if each not in picked[:index]]
    return _choice_named(variables.run, options, value)


def _choice_named(run: Run, options: Sequence[tuple[Choice, Any]], value: Any) -> Any:
    for _, picked in options:
        if value == picked:
            return picked
    key = run.reader.key(run.show(value))
    for choice, picked in options:
        if key in map(run.reader.key, (choice.value, choice.label, *choice.synonyms)):
            return picked
    raise ValueError("expected one of the listed choices")


def _admit_one(variables: Variables, item: Input, value: Any) -> tuple[Any, str | None]:
    run = variables.run
    if item.type == "choice":
        is_known = not isinstance(item.choices, Lookup)
        return _choice_named(run, options_of(variables, item), value) if is_known else value, None
    try:
        conformed = conform(item, value)
        if isinstance(conformed, datetime) and conformed.tzinfo is None:
            conformed = conformed.replace(tzinfo=run.local_now.tzinfo)
        if item.type in WORD_TYPES and not conformed.strip():
            raise ValueError("expected text, found none")
        if not input_type(item.type).fixed_form:
            return conformed, None
    except ValueError:
        if (
            not isinstance(value, str)
            or item.type in WORD_TYPES
            or item.type in DATA_TYPES
            or item.type not in TYPES
        ):
            raise
    reading = run.reader.answer(slot_of(item, ()), run.show(value), run.local_now)
    if reading is None or not reading.plain:
        raise ValueError(f"expected {item.type}")
    return reading.value, reading.currency


def offer_data(task: ActiveTask, data: Mapping[str, Any]) -> None:
    """Puts forward what fits. An input for which nothing fits is asked for."""
    for name, value in data.items():
        item = task.inputs.get(name)
        if item is None or item.value is not None or value is None:
            continue
        if item.sensitive:
            keep_secret(task.run, value)
        try:
            admitted, currency = admit(task, item, value)
        except ValueError:
            task.run.note("refused", task.frame.name, name, f"not a valid {item.type}")
        else:
            offer(task.frame, name, admitted, Source.OFFER, currency)
