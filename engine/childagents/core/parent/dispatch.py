"""The parent's work for one activity: start what is queued, in order, and then go through the plan's stages."""

from collections.abc import Callable, Mapping

from ...powerfx import from_json
from ..escalation import apologise
from ..messages import send, tell, token_in
from ..question import apply
from ..question.buttons import offer_again
from ..run import Run
from ..stack import asker, pop, running
from ..starting import condition_holds, enqueue, leave_out_optional, start, start_tool
from ..state import Plan, ToolUse, Wording
from ..system import payload_in
from . import choosing
from .table import PlanEvent, PlanStage


def advance(run: Run, plan: Plan) -> None:
    if plan.activity is not None:
        # The plan waited for a question. What it starts now sees the activity that triggered it.
        run.activity, plan.activity = plan.activity, None
    if plan.queue:
        _start_next(run, plan)
    else:
        _STAGES[plan.stage](run, plan)


def _start_next(run: Run, plan: Plan) -> None:
    queued = plan.queue.pop(0)
    name, dialog = queued.dialog, run.program.catalog.dialog(queued.dialog)
    if dialog is None and (tool := run.program.routable_tools.get(name)):
        run.note("trigger", name, "fired", queued.why)
        leave_out_optional(start_tool(run, tool, ToolUse(""), {}, queued.text))
    elif dialog is None or not dialog.enabled:
        run.note("trigger", name, "passed over", "it was removed or disabled while it was queued")
    elif queued.given is not None:
        # It would be lost if it gave way to a copy of itself that the user has open.
        if condition_holds(run, dialog):
            start(run, dialog, queued.why, given=from_json(queued.given))
    elif len(run.stack) > 1 and name in running(run):
        run.note("trigger", name, "passed over", "it is already running or waiting")
    elif name in run.turn.fired:
        run.note("trigger", name, "passed over", "it has already fired in this turn")
    elif condition_holds(run, dialog):
        if dialog.once:
            run.turn.fired.append(name)
        start(run, dialog, queued.why, queued.text, payload_in(run.activity))


def _understand(run: Run, plan: Plan) -> None:
    if run.state.clarification and choosing.clarified(run, plan, run.state.clarification):
        return
    if frame := asker(run):
        apply.hear(run, plan, frame)
    elif token := token_in(run.activity.get("value")):
        apply.refuse_old_press(run, plan, token, "")
    else:
        run.move(plan, PlanEvent.ROUTE)


def _plan(run: Run, plan: Plan) -> None:
    from ..model.planner import plan_next

    plan_next(run, plan)


def _say_summaries(run: Run, plan: Plan) -> None:
    silent_since = run.state.said
    for summary in plan.summaries:
        if summary.said == silent_since:
            send(run, {"type": "message", "text": run.translate(summary.text)})
    plan.summaries.clear()


def _complete(run: Run, plan: Plan) -> None:
    run.move(plan, PlanEvent.SETTLED)
    if "plan_complete" in run.program.bus.kinds:
        _say_summaries(run, plan)
        enqueue(run, plan, run.program.bus.raised("plan_complete"))


def _announce_handoff(run: Run, plan: Plan) -> None:
    run.move(plan, PlanEvent.SETTLED)
    if not run.said_since(0):
        tell(run, "handoff")


def _apologise(run: Run, plan: Plan) -> None:
    run.move(plan, PlanEvent.SETTLED)
    if run.state.said == plan.mark:
        apologise(run)


def _close(run: Run, plan: Plan) -> None:
    if plan.summaries:
        _say_summaries(run, plan)
    frame = asker(run)
    run.move(plan, PlanEvent.FINISH)
    pop(run)
    if frame is None:
        return
    if run.turn.from_user:
        frame.waiting, frame.wording = False, Wording.FIRST
    elif run.state.said > plan.mark:
        frame.overtaken = True
        if plan.by_timer:
            offer_again(run, frame)


_STAGES: Mapping[PlanStage, Callable[[Run, Plan], None]] = {
    PlanStage.UNDERSTANDING: _understand,
    PlanStage.CONSULTING_HOST: apply.go_on_hearing,
    PlanStage.CONSULTING_READER: apply.go_on_hearing,
    PlanStage.CONSULTING_MODEL: apply.go_on_hearing,
    PlanStage.CONSULTING_ROUTER: apply.go_on_hearing,
    PlanStage.ROUTING: choosing.route,
    PlanStage.PLANNING: _plan,
    PlanStage.RANKING: choosing.rank,
    PlanStage.AWAITING_RANKS: choosing.take_ranks,
    PlanStage.DISAMBIGUATING: choosing.take_selection,
    PlanStage.UNMATCHED: choosing.unmatched,
    PlanStage.SEARCHING: choosing.take_answer,
    PlanStage.FALLING_BACK: choosing.fall_back,
    PlanStage.COMPLETING: _complete,
    PlanStage.HANDING_OVER: _announce_handoff,
    PlanStage.APOLOGISING: _apologise,
    PlanStage.CLOSING: _close,
}
