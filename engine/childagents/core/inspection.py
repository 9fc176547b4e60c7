"""Reads a snapshot or a trace for people and tools. Nothing here changes a conversation."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from ..powerfx import from_json, to_plain
from .changes import is_gone
from .child.active import ActiveTask
from .child.agreement import asks_yes_or_no, is_covered
from .child.lifecycle import TaskStage
from .parent.choosing import BY_PHRASE, BY_ROUTER, CLARIFYING
from .program import Program
from .protocol import Json, Note
from .reasons import TOO_CLOSE
from .run import Run
from .secrets import HIDDEN, hide
from .snapshot import all_frames, load, read_stored, revive
from .state import Frame, Plan, State, TaskFrame, TaskKind, TopicFrame, TurnState


def describe(program: Program, snapshot: bytes) -> Json:
    """The stack from bottom to top, with sensitive values masked."""
    state = load(snapshot)
    secret = program.sensitive_paths

    def shown(scope: str, variables: Json) -> Json:
        masked = {
            name: HIDDEN if (scope, name) in secret else to_plain(value) for name, value in variables.items()
        }
        return dict(hide(state.secrets + state.suspects, masked))

    def described(frame: Frame) -> Json:
        if isinstance(frame, TaskFrame):
            node = frame.nodes[-1] if frame.nodes else None
            fields: Json = {"name": frame.name, "state": str(frame.stage), "input": frame.input, "node": node}
            offered = {name: from_json(candidate.value) for name, candidate in frame.offered.items()}
            fields["offered"] = shown("Topic", offered)
            fields |= {"tries": frame.tries, "waiting": frame.waiting, "values": shown("Topic", frame.values)}
        elif isinstance(frame, TopicFrame):
            fields = {"name": frame.name, "node": frame.node, "values": shown("Topic", frame.values)}
        else:
            queue = [entry.dialog for entry in frame.queue] if isinstance(frame, Plan) else []
            fields = {"stage": str(frame.stage), "queue": queue}
        return {"kind": str(frame.kind), **fields}

    scheduled = [
        {"name": entry.dialog, "due": datetime.fromtimestamp(entry.due, UTC).isoformat(timespec="seconds")}
        for entry in state.scheduled
    ]
    return {
        **({"scheduled": scheduled} if scheduled else {}),
        "conversation": state.conversation,
        "stack": [described(frame) for frame in state.stack],
        "globals": shown("Global", state.globals),
        "with_person": state.with_person,
        "pending": state.turn.request["kind"] if state.turn and state.turn.request else None,
    }


def conceal(snapshot: bytes, data: Any) -> Any:
    """Plain data with all hidden that is secret in a conversation. Its latest snapshot knows the most."""
    return hide(secrets_in(snapshot), data)


def secrets_in(snapshot: bytes) -> list[str]:
    """The texts that `conceal` hides."""
    state = read_stored(snapshot)
    return state.secrets + state.suspects


def waits_at(snapshot: bytes) -> tuple[str, str | None] | None:
    """What `Effects.waiting` and `Effects.question` were when the snapshot was stored."""
    state = read_stored(snapshot)
    frames = [frame for frame in state.stack if frame.name]
    if not frames or state.turn:
        return None
    dialogs, top = [frame for frame in frames if frame.kind is not TaskKind.TOOL] or frames, frames[-1]
    asks = isinstance(top, TaskFrame) and top.stage is not TaskStage.EXECUTING
    return dialogs[-1].name, top.input if isinstance(top, TaskFrame) and asks else None


def disturbance(program: Program, snapshot: bytes) -> list[str]:
    """What this definition would do to a conversation that was stored under another."""
    return list(dict.fromkeys(_disturbances(program, load(snapshot))))


def _disturbances(program: Program, state: State) -> Iterator[str]:
    for parked in state.parked.values():
        revive(parked)
    frames, is_whole = all_frames(state), True
    for entry in state.scheduled:
        if program.catalog.dialog(entry.dialog) is None:
            yield f"{entry.dialog} is scheduled and no longer exists: it is dropped"
    for frame in frames:
        if isinstance(frame, Plan):
            gone = (entry.dialog for entry in frame.queue if program.catalog.dialog(entry.dialog) is None)
            yield from (f"{name} is queued and no longer exists: it is dropped" for name in gone)
        elif isinstance(frame, TaskFrame | TopicFrame) and is_gone(program, frame):
            is_whole = False
            yield f"{frame.name}, or the step that it waits at, is gone: the user is told and starts afresh"
        elif isinstance(frame, TaskFrame) and frame.version != program.task(frame).fingerprint:
            again = ", and the confirmation is asked again" if frame.stage is TaskStage.CONFIRMING else ""
            if frame.stage is not TaskStage.EXECUTING:
                yield f"{frame.name} has changed: its values are validated again{again}"
        elif isinstance(frame, TaskFrame) and frame.waiting and frame.agreement and is_whole:
            # Nothing that a yes covers depends on the time.
            run = Run(
                program, state, TurnState({"type": "timer"}, datetime.min.replace(tzinfo=UTC), False, 0)
            )
            run.stack = frames
            if asks_yes_or_no(task := ActiveTask(run, frame)) and not is_covered(task):
                yield f"{frame.name} would show or send something else: its question is asked again"


def explain(program: Program, trace: Sequence[Note]) -> list[Note]:
    """The trace, and why each dialog that it does not mention stayed out of the turn."""
    mentioned = {note.name for note in trace if note.kind != "route"}
    notes = list(trace)
    for dialog in program.catalog.dialogs:
        if dialog.name not in mentioned:
            if not dialog.enabled:
                why = "it is disabled"
            elif dialog.trigger.kind == "chosen":
                why = _why_not_chosen(dialog.name, trace)
            else:
                why = f"it waits for {dialog.trigger}"
            notes.append(Note("trigger", dialog.name, "passed over", why))
    return notes


def _why_not_chosen(name: str, trace: Sequence[Note]) -> str:
    """A dialog that a rule refused has a note of its own, so what is left to tell is how it scored."""
    routes = [note for note in trace if note.kind == "route"]
    if not routes:
        return "nothing was routed"
    scores = {dialog: score for note in routes for dialog, score in (note.detail or {}).items()}
    chosen = [note.name for note in trace if note.what == "fired" and note.why in (BY_PHRASE, BY_ROUTER)]
    if not scores and any(note.what == BY_PHRASE for note in routes):
        return "the message is another's exact phrase"
    if any(note.what == CLARIFYING for note in routes):
        return "the user is asked which is meant"
    if own := [note.what for note in routes if note.name == name]:
        if own[0] == TOO_CLOSE:
            return "it is too close to another to be sure"
        is_queued = any(note.what == "fired" for note in trace)
        return (
            "it is queued behind another task"
            if is_queued
            else "the open question may not be interrupted, or the message may well answer it"
        )
    if not scores and (skipped := [note.why for note in routes if note.what == "not routed"]):
        return skipped[0]
    if scores.get(name, 0) < 0.005:
        return "it does not fit the message"
    if chosen and scores.get(chosen[0], 0) > scores[name]:
        return f"{chosen[0]} scored higher"
    needed = next((f": {note.why}" for note in routes if note.detail and note.why), "")
    return f"its score, {scores[name]:.2f}, is not enough{needed}"
