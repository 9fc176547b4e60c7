"""Holds a value to its input: the choices, the size of a list, the condition, and last the backend's `validate`."""

from typing import Any, NamedTuple

from ...definitions import Input, Lookup
from ...powerfx import from_json, to_json
from ..calls import is_refusal
from ..messages import compose, deliver, send, tell
from ..protocol import Failed, Returned
from ..reasons import quoted, with_values
from ..secrets import HIDDEN
from ..state import Candidate, Source, Wording
from .active import ActiveTask
from .collecting import is_valid, note_correction
from .consulting import stall
from .lifecycle import TaskEvent
from .lookups import look_up
from .values import among_choices, shown_value


class _Fault(NamedTuple):
    """`reason` is said as it stands. With none, the input's own prompts say what is wrong."""

    reason: str = ""
    # A list that is too short or too long is kept, for the user to edit.
    is_unfinished: bool = False


_INVALID = _Fault()
_VALID, _CORRECTION = TaskEvent.VALID, Source.CORRECTION


def validating(task: ActiveTask) -> TaskEvent | None:
    return _judge(task, task.inputs[task.frame.input], None)


def checking(task: ActiveTask) -> TaskEvent | None:
    result, item = task.run.take(), task.inputs.get(task.frame.input)
    if item is None or item.validate is None or item.name not in task.frame.offered:
        # A deploy has changed the input.
        return TaskEvent.REJECTED
    if isinstance(result, Failed) and not is_refusal(result):
        stall(task, result.code, result.message)
        return None
    return _judge(task, item, result)


def _judge(task: ActiveTask, item: Input, verdict: Returned | Failed | None) -> TaskEvent | None:
    """Formulas must see the value, so it stands in its variable on trial."""
    frame, candidate = task.frame, task.frame.offered[item.name]
    before, currency_before = task.get(item.name), frame.currencies.get(item.name)
    task.put(item.name, value := from_json(candidate.value))
    if item.type == "money":
        # "Make it 300" keeps the currency that was named before.
        kept = currency_before if candidate.source is Source.CORRECTION else None
        _set_currency(task, item, candidate.currency or item.currency or kept)
    fault = _own_fault(task, item, value) if verdict is None else _backend_fault(task, item, verdict)
    if fault is None and (verdict is not None or item.validate is None):
        _accept(task, item, candidate)
        return _VALID
    if fault:
        task.run.note("invalid", frame.name, item.name, _why(task, item, fault, verdict))
    # The objection may quote the value, so it is worded before the earlier one is put back.
    message = item.condition_prompt or item.retry_prompt
    objection = compose(task, message) if message and fault and not fault.reason else None
    if fault is None and item.validate:
        look_up(task, item, item.validate)
    task.put(item.name, before)
    if item.type == "money":
        _set_currency(task, item, currency_before)
    if fault is None:
        task.move(TaskEvent.CHECK)
        return None
    del frame.offered[item.name]
    stands = _reject(task, item, candidate, fault)
    if fault.reason:
        send(task.run, {"type": "message", "text": fault.reason})
    if not stands:
        # A value that was not asked for spends no reprompt, but the question still says what was wrong.
        frame.wording, frame.objection = Wording.FIRST if fault.reason else Wording.CONDITION, objection
    elif message and objection:
        deliver(task, message, objection)
    elif not fault.reason:
        tell(task.run, "cannot_use", name=item.label)
    return None


def _own_fault(task: ActiveTask, item: Input, value: Any) -> _Fault | None:
    run = task.run
    if isinstance(item.choices, Lookup):
        try:
            value = among_choices(task, item, value)
        except ValueError:
            is_earlier = task.frame.offered[item.name].source is Source.EARLIER
            return _Fault(run.wording("no_longer_fits" if is_earlier else "cannot_use", name=item.label))
        task.put(item.name, value)
        task.frame.offered[item.name].value = to_json(value)
    if item.many and len(value) > item.many.max:
        return _Fault(run.wording("too_many", count=str(item.many.max)), True)
    if item.many and len(value) < item.many.min:
        key = "too_few" if value else "emptied"
        shown = HIDDEN if item.sensitive else shown_value(task, item)
        return _Fault(run.wording(key, count=str(item.many.min), values=shown), True)
    return None if is_valid(task, item, value) else _INVALID


def _backend_fault(task: ActiveTask, item: Input, verdict: Returned | Failed) -> _Fault | None:
    task.workings.failures = 0
    if isinstance(verdict, Returned) and verdict.value is not False:
        return None
    reason = task.run.translate(verdict.message) if isinstance(verdict, Failed) else ""
    if reason or item.condition_prompt or item.retry_prompt:
        return _Fault(reason)
    return _Fault(task.run.wording("cannot_use", name=item.label))


def _why(task: ActiveTask, item: Input, fault: _Fault, verdict: Returned | Failed | None) -> str:
    """For the trace. The refused value must still be in its variable."""
    said = f": {quoted(task.run, fault.reason)}" if fault.reason and not item.sensitive else ""
    if verdict is not None and item.validate:
        return f"{item.validate.call} refuses it{said}"
    if fault.reason:
        return "the list is too short or too long" if fault.is_unfinished else "it is none of the choices"
    if item.condition and not (task.definition.schema and task.holds(item.condition)):
        return f"its condition is false: {with_values(task, item.condition)}"
    return "the tool's schema refuses it"


def _accept(task: ActiveTask, item: Input, candidate: Candidate) -> None:
    frame = task.frame
    del frame.offered[item.name]
    frame.done[item.name] = True
    if item.validate:
        task.workings.checked_on[item.name] = task.workings.asked_on
    if item.many:
        task.workings.unfinished.pop(item.name, None)
    if frame.tool and candidate.source in (Source.ANSWER, Source.CORRECTION):
        frame.tool.amended = True
    if candidate.source is _CORRECTION:
        note_correction(task, item.name)


def _reject(task: ActiveTask, item: Input, candidate: Candidate, fault: _Fault) -> bool:
    """True if the earlier value still stands, so that the input is not asked for."""
    frame, source = task.frame, candidate.source
    is_progress = False
    if fault.is_unfinished:
        unfinished = task.workings.unfinished
        is_progress = _is_nearer(item, candidate.value, unfinished.get(item.name))
        unfinished[item.name] = candidate.value
    if source is Source.ANSWER:
        task.move(TaskEvent.REJECTED if is_progress else TaskEvent.INVALID)
        frame.done.pop(item.name, None)
        return False
    task.move(TaskEvent.REJECTED)
    if source is Source.EARLIER:
        task.put(item.name, None)
    before = task.get(item.name)
    if source is Source.CORRECTION and not fault.is_unfinished and (before is not None or not item.required):
        frame.done[item.name] = before is not None
        if not _would_act_unasked(task):
            return True
    frame.done.pop(item.name, None)
    if source in (Source.CORRECTION, Source.EARLIER):
        note_correction(task, item.name)
    return False


def _is_nearer(item: Input, values: list[Any], earlier: list[Any] | None) -> bool:
    """Giving a long list one item at a time spends no reprompt."""
    return item.many is not None and len(earlier or ()) < len(values) < item.many.min


def _would_act_unasked(task: ActiveTask) -> bool:
    """Nothing is left to ask, so the task would go ahead with the value that the user has just taken back."""
    frame = task.frame
    return not task.definition.confirm and all(
        name in frame.done or name in frame.offered for name in task.inputs
    )


def _set_currency(task: ActiveTask, item: Input, currency: str | None) -> None:
    task.frame.currencies[item.name] = currency
    # The author's own variable of that name comes first.
    if not task.run.program.bot.settings.dynamic_types and isinstance(task.values.get("Currency", {}), dict):
        task.assign(("Topic", "Currency", item.name.rpartition(".")[2]), currency)
