"""Knows which turns wait for the code that is now running, and so cannot be waited for by it."""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from operator import attrgetter

from ..definitions import InputError

_waits: ContextVar[tuple["_Wait", ...]] = ContextVar("childagents_waits", default=())

_is_on = attrgetter("of")


class _Wait:
    """A task that the awaited code leaves behind inherits this, so it must say when it is over."""

    def __init__(self, place: object, conversation: str) -> None:
        self.of: tuple[object, str] | None = place, conversation

    def __enter__(self) -> None:
        self._token = _waits.set((*filter(_is_on, _waits.get()), self))

    def __exit__(self, *_: object) -> None:
        self.of = None
        _waits.reset(self._token)


class Waits:
    """`place` is equal for engines that share their conversations."""

    def __init__(self, place: object) -> None:
        self._place = place

    def awaited_by(self, conversation: str) -> AbstractContextManager[None]:
        """Marks the host's code that a turn or a delivery waits for."""
        return _Wait(self._place, conversation)

    def is_awaited_by(self, conversation: str) -> bool:
        return any(wait.of == (self._place, conversation) for wait in _waits.get())

    def refuse_reentry(self, conversation: str) -> None:
        if _waits.get() and self.is_awaited_by(conversation):
            raise InputError(
                f"A tool or `deliver` called the engine on its own conversation {conversation!r}, "
                "whose turn waits for it. Return a value instead, or make the call from a listener"
            )
