"""The engine for hosts that use threads."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from threading import Event, Thread
from typing import Any, NoReturn, Self

from ..core.protocol import Json
from ..definitions import SetupError
from ..stores import Store
from .assembly import Assembly, seconds
from .outbox import Deliver
from .records import Journal, JournalTurn, Said
from .streams import Sending, SyncStream
from .thread_driver import ThreadDriver
from .turn import Draft, Turn


class SyncEngine(Assembly[ThreadDriver]):
    """`Engine`'s calls without `await`. Any number of threads may share one."""

    def _new_driver(self, store: Store) -> ThreadDriver:
        return ThreadDriver(store)

    def __enter__(self) -> Self:
        worker = self._workers.get()
        worker.driver.run(worker.conversations.open())
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self, *_: object) -> NoReturn:
        raise SetupError("SyncEngine needs a plain `with`; for `async with`, use Engine")

    __aexit__ = __aenter__

    def send(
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
        worker = self._workers.get()
        return worker.driver.run(
            worker.conversations.send(conversation, event, id, now, deliver, context, on_draft)
        )

    def stream(
        self,
        conversation: str,
        event: str | Mapping[str, Any],
        *,
        id: str | None = None,
        now: datetime | None = None,
        context: object = None,
    ) -> SyncStream:
        return SyncStream(self._workers.get(), Sending(conversation, event, id, now, context))

    def run_due(
        self, now: datetime | None = None, *, deliver: Deliver | None = None, conversation: str | None = None
    ) -> list[Turn]:
        worker = self._workers.get()
        return worker.driver.run(worker.upkeep.run_due(now, deliver, conversation))

    def start_timers(self, deliver: Deliver, interval: float | timedelta = 1.0) -> None:
        worker = self._workers.get()
        if worker.timers:
            raise SetupError("This engine's timers are already running")
        pause, stop = seconds(interval, "interval"), Event()

        def run() -> None:
            while not stop.is_set():
                worker.driver.run(worker.upkeep.run_due_in_background(deliver))
                stop.wait(pause)

        worker.timers = Thread(target=run, name="childagents-timers", daemon=True), stop
        worker.timers[0].start()

    def stop_timers(self) -> None:
        self._end_rounds()
        worker = self._workers.get()
        worker.driver.run(worker.driver.join(worker.driver.running(), worker.grace))

    def _end_rounds(self) -> None:
        worker = self._workers.get()
        if worker.timers:
            (thread, stop), worker.timers = worker.timers, None
            stop.set()
            thread.join()

    def journal(self, conversation: str) -> Journal | None:
        worker = self._workers.get()
        return worker.driver.run(worker.journal(conversation))

    def turns_after(self, conversation: str, sequence: int) -> list[JournalTurn]:
        worker = self._workers.get()
        return worker.driver.run(worker.turns_after(conversation, sequence))

    def said_after(self, conversation: str, sequence: int, *, whole_turns: bool = False) -> list[Said]:
        worker = self._workers.get()
        return worker.driver.run(worker.said_after(conversation, sequence, whole_turns))

    def sequences(self, conversations: Iterable[str]) -> dict[str, int]:
        worker = self._workers.get()
        return worker.driver.run(worker.sequences(conversations))

    def describe(self, conversation: str) -> Json | None:
        worker = self._workers.get()
        return worker.driver.run(worker.describe(conversation))

    def forget(self, *conversations: str) -> None:
        worker = self._workers.get()
        worker.driver.run(worker.conversations.forget(conversations))

    def forget_user(self, user: str) -> None:
        worker = self._workers.get()
        worker.driver.run(worker.forget_user(user))

    def close(self) -> None:
        self._end_rounds()
        worker = self._workers.get()
        worker.driver.run(worker.wind_down())
        try:
            worker.driver.close(self._services.aclose)
        finally:
            self._release()
