"""An engine as one process runs it. A forked process makes its own, and shares no lock, thread or lease."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import Any, Generic, TypeVar

from ..core import Program, describe
from ..core.protocol import Json
from ..services.dispatch import Services
from .admission import checked_id
from .announcer import Announcer
from .conversations import Conversations
from .driver import Driver, T
from .performer import Performer
from .progress import variables_owner
from .records import Journal, JournalTurn, Said, journal_of, opens_a_turn, said_in, turns_in
from .resources import Resources
from .upkeep import Upkeep

D = TypeVar("D", bound=Driver)

_POLL_SECONDS = 0.005


class Worker(Generic[D]):
    """Holds the parts that run turns, and answers the calls that only look."""

    def __init__(
        self,
        program: Program,
        driver: D,
        resources: Resources,
        services: Services,
        idle_expiry: float | None,
        retention: float | None,
    ) -> None:
        self._program = program
        self.driver = driver
        self._store, _, self.leases, self.observers, self._waits = resources
        announcer = Announcer(resources)
        self._performer = Performer(resources, services, announcer)
        self.conversations = Conversations(program, resources, self._performer, announcer, idle_expiry)
        self.upkeep = Upkeep(program.bot.name, resources, self.conversations, announcer, retention)
        # What the engine needs to stop its background timers.
        self.timers: Any = None

    async def _call(self, method: Callable[..., T], *arguments: Any) -> T:
        await self.conversations.open()
        return await self.driver.call(method, *arguments)

    async def journal(self, conversation: str) -> Journal | None:
        waiting = self._performer.looking_up.get(checked_id(conversation))
        base = waiting and waiting.base
        entries = await self._call(self._store.entries, conversation)
        # A commit meanwhile may have put the same events among the entries.
        if waiting and waiting is self._performer.looking_up.get(conversation) and waiting.base is base:
            entries = waiting.with_unsaved(entries)
        return journal_of(conversation, entries)

    async def turns_after(self, conversation: str, sequence: int) -> list[JournalTurn]:
        turns = turns_in(conversation, await self._entries_after(conversation, sequence))
        return [turn for turn in turns if turn.sequence > sequence]

    async def said_after(self, conversation: str, sequence: int, whole_turns: bool) -> list[Said]:
        found = said_in(conversation, await self._entries_after(conversation, sequence))
        start = sum(said.sequence <= sequence for said in found)
        if whole_turns and start < len(found):
            start -= found[start].part
        return found[start:]

    async def _entries_after(self, conversation: str, sequence: int) -> list[bytes]:
        """If the number falls inside a turn, they reach back at least to its start."""
        await self.conversations.open()
        entries = await self.driver.read(self._store.entries, checked_id(conversation), sequence)
        wanted, reach = len(entries), 2
        while wanted and sequence > 0:
            if any(
                opens_a_turn(conversation, entry) for entry in entries[: max(len(entries) - wanted, 0) + 1]
            ):
                break
            sequence, reach = max(sequence - reach, 0), 2 * reach
            entries = await self.driver.read(self._store.entries, conversation, sequence)
        return entries

    async def sequences(self, conversations: Iterable[str]) -> dict[str, int]:
        return await self._call(self._store.versions, list(map(checked_id, conversations)))

    async def describe(self, conversation: str) -> Json | None:
        loaded = await self._call(self._store.load, checked_id(conversation), "")
        return describe(self._program, loaded.head.snapshot) if loaded else None

    async def forget_user(self, user: str) -> None:
        await self._call(self._store.forget_user, variables_owner(self._program.bot.name, user))

    @property
    def grace(self) -> float:
        """How long stopping waits for anything but a tool, such as a channel that may have hung."""
        return max(1.0, self.leases.lease / 3)

    async def wind_down(self) -> None:
        """Waits for every running tool, and then a little for the other turns and deliveries."""
        performer, deadline = self._performer, monotonic() + self.grace
        performer.closing = True
        while (working := performer.is_working()) or (self._is_busy() and monotonic() < deadline):
            if working:
                deadline = monotonic() + self.grace
            await self.driver.sleep(_POLL_SECONDS)
        performer.closed = True
        # Another thread may have started one just then.
        while performer.is_working():
            await self.driver.sleep(_POLL_SECONDS)
        await self.driver.stop()

    def _is_busy(self) -> bool:
        occupied = self.conversations.gate.occupied()
        return bool(self.driver.running()) or not all(map(self._waits.is_awaited_by, occupied))
