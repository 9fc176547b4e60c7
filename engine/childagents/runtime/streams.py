"""A turn's replies as they come.

The turn runs as a job of its own, and the stream is its `deliver`. So a reply leaves the outbox only when the consumer
has taken it, and the turn never depends on the consumer: what it does not take goes back to the outbox, where the
stream itself, the next `send` or the timers find it.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from threading import RLock
from time import monotonic
from typing import Any, NamedTuple, Self

from ..core.protocol import Json
from .driver import Job
from .outbox import DELIVERY_SECONDS, NotRead
from .thread_driver import ThreadDriver
from .turn import Draft, Turn
from .worker import Worker

# How long a turn waits for the consumer to take its next reply.
PATIENCE_SECONDS = 2.0
# How long it waits for the consumer to be done with the last one, so that a tool starts after it is shown.
_GRACE_SECONDS = 0.1
_CLOSE_SECONDS = 0.25


class Sending(NamedTuple):
    """The arguments of `stream`."""

    conversation: str
    event: str | Mapping[str, Any]
    id: str | None
    now: datetime | None
    context: object


class _Mailbox:
    """Between the turn and the consumer, which may be on different threads."""

    def __init__(self, worker: Worker[Any], sending: Sending) -> None:
        self._worker, self._sending = worker, sending
        self.turn: Turn | None = None
        self._lock = RLock()
        self._replies: deque[Json] = deque()
        # The latest draft, and the one that the consumer now shows.
        self._draft = self._shown = ""
        self._job: Job | None = None
        self._is_running = self._is_awaited = False
        # The consumer has fallen behind or left, so replies may be back in the outbox.
        self._has_lapsed = False
        self._error: Exception | None = None
        # Whoever waits, on either side, for anything here to change.
        self._tickets: list[Future[None]] = []

    async def take(self) -> Json | None:
        """The consumer's side. None at the end."""
        try:
            while True:
                with self._lock:
                    if activity := self._next():
                        return activity
                    if self._error:
                        error, self._error = self._error, None
                        raise error
                    if not self._is_running:
                        if self._job and not (self._has_lapsed and self.turn):
                            self._draft = ""
                            return self._next()
                        self._is_running, self._has_lapsed = True, False
                        self._job = self._worker.driver.start(self._run(), in_order=False)
                    self._is_awaited = True
                    self._wake()
                    ticket = self._ticket()
                await self._worker.driver.wait(ticket)
        finally:
            self._is_awaited = False

    def _next(self) -> Json | None:
        if self._draft == self._shown and self._replies:
            reply = self._replies[0]
            is_finished_draft = reply["type"] == "message" and reply.get("text", "").startswith(self._shown)
            self._draft = ""
            if is_finished_draft or not self._shown:
                self._shown, self._is_awaited = "", False
                self._wake()
                return self._replies.popleft()
        if self._draft == self._shown:
            return None
        self._shown = self._draft
        return {"type": "typing", "text": self._shown}

    def leave(self) -> None:
        with self._lock:
            if self._is_running:
                self._has_lapsed, self._draft = True, self._shown
                self._wake()

    async def close(self) -> None:
        """A turn that is only waiting for the consumer has put its replies back by the time that this returns."""
        self.leave()
        await self._worker.driver.join([self._job] if self._job else [], _CLOSE_SECONDS)

    async def _run(self) -> None:
        try:
            if self.turn is None:
                conversation, event, id, now, context = self._sending
                self.turn = await self._worker.conversations.send(
                    conversation, event, id, now, self._deliver, context, self._show
                )
            else:
                own = self.turn.conversation, self.turn.sequence
                await self._worker.conversations.deliver_leftovers(*own, self._deliver)
        except Exception as error:
            self._error = error
            if self._has_lapsed:
                self._worker.observers.report("", "a turn whose stream was left", error)
        finally:
            with self._lock:
                self._is_running = False
                self._wake()

    def _show(self, draft: Draft) -> None:
        with self._lock:
            if not self._has_lapsed:
                self._draft = draft.text
                self._wake()

    async def _deliver(self, turn: Turn) -> None:
        with self._lock:
            if self._has_lapsed and not self._is_awaited:
                raise NotRead
            self._has_lapsed = False
            self._replies += turn.activities
            self._wake()
        try:
            await self._until_taken()
        finally:
            with self._lock:
                left = len(self._replies)
                self._replies.clear()
                self._has_lapsed |= bool(left)
        if left:
            raise NotRead(sent=len(turn.activities) - left)

    async def _until_taken(self) -> None:
        deadline = monotonic() + DELIVERY_SECONDS / 2
        with suppress(TimeoutError):
            while monotonic() < deadline:
                with self._lock:
                    if self._has_lapsed or (self._is_awaited and not self._replies):
                        return
                    ticket, seconds = self._ticket(), PATIENCE_SECONDS if self._replies else _GRACE_SECONDS
                async with asyncio.timeout(seconds):
                    await asyncio.wrap_future(ticket)

    def _ticket(self) -> Future[None]:
        self._tickets.append(Future())
        return self._tickets[-1]

    def _wake(self) -> None:
        tickets, self._tickets = self._tickets, []
        for ticket in tickets:
            if ticket.set_running_or_notify_cancel():
                ticket.set_result(None)


class Stream:
    """One turn's activities, for `async for`. The turn starts when the first is asked for."""

    def __init__(self, worker: Worker[Any], sending: Sending) -> None:
        self._mailbox = _Mailbox(worker, sending)

    @property
    def turn(self) -> Turn | None:
        """What `send` would have returned, once the turn has ended."""
        return self._mailbox.turn

    async def __aiter__(self) -> AsyncIterator[Json]:
        try:
            while activity := await self._mailbox.take():
                yield activity
        finally:
            self._mailbox.leave()

    async def __anext__(self) -> Json:
        if activity := await self._mailbox.take():
            return activity
        raise StopAsyncIteration

    async def aclose(self) -> None:
        """Stops reading. The turn goes on, and what was not read waits in the outbox."""
        await self._mailbox.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


class SyncStream:
    """`Stream` for a plain `for`."""

    def __init__(self, worker: Worker[ThreadDriver], sending: Sending) -> None:
        self._mailbox, self._driver = _Mailbox(worker, sending), worker.driver

    @property
    def turn(self) -> Turn | None:
        return self._mailbox.turn

    def __iter__(self) -> Iterator[Json]:
        try:
            while activity := self._driver.run(self._mailbox.take()):
                yield activity
        finally:
            self._mailbox.leave()

    def __next__(self) -> Json:
        if activity := self._driver.run(self._mailbox.take()):
            return activity
        raise StopIteration

    def close(self) -> None:
        self._driver.run(self._mailbox.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
