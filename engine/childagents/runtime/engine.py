"""The engine for hosts that use asyncio."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NoReturn, Self

from ..core.protocol import Json
from ..definitions import SetupError
from ..stores import Store
from .assembly import Assembly, seconds
from .loop_driver import LoopDriver
from .outbox import Deliver
from .records import Journal, JournalTurn, Said
from .streams import Sending, Stream
from .turn import Draft, Turn


class Engine(Assembly[LoopDriver]):
    """Runs one bot's conversations, on one event loop at a time."""

    def _new_driver(self, store: Store) -> LoopDriver:
        return LoopDriver(store)

    async def __aenter__(self) -> Self:
        await self._workers.get().conversations.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def __enter__(self, *_: object) -> NoReturn:
        raise SetupError("Engine needs `async with`; for a plain `with`, use SyncEngine")

    __exit__ = __enter__

    async def send(
        self,
        conversation: str,
        event: str | Mapping[str, Any],
        *,
        id: str | None = None,
        now: datetime | None = None,
        deliver: Deliver | None = None,
        context: object = None,
        on_draft: Callable[[Draft], object] | None = None,
    ) -> Turn:
        """Runs one turn for a message or an activity, and returns once it is committed."""
        return await self._workers.get().conversations.send(
            conversation, event, id, now, deliver, context, on_draft
        )

    def stream(
        self,
        conversation: str,
        event: str | Mapping[str, Any],
        *,
        id: str | None = None,
        now: datetime | None = None,
        context: object = None,
    ) -> Stream:
        """As `send`, but gives each reply as soon as it is committed, and a model's text as it is written."""
        return Stream(self._workers.get(), Sending(conversation, event, id, now, context))

    async def run_due(
        self, now: datetime | None = None, *, deliver: Deliver | None = None, conversation: str | None = None
    ) -> list[Turn]:
        """Fires due timers, finishes dead workers' turns, and returns all that awaited delivery.

        A reply leaves the outbox once `deliver` returns or, with no `deliver`, as this call does.
        """
        return await self._workers.get().upkeep.run_due(now, deliver, conversation)

    def start_timers(self, deliver: Deliver, interval: float | timedelta = 1.0) -> None:
        """Calls `run_due` in the background until `stop_timers`, or until the engine is closed."""
        worker = self._workers.get()
        if worker.timers and not worker.timers[0].done():
            raise SetupError("This engine's timers are already running")
        pause, stop = seconds(interval, "interval"), asyncio.get_running_loop().create_future()

        async def run() -> None:
            while not stop.done():
                await worker.upkeep.run_due_in_background(deliver)
                await asyncio.wait([stop], timeout=pause)

        worker.timers = asyncio.create_task(run()), stop

    async def stop_timers(self) -> None:
        """Starts no more rounds, and waits a little for what is under way."""
        await self._end_rounds()
        worker = self._workers.get()
        await worker.driver.join(worker.driver.running(), worker.grace)

    async def _end_rounds(self) -> None:
        worker = self._workers.get()
        if worker.timers:
            (task, stop), worker.timers = worker.timers, None
            if not task.done():
                stop.set_result(None)
                await task

    async def journal(self, conversation: str) -> Journal | None:
        return await self._workers.get().journal(conversation)

    async def turns_after(self, conversation: str, sequence: int) -> list[JournalTurn]:
        """The finished turns with a greater `sequence`. It reads no others."""
        return await self._workers.get().turns_after(conversation, sequence)

    async def said_after(self, conversation: str, sequence: int, *, whole_turns: bool = False) -> list[Said]:
        """What each later commit said, those of a turn that is still running included."""
        return await self._workers.get().said_after(conversation, sequence, whole_turns)

    async def sequences(self, conversations: Iterable[str]) -> dict[str, int]:
        """For each that exists, a number that no turn's `sequence` exceeds, and that every commit raises."""
        return await self._workers.get().sequences(conversations)

    async def describe(self, conversation: str) -> Json | None:
        """Where the conversation stands, with sensitive values masked."""
        return await self._workers.get().describe(conversation)

    async def forget(self, *conversations: str) -> None:
        """Erases each conversation: its state, journal, timers and outbox. It waits for a running tool."""
        await self._workers.get().conversations.forget(conversations)

    async def forget_user(self, user: str) -> None:
        """Erases the user-scope variables of the user whose activities have this `from.id`."""
        await self._workers.get().forget_user(user)

    async def aclose(self) -> None:
        """Waits for running tools, and closes the store unless the host passed it in as an object."""
        await self._end_rounds()
        worker = self._workers.get()
        await worker.wind_down()
        try:
            await self._services.aclose()
        finally:
            await worker.driver.call(self._release)
