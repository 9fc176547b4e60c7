"""A store in one SQLite file, which the processes of one machine may share."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import compress
from pathlib import Path
from threading import Lock
from time import monotonic, sleep
from typing import Any, ClassVar
from weakref import WeakSet

from ..definitions.errors import SetupError, StoreError
from .protocol import FORMAT, Change
from .sql import Cursor, Row, SqlStore, Statement, T
from .statements import APPEND

_BUSY_SECONDS = 30.0
# The operating system caches the file already; SQLite needs room only for the pages of one transaction.
_CACHE_KB = 256
# Writers wait while the file is rewritten, so retention rewrites a larger one only once a day.
_QUICKLY_REWRITTEN_BYTES = 50_000_000
# A scan of a mapped file spares a system call for each page.
_MAPPED_BYTES = 1 << 40
_DAY_SECONDS = 86400


class SQLiteStore(SqlStore):
    """Keeps everything in the file at `path`, which is made at first use."""

    # In WAL mode a reader never waits for a writer, and a look-up costs less than a change of thread.
    slow_reads = False
    _WORDS: ClassVar[dict[str, str]] = {
        "value": "?",
        "time": "REAL",
        "bytes": "BLOB",
        "clock": "((julianday('now') - 2440587.5) * 86400)",
        "skip_locked": "",
        "like": "LIKE",
        "bytewise": "",
        "snapshot_text": "CAST(snapshot AS TEXT)",
    }
    _HAS_TABLES = "SELECT 1 FROM sqlite_master WHERE name = 'childagents_format'"

    def __init__(self, path: str | os.PathLike[str], *, read_only: bool = False) -> None:
        if path in ("", ":memory:"):
            raise SetupError(
                'A SQLite store needs a file, as in "sqlite:///bot.db"; or use the store "memory"'
            )
        if sqlite3.sqlite_version_info < (3, 35):
            raise SetupError(f"A SQLite store needs SQLite 3.35; this Python has {sqlite3.sqlite_version}")
        self.path = Path(path).expanduser().absolute()
        super().__init__(f"The SQLite store {self.path}", read_only)
        self._lock = Lock()
        self._opened = False
        self._writer: sqlite3.Cursor | None = None
        self._readers: list[sqlite3.Connection] = []
        _stores.add(self)

    def open(self) -> None:
        with self._lock:
            if self._opened:
                return
            try:
                if self._read_only:
                    self.path.stat()
                else:
                    # Conversations are private, and SQLite gives its log the same permissions.
                    with suppress(FileExistsError):
                        self.path.touch(0o600, exist_ok=False)
                self._prepare()
            except (OSError, sqlite3.Error) as error:
                raise self._failure(error) from error
            self._opened = True

    def _prepare(self) -> None:
        with closing(self._connect()) as connection:
            cursor = connection.cursor()
            current = self._format(cursor) == FORMAT
            if self._read_only:
                return
            # Only a new file takes this. A turn rewrites three pages, however little it changes in them.
            cursor.execute("PRAGMA page_size = 2048")
            _when_free(cursor, "PRAGMA journal_mode = WAL")
            if not current:
                _transact(cursor, self._migrate)

    def _connect(self) -> sqlite3.Connection:
        # A read-only connection cannot remove the log files that it makes, so one is used only beside a log.
        beside_log = self._read_only and Path(f"{self.path}-wal").exists()
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode={'ro' if beside_log else 'rw'}",
            uri=True,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            connection.executescript(
                f"PRAGMA query_only = {self._read_only}; PRAGMA cache_size = -{_CACHE_KB};"
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def close(self) -> None:
        with self._lock:
            self._disconnect()
            self._opened = False

    def _disconnect(self) -> None:
        with suppress(IndexError):
            while True:
                self._readers.pop().close()
        if self._writer:
            self._writer.connection.close()
        self._writer = None

    def _read(self, statement: str, values: Sequence[Any] = ()) -> list[Row]:
        try:
            # Each commit empties the page cache of every connection but its own.
            if self._lock.acquire(False):
                try:
                    if self._writer:
                        return _when_free(self._writer, statement, values)
                finally:
                    self._lock.release()
            try:
                reader = self._readers.pop()
            except IndexError:
                reader = self._connect()
            try:
                return reader.execute(statement, values).fetchall()
            finally:
                self._readers.append(reader)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _scan(self, statement: str, values: Sequence[Any]) -> list[Row]:
        """On a connection of its own, so that commits go on meanwhile."""
        try:
            with closing(self._connect()) as connection:
                connection.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")
                # New rows are mostly the latest, which is what reports look for first.
                connection.execute("PRAGMA reverse_unordered_selects = ON")
                return connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _as_writer(self, action: Callable[[sqlite3.Cursor], T]) -> T:
        with self._lock:
            try:
                if self._writer is None:
                    self._writer = self._connect().cursor()
                    # `_when_free` does the waiting.
                    self._writer.execute("PRAGMA busy_timeout = 0")
                return action(self._writer)
            except sqlite3.Error as error:
                raise self._failure(error) from error

    def _write(self, work: Callable[[Cursor], T]) -> T:
        return self._as_writer(lambda cursor: _transact(cursor, work))

    def commit_if_free(self, changes: Sequence[Change]) -> list[bool] | None:
        if not self._lock.acquire(blocking=False):
            return None
        try:
            if self._writer is None:
                return None
            return _transact(self._writer, lambda cursor: self._apply(cursor, changes), 0)
        except sqlite3.Error as error:
            if _is_busy(error):
                return None
            raise self._failure(error) from error
        finally:
            self._lock.release()

    def _row_counts(self, cursor: sqlite3.Cursor, batch: Sequence[Statement]) -> list[int]:
        return [cursor.execute(*statement).rowcount for statement in batch]

    def _advance(
        self, cursor: sqlite3.Cursor, heads: Sequence[Statement], entries: Sequence[Row]
    ) -> list[int]:
        counts = self._row_counts(cursor, heads)
        cursor.executemany(APPEND, compress(entries, counts))
        return counts

    def _note_erasure(self, cursor: Cursor) -> None:
        cursor.execute(self._sql["INSERT INTO childagents_unscrubbed VALUES ({clock})"])

    def _scrub(self, *, at_once: bool) -> None:
        owed = "SELECT count(*), max(erased_at), {clock} - min(erased_at) FROM childagents_unscrubbed"
        [(count, latest, age)] = self._read(self._sql[owed])
        if not count:
            return
        if rewrite := at_once or age > _DAY_SECONDS or self.path.stat().st_size < _QUICKLY_REWRITTEN_BYTES:
            # `secure_delete` has zeroed the rows, but one that once moved between pages may have left a copy.
            self._as_writer(lambda cursor: _when_free(cursor, "VACUUM"))
        self._empty_log()
        if rewrite:
            self._run_each("DELETE FROM childagents_unscrubbed WHERE erased_at <= ?", [(latest,)])

    def _empty_log(self) -> None:
        """It holds earlier copies of the erased rows' pages."""
        deadline = monotonic() + _BUSY_SECONDS
        while self._as_writer(lambda cursor: _when_free(cursor, "PRAGMA wal_checkpoint(TRUNCATE)"))[0][0]:
            if monotonic() > deadline:
                raise StoreError(
                    f"{self._name}: the rows are deleted, but another connection keeps the log that "
                    "still holds them from being emptied; try again"
                )
            sleep(0.002)


_stores: WeakSet[SQLiteStore] = WeakSet()
_forking = ExitStack()


def _before_fork() -> None:
    """A connection that crosses a fork can corrupt the file even unused, so `PerProcess` is not enough here."""
    for store in list(_stores):
        _forking.enter_context(store._lock)
        store._disconnect()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_forking.close, after_in_child=_forking.close)


def _is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _when_free(
    cursor: sqlite3.Cursor, statement: str, values: Sequence[Any] = (), patience: float | None = None
) -> list[Row]:
    """SQLite's own waiting backs off to 100 ms, which lets busier processes starve this one."""
    deadline = None
    while True:
        try:
            return cursor.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            deadline = deadline or monotonic() + (_BUSY_SECONDS if patience is None else patience)
            if not _is_busy(error) or monotonic() >= deadline:
                raise
        sleep(0.001)


def _transact(cursor: sqlite3.Cursor, work: Callable[[Cursor], T], patience: float | None = None) -> T:
    try:
        _when_free(cursor, "BEGIN IMMEDIATE", (), patience)
        result = work(cursor)
        cursor.execute("COMMIT")
    except BaseException:
        cursor.connection.rollback()
        raise
    return result
