"""How the turn logic waits.

The logic is written once, as coroutines that await nothing but a driver. `Engine`'s driver suspends on the
host's loop. `SyncEngine`'s blocks instead, so the same coroutines run to their end in its caller.
"""

from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol, TypeVar

from ..stores import Change
from ..stores.protocol import RowLocked

T = TypeVar("T")

# How long a commit waits for a row that someone else has locked.
LOCKED_SECONDS = 20.0


class Job(Protocol):
    """Turn logic that runs beside the logic that started it."""

    def done(self) -> bool: ...


class Driver(Protocol):
    """All the ways in which the turn logic may wait."""

    may_block: bool
    """The turn logic runs on its caller's own thread, so work that only computes need not leave it."""

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls a method of the store."""

    async def read(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls a method of the store that only looks up one conversation or user."""

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls a function that may keep the processor busy for long."""

    async def commit(self, change: Change) -> bool:
        """Changes that wait at the same time share a transaction, and so one flush of the disk."""

    async def on_loop(self, work: Awaitable[T]) -> T:
        """Awaits what needs an event loop."""

    async def wait(self, ticket: Future[None]) -> None: ...

    async def sleep(self, seconds: float) -> None: ...

    async def uninterrupted(self, work: Coroutine[Any, Any, T]) -> T:
        """The work goes on to its end even if the caller is cancelled."""

    def start(self, work: Coroutine[Any, Any, None], *, in_order: bool = True) -> Job:
        """Jobs begin in order, unless the caller must go on at once. Each deals with its own errors."""

    def running(self) -> Sequence[Job]:
        """The jobs that are under way, other than the caller's own."""

    async def join(self, jobs: Sequence[Any], seconds: float | None = None) -> None:
        """Waits until the jobs are done, or for that long."""

    async def stop(self) -> None:
        """Cuts off or abandons the jobs, and waits for what was spawned."""

    def spawn(self, work: Awaitable[None]) -> None:
        """Runs the host's code in the background."""


def pauses(patience: float, first: float = 0.002, longest: float = 0.1) -> Iterator[float]:
    """Ever longer times to sleep between tries, until the patience, in seconds, is spent."""
    deadline, pause = monotonic() + patience, first
    while monotonic() < deadline:
        yield pause
        pause = min(2 * pause, longest)


async def commit_alone(
    driver: Driver, commit: Callable[[Sequence[Change]], list[bool]], change: Change
) -> bool:
    """For a change whose batch met a locked row. Between tries it keeps no connection from the others."""
    for pause in pauses(LOCKED_SECONDS, 0.05, 1.0):
        with suppress(RowLocked):
            return (await driver.call(commit, (change,)))[0]
        await driver.sleep(pause)
    return (await driver.call(commit, (change,)))[0]
