"""Waits on the host's event loop, and keeps whatever blocks off it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from concurrent.futures import Future
from threading import Semaphore
from typing import Any, TypeVar

from ..services.host_calls import on_thread
from ..stores import Change, Store
from ..stores.protocol import RowLocked
from .committer import Committer
from .driver import Job, T, commit_alone

# Each thread that computes takes its share of the interpreter's lock from the loop.
_COMPUTING_THREADS = 2
# For a cancelled job to put its replies back. The host's code may not let itself be cancelled.
_CANCEL_SECONDS = 1.0

_Task = TypeVar("_Task", bound=asyncio.Future[Any])


class LoopDriver:
    """The driver of `Engine`."""

    may_block = False

    def __init__(self, store: Store) -> None:
        self._store = store
        self._committer = Committer(store)
        self._tasks: set[asyncio.Future[Any]] = set()
        self._jobs: set[asyncio.Task[None]] = set()
        self._computing = Semaphore(_COMPUTING_THREADS)

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        return await on_thread(function, *arguments) if self._store.slow_writes else function(*arguments)

    async def read(self, function: Callable[..., T], *arguments: Any) -> T:
        return await on_thread(function, *arguments) if self._store.slow_reads else function(*arguments)

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        def in_turn() -> T:
            with self._computing:
                return function(*arguments)

        return await on_thread(in_turn)

    async def commit(self, change: Change) -> bool:
        if not self._store.slow_writes:
            return self._store.commit((change,))[0]
        try:
            return await self._committer.commit(change)
        except RowLocked:
            return await commit_alone(self, self._store.commit, change)

    async def on_loop(self, work: Awaitable[T]) -> T:
        return await work

    async def wait(self, ticket: Future[None]) -> None:
        await asyncio.wrap_future(ticket)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def uninterrupted(self, work: Coroutine[Any, Any, T]) -> T:
        # Unlike `asyncio.shield`, this wakes the caller without an extra round of the loop.
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()

        async def run() -> None:
            try:
                result = await work
                if not outcome.done():
                    outcome.set_result(result)
            except Exception as error:
                if not outcome.done():
                    outcome.set_exception(error)
            finally:
                outcome.cancel()
                self._tasks.discard(task)

        task = loop.create_task(run())
        self._tasks.add(task)
        if not self._store.slow_writes:
            # The task goes first, so work that never waits is over within this one round.
            await asyncio.sleep(0)
        return await outcome

    def start(self, work: Coroutine[Any, Any, None], *, in_order: bool = True) -> Job:
        job = asyncio.create_task(work)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def running(self) -> list[asyncio.Task[None]]:
        return _others(self._jobs)

    async def join(self, jobs: Sequence[Any], seconds: float | None = None) -> None:
        if jobs:
            await asyncio.wait(jobs, timeout=seconds)

    def spawn(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop(self) -> None:
        for job in (jobs := self.running()):
            job.cancel()
        await self.join(jobs, _CANCEL_SECONDS)
        while spawned := _others(self._tasks):
            await asyncio.wait(spawned)
        await self.call(self._committer.stop)


def _others(tasks: set[_Task]) -> list[_Task]:
    """Those that can still finish, without the caller's own."""
    loop, current = asyncio.get_running_loop(), asyncio.current_task()
    return [task for task in tasks if not task.done() and task is not current and task.get_loop() is loop]
