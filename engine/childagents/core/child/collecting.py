"""The lifecycle's stages up to execution: collect, ask, reprompt, default and confirm."""

from typing import Any

from ...definitions import Input, Lookup, Say, limits
from ...definitions.input_types import DATA_TYPES
from ...powerfx import from_json
from ..cards import form_of, stamp
from ..dataflow import reads_of
from ..messages import add_buttons, compose, deliver, new_token, say, send, tell
from ..model.schemas import satisfies
from ..protocol import Json
from ..run import DialogError
from ..secrets import HIDDEN
from ..stack import unwind
from ..starting import start
from ..state import Wording
from ..table import Removal
from .active import ActiveTask
from .agreement import put_to_user
from .dependencies import anything_outdated, bring_up_to_date
from .lifecycle import TaskEvent
from .lookups import look_up, needs_choices
from .understanding import read_opening
from .values import labels_of, settle, shown_value, still_fits, unsettle, work_out_derived

_FIRST, _START, _NEEDED = Wording.FIRST, TaskEvent.START, TaskEvent.NEEDED
_UNWORDED = Say()
_GENERATED = Say(generate=True)


def idle(task: ActiveTask) -> TaskEvent | None:
    if task.frame.unread and not read_opening(task):
        return None
    # Other inputs' conditions may read the fixed ones, so those come first.
    fix_inputs(task)
    return _START


def fix_inputs(task: ActiveTask) -> None:
    for item in task.inputs.values():
        if item.value is not None and item.name not in task.frame.done:
            settle(task, item, task.value(item.value))


def can_ask(item: Input) -> bool:
    return item.ask and (item.type not in DATA_TYPES or item.prompt is not None or item.type == "file")


def collecting(task: ActiveTask) -> TaskEvent | None:
    frame = task.frame
    frame.token, frame.form = "", None
    has_dependents = task.definition.dependent
    for name, item in task.inputs.items():
        if has_dependents:
            bring_up_to_date(task, item)
        if name in frame.done:
            continue
        if item.value is not None:
            settle(task, item, task.value(item.value))
            continue
        if name != frame.input or name in frame.offered:
            frame.wording = Wording.CONDITION if name in frame.broken else _FIRST
        frame.input = name
        if has_dependents and (name in frame.offered or can_ask(item)) and _looks_up_choices(task, item):
            return None
        if name in frame.offered:
            return TaskEvent.OFFERED
        return _NEEDED if can_ask(item) else TaskEvent.UNAVAILABLE
    frame.input = ""
    if review(task):
        return None
    tool = frame.tool
    needs_yes = frame.needs_yes or (tool.amended if tool and tool.confirmed else task.definition.confirm)
    return TaskEvent.CONFIRM if needs_yes else TaskEvent.READY


def _looks_up_choices(task: ActiveTask, item: Input) -> bool:
    if not (isinstance(item.choices, Lookup) and needs_choices(task, item)):
        return False
    task.move(TaskEvent.LOOK_UP)
    look_up(task, item, item.choices)
    return True


def is_valid(task: ActiveTask, item: Input, value: Any) -> bool:
    if task.definition.schema and not satisfies(task.definition.schema, item, value):
        return False
    return not item.condition or task.holds(item.condition)


def review(task: ActiveTask) -> bool:
    """Works out again what reads other values, and unsettles what no longer fits. True if an input is then open."""
    frame = task.frame
    # A topic's earlier answers were checked in their own turn, and only a correction can have changed anything.
    if frame.nodes and not frame.corrected:
        return False
    work_out_derived(task)
    return unsettle_misfits(task)


def unsettle_misfits(task: ActiveTask) -> bool:
    frame = task.frame
    # A deploy counts as a correction, and may have changed any condition.
    if changeable := task.inputs.values() if frame.corrected else task.definition.changeable:
        for item in [item for item in changeable if frame.done.get(item.name) and not still_fits(task, item)]:
            unsettle(task, item)
    frame.corrected = False
    return len(frame.done) < len(task.inputs) or (bool(task.definition.dependent) and anything_outdated(task))


def note_correction(task: ActiveTask, name: str) -> None:
    """A yes to a question that showed the earlier value is void."""
    frame, path = task.frame, task.definition.paths[name][:2]
    frame.corrected = True
    frame.tries.pop("", None)
    for item in task.inputs.values():
        is_yes = item.name != name and frame.done.get(item.name) and task.get(item.name) is True
        shown = reads_of(task.scope, (item.prompt.say, item.prompt.card)) if is_yes and item.prompt else ()
        if any(read[:2] == path for read in shown):
            del frame.done[item.name]
            task.put(item.name, None)


def reprompting(task: ActiveTask) -> TaskEvent:
    frame = task.frame
    allowed: Any = task.inputs[frame.input].reprompts if frame.input else limits.REPROMPTS
    if isinstance(allowed, str):
        try:
            allowed = int(task.value(allowed) or 0)
        except (TypeError, ValueError):
            raise DialogError("FormulaError", f"the reprompts of {frame.input} are not a number") from None
    spent = frame.tries.get(frame.input, 0)
    if spent < min(allowed, limits.REPROMPTS):
        frame.tries[frame.input] = spent + 1
        return TaskEvent.RETRY
    return TaskEvent.EXHAUSTED


def missing(task: ActiveTask) -> None:
    run, frame = task.run, task.frame
    item = task.inputs[frame.input]
    # A generated message takes steps of its own, so this stage runs once to say it and once more to go on.
    frame.missing_told = item.missing_message is not None and not frame.missing_told
    if item.missing_message and frame.missing_told:
        say(task, item.missing_message)
    elif item.on_missing and item.on_missing.action == "begin":
        target = run.program.catalog.dialog(item.on_missing.begin)
        if target is None or not target.enabled:
            raise DialogError("DialogNotFound", f"there is no enabled topic {item.on_missing.begin}")
        task.move(TaskEvent.REDIRECT)
        unwind(run, Removal.REPLACEMENT)
        start(run, target, f"{frame.name} got no {item.name}", redirected=True)
    else:
        task.move(TaskEvent.ESCALATE if item.missing_action == "escalate" else TaskEvent.DEFAULT)


def defaulting(task: ActiveTask) -> None:
    leave_out(task, task.inputs[task.frame.input])
    task.frame.objection = None
    task.move(TaskEvent.FILLED)


def leave_out(task: ActiveTask, item: Input) -> None:
    value = task.value(item.on_missing.default) if item.on_missing else None
    settle(task, item, [] if value is None and item.many and item.many.min == 0 else value)


def asking(task: ActiveTask) -> None:
    frame = task.frame
    item = task.inputs.get(frame.input)
    if item is None:
        # A deploy has removed it.
        task.move(TaskEvent.CORRECT)
        return
    if task.definition.dependent and _looks_up_choices(task, item):
        return
    if frame.wording is _FIRST:
        message, objection = item.prompt, None
    else:
        message, objection = _reworded(task, item)
    message = message or (_UNWORDED if frame.tool else _GENERATED)
    activity = objection or compose(task, message)
    frame.objection = None
    if item.name in frame.broken:
        frame.broken.remove(item.name)
    if not message.say and "attachments" not in activity:
        activity["text"] = task.run.wording(
            "ask_file" if item.type == "file" else "ask_list" if item.many else "ask", name=item.label
        )
    if item.type == "card" and item.prompt and "attachments" not in activity:
        activity["attachments"] = compose(task, item.prompt).get("attachments", [])
    if item.type == "boolean":
        frame.shown = activity.get("text", "")
        put_to_user(task)
    _open(
        task, activity, labels_of(task, item) if item.type in ("choice", "boolean") and item.buttons else []
    )
    if message.generate:
        deliver(
            task,
            message,
            activity,
            f"Ask the user, in one short question, for: {item.label}. {item.description}",
        )
    else:
        send(task.run, activity)


def _reworded(task: ActiveTask, item: Input) -> tuple[Say | None, Json | None]:
    """The prompt for an input that is asked for again, and its activity if that was composed with the refused value."""
    if task.frame.wording is Wording.CONDITION:
        return item.condition_prompt or item.retry_prompt or item.prompt, task.frame.objection
    if item.many and not item.retry_prompt:
        tell(task.run, "help_list")
    return item.retry_prompt or item.prompt, None


def confirming(task: ActiveTask) -> None:
    frame = task.frame
    # Other dialogs may have run since it was last asked.
    if frame.needs_yes and review(task):
        task.move(TaskEvent.CORRECT)
        return
    message = task.definition.confirm or _UNWORDED
    # A model never words a confirmation: a yes must be to exactly what will be done.
    activity = compose(task, message)
    if not message.say and "attachments" not in activity:
        activity["text"] = _listing(task)
    frame.shown, frame.needs_yes = activity.get("text", ""), True
    put_to_user(task)
    _open(task, activity, labels_of(task, None))
    send(task.run, activity)


def _listing(task: ActiveTask) -> str:
    """The confirmation in the engine's own words."""
    run, tool = task.run, task.frame.tool
    shown = {
        item.label: HIDDEN if item.sensitive else shown_value(task, item)
        for item in task.inputs.values()
        if item.value is None and task.get(item.name) is not None
    }
    shown |= {name: run.show(from_json(value)) for name, value in tool.extra.items()} if tool else {}
    values = ", ".join(f"{label}: {text}" for label, text in shown.items() if text)
    name = (
        (tool and tool.member)
        or task.definition.owner.description.strip().rstrip(".")[:200]
        or task.frame.name
    )
    return run.wording("confirm" if values else "confirm_bare", name=name, values=values)


def _open(task: ActiveTask, activity: Json, labels: list[str]) -> None:
    frame = task.frame
    frame.waiting, frame.overtaken = True, False
    if labels or "attachments" in activity:
        # Choices that come from a formula may have changed, and an old button must not pick a new one.
        if labels and frame.input and frame.labels != labels:
            frame.labels, frame.token = labels, ""
        frame.token = frame.token or new_token(task.run)
        if cards := activity.get("attachments"):
            stamp(cards, frame.token)
            frame.form = form_of(cards)
        add_buttons(activity, labels, frame.token)
