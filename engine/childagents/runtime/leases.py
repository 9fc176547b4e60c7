"""Shows other workers that this one is alive, and finds out whether they are.

A lease runs for two thirds of the engine's `lease`. That it has lapsed proves nothing: the store may have been
locked or down, or its clock set forward. So for the last third, whoever would take over keeps writing to the
store, which shows that a live holder could have renewed it.
"""

from contextlib import AbstractContextManager
from math import inf
from threading import Event, Lock, Thread
from time import monotonic

import msgspec

from ..definitions import StoreError
from ..stores import Head, Store
from ..stores.protocol import GIVEN_UP
from .driver import Driver, pauses
from .records import lease_in
from .telemetry import log

LEASE_SECONDS = 15.0
_STORED_SHARE = 2 / 3
_RENEWALS = 8
_PROBES = 5


class _Holding(msgspec.Struct, eq=False):
    """It is among `held` until its block ends."""

    holder: str
    conversation: str
    held: "set[_Holding]"

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.held.remove(self)


class Leases:
    """It renews on a thread of its own, so that a tool that blocks the loop does not pass for a dead worker."""

    def __init__(self, store: Store, driver: Driver, lease: float) -> None:
        self._store = store
        self._driver = driver
        self.lease = lease
        # How far ahead each renewal, claim or hold reaches.
        self.seconds = lease * _STORED_SHARE
        self._lock = Lock()
        self._held: set[_Holding] = set()
        self._thread: Thread | None = None
        self._stop = Event()

    def holding(self, holder: str, conversation: str) -> AbstractContextManager[None]:
        """Keeps renewing whatever the holder has in the conversation."""
        holding = _Holding(holder, conversation, self._held)
        with self._lock:
            if self._thread is None:
                self._thread = Thread(target=self._renew, name="childagents-leases", daemon=True)
                self._thread.start()
            self._held.add(holding)
        return holding

    async def give_up(self, holder: str, conversation: str) -> None:
        await self._driver.call(self._store.renew, [(holder, conversation)], GIVEN_UP)

    async def holder_is_dead(self, conversation: str, head: Head) -> bool:
        lease = lease_in(conversation, head) or self.lease
        for probes_left in range(_PROBES, -1, -1):
            left = await self._driver.call(self._store.probe, conversation, lease * _STORED_SHARE)
            if left is None or left > 0:
                return False
            if left < GIVEN_UP / 2:
                break
            if probes_left:
                await self._driver.sleep(lease * (1 - _STORED_SHARE) / _PROBES)
        return True

    async def outwait(self, conversation: str, head: Head) -> bool:
        """Waits while the unfinished turn stays as it is and has a live holder. True if that holder is dead."""
        interval = self.lease / _RENEWALS
        probe_at, naps = monotonic() + interval, pauses(inf)
        while (loaded := await self._driver.read(self._store.load, conversation, "")) and loaded.head == head:
            # A probe also cuts short a lease that a clock, set back, has left far in the future.
            if not loaded.leased or monotonic() > probe_at:
                if await self.holder_is_dead(conversation, head):
                    return True
                probe_at = monotonic() + interval
            await self._driver.sleep(next(naps))
        return False

    def stop(self) -> None:
        self._stop.set()
        if thread := self._thread:
            thread.join()

    def _renew(self) -> None:
        while not self._stop.wait(self.lease / _RENEWALS):
            with self._lock:
                held = list({(each.holder, each.conversation) for each in self._held.copy()})
                if not held:
                    self._thread = None
                    return
            try:
                self._store.renew(held, self.seconds)
            except StoreError as error:
                log("warning", "leases not renewed", error=error)
