"""The lifecycle's stages from execution on: execute, then complete, cancel or escalate."""

import orjson

from ...definitions import ChildAgent, Say, Tool
from ...powerfx import from_json, to_json, to_plain
from ..calls import call, find_tool, finished_with, is_refusal, may_have_acted, require_an_output
from ..escalation import escalate, report_unknown, share_fate
from ..messages import compose, deliver, say_progress, tell
from ..model.searches import open_sources
from ..model.tables import ReplyStage
from ..privacy import redact
from ..protocol import Failed, Json, Returned
from ..results import is_unworded, labelled
from ..run import DialogError
from ..stack import callers_of, pop, push, unwind
from ..starting import start_tool
from ..state import Finished, HandoffReason, Plan, ReplyFrame, Summary, TaskFrame, ToolUse
from ..table import Removal
from .active import ActiveTask
from .lifecycle import TaskEvent
from .refusing import take_refusal
from .task import is_hidden

_AFTER_BRIEF = "Tell the user, briefly, the result of the task that just finished. Its data follows.\n"


def executing(task: ActiveTask) -> None:
    frame, owner = task.frame, task.definition.owner
    if isinstance(owner, ChildAgent) and not frame.called:
        if owner.progress and not frame.loop:
            say_progress(task, owner.progress)
        if owner.instructions:
            from ..model.instructions import follow

            if finished := follow(task, owner):
                _succeed(task, finished)
            return
    result = task.run.take()
    if not frame.called:
        frame.called = True
        _begin(task)
    elif type(result) is not Failed:
        returned = result.value if isinstance(result, Returned) else result.returned
        if owner.outputs and not task.run.program.bot.settings.dynamic_types and getattr(owner, "run", True):
            require_an_output(owner.outputs, returned)
        _succeed(task, finished_with(owner.outputs, returned))
    elif may_have_acted(result):
        frame.reason = HandoffReason.OUTCOME_UNKNOWN
        task.move(TaskEvent.UNKNOWN)
        share_fate(task.run, frame, TaskEvent.UNKNOWN)
    elif is_refusal(result):
        take_refusal(task, result)
    else:
        raise DialogError(result.code, result.message)


def _begin(task: ActiveTask) -> None:
    run, frame, owner = task.run, task.frame, task.definition.owner
    if use := frame.tool:
        declared = {item.name for item in owner.inputs}
        arguments = {name: from_json(value) for name, value in use.extra.items()}
        # A parameter that only the source knows keeps its own default when it was left out.
        arguments |= {
            name: value for name, value in task.arguments().items() if value is not None or name in declared
        }
        sensitive = task.definition.sensitive + use.sensitive
        call(run, owner.name, use.agent, arguments, use.member, frame.currencies, sensitive)
    elif isinstance(owner, ChildAgent) and owner.run:
        tool = find_tool(run, owner.run, owner.name)
        if tool and (tool.inputs or (tool.confirm and not owner.confirm)):
            _delegate(task, tool)
        else:
            name = tool.name if tool else owner.run
            call(run, name, owner.name, task.arguments(), "", frame.currencies, task.definition.sensitive)
    elif isinstance(owner, ChildAgent) and owner.knowledge:
        sources = open_sources(run, owner.knowledge)
        unfound = run.wording("no_answer")
        push(
            run,
            ReplyFrame(ReplyStage.PREPARING, unfound, query=frame.request, sources=sources, agent=owner.name),
        )
    else:
        _succeed(task, Finished())


def _delegate(task: ActiveTask, tool: Tool) -> None:
    """The tool's own inputs and confirmation hold for a child that runs it, as they do for a model."""
    arguments, currencies = task.arguments(), task.frame.currencies
    use = ToolUse(
        task.frame.name, sensitive=task.definition.sensitive, quiet=True, confirmed=task.frame.needs_yes
    )
    delegate = start_tool(task.run, tool, use, arguments)
    inner = delegate.frame
    inner.currencies = dict(currencies)
    for name, item in delegate.inputs.items():
        if name in inner.offered and currencies.get(name):
            inner.offered[name].currency = currencies[name]
            if item.currency not in (None, currencies[name]):
                del inner.offered[name]
        elif name in arguments and arguments[name] is None and not item.required and item.value is None:
            inner.done[name] = False


def _succeed(task: ActiveTask, finished: Finished) -> None:
    for name, value in finished.outputs.items():
        # A blank output must not erase an input of the same name.
        if value is not None:
            task.assign(("Topic", *name.split(".")), value)
    if task.frame.tool and task.frame.tool.amended:
        shown = {name: value for name, value in task.arguments().items() if not is_hidden(task.inputs[name])}
        finished = finished._replace(arguments=shown)
    task.move(TaskEvent.SUCCEEDED)
    task.run.incoming = finished


def completed(task: ActiveTask) -> None:
    run, frame, owner = task.run, task.frame, task.definition.owner
    finished = run.take() or Finished()
    if task.definition.sensitive:
        run.state.late_secrets = 0
    if frame.nodes and frame.workings:
        from ..topic.trail import note_looked_up

        note_looked_up(task)
    after = owner.after if isinstance(owner, (ChildAgent, Tool)) else None
    if frame.result is not None:
        finished = Finished(*from_json(list(frame.result)))
    elif after is not None:
        try:
            activity = compose(task, after)
        except DialogError:
            # A bare apology would make the user ask for it a second time.
            if run.turn.unreported:
                tell(run, "done")
            raise
        if frame.loop and isinstance(owner, ChildAgent):
            from ..model.deeds import keep_true

            keep_true(run, owner, frame.loop, activity)
        if after.generate:
            _generate(task, finished, after, activity)
            return
        deliver(task, after, activity)
    elif finished.returned is not None or finished.summary:
        _leave_summary(task, finished)
    pop(run, finished)


def _leave_summary(task: ActiveTask, finished: Finished) -> None:
    """The plan says it if it would otherwise end in silence."""
    run, frame, owner = task.run, task.frame, task.definition.owner
    if getattr(owner, "silent", False) or frame.spoke or (frame.tool and frame.tool.quiet):
        return
    plan = next(below for below in reversed(run.stack) if isinstance(below, Plan))
    if text := finished.summary or (labelled(run, owner, finished) if is_unworded(run, owner) else ""):
        plan.summaries.append(Summary(text, run.state.said))


def _generate(task: ActiveTask, finished: Finished, after: Say, activity: Json) -> None:
    """The reply runs above this frame, perhaps over several steps, so the result waits in the frame."""
    run, frame = task.run, task.frame
    frame.result = Finished(*to_json(list(finished)))
    inputs = {
        name: value for name, value in task.arguments().items() if name not in task.definition.sensitive
    }
    data = {"task": frame.name, "inputs": inputs, "result": finished.outputs or finished.returned}
    activity.setdefault(
        "text",
        ""
        if frame.spoke
        else finished.summary or labelled(run, task.definition.owner, finished) or _last_word(task),
    )
    deliver(task, after, activity, _AFTER_BRIEF + orjson.dumps(redact(run, to_plain(data))).decode())


def _last_word(task: ActiveTask) -> str:
    owner, loop = task.definition.owner, task.frame.loop
    if loop is None or not isinstance(owner, ChildAgent):
        return task.run.wording("done")
    from ..model.deeds import word_for_the_end

    return word_for_the_end(task.run, owner, loop)


def cancelled(task: ActiveTask) -> None:
    run, frame = task.run, task.frame
    caller = run.stack[-2]
    if frame.declined and frame.tool and isinstance(caller, Plan | TaskFrame) and caller.loop:
        pop(run, Finished(declined=True))
        return
    acted = any(topic.acted for topic in callers_of(run, frame))
    unwind(run, Removal.CANCELLATION)
    run.state.handoff = None
    tell(run, "declined" if frame.declined else "stopped" if acted else "cancelled")


def escalated(task: ActiveTask) -> None:
    frame = task.frame
    name = (frame.tool and frame.tool.agent) or frame.name
    if frame.reason is HandoffReason.OUTCOME_UNKNOWN:
        report_unknown(task.run, name)
        return
    run, item = task.run, task.inputs.get(frame.input)
    is_announced = (
        not run.program.bot.settings.built_in_replies
        or "escalate" in run.program.bus.kinds
        or (item is not None and item.missing_message is not None)
    )
    # "No such booking" does not tell the user that a person takes over.
    if frame.reason is not HandoffReason.REQUESTED and run.said_since(0) and not is_announced:
        tell(run, "handoff")
    escalate(run, frame.reason, name)


def failed(task: ActiveTask) -> None:
    raise DialogError("Failed", f"{task.frame.name} failed")
