"""Queues dialogs and starts them."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..definitions import ChildAgent, Dialog, Knowledge, Tool, Topic
from ..definitions.values import conform
from ..powerfx import CompileError, UnsupportedError, to_json
from .child.active import ActiveTask
from .child.task import is_hidden
from .child.understanding import fill_from
from .child.values import offer_data
from .parent.table import PlanStage
from .reasons import with_values
from .run import DialogError, Run
from .stack import drop_all, push, running
from .state import Handoff, HandoffReason, Plan, Queued, TaskFrame, TaskKind, ToolUse, TopicFrame
from .table import Removal
from .variables import variables_of


def enqueue(run: Run, plan: Plan, dialogs: Iterable[Dialog | Tool], why: str = "", text: str = "") -> None:
    """Conditions are left until each dialog's turn comes, since those before it may change what they read."""
    busy = running(run) if len(run.stack) > 1 else set()
    for frame in run.stack:
        if type(frame) is Plan and frame.queue:
            busy.update(entry.dialog for entry in frame.queue)
    for dialog in dialogs:
        if not dialog.enabled:
            run.note("trigger", dialog.name, "passed over", "it is disabled")
        elif dialog.name in busy:
            run.note("trigger", dialog.name, "passed over", "it is already running, waiting or queued")
        else:
            busy.add(dialog.name)
            reason = why or (f"its trigger is {dialog.trigger}" if isinstance(dialog, Dialog) else "")
            plan.queue.append(Queued(dialog.name, reason, text))


def raise_trigger(run: Run, kind: str, stage: PlanStage = PlanStage.CLOSING) -> None:
    """Runs the dialogs for one of the engine's own triggers above whatever is running."""
    plan = Plan(stage, mark=run.state.said)
    push(run, plan)
    enqueue(run, plan, run.program.bus.raised(kind))


def condition_holds(run: Run, part: Dialog | Tool | Knowledge) -> bool:
    """A trigger's condition that cannot be worked out is not true, and must not fail other dialogs' turns."""
    if not part.condition:
        return True
    try:
        variables = variables_of(run, None if isinstance(part, Knowledge) else part)
        if variables.holds(part.condition):
            return True
        why = f"its condition is false: {with_values(variables, part.condition)}"
    except (DialogError, CompileError, UnsupportedError) as error:
        why = f"its condition failed: {error}"
    run.note("trigger", part.name, "passed over", why)
    return False


def start(
    run: Run,
    dialog: Dialog,
    why: str,
    text: str = "",
    given: Mapping[str, Any] = {},
    *,
    redirected: bool = False,
) -> None:
    """Pushes a dialog. `text` and `given` may fill its inputs."""
    run.note("trigger", dialog.name, "fired", why)
    run.effects.started.append(dialog.name)
    run.effects.handled = True
    if dialog.trigger.kind == "escalate" and run.state.handoff is None:
        run.state.handoff = Handoff(None, HandoffReason.REQUESTED, {})
    if dialog.exclusive:
        drop_all(run, Removal.REPLACEMENT)
        push(run, Plan(PlanStage.CLOSING, mark=run.state.said))
    if isinstance(dialog, ChildAgent):
        frame = TaskFrame(TaskKind.AGENT, dialog.name)
        if dialog.instructions or dialog.knowledge:
            frame.request = text
    else:
        assert isinstance(dialog, Topic)
        topic = TopicFrame(dialog.name, run.program.catalog.flow(dialog).entry)
        push(run, topic)
        if redirected:
            _bind(dialog, topic, given)
        if redirected or not dialog.inputs:
            return
        frame = TaskFrame(TaskKind.QUESTION, dialog.name, values=topic.values)
    push_task(run, frame, text, given)


def _bind(topic: Topic, frame: TopicFrame, given: Mapping[str, Any]) -> None:
    """A topic that a step begins gets exactly what the step passes, and asks for nothing more."""
    frame.values.update(given)
    for item in topic.inputs:
        if item.name in given and not item.option_set:
            try:
                frame.values[item.name] = conform(item, given[item.name])
            except ValueError as error:
                raise DialogError("InvalidInput", f"the input {item.name} of {topic.name}: {error}") from None


def push_task(run: Run, frame: TaskFrame, text: str = "", given: Mapping[str, Any] = {}) -> ActiveTask:
    push(run, frame)
    task = run.task = ActiveTask(run, frame)
    frame.version = task.definition.fingerprint
    if text:
        fill_from(task, text)
    if given:
        offer_data(task, given)
    return task


def start_tool(run: Run, tool: Tool, use: ToolUse, given: Mapping[str, Any], text: str = "") -> ActiveTask:
    """Pushes a tool that validates, asks and confirms like a child agent before it is called."""
    task = push_task(run, TaskFrame(TaskKind.TOOL, tool.name, tool=use), text, given)
    use.extra = {name: to_json(value) for name, value in given.items() if name not in task.inputs}
    return task


def leave_out_optional(task: ActiveTask) -> None:
    """The user is asked only for what a call cannot do without."""
    for name, item in task.inputs.items():
        if item.missing_action == "empty" and not (
            item.prompt or is_hidden(item) or name in task.frame.offered
        ):
            task.frame.done[name] = False
