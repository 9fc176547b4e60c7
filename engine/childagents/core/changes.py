"""Carries a conversation over to a definition that changed while it was in mid-task."""

from typing import Any

from ..definitions import Topic
from ..powerfx import from_json
from .calls import may_have_acted
from .child.active import ActiveTask
from .child.lifecycle import TaskStage
from .child.values import admit, offer
from .escalation import report_unknown
from .messages import tell
from .program import Program
from .run import Run
from .stack import drop
from .state import Agreement, Frame, Plan, Source, TaskFrame, TopicFrame
from .table import Removal

_BEFORE_ACTING = (
    TaskStage.ASKING,
    TaskStage.CONFIRMING,
    TaskStage.LOOKING_UP,
    TaskStage.CHECKING,
    TaskStage.STALLED,
)


def is_gone(program: Program, frame: Frame) -> bool:
    if isinstance(frame, TopicFrame):
        topic = program.catalog.dialog(frame.name)
        if not isinstance(topic, Topic) or not topic.enabled:
            return True
        return frame.node is not None and frame.node not in program.catalog.flow(topic).nodes
    try:
        return isinstance(frame, TaskFrame) and not program.task(frame).owner.enabled
    except LookupError:
        return True


def adapt(run: Run) -> bool:
    """True if a dialog had to be ended, so that the user's message may be an answer to a question that is gone."""
    lost = False
    for frame in run.stack[::-1]:
        if type(frame) is Plan or (lost and frame not in run.stack):
            continue
        try:
            task = ActiveTask(run, frame) if type(frame) is TaskFrame else None
        except LookupError:
            task = None
        if task and task.definition.owner.enabled:
            # The topmost task is the one that the step is likely to go on with.
            run.task = run.task or task
            if task.definition.fingerprint != task.frame.version:
                _readmit(task)
        elif is_gone(run.program, frame):
            _end_task(run, frame, told=lost)
            lost = True
    return lost


def _end_task(run: Run, frame: Frame, *, told: bool) -> None:
    """Ends the frame and all that runs within it. A task that it interrupted goes on."""
    run.note("repair", frame.name, "removed")
    if may_have_acted(run.incoming):
        report_unknown(run, frame.name)
        return
    plans = [
        depth for depth, below in enumerate(run.stack[: run.stack.index(frame)]) if isinstance(below, Plan)
    ]
    drop(run, Removal.DEPLOY, slice(plans[-1] if plans else 0, None))
    if not told:
        tell(run, "done" if run.turn.unreported else "task_removed")
    if run.stack and isinstance(top := run.stack[-1], TaskFrame):
        top.overtaken = True


def _readmit(task: ActiveTask) -> None:
    """Holds the values to their inputs' new types. Conditions and choices are reviewed before anything is done."""
    frame = task.frame
    frame.version = task.definition.fingerprint
    if frame.stage not in _BEFORE_ACTING:
        return
    task.run.note("repair", frame.name, "changed")
    frame.agreement = frame.agreement or Agreement(0, [])
    if frame.tool and frame.tool.confirmed:
        frame.tool.amended = True
    for name, candidate in list(frame.offered.items()):
        del frame.offered[name]
        if (value := _same_meaning(task, name, from_json(candidate.value), candidate.currency)) is not None:
            offer(frame, name, value, Source.OFFER, candidate.currency)
    for name, given in list(frame.done.items()):
        item = task.inputs.get(name)
        if item and not given and item.missing_action == "empty" and item.value is None:
            continue
        value = _same_meaning(task, name, task.get(name), frame.currencies.get(name)) if item else None
        if item:
            task.put(name, value)
        if value is None:
            del frame.done[name]
    if workings := frame.workings:
        # An input that was set aside is settled afresh, as its `when` may be gone.
        frame.done = {name: given for name, given in frame.done.items() if name not in workings.set_aside}
        workings.set_aside, workings.unfinished = [], {}
    frame.corrected = True


def _same_meaning(task: ActiveTask, name: str, value: Any, currency: str | None) -> Any:
    """The value in the input's new type, or None. Text may become a number, but 3 days never become 3 seconds."""
    item = task.inputs.get(name)
    if item is None or item.value is not None or item.currency not in (None, currency or item.currency):
        return None
    try:
        admitted = None if value is None else admit(task, item, value)[0]
    except ValueError:
        return None
    if item.many and admitted and not isinstance(value, list):
        return admitted if type(admitted[0]) is type(value) else None
    return admitted if type(admitted) is type(value) or str in (type(admitted), type(value)) else None
