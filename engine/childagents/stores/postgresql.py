"""A store in PostgreSQL, which workers on many machines may share."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, ClassVar

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from ..definitions.errors import SetupError, StoreError
from ..services.forking import PerProcess
from .protocol import FORMAT, Change, RowLocked
from .sql import Cursor, Row, SqlStore, Statement, T

_WAIT_SECONDS = 10
# Unless the URL says otherwise. By the system's defaults, a vanished server hangs a call for hours.
_CONNECTION_DEFAULTS = {
    "application_name": "childagents",
    "client_encoding": "UTF8",
    "connect_timeout": _WAIT_SECONDS,
    "keepalives_idle": _WAIT_SECONDS,
    "keepalives_interval": 2,
    "tcp_user_timeout": 2000 * _WAIT_SECONDS,
}
# Set for each transaction, so that they hold behind a pooler too. A frozen worker must not keep rows locked,
# and the version checks count on seeing the latest row.
_BEGIN = f"""
BEGIN ISOLATION LEVEL READ COMMITTED;
SET LOCAL idle_in_transaction_session_timeout = '{_WAIT_SECONDS}s';
SET LOCAL lock_timeout = '{2 * _WAIT_SECONDS}s';
SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'
"""
# Many conversations share a commit, so it does not wait long for any one of them.
_BEGIN_COMMIT = _BEGIN.replace(f"'{2 * _WAIT_SECONDS}s'", "'100ms'")
_WITH_ENTRY = """
WITH head AS ({} RETURNING 1) INSERT INTO childagents_journal SELECT %s, %s, %s, %s, %s, %s FROM head
"""
_SET_UP_LOCK = int.from_bytes(b"childage")


class PostgreSQLStore(SqlStore):
    """Keeps everything in the database at `url`, through at most `connections` in each process."""

    _WORDS: ClassVar[dict[str, str]] = {
        "value": "%s",
        "time": "DOUBLE PRECISION",
        "bytes": "BYTEA",
        "clock": "date_part('epoch', statement_timestamp())",
        "skip_locked": "FOR UPDATE SKIP LOCKED",
        "like": "ILIKE",
        "bytewise": 'COLLATE "C"',
        "snapshot_text": "convert_from(snapshot, 'UTF8')",
    }
    _HAS_TABLES = """
        SELECT 1 FROM pg_tables WHERE tablename = 'childagents_format' AND schemaname = current_schema()
    """

    def __init__(self, url: str, *, connections: int = 8, read_only: bool = False) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:
            # The driver's message quotes the URL, password and all.
            raise SetupError("The PostgreSQL URL is malformed; percent-encode special characters") from None
        super().__init__(f"The PostgreSQL store {given.get('dbname', '')}".rstrip(), read_only)
        self._settings: dict[str, Any] = {**_CONNECTION_DEFAULTS, **given, "autocommit": True}
        self._connections = connections
        self._pool = PerProcess(self._new_pool)

    def open(self) -> None:
        self._pool.get()

    def _new_pool(self) -> ConnectionPool:
        try:
            # A direct connection says why it failed, where the pool would only time out.
            with psycopg.connect(**self._settings) as connection:
                cursor = connection.cursor()
                # A pooler makes up the process id that it announces. Its next transaction may run on another
                # connection to the server, which has not prepared this one's statements.
                served_by = cursor.execute("SELECT pg_backend_pid()").fetchall()[0][0]
                pooled = served_by != connection.info.backend_pid
                if self._format(cursor) != FORMAT and not self._read_only:
                    cursor.execute(_BEGIN)
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", (_SET_UP_LOCK,))
                    self._migrate(cursor)
        except psycopg.Error as error:
            raise self._failure(error) from error
        return ConnectionPool(
            kwargs=self._settings | ({"prepare_threshold": None} if pooled else {}),
            min_size=1,
            max_size=self._connections,
            timeout=_WAIT_SECONDS,
            # Its pauses double until this is reached, and a long one would outlast the outage.
            reconnect_timeout=_WAIT_SECONDS / 2,
            open=True,
        )

    def close(self) -> None:
        if pool := self._pool.take():
            pool.close()

    def _read(self, statement: str, values: Sequence[Any] = ()) -> list[Row]:
        return self._connected(lambda cursor: list(cursor.execute(statement, values)))

    def _write(self, work: Callable[[Cursor], T], begin: str = _BEGIN) -> T:
        if self._read_only:
            raise StoreError(f"{self._name} was opened only to read")

        def transact(cursor: Cursor) -> T:
            cursor.execute(begin)
            return work(cursor)

        return self._connected(transact)

    def commit(self, changes: Sequence[Change]) -> list[bool]:
        return self._write(lambda cursor: self._apply(cursor, changes), _BEGIN_COMMIT)

    def _connected(self, work: Callable[[Cursor], T]) -> T:
        """Tries again after a deadlock, or a restart that broke the pool's connections, but never a COMMIT.

        Nobody can tell whether a COMMIT that failed took effect.
        """
        pool = self._pool.get()
        tries_left = self._connections + 1
        while True:
            committing = broken = False
            try:
                # Leaving the block commits, or rolls back after an error.
                with pool.connection() as connection:
                    try:
                        result = work(connection.cursor())
                    finally:
                        broken = connection.broken
                    committing = True
                return result
            except PoolTimeout as error:
                raise StoreError(f"{self._name}: no connection within {_WAIT_SECONDS} s") from error
            except psycopg.errors.LockNotAvailable as error:
                raise RowLocked(f"{self._name}: another transaction keeps a row locked") from error
            except psycopg.Error as error:
                tries_left -= 1
                passing = broken or isinstance(error, psycopg.errors.DeadlockDetected)
                if committing or not passing or not tries_left:
                    raise self._failure(error) from error

    def _row_counts(self, cursor: psycopg.Cursor, batch: Sequence[Statement]) -> list[int]:
        # One round trip for the whole batch. A pipeline costs more than a statement, so a lone one does without.
        with cursor.connection.pipeline() if len(batch) > 1 else nullcontext():
            cursors = [cursor.connection.execute(*statement) for statement in batch]
        return [each.rowcount for each in cursors]

    def _advance(
        self, cursor: psycopg.Cursor, heads: Sequence[Statement], entries: Sequence[Row]
    ) -> list[int]:
        batch = [
            (_WITH_ENTRY.format(head), (*values, *entry))
            for (head, values), entry in zip(heads, entries, strict=True)
        ]
        return self._row_counts(cursor, batch)

    def _note_erasure(self, cursor: Cursor) -> None:
        """There is never anything to scrub."""

    def _scrub(self, *, at_once: bool) -> None:
        """Dead rows, the server's log and its backups are for the server's own upkeep to clear."""
