"""A store that lasts as long as the process."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush, nlargest
from itertools import takewhile
from math import inf
from threading import Lock
from time import monotonic

import msgspec

from .protocol import REMEMBERED_SECONDS, Change, Head, Loaded, OutboxEntry, Queue, erased_mark, erased_marks
from .summaries import Alike, Summarised, Wanted


# Neither of these can be part of a cycle, so the garbage collector need not walk through all that is stored.
class _Entry(msgspec.Struct, gc=False):
    version: int
    touched: float
    body: bytes


class _Conversation(msgspec.Struct, gc=False):
    bot: str
    head: Head
    claimed_until: float = 0.0
    # By key, oldest first.
    journal: dict[str, _Entry] = {}


class _Waiting:
    __slots__ = ("entry", "holder", "ready_at")

    def __init__(self, entry: OutboxEntry, holder: str | None, seconds: float) -> None:
        self.entry = entry
        self.hold(holder, seconds)

    def hold(self, holder: str | None, seconds: float) -> None:
        self.holder = holder
        self.ready_at = monotonic() + seconds

    @property
    def ready(self) -> bool:
        return self.ready_at <= monotonic()

    @property
    def free(self) -> bool:
        return self.holder is None or self.ready


class MemoryStore:
    """Keeps everything in this process. Engines that are given the same one share their conversations."""

    slow_reads = slow_writes = False

    def __init__(self) -> None:
        self._lock = Lock()
        self._conversations: dict[str, _Conversation] = {}
        self._leases: dict[str, float] = {}
        # A heap for each bot. A timer that has since moved is dropped when it comes to the top.
        self._timers: dict[str, list[tuple[float, str]]] = {}
        self._outbox: dict[str, dict[int, _Waiting]] = {}
        self._queues: dict[Queue, dict[str, dict[int, _Waiting]]] = {"outbox": self._outbox, "handoffs": {}}
        self._users: dict[str, dict[str, bytes]] = {}
        self._bots: set[str] = set()
        # When each mark was left, oldest first.
        self._erased: OrderedDict[str, float] = OrderedDict()

    def open(self) -> None:
        pass

    def close(self) -> None:
        pass

    def load(self, conversation: str, key: str) -> Loaded | None:
        with self._lock:
            if (kept := self._conversations.get(conversation)) is None:
                return None
            found = (
                kept.head,
                conversation in self._leases and self._leases[conversation] > monotonic(),
                kept.journal[key].body if key in kept.journal else None,
                max(self._outbox[conversation]) if conversation in self._outbox else 0,
            )
        # A named tuple's own constructor is much slower.
        return tuple.__new__(Loaded, found)

    def commit(self, changes: Sequence[Change]) -> list[bool]:
        applied = []
        with self._lock:
            for change in changes:
                applied.append(self._apply(change))
        return applied

    commit_if_free = commit

    def _apply(self, change: Change) -> bool:
        conversation, bot, base, head, entry, seconds, reply, holder, variables, handoff = change
        kept = self._conversations.get(conversation)
        if kept is None and base is None:
            kept = self._conversations[conversation] = _Conversation(bot, head)
        elif kept is not None and (kept.head is base or kept.head == base):
            kept.bot, kept.head, kept.claimed_until = bot, head, 0.0
        else:
            return False
        version, _, _, _, touched, due, unfinished, key, _, _, _ = head
        kept.journal[key] = _Entry(version, touched, entry)
        if unfinished is not None:
            self._leases[conversation] = monotonic() + seconds
        elif conversation in self._leases:
            del self._leases[conversation]
        if due is not None:
            self._schedule(bot, due, conversation)
        if reply is not None:
            self._post(
                "outbox", OutboxEntry(conversation, version, reply, 0), holder, seconds if holder else 0
            )
        if handoff is not None:
            self._post("handoffs", OutboxEntry(conversation, version, handoff, 0), head.stamp, seconds)
        if variables:
            self._bots.add(bot)
            self._users.setdefault(variables[0], {}).update(variables[1])
        return True

    def _post(self, queue: Queue, entry: OutboxEntry, holder: str | None, seconds: float) -> None:
        line = self._queues[queue].setdefault(entry.conversation, {})
        line.setdefault(entry.version, _Waiting(entry, holder, seconds))

    def _line(self, queue: Queue, conversation: str, through: float = inf) -> list[_Waiting]:
        line = self._queues[queue].get(conversation, {})
        return [line[version] for version in sorted(line) if version <= through]

    def _schedule(self, bot: str, due: float, conversation: str) -> None:
        timers = self._timers.setdefault(bot, [])
        heappush(timers, (due, conversation))
        if len(timers) > 2 * len(self._conversations):
            timers[:] = {timer for timer in timers if self._stands(bot, *timer)}
            heapify(timers)

    def _stands(self, bot: str, due: float, conversation: str) -> bool:
        kept = self._conversations.get(conversation)
        return kept is not None and (kept.bot, kept.head.due, kept.head.unfinished) == (bot, due, None)

    def renew(self, held: Sequence[tuple[str, str]], seconds: float) -> None:
        with self._lock:
            for holder, conversation in held:
                if conversation in self._leases and self._conversations[conversation].head.stamp == holder:
                    self._leases[conversation] = monotonic() + seconds
                for queue in self._queues:
                    for waiting in self._line(queue, conversation):
                        if waiting.holder == holder:
                            waiting.hold(holder, seconds)

    def probe(self, conversation: str, seconds: float) -> float | None:
        with self._lock:
            if conversation not in self._leases:
                return None
            left = min(self._leases[conversation] - monotonic(), seconds)
            self._leases[conversation] = monotonic() + left
            return left

    def claim_due(self, bot: str, now: float, seconds: float, limit: int) -> list[str]:
        clock = monotonic()
        claimed: list[str] = []

        def claim(conversation: str) -> None:
            kept = self._conversations[conversation]
            if kept.bot == bot and kept.claimed_until <= clock and len(claimed) < limit:
                kept.claimed_until = clock + seconds
                claimed.append(conversation)

        with self._lock:
            for conversation, until in self._leases.items():
                if until <= clock:
                    claim(conversation)
            timers, standing = self._timers.get(bot, []), set()
            while timers and timers[0][0] <= now and len(claimed) < limit:
                timer = heappop(timers)
                if self._stands(bot, *timer):
                    standing.add(timer)
                    claim(timer[1])
            # A claim may lapse, so only a commit takes a timer away.
            for timer in standing:
                heappush(timers, timer)
        return claimed

    def claim_outbox(
        self, queue: Queue, bot: str, holder: str, seconds: float, limit: int
    ) -> list[OutboxEntry]:
        claimed: list[OutboxEntry] = []
        with self._lock:
            for conversation in self._queues[queue]:
                free = [
                    waiting for waiting in _available(self._line(queue, conversation), holder) if waiting.free
                ]
                if self._conversations[conversation].bot == bot and any(waiting.ready for waiting in free):
                    claimed += _held(free, holder, seconds)
                    limit -= 1
                    if not limit:
                        break
        return claimed

    def claim_outbox_of(
        self, queue: Queue, conversation: str, through: int, holder: str, seconds: float
    ) -> list[OutboxEntry]:
        with self._lock:
            return _held(_available(self._line(queue, conversation, through), holder), holder, seconds)

    def holders(self, conversation: str, through: int) -> set[str]:
        with self._lock:
            line = self._line("outbox", conversation, through)
            return {waiting.holder for waiting in line if waiting.holder and not waiting.ready}

    def post(self, bot: str, conversation: str, key: str) -> None:
        with self._lock:
            if (kept := self._conversations.get(conversation)) and key in kept.journal:
                entry = kept.journal[key]
                self._post("outbox", OutboxEntry(conversation, entry.version, entry.body, 0), None, 0)

    def acknowledge(self, queue: Queue, entries: Sequence[OutboxEntry]) -> None:
        with self._lock:
            for entry in entries:
                line = self._queues[queue].get(entry.conversation, {})
                if line.pop(entry.version, None) and not line:
                    del self._queues[queue][entry.conversation]

    def postpone(
        self, queue: Queue, entries: Sequence[tuple[OutboxEntry, float]], holder: str, successor: str | None
    ) -> None:
        with self._lock:
            for entry, seconds in entries:
                waiting = self._queues[queue].get(entry.conversation, {}).get(entry.version)
                if waiting and waiting.holder == holder:
                    stored = waiting.entry
                    waiting.entry = stored._replace(
                        body=entry.body or stored.body, failures=stored.failures + 1
                    )
                    waiting.hold(successor, seconds)

    def variables(self, user: str) -> dict[str, bytes]:
        with self._lock:
            return dict(self._users.get(user, {}))

    def entries(self, conversation: str, after: int | None = None) -> list[bytes]:
        with self._lock:
            kept = self._conversations.get(conversation)
            if kept is None:
                return []
            first = kept.head.since if after is None else after + 1
            newest_first = takewhile(lambda entry: entry.version >= first, reversed(kept.journal.values()))
            return [entry.body for entry in newest_first][::-1]

    def versions(self, conversations: Sequence[str]) -> dict[str, int]:
        with self._lock:
            return {
                name: kept.head.version for name in conversations if (kept := self._conversations.get(name))
            }

    def snapshots(self) -> Iterator[tuple[str, bytes]]:
        with self._lock:
            return iter([(name, kept.head.snapshot) for name, kept in self._conversations.items()])

    def _wanted(self, wanted: Wanted) -> Iterator[Summarised]:
        with self._lock:
            kept = list(self._conversations.items())
        for name, each in kept:
            head = each.head
            row = Summarised(
                name, each.bot, head.touched, head.version, head.person, head.standing, head.counts
            )
            if wanted.takes(row):
                yield row

    def latest(self, wanted: Wanted, limit: int) -> list[Summarised]:
        return nlargest(limit, self._wanted(wanted), key=lambda row: row.place)

    def alike(self, wanted: Wanted, idle_before: float) -> list[Alike]:
        rows = self._wanted(wanted)
        groups = Counter((row.counts, row.standing if row.touched < idle_before else None) for row in rows)
        return [Alike(*key, number) for key, number in groups.items()]

    def summarise(self, conversations: Sequence[Summarised]) -> int:
        stored = 0
        with self._lock:
            for row in conversations:
                if (kept := self._conversations.get(row.conversation)) and kept.head.version == row.version:
                    kept.head = kept.head._replace(
                        person=row.person, standing=row.standing, counts=row.counts
                    )
                    stored += 1
        return stored

    def forget(self, conversations: Sequence[str]) -> int:
        with self._lock:
            known = self._conversations.keys() & conversations
            for conversation in known:
                self._erase(conversation)
            return len(known)

    def _erase(self, conversation: str) -> None:
        self._mark_erased(conversation, self._conversations.pop(conversation).journal)
        self._leases.pop(conversation, None)
        for queue in self._queues.values():
            queue.pop(conversation, None)

    def _mark_erased(self, conversation: str, keys: Iterable[str]) -> None:
        while self._erased and next(iter(self._erased.values())) < monotonic() - REMEMBERED_SECONDS:
            self._erased.popitem(last=False)
        for mark in erased_marks(conversation, keys):
            self._erased[mark] = monotonic()
            self._erased.move_to_end(mark)

    def called_tool(self, conversation: str, key: str) -> bool:
        return bool(self._erased) and erased_mark(conversation, key) in self._erased

    def bots(self) -> list[str]:
        with self._lock:
            return sorted(self._bots)

    def forget_user(self, user: str) -> bool:
        with self._lock:
            return bool(self._users.pop(user, None))

    def purge(self, bot: str, before: float) -> int:
        with self._lock:
            count = len(self._conversations)
            for conversation, kept in list(self._conversations.items()):
                if kept.bot != bot or kept.head.unfinished is not None:
                    continue
                if kept.head.touched < before:
                    self._erase(conversation)
                elif kept.head.since > 1:
                    old = [
                        key
                        for key, entry in kept.journal.items()
                        if entry.version < kept.head.since and entry.touched < before
                    ]
                    self._mark_erased(conversation, old)
                    for key in old:
                        del kept.journal[key]
            return count - len(self._conversations)


def _available(line: list[_Waiting], holder: str) -> list[_Waiting]:
    """The entries before the first that someone else holds."""
    return list(takewhile(lambda waiting: waiting.free or waiting.holder == holder, line))


def _held(line: list[_Waiting], holder: str, seconds: float) -> list[OutboxEntry]:
    for waiting in line:
        waiting.hold(holder, seconds)
    return [waiting.entry for waiting in line]
