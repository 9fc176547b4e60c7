"""Tells the host's listeners, and the log, about each turn once it is committed."""

import warnings
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import Any, NamedTuple, TypeAlias

from pyee import EventEmitter

from ..core.protocol import CallTool, Request
from ..definitions import SetupError
from ..services.failures import ServiceError
from .telemetry import kind_of, log, logging_is_on
from .turn import Turn

Listener: TypeAlias = Callable[[Any], Any]

_OF_TURNS = ("turn", "handoff", "duplicate")
_OF_NOTES = ("trigger", "route", "transition", "step", "branch", "repair", "refused", "error", "log", "tool")
EVENTS = (*_OF_TURNS, "started", *_OF_NOTES, "failure")


class Observation(NamedTuple):
    """A line of a turn's trace, with its conversation."""

    conversation: str
    kind: str
    name: str
    what: str = ""
    why: str = ""
    detail: Any = None


class Observers:
    """The host's listeners. Those of hand-offs are only kept here, for the `Announcer` to call."""

    def __init__(self, spawn: Callable[[Awaitable[None]], None]) -> None:
        self._spawn = spawn
        self._emitter = EventEmitter()
        self._guarded: dict[tuple[str, Listener], Listener] = {}
        self._hear_notes = False
        # By names that are the same on every worker, so that a retry can pass over those that have heard.
        self.handoff_listeners: dict[str, Listener] = {}

    def add(self, event: str, listener: Listener) -> None:
        if event not in EVENTS:
            raise SetupError(f"There is no event {event!r} to observe; the events are {', '.join(EVENTS)}")

        if event == "handoff":
            if listener not in self.handoff_listeners.values():
                self._keep_for_handoffs([*self.handoff_listeners.values(), listener])
            return

        def failed(subject: Any, error: Exception) -> None:
            if event == "failure":
                log("error", "listener failed", observed=event, error=error)
            else:
                self.report(subject.conversation, f"a listener of {event!r}", error)

        async def finish(subject: Any, work: Awaitable[Any]) -> None:
            try:
                await work
            except Exception as error:
                failed(subject, error)

        def guarded(subject: Any) -> None:
            try:
                if isawaitable(work := listener(subject)):
                    self._spawn(finish(subject, work))
            except Exception as error:
                failed(subject, error)

        if self._guarded.setdefault((event, listener), guarded) is guarded:
            self._emitter.add_listener(event, guarded)
            self._hear_notes |= event in _OF_NOTES

    def remove(self, event: str, listener: Listener) -> None:
        if event == "handoff":
            self._keep_for_handoffs([each for each in self.handoff_listeners.values() if each != listener])
        elif guarded := self._guarded.pop((event, listener), None):
            self._emitter.remove_listener(event, guarded)
            self._hear_notes = not self._emitter.event_names().isdisjoint(_OF_NOTES)

    def _keep_for_handoffs(self, listeners: list[Listener]) -> None:
        self.handoff_listeners = {
            f"{place} {getattr(listener, '__qualname__', '')}": listener
            for place, listener in enumerate(listeners)
        }

    def read_traces(self) -> bool:
        return self._hear_notes or logging_is_on()

    def publish(self, turn: Turn) -> None:
        if logging_is_on():
            _log(turn)
        if not self._guarded:
            return
        if turn.duplicate:
            self._emit("duplicate", turn)
            return
        for name in turn.started:
            self._emit("started", Observation(turn.conversation, "started", name))
        for note in turn.notes if self._hear_notes else ():
            self._emit(note.kind, Observation(turn.conversation, *note))
        self._emit("turn", turn)

    def service_failed(self, conversation: str, request: Request, error: ServiceError) -> None:
        """The dialog deals with it, but only here can the host see what a tool or a model raised."""
        name = request.tool if isinstance(request, CallTool) else kind_of(request)
        self._failed(Observation(conversation, "failure", name, error.code, "", error.__cause__ or error))

    def report(self, conversation: str, doing: str, error: Exception) -> None:
        """For a failure that has no caller to be raised to, and that must not go unseen."""
        kind = type(error).__name__
        if not self._failed(Observation(conversation, "failure", doing, kind, "", error)):
            advice = 'engine.on("failure", ...) gives the exception'
            warnings.warn(f"childagents: {doing} failed with {kind}; {advice}", RuntimeWarning, stacklevel=1)

    def _failed(self, failure: Observation) -> bool:
        """Whether anyone heard."""
        fields = {"conversation": failure.conversation, "of": failure.name, "code": failure.what}
        log("error", "failure", **fields, error=failure.detail)
        return self._emit("failure", failure) or logging_is_on()

    def _emit(self, event: str, subject: Any) -> bool:
        # pyee raises an "error" event that nobody listens to.
        return bool(self._emitter.listeners(event)) and self._emitter.emit(event, subject)


def _log(turn: Turn) -> None:
    conversation = turn.conversation
    for note in turn.notes:
        if note.kind == "error":
            log("warning", "dialog failed", conversation=conversation, dialog=note.name, code=note.what)
        elif note.kind == "tool":
            log("info", "tool called", conversation=conversation, tool=note.name, outcome=note.what)
        elif note.kind == "transition":
            log("debug", "transition", conversation=conversation, dialog=note.name, trigger=note.what)
    log("info", "turn", conversation=conversation, **summary(turn))


def summary(turn: Turn) -> dict[str, Any]:
    """What logs and spans say of a turn."""
    return {
        "activity": turn.id,
        "started": turn.started,
        "agent": turn.agent,
        "replies": len(turn.activities),
        "handled": turn.handled,
        "handoff": turn.handoff,
        "duplicate": turn.duplicate,
    }
