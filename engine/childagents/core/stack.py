"""Adds frames and removes them. Nothing else does, so each removal shows in the trace as a transition."""

from ..definitions import limits
from .run import DialogError, Run
from .snapshot import put_away, revive
from .state import Finished, Frame, Plan, TaskFrame, TaskKind, TopicFrame
from .table import DROPPED, Removal


def push(run: Run, frame: Frame) -> None:
    if len(run.stack) >= limits.NESTING:
        raise DialogError("NestingLimit", f"dialogs are nested more than {limits.NESTING} deep")
    run.stack.append(frame)
    run.incoming = None


def pop(run: Run, result: Finished | None = None) -> None:
    """Removes the top frame, which its table has brought to an end. A topic has its flow in place of a table."""
    frame = run.stack.pop()
    if type(frame) is TopicFrame:
        run.note("topic", frame.name, "finish", "", (frame.previous or "", "ended"))
    run.incoming = result


def drop(run: Run, why: Removal, frames: slice) -> None:
    """Removes frames whether or not they have come to an end."""
    for frame in reversed(run.stack[frames]):
        if isinstance(frame, TopicFrame):
            run.note("topic", frame.name, str(why), "", (frame.node or frame.previous or "", DROPPED))
        elif frame.stage not in run.program.tables[type(frame)].final:
            run.move(frame, why)
    del run.stack[frames]
    run.incoming = None


def drop_all(run: Run, why: Removal) -> None:
    drop(run, why, slice(None))


def unwind(run: Run, why: Removal) -> None:
    """Ends the top dialog and those that began it, since they cannot go on as if it had succeeded."""
    drop(run, why, slice(len(run.stack) - len(top_task(run)), None))


def top_task(run: Run) -> list[Frame]:
    """The frames above the topmost plan: the running dialog, after those that began it."""
    start = len(run.stack)
    while start and type(run.stack[start - 1]) is not Plan:
        start -= 1
    return run.stack[start:]


def callers_of(run: Run, frame: Frame) -> list[TopicFrame]:
    """The topics that a frame runs within, outermost first."""
    topics: list[TopicFrame] = []
    for below in run.stack:
        if below is frame:
            break
        if type(below) is Plan:
            topics.clear()
        elif type(below) is TopicFrame:
            topics.append(below)
    return topics


def turn_to(run: Run, speaker: str) -> None:
    """Brings up the dialogs of the member of a group who has spoken, so that nobody answers another's question."""
    state = run.state
    if state.speaker:
        if run.stack:
            put_away(run.stack)
            state.parked[state.speaker] = run.stack[:]
        run.stack[:] = state.parked.pop(speaker, [])
        revive(run.stack)
        state.clarification, state.maybe_waiting = None, ""
        if len(state.parked) > limits.WAITING_MEMBERS:
            del state.parked[next(iter(state.parked))]
    state.speaker = speaker


def asker(run: Run) -> TaskFrame | None:
    """The frame whose question was open when the top plan's activity came."""
    below = run.stack[-2] if len(run.stack) > 1 else None
    return below if type(below) is TaskFrame and below.waiting else None


def running(run: Run) -> set[str]:
    """The dialogs that are running or waiting."""
    return {frame.name for frame in run.stack if frame.name and frame.kind is not TaskKind.TOOL}


def is_running(run: Run, trigger: str) -> bool:
    dialogs = map(run.program.catalog.dialog, running(run))
    return any(dialog and dialog.trigger.kind == trigger for dialog in dialogs)
