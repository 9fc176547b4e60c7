"""The store's logic in SQL that both SQLite and PostgreSQL run. Their own modules supply the connections."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import Any, ClassVar, Protocol, TypeVar, get_args

from ..definitions.errors import StoreError
from . import statements, summary_queries
from .protocol import (
    FORMAT,
    REMEMBERED_SECONDS,
    Change,
    Head,
    Loaded,
    OutboxEntry,
    Queue,
    erased_mark,
    erased_marks,
)
from .summaries import Alike, Summarised, Wanted

T = TypeVar("T")
Row = tuple[Any, ...]
Statement = tuple[str, Row]
_PAGE = 500
# A named tuple's own constructor is much slower.
_new = tuple.__new__
# A lease or hold that ends this much later than a new one would was set by a clock that has since gone back.
_CLOCK_SLACK_SECONDS = 60.0


class Cursor(Protocol):
    """The part of a DB-API cursor that both drivers have."""

    @property
    def rowcount(self) -> int: ...

    def execute(self, statement: Any, values: Sequence[Any] = ..., /) -> Any: ...

    def executemany(self, statement: Any, values: Sequence[Sequence[Any]], /) -> Any: ...


class _Dialect(dict[str, str]):
    """Each statement in one database's own words, translated at first use."""

    def __init__(self, words: dict[str, str]) -> None:
        self._words = words

    def __missing__(self, statement: str) -> str:
        translated = self[statement] = statement.format_map(self._words).replace("?", self._words["value"])
        return translated

    def on(self, queue: Queue, statement: str) -> str:
        return self[statement].replace("QUEUE", f"childagents_{queue}")


def _entry_row(change: Change) -> Row:
    head, base = change.head, change.base
    return change.conversation, head.key, base and base.key, head.version, head.touched, change.entry


class SqlStore(ABC):
    """A store in the tables of `statements`."""

    slow_reads = slow_writes = True
    # This database's `value` placeholder, `time` and `bytes` types, `clock` and `skip_locked` clause, and
    # for reports its `like` that ignores case, `bytewise` collation and `snapshot_text`.
    _WORDS: ClassVar[dict[str, str]]
    # Returns a row if the tables exist.
    _HAS_TABLES: ClassVar[str]

    def __init__(self, name: str, read_only: bool) -> None:
        self._name = name
        self._read_only = read_only
        self._sql = _Dialect(self._WORDS | {"conversations": statements.CONVERSATIONS})

    @abstractmethod
    def _read(self, statement: str, values: Sequence[Any] = ()) -> list[Row]: ...

    @abstractmethod
    def _write(self, work: Callable[[Cursor], T]) -> T:
        """Runs `work` in one durable transaction, perhaps again after a rollback."""

    @abstractmethod
    def _row_counts(self, cursor: Any, batch: Sequence[Statement]) -> list[int]:
        """Runs the statements in order, and says how many rows each changed."""

    @abstractmethod
    def _advance(self, cursor: Any, heads: Sequence[Statement], entries: Sequence[Row]) -> list[int]:
        """As `_row_counts`, and appends to the journal the entry of each head that was written."""

    @abstractmethod
    def _note_erasure(self, cursor: Cursor) -> None:
        """Records, with the erasure itself, that there is something for `_scrub` to do."""

    @abstractmethod
    def _scrub(self, *, at_once: bool) -> None:
        """Removes the traces of erased rows. Unless `at_once`, it may put off what takes long."""

    def _failure(self, error: Exception) -> StoreError:
        return StoreError(f"{self._name}: {str(error).strip()}")

    def _format(self, cursor: Cursor) -> int:
        """0 for an empty store. It changes nothing, and raises if the tables are of no use to this release."""
        if not cursor.execute(self._HAS_TABLES).fetchall():
            if self._read_only:
                raise StoreError(f"{self._name} holds no conversations: no engine has used it")
            return 0
        found = cursor.execute("SELECT max(version) FROM childagents_format").fetchall()[0][0]
        if not isinstance(found, int) or not 1 <= found <= FORMAT:
            newer = isinstance(found, int) and found > FORMAT
            cause = "was written by a newer release of childagents" if newer else "is damaged"
            raise StoreError(f"{self._name} {cause}: its format is {found}, and this release reads {FORMAT}")
        if found == 1 and self._read_only:
            self._sql = _Dialect(self._WORDS | {"conversations": statements.CONVERSATIONS_OF_FORMAT_1})
        return found

    def _migrate(self, cursor: Cursor) -> None:
        """The caller keeps other workers out, since they may all start at once."""
        for migration in statements.MIGRATIONS[self._format(cursor) :]:
            for statement in self._sql[migration].split(";"):
                cursor.execute(statement)
        cursor.execute("DELETE FROM childagents_format")
        cursor.execute(self._sql["INSERT INTO childagents_format VALUES (?)"], (FORMAT,))

    def _run_each(self, statement: str, rows: Sequence[Row]) -> None:
        self._write(lambda cursor: cursor.executemany(statement, rows))

    def _pages(self, statement: str, *values: Any) -> Iterator[list[Row]]:
        """No transaction stays open between pages, so a long scan holds nobody up."""
        after = ""
        while page := self._read(self._sql[statement], (after, *values, _PAGE)):
            yield page
            after = page[-1][0]

    def load(self, conversation: str, key: str) -> Loaded | None:
        for row in self._read(self._sql[statements.LOAD], (key, conversation)):
            return _new(Loaded, (_new(Head, row[:11]), bool(row[11]), row[12], row[13] or 0))
        return None

    def commit(self, changes: Sequence[Change]) -> list[bool]:
        return self._write(lambda cursor: self._apply(cursor, changes))

    def commit_if_free(self, changes: Sequence[Change]) -> list[bool] | None:
        return None

    def _apply(self, cursor: Cursor, changes: Sequence[Change]) -> list[bool]:
        sql = self._sql
        applied = [False] * len(changes)
        replies, handoffs, bots = [], [], set()
        variables: dict[tuple[str, str], bytes] = {}
        # Every worker locks rows in one order, so that two batches cannot deadlock.
        order = sorted(range(len(changes)), key=lambda index: changes[index].conversation)
        ordered = [changes[index] for index in order]
        counts = self._advance(cursor, list(map(self._head_update, ordered)), list(map(_entry_row, ordered)))
        for index in compress(order, counts):
            conversation, bot, _, head, _, seconds, reply, holder, changed, handoff = changes[index]
            applied[index] = True
            if reply is not None:
                replies.append((conversation, head.version, bot, holder, seconds if holder else None, reply))
            if handoff is not None:
                handoffs.append((conversation, head.version, bot, head.stamp, seconds, handoff))
            if changed:
                bots.add((bot,))
                variables.update({(changed[0], name): value for name, value in changed[1].items()})
        if replies:
            cursor.executemany(sql.on("outbox", statements.POST), replies)
        if handoffs:
            cursor.executemany(sql.on("handoffs", statements.POST), handoffs)
        if variables:
            cursor.executemany(sql[statements.ADD_BOT], sorted(bots))
            cursor.executemany(
                sql[statements.SET_VARIABLE], sorted((*key, value) for key, value in variables.items())
            )
        return applied

    def _head_update(self, change: Change) -> Statement:
        head, base = change.head, change.base
        values = (*head, change.bot, None if head.unfinished is None else change.seconds, change.conversation)
        if base is None:
            return self._sql[statements.CREATE], values
        return self._sql[statements.ADVANCE], (*values, base.version, base.stamp)

    def renew(self, held: Sequence[tuple[str, str]], seconds: float) -> None:
        rows = [(seconds, *each) for each in held]

        def extend(cursor: Cursor) -> None:
            cursor.executemany(self._sql[statements.RENEW_LEASE], rows)
            for queue in get_args(Queue):
                cursor.executemany(self._sql.on(queue, statements.RENEW_HOLD), rows)

        self._write(extend)

    def probe(self, conversation: str, seconds: float) -> float | None:
        def look(cursor: Cursor) -> float | None:
            rows = cursor.execute(self._sql[statements.PROBE], (conversation,)).fetchall()
            left: float | None = rows[0][0] if rows else None
            if left is None or left <= seconds:
                return left
            cursor.execute(self._sql[statements.CUT_LEASE], (seconds, conversation))
            return seconds

        return self._write(look)

    def claim_due(self, bot: str, now: float, seconds: float, limit: int) -> list[str]:
        sql, furthest = self._sql, seconds + _CLOCK_SLACK_SECONDS

        def claim(cursor: Cursor) -> list[str]:
            cursor.execute(sql[statements.CUT_LEASES], (seconds, furthest))
            lapsed = cursor.execute(sql[statements.CLAIM_LAPSED], (bot, furthest, limit, seconds)).fetchall()
            values = (bot, now, furthest, limit - len(lapsed), seconds)
            due = cursor.execute(sql[statements.CLAIM_TIMERS], values).fetchall()
            return [conversation for _, conversation in sorted(lapsed) + sorted(due)]

        return self._write(claim)

    def claim_outbox(
        self, queue: Queue, bot: str, holder: str, seconds: float, limit: int
    ) -> list[OutboxEntry]:
        def claim(cursor: Cursor) -> Any:
            furthest = seconds + _CLOCK_SLACK_SECONDS
            cursor.execute(self._sql.on(queue, statements.CUT_HOLDS), (seconds, bot, furthest))
            values = (bot, holder, limit, holder, seconds, holder)
            return cursor.execute(self._sql.on(queue, statements.CLAIM_OUTBOX), values).fetchall()

        return sorted(map(OutboxEntry._make, self._write(claim)))

    def claim_outbox_of(
        self, queue: Queue, conversation: str, through: int, holder: str, seconds: float
    ) -> list[OutboxEntry]:
        statement = self._sql.on(queue, statements.CLAIM_OUTBOX_OF)
        values = (holder, seconds, conversation, through, holder, holder)
        rows = self._write(lambda cursor: cursor.execute(statement, values).fetchall())
        return sorted(map(OutboxEntry._make, rows))

    def holders(self, conversation: str, through: int) -> set[str]:
        return {holder for (holder,) in self._read(self._sql[statements.HOLDERS], (conversation, through))}

    def post(self, bot: str, conversation: str, key: str) -> None:
        self._run_each(self._sql[statements.POST_FROM_JOURNAL], [(bot, conversation, key)])

    def acknowledge(self, queue: Queue, entries: Sequence[OutboxEntry]) -> None:
        statement = self._sql.on(queue, "DELETE FROM QUEUE WHERE conversation = ? AND version = ?")
        self._run_each(statement, [entry[:2] for entry in entries])

    def postpone(
        self, queue: Queue, entries: Sequence[tuple[OutboxEntry, float]], holder: str, successor: str | None
    ) -> None:
        rows = [(successor, seconds, entry.body or None, *entry[:2], holder) for entry, seconds in entries]
        self._run_each(self._sql.on(queue, statements.POSTPONE), rows)

    def variables(self, user: str) -> dict[str, bytes]:
        statement = self._sql["SELECT name, value FROM childagents_variables WHERE owner = ?"]
        return dict(self._read(statement, (user,)))

    def entries(self, conversation: str, after: int | None = None) -> list[bytes]:
        return [entry for (entry,) in self._read(self._sql[statements.ENTRIES], (after, conversation))]

    def versions(self, conversations: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for start in range(0, len(conversations), _PAGE):
            page = conversations[start : start + _PAGE]
            places = ", ".join([self._WORDS["value"]] * len(page))
            found.update(
                self._read(f"SELECT id, version FROM childagents_conversations WHERE id IN ({places})", page)
            )
        return found

    def snapshots(self) -> Iterator[tuple[str, bytes]]:
        for page in self._pages(
            "SELECT id, snapshot FROM childagents_conversations WHERE id > ? ORDER BY id LIMIT ?"
        ):
            yield from page

    def _scan(self, statement: str, values: Sequence[Any]) -> list[Row]:
        """A read that may take seconds."""
        return self._read(statement, values)

    def latest(self, wanted: Wanted, limit: int) -> list[Summarised]:
        statement, values = summary_queries.latest(wanted, limit)
        return list(map(Summarised._make, self._scan(self._sql[statement], values)))

    def alike(self, wanted: Wanted, idle_before: float) -> list[Alike]:
        statement, values = summary_queries.alike(wanted, idle_before)
        return list(map(Alike._make, self._scan(self._sql[statement], values)))

    def summarise(self, conversations: Sequence[Summarised]) -> int:
        statement = self._sql[summary_queries.SUMMARISE]
        batch = [(statement, (*row[-3:], row.conversation, row.version)) for row in sorted(conversations)]
        return sum(self._write(lambda cursor: self._row_counts(cursor, batch)))

    def forget(self, conversations: Sequence[str]) -> int:
        def erase(cursor: Cursor) -> int:
            statement, erased = self._sql["DELETE FROM childagents_conversations WHERE id = ?"], 0
            for conversation in sorted(conversations):
                if cursor.execute(statement, (conversation,)).rowcount:
                    self._erase_history(cursor, conversation)
                    erased += 1
            if erased:
                self._note_erasure(cursor)
            return erased

        count = self._write(erase)
        self._finish_erasing(at_once=True)
        return count

    def _erase_history(self, cursor: Cursor, conversation: str) -> None:
        self._erase_entries(cursor, statements.DELETE_JOURNAL, conversation)
        for queue in get_args(Queue):
            cursor.execute(self._sql.on(queue, "DELETE FROM QUEUE WHERE conversation = ?"), (conversation,))

    def _erase_entries(self, cursor: Cursor, statement: str, conversation: str, *values: Any) -> bool:
        keys = [key for (key,) in cursor.execute(self._sql[statement], (conversation, *values)).fetchall()]
        if marks := erased_marks(conversation, keys):
            cursor.executemany(self._sql[statements.MARK_ERASED], [(mark,) for mark in marks])
        return bool(keys)

    def _finish_erasing(self, *, at_once: bool) -> None:
        self._run_each(self._sql[statements.DROP_OLD_MARKS], [(REMEMBERED_SECONDS,)])
        self._scrub(at_once=at_once)

    def called_tool(self, conversation: str, key: str) -> bool:
        statement = self._sql["SELECT 1 FROM childagents_erased WHERE mark = ?"]
        return bool(self._read(statement, (erased_mark(conversation, key),)))

    def bots(self) -> list[str]:
        return [name for (name,) in self._read("SELECT name FROM childagents_bots ORDER BY name")]

    def forget_user(self, user: str) -> bool:
        def erase(cursor: Cursor) -> bool:
            statement = self._sql["DELETE FROM childagents_variables WHERE owner = ?"]
            if found := bool(cursor.execute(statement, (user,)).rowcount):
                self._note_erasure(cursor)
            return found

        found = self._write(erase)
        self._finish_erasing(at_once=True)
        return found

    def purge(self, bot: str, before: float) -> int:
        def erase(cursor: Cursor) -> int:
            erased, trimmed = 0, False
            for conversation, touched, since, stamp in sorted(page):
                if touched >= before:
                    trimmed |= self._erase_entries(cursor, statements.TRIM, conversation, since, before)
                elif cursor.execute(self._sql[statements.DELETE_AGED], (conversation, stamp)).rowcount:
                    self._erase_history(cursor, conversation)
                    erased += 1
            if erased or trimmed:
                self._note_erasure(cursor)
            return erased

        count = 0
        for page in self._pages(statements.AGED, bot, before):  # noqa: B007
            count += self._write(erase)
        self._finish_erasing(at_once=False)
        return count
