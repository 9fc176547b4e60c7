"""The pure function that everything else drives: a snapshot and an event in, a snapshot and effects out."""

from collections.abc import Callable, Container, Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from ..definitions.limits import STEPS_PER_TURN
from ..powerfx import CompileError, UnsupportedError, to_json
from .calls import note_outcome
from .changes import adapt
from .child import collecting, consulting, executing, validating
from .child.active import ActiveTask
from .child.lifecycle import TaskEvent, TaskStage
from .escalation import fail, hand_over
from .parent import dispatch, schedule, timers
from .parent.receiving import as_heard, note_client, receive
from .parent.table import PlanStage
from .program import Program
from .protocol import Effects, Event, Json, Note, Received, TimerDue, Understood, encode
from .run import DialogError, Run
from .snapshot import dump, load
from .stack import drop_all
from .state import Plan, State, TaskFrame, TaskKind, TopicFrame, TurnState
from .table import Removal

# A stage that leaves its task on top, with more to do at once, returns its event in place of reporting it.
_TASK_STAGES: Mapping[TaskStage, Callable[[ActiveTask], TaskEvent | None]] = {
    TaskStage.IDLE: collecting.idle,
    TaskStage.COLLECTING: collecting.collecting,
    TaskStage.ASKING: collecting.asking,
    TaskStage.LOOKING_UP: consulting.looking_up,
    TaskStage.VALIDATING: validating.validating,
    TaskStage.CHECKING: validating.checking,
    TaskStage.STALLED: consulting.stalled,
    TaskStage.REPROMPTING: collecting.reprompting,
    TaskStage.MISSING: collecting.missing,
    TaskStage.DEFAULTING: collecting.defaulting,
    TaskStage.CONFIRMING: collecting.confirming,
    TaskStage.RECONFIRMING: collecting.reprompting,
    TaskStage.EXECUTING: executing.executing,
    TaskStage.COMPLETED: executing.completed,
    TaskStage.CANCELLED: executing.cancelled,
    TaskStage.ESCALATED: executing.escalated,
    TaskStage.FAILED: executing.failed,
}
_FAULTS = (DialogError, CompileError, UnsupportedError)
# The stages at which a plan still has use for its activity.
_UNREAD = {PlanStage.UNDERSTANDING, PlanStage.ROUTING, PlanStage.DISAMBIGUATING}
# Python 3.11 is slow to find a member on its enum, and every turn needs these.
_TOOL, _EXECUTING = TaskKind.TOOL, TaskStage.EXECUTING


def step(
    program: Program, snapshot: bytes, event: Event, only: Container[str] | None = None
) -> tuple[bytes, Effects, list[Note]]:
    """With `only`, the trace has just the lines with one of those as their `what`, and quotes nothing."""
    state = load(snapshot)
    if type(event) is Received:
        turn = _begin(program, state, as_heard(event.activity), event.now)
    elif type(event) is TimerDue:
        turn = _begin(program, state, {"type": "timer"}, event.now)
    else:
        turn = _go_on(state, event)
    run = Run(program, state, turn, only)
    try:
        if type(event) is Received:
            receive(run, event)
        elif type(event) is TimerDue:
            adapt(run)
            if not schedule.fire(run):
                timers.fire(run)
        else:
            _take_result(run, event)
    except _FAULTS as error:
        _fail(run, error)
    _drive(run)
    _close(run)
    return dump(state), run.effects, run.trace


def _begin(program: Program, state: State, activity: Json, now: datetime) -> TurnState:
    if state.turn is not None:
        raise ValueError("a request is pending: step with its result first")
    state.clock += 1
    note_client(program, state, activity)
    return TurnState(activity, now, activity["type"] == "message", state.said)


def _go_on(state: State, result: Event) -> TurnState:
    turn, state.turn = state.turn, None
    if turn is None:
        raise ValueError(f"no request is pending, so {type(result).__name__} answers nothing")
    # The clock seeds random numbers, which must be the same in a journal that was written with no learned reader.
    state.clock += type(result) is not Understood
    if turn.zone:
        turn.now = turn.now.astimezone(ZoneInfo(turn.zone))
    return turn


def _take_result(run: Run, result: Event) -> None:
    run.incoming, request = result, run.turn.request
    if request and request["kind"] == "call":
        note_outcome(run, request, result)
    adapt(run)


def _drive(run: Run) -> None:
    """Runs the top frame until a question or a request is out, or nothing is left."""
    stack, effects, steps = run.stack, run.effects, run.turn.steps
    while stack and effects.request is None:
        frame = stack[-1]
        try:
            if (steps := steps + 1) > STEPS_PER_TURN:
                steps = 0
                _abandon(run)
            elif type(frame) is TaskFrame:
                if frame.waiting:
                    break
                if (task := run.task) is None or task.frame is not frame:
                    task = run.task = ActiveTask(run, frame)
                while steps <= STEPS_PER_TURN and (event := _TASK_STAGES[frame.stage](task)):
                    run.move(frame, event)
                    steps += 1
            elif type(frame) is Plan:
                dispatch.advance(run, frame)
            elif type(frame) is TopicFrame:
                from .topic import flow

                flow.advance(run, frame)
            else:
                from .model import replies

                replies.advance(run, frame)  # type: ignore[arg-type]
        except _FAULTS as error:
            _fail(run, error)
    run.turn.steps = steps
    # The task refers to the run, and a cycle would wait for the garbage collector.
    run.task = None


def _abandon(run: Run) -> None:
    """Any of the frames may be what loops, so none is kept."""
    name = next((frame.name for frame in reversed(run.stack) if frame.name), "")
    drop_all(run, Removal.ERROR)
    fail(run, "StepLimit", f"more than {STEPS_PER_TURN:,} steps in one turn", name)


def _fail(run: Run, error: DialogError | CompileError | UnsupportedError) -> None:
    run.effects.request = None
    if isinstance(error, DialogError):
        fail(run, error.code, str(error))
    else:
        fail(
            run, "InvalidFormula" if isinstance(error, CompileError) else "UnsupportedFormula", error.message
        )


def _close(run: Run) -> None:
    state, effects, turn = run.state, run.effects, run.turn
    if effects.request is None:
        _end_turn(run)
    else:
        state.turn, turn.request, turn.activity = turn, encode(effects.request), run.activity
        if isinstance(turn.now.tzinfo, ZoneInfo):
            turn.zone = turn.now.tzinfo.key
    if state.timers:
        effects.due = timers.next_due(run, state.timers)
    if state.scheduled and (due := schedule.next_due(run)) is not None:
        effects.due = due if effects.due is None else min(due, effects.due)
    if run.user_changed and state.user and (user := state.user.get("id")):
        effects.user_variables = (
            str(user),
            {name: to_json(state.globals.get(name)) for name in run.user_changed},
        )


def _end_turn(run: Run) -> None:
    state, stack, effects = run.state, run.stack, run.effects
    if state.handoff:
        hand_over(run, state.handoff)
    if not stack:
        state.in_doubt.clear()
        return
    waiting = ""
    for frame in stack:
        if type(frame) is not Plan:
            if frame.name and frame.kind is not _TOOL:
                waiting = frame.name
        elif frame.queue or frame.stage in _UNREAD:
            frame.activity = frame.activity or run.activity
        elif frame.text:
            frame.text = ""
    effects.waiting = waiting or frame.name or None
    if type(frame) is TaskFrame and frame.stage is not _EXECUTING:
        effects.question = frame.input
