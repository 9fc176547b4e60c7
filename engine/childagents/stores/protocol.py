"""What the runtime asks of a store.

A store holds bytes that it never reads, and has no opinion on dialogs. Its methods block, are safe across
threads, and raise `StoreError`. Two clocks are in play: `due` and `touched` are on the events' clock, which
the host may simulate, while leases and holds run on the store's own, so workers need not agree on the time.

The store's clock may be set forward or back. So a lapsed lease is only a reason to `probe`, and whatever ends
much later than it could have been set to is brought forward.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

from ..definitions.errors import StoreError
from .summaries import Summaries

# Covers the tables and the runtime's records in them. A snapshot carries a version of its own.
FORMAT = 2

# The outbox has a queue of replies for the users, and one of hand-offs for the host.
Queue: TypeAlias = Literal["outbox", "handoffs"]
# Holds an entry that its channel has asked not to be sent for a while.
RATE_LIMIT = "rate limit"
# A lease that is renewed by this many seconds was given up, which no jump of a clock can imitate.
GIVEN_UP = -1e10
# How long a message that called a tool is known after its erasure. It outlasts any channel's redeliveries.
REMEMBERED_SECONDS = 7 * 86400.0


class RowLocked(StoreError):
    """Someone else has locked a row that a commit needs. None of the commit was done."""


def intent_key(version: int, key: str) -> str:
    """For a journal entry from the middle of the turn that will end under `key`."""
    return f"#{version}{key}"


def erased_mark(conversation: str, key: str) -> str:
    """What is kept of an erased message that called a tool. It holds neither id."""
    from hashlib import sha256

    return sha256(f"{conversation}\0{key}".encode()).hexdigest()


def erased_marks(conversation: str, keys: Iterable[str]) -> set[str]:
    """The marks that journal entries leave. Only a message with an id, whose key is `=ID`, can come again."""
    turns = (key.lstrip("#0123456789") for key in keys if key.startswith("#"))
    return {erased_mark(conversation, key) for key in turns if key.startswith("=")}


class Head(NamedTuple):
    """A conversation's latest state."""

    # Counts its commits, from 1.
    version: int
    # Names the writer. With it, a conversation that was erased and begun anew is not taken for the old one.
    stamp: str
    snapshot: bytes
    # The version at which the snapshot last started from nothing.
    since: int
    # When the user last sent anything.
    touched: float
    due: float | None
    # The turn so far, while one is unfinished.
    unfinished: bytes | None
    # That of the latest journal entry. No two entries of a conversation have the same.
    key: str
    # Three short texts for reports, which the runtime words. Release 0.1.0 wrote none.
    person: str | None = None
    standing: str | None = None
    counts: str | None = None


class Loaded(NamedTuple):
    """All that an arrival needs to know of its conversation."""

    head: Head
    # The lease on the unfinished turn has not lapsed.
    leased: bool
    # The journal entry under the key that was asked for.
    entry: bytes | None
    # The version of the conversation's latest reply in the outbox, or 0.
    undelivered: int


class Change(NamedTuple):
    """One atomic write. It applies only if the conversation still stands at `base`."""

    conversation: str
    # Only engines of this bot fire the conversation's timers and deliver its replies.
    bot: str
    base: Head | None
    head: Head
    # For the journal.
    entry: bytes
    # How long the lease on an unfinished turn lasts, or the hold on `reply` and `handoff`.
    seconds: float
    # For the outbox, with whoever means to deliver it.
    reply: bytes | None = None
    holder: str | None = None
    # A user, and those of their variables that changed.
    variables: tuple[str, Mapping[str, bytes]] | None = None
    # For the queue of hand-offs, where the head's `stamp` holds it.
    handoff: bytes | None = None


class OutboxEntry(NamedTuple):
    """One turn's replies, or its hand-off, waiting in the outbox."""

    conversation: str
    version: int
    body: bytes
    failures: int


class Store(Summaries, Protocol):
    """Keeps conversations, their journals and timers, the outbox, and users' variables."""

    # Whether the look-ups (`load`, `entries`, `variables` and `called_tool`), and whether the other methods, may
    # wait on a network or a disk flush. An event loop calls those that do not directly.
    slow_reads: bool
    slow_writes: bool

    def open(self) -> None:
        """Makes the store ready. Calling it again does nothing."""

    def close(self) -> None: ...

    def load(self, conversation: str, key: str) -> Loaded | None: ...

    def commit(self, changes: Sequence[Change]) -> list[bool]:
        """Applies each change whose base still stands, durably, and says which those were.

        It may raise `RowLocked`, so that one conversation does not keep the others of the batch waiting.
        """

    def commit_if_free(self, changes: Sequence[Change]) -> list[bool] | None:
        """As `commit`, but None, with nothing done, if that would wait for a network or for another writer."""

    def renew(self, held: Sequence[tuple[str, str]], seconds: float) -> None:
        """Extends all that each holder has in a conversation: its lease, and its holds in the outbox."""

    def probe(self, conversation: str, seconds: float) -> float | None:
        """The seconds left of the lease, which it cuts to `seconds`; None if there is none, or it is locked.

        It is a write, so an answer shows that the lease's holder could have renewed it just then.
        """

    def claim_due(self, bot: str, now: float, seconds: float, limit: int) -> list[str]:
        """Conversations with a lapsed lease, then those with a due timer, earliest first.

        Each is kept from other claims until its next commit, or for `seconds`. It stays open to messages.
        """

    def claim_outbox(
        self, queue: Queue, bot: str, holder: str, seconds: float, limit: int
    ) -> list[OutboxEntry]:
        """Holds, in order, the free entries of up to `limit` conversations that are ready for a delivery.

        Neither kind of claim takes an entry while someone else holds an earlier one of its conversation.
        """

    def claim_outbox_of(
        self, queue: Queue, conversation: str, through: int, holder: str, seconds: float
    ) -> list[OutboxEntry]:
        """Holds, in order, the entries up to a version that nobody else holds, ready or not."""

    def holders(self, conversation: str, through: int) -> set[str]:
        """Who now holds the conversation's replies up to a version."""

    def post(self, bot: str, conversation: str, key: str) -> None:
        """Puts a journal entry among the replies, unless it is there."""

    def acknowledge(self, queue: Queue, entries: Sequence[OutboxEntry]) -> None:
        """Drops delivered entries."""

    def postpone(
        self, queue: Queue, entries: Sequence[tuple[OutboxEntry, float]], holder: str, successor: str | None
    ) -> None:
        """Counts a failure of each entry, and frees it after its seconds. Until then `successor` holds it.

        A body that is not empty replaces the stored one.
        """

    def variables(self, user: str) -> dict[str, bytes]: ...

    def entries(self, conversation: str, after: int | None = None) -> list[bytes]:
        """The journal after a version, or else from the head's `since`. It reads no other entries."""

    def versions(self, conversations: Sequence[str]) -> dict[str, int]: ...

    def snapshots(self) -> Iterator[tuple[str, bytes]]:
        """Every conversation, without holding them all in memory."""

    def forget(self, conversations: Sequence[str]) -> int:
        """Erases them, and returns how many existed. Any erasure leaves the `erased_marks` of its entries."""

    def called_tool(self, conversation: str, key: str) -> bool:
        """Whether a turn under this key, since erased, called a tool."""

    def bots(self) -> list[str]:
        """The names of those that may have users' variables here."""

    def forget_user(self, user: str) -> bool:
        """Erases the user's variables, and returns whether there were any."""

    def purge(self, bot: str, before: float) -> int:
        """Erases the conversations last touched before a time, and returns how many.

        Of the others, it erases the entries that are both that old and older than the head's `since`.
        """
