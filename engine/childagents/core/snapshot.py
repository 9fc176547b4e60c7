"""A conversation's state to and from its stored form, which is versioned JSON."""

import math
from collections.abc import Callable
from itertools import chain
from typing import Any

import msgspec

from ..definitions import StoreError
from ..powerfx import from_json, to_json
from .protocol import Request, decode
from .state import Frame, State, TaskFrame, TaskKind, TopicFrame, Values

FORMAT = 2
_PREFIX = b'{"format":%d,' % FORMAT
_DAMAGED = "the stored conversation is damaged"
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_QUESTION = TaskKind.QUESTION
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(State).decode


def new_snapshot(conversation: str, seed: str) -> bytes:
    return _encode(State(FORMAT, conversation, seed))


def read_stored(snapshot: bytes) -> State:
    """The state with its variables still in their stored form."""
    try:
        return _decode(snapshot) if snapshot.startswith(_PREFIX) else _of_another_format(snapshot)
    except _MALFORMED as error:
        raise StoreError(_DAMAGED) from error


def _of_another_format(snapshot: bytes) -> State:
    from .migration import upgraded

    stored = msgspec.json.decode(snapshot)
    if stored["format"] > FORMAT:
        raise StoreError(
            f"the conversation is stored in format {stored['format']}, and this release reads {FORMAT}: "
            "upgrade childagents"
        )
    return msgspec.convert(upgraded(stored), State)


def all_frames(state: State) -> list[Frame]:
    return [*state.stack, *chain(*state.parked.values())] if state.parked else state.stack


def _converted(values: Values, convert: Callable[[Any], Any]) -> Values:
    converted = {}
    for name, value in values.items():
        converted[name] = value if type(value) is str or value is None else convert(value)
    return converted


def revive(stack: list[Frame]) -> None:
    """Turns the frames' variables from their stored form into values."""
    values: Values = {}
    try:
        for frame in stack:
            if type(frame) is TaskFrame or type(frame) is TopicFrame:
                if frame.kind is _QUESTION:
                    frame.values = values
                elif frame.values:
                    frame.values = _converted(frame.values, from_json)
                values = frame.values
    except _MALFORMED as error:
        raise StoreError(_DAMAGED) from error


def put_away(stack: list[Frame]) -> None:
    """The reverse of `revive`."""
    for frame in stack:
        if (type(frame) is TaskFrame or type(frame) is TopicFrame) and frame.values:
            frame.values = {} if frame.kind is _QUESTION else _converted(frame.values, to_json)


def load(snapshot: bytes) -> State:
    """The stacks that are parked stay in their stored form."""
    state = read_stored(snapshot)
    revive(state.stack)
    if state.globals or state.system:
        try:
            state.globals = _converted(state.globals, from_json)
            state.system = _converted(state.system, from_json)
        except _MALFORMED as error:
            raise StoreError(_DAMAGED) from error
    return state


def dump(state: State) -> bytes:
    """Converts the variables in place to save a copy, so the state cannot be used afterwards."""
    put_away(state.stack)
    if state.globals or state.system:
        state.globals, state.system = _converted(state.globals, to_json), _converted(state.system, to_json)
    return _encode(state)


def scheduled_until(snapshot: bytes) -> float:
    """When a scheduled dialog last began, or infinity while one is still to begin."""
    state = read_stored(snapshot)
    return math.inf if state.scheduled else state.woken


def pending(snapshot: bytes) -> Request | None:
    """The request whose result the conversation waits for."""
    turn = read_stored(snapshot).turn
    return decode(turn.request) if turn and turn.request else None
