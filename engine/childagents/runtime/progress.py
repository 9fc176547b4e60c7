"""One turn under way: steps the core, gathers what it says, and words each commit. It does no I/O."""

import os
from collections.abc import Awaitable, Callable, Container, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count

import msgspec
import orjson

from ..core import Program, new_snapshot, pending, scheduled_until, step
from ..core.protocol import (
    AskModel,
    CallTool,
    Event,
    Json,
    Note,
    Received,
    Request,
    Result,
    Returned,
    decode,
    encode,
)
from ..definitions import StoreError
from ..services.host_calls import QUICK_CHARACTERS
from ..stores import Change, Head
from ..stores.protocol import intent_key
from .leases import Leases
from .observers import Observers
from .records import dumps, outcome_of, reading, turn_in
from .retracing import Retraced, Taken
from .summary import NEW, NOTHING_TOOK, Summary, after_expiry, after_step, miss_in, with_sender
from .turn import Draft, Turn, Usage

# For an activity, and for a state, which may hold a long message that a later step reads again.
_QUICK_BYTES = 4_000
# For a tool's result, each value of which may be a label that has to be read.
_QUICK_VALUES = 100
# A named tuple's own constructor costs three times as much.
_new = tuple.__new__
_PLAIN_FIELDS = {"type", "text", "id"}


def _start_stamps() -> None:
    global _stamps
    _stamps = map(hex, count(int.from_bytes(os.urandom(12))))


# A count from a random start is as unique as a random number, and far cheaper. A forked worker needs its own.
_stamps: Iterator[str]
_start_stamps()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_stamps)


def new_stamp() -> str:
    return next(_stamps)


def variables_owner(bot: str, user: str) -> str:
    """A key that any store can index, whatever a channel calls its users."""
    from hashlib import sha256

    return sha256(f"{bot}\0{user}".encode(errors="surrogatepass")).hexdigest()


def _entry_of(record: Json) -> bytes:
    """A copy, since what orjson returns keeps a buffer of several kilobytes however little it holds."""
    return memoryview(dumps(record)).tobytes()


def _is_bulky(activity: Json) -> bool:
    return (
        len(orjson.dumps(activity.get("value"))) > QUICK_CHARACTERS
        or len(orjson.dumps(activity)) > _QUICK_BYTES
    )


def _has_many_values(result: object) -> bool:
    found = [result]
    for value in found:
        if isinstance(value, list | dict):
            if len(found) + len(value) > _QUICK_VALUES:
                return True
            found += value.values() if isinstance(value, dict) else value
    return False


class Progress(msgspec.Struct, eq=False):
    """A turn's state between its steps and commits."""

    program: Program
    # The conversation as it was last committed.
    base: Head | None
    stamp: str
    key: str
    turn: Turn
    # The trace so far. With `only` it is cut down to those lines, and the whole is worked out from `steps`.
    only: Container[str] | None
    notes: list[Note]
    steps: list[Taken]
    # These go into the next head.
    snapshot: bytes = b""
    since: int = 1
    touched: float = 0.0
    summary: Summary = NEW
    due: float | None = None
    request: Request | None = None
    # What the next commit will add to the store.
    events: list[Json] = []
    seed: str | None = None
    variables: tuple[str, Json] | None = None
    known_variables: Mapping[str, bytes] = {}
    # Tools' results that are not in the store yet, by the call's key.
    unsaved: dict[str, Result] = {}
    # Tries at the pending tool call, each counted before it starts, and whether the last was safe to repeat.
    attempts: int = 0
    idempotent: bool = False
    # Part of the turn is in the store, so it must be finished and never started again.
    opened: bool = False
    # Its replies go to the outbox, where `holder` has first claim on them.
    posted: bool = False
    holder: str | None = None
    is_timer: bool = False
    # Who gets what is said before the turn ends, and who follows a model's text as it is written.
    hand_over: Callable[[Turn], Awaitable[None]] | None = None
    on_draft: Callable[[Draft], object] | None = None
    # How many activities are in the journal, and how many an earlier worker had handed over.
    recorded: int = 0
    inherited: int = 0
    # What the caller gave this turn's tools. It is never stored.
    context: object = None
    # Its message called a tool before the conversation was erased.
    came_before: bool = False
    _long_message: bool = False
    # None for a timer's turn, and for one that another worker began.
    _received: Received | None = None
    # A commit that was begun, and may or may not have landed; and the last one that did.
    unconfirmed: Change | None = None
    last_saved: Change | None = None
    # How an open turn stands: under way, committed to its end, or stopped by an error.
    running: bool = False
    finished: bool = False
    error: Exception | None = None

    @classmethod
    def after(
        cls,
        program: Program,
        conversation: str,
        base: Head | None,
        stamp: str,
        key: str,
        id: str | None,
        only: Container[str] | None = None,
    ) -> "Progress":
        notes: list[Note] = []
        steps: list[Taken] = []
        trace = notes if only is None else Retraced(program, steps)
        turn = Turn(conversation, id, 0, [], [], None, False, None, None, trace, program)
        if base is not None:
            return cls(
                program,
                base,
                stamp,
                key,
                turn,
                only,
                notes,
                steps,
                base.snapshot,
                base.since,
                base.touched,
                base[8:],
            )
        progress = cls(program, base, stamp, key, turn, only, notes, steps)
        progress._restart()
        return progress

    @classmethod
    def resumed(cls, program: Program, conversation: str, base: Head, stamp: str) -> "Progress":
        """The turn that another worker left unfinished."""
        assert base.unfinished is not None
        with reading(conversation):
            record = orjson.loads(base.unfinished)
            progress = cls.after(program, conversation, base, stamp, record["key"], record["turn"]["id"])
            progress.attempts = record["attempts"]
            progress.idempotent = record.get("idempotent", False)
        so_far = turn_in(conversation, base.unfinished)
        progress.turn.put_after(so_far)
        progress.inherited = progress.turn.handed_over = so_far.handed_over
        progress.recorded = record.get("recorded", 0)
        progress.turn.notes = progress.notes
        progress.request = pending(base.snapshot)
        progress.opened = True
        return progress

    @property
    def own_turn(self) -> Turn:
        """The turn without what an earlier worker handed over."""
        return self.turn.without_first(self.inherited)

    @property
    def keeps_user_waiting(self) -> bool:
        """Somebody is listening, and something has been said that should not wait for the pending request."""
        return (
            bool(self.hand_over or self.on_draft)
            and len(self.turn.activities) > self.recorded
            and isinstance(self.request, CallTool | AskModel)
        )

    @property
    def awaits_store(self) -> bool:
        """Only an outage of the store keeps a tool's result from being saved."""
        return bool(self.unsaved and self.unconfirmed) and isinstance(self.error, StoreError)

    @property
    def is_idle_timer(self) -> bool:
        """The timer is still due, as one is that only a newer version of the bot has. It is left for that version."""
        return self.base is not None and self.due == self.base.due and not self.turn.handled

    def receive(self, received: Received) -> None:
        """Comes before the turn's first step."""
        activity, now, _, _ = self._received = received
        # A late event, or a worker whose clock is behind, does not make the conversation look older.
        if (time := now.timestamp()) > self.touched:
            self.touched = time
        if not _PLAIN_FIELDS.issuperset(activity):
            self.summary, self._long_message = with_sender(self.summary, activity), _is_bulky(activity)
        if len(activity.get("text", "")) > QUICK_CHARACTERS:
            self._long_message = True

    def is_heavy(self, event: Event) -> bool:
        """Whether the step might take long enough to hold up an event loop."""
        return (
            self._long_message
            or len(self.snapshot) > _QUICK_BYTES
            or (type(event) is Returned and _has_many_values(event.value))
        )

    def expire(self, now: datetime, idle_seconds: float) -> None:
        since = now.timestamp() - idle_seconds
        # A user who waits for a reminder is not idle, and may answer it.
        if self.base and self.touched <= since and scheduled_until(self.snapshot) <= since:
            self.summary = after_expiry(self.summary)
            self._restart()

    def _restart(self) -> None:
        self.seed = os.urandom(16).hex()
        self.snapshot = new_snapshot(self.turn.conversation, self.seed)
        self.since = self.base.version + 1 if self.base else 1

    def count_model_call(self, input_tokens: int, output_tokens: int) -> None:
        self.turn.usage = self.turn.usage.plus(Usage(1, input_tokens, output_tokens))

    def note(self, note: Note) -> None:
        self.notes.append(note)
        self.steps.append(note)

    def answer(self, result: Result) -> None:
        """The core sees the result as a replay will: tuples as lists, whole numbers as decimals."""
        stored = encode(result)
        if type(result) is not Returned:
            stored = orjson.loads(dumps(stored))
        self.advance(decode(stored), stored)
        self.attempts = 0

    def advance(self, event: Event, stored: Json | None = None) -> None:
        before = self.snapshot
        self.snapshot, effects, notes = step(self.program, before, event, self.only)
        self.steps.append((before, event))
        self.events.append(stored or encode(event))
        self.notes.extend(notes)
        self.summary = after_step(self.program, self.summary, notes, effects)
        self.request, self.due = effects.request, effects.due
        turn = self.turn
        turn.activities += effects.activities
        turn.started += effects.started
        turn.agent = effects.waiting
        if effects.handled:
            turn.handled = True
        if effects.handoff is not None:
            turn.handoff_context = effects.handoff
        if effects.user_variables:
            user, changed = effects.user_variables
            self.variables = user, (self.variables[1] if self.variables else {}) | changed

    def change(self, leases: Leases, observers: Observers) -> Change:
        """The commit that ends the turn or, while a request is pending, saves it so far."""
        turn, base = self.turn, self.base
        turn.sequence = version = base.version + 1 if base else 1
        record: Json = {"by": self.stamp, "events": self.events}
        if self.seed:
            record["seed"] = self.seed
        holder = reply = unfinished = handoff = None
        if self.request is None:
            record["turn"] = outcome_of(turn)
            if (counts := self.summary[2]) is None or NOTHING_TOOK in counts:
                record |= self._miss()
            key = self.key
            entry = turn.entry = _entry_of(record)
            if self.posted and len(turn.activities) > turn.handed_over:
                reply, holder = entry, self.holder
            if observers.handoff_listeners and turn.handoff:
                handoff = entry
        else:
            outcome, count = outcome_of(turn), len(turn.activities)
            if count > self.recorded:
                record |= {"said": turn.activities[self.recorded :], "sequence": version}
            key, entry = intent_key(version, self.key), _entry_of(record)
            if reply := self._part():
                outcome["handed_over"], holder = count, self.stamp
            unfinished = dumps(
                {
                    "turn": outcome,
                    "key": self.key,
                    "recorded": count,
                    "attempts": self.attempts,
                    "idempotent": self.idempotent,
                    "lease": leases.lease,
                }
            )
        head = (version, self.stamp, self.snapshot, self.since, self.touched, self.due, unfinished, key)
        change = (
            turn.conversation,
            self.program.bot.name,
            base,
            _new(Head, head + self.summary),
            entry,
            leases.seconds,
            reply,
            holder,
            self.variables and self._changed_variables(*self.variables),
            handoff,
        )
        return _new(Change, change)

    def _miss(self) -> Json:
        received = self._received
        miss = received and miss_in(self.program, self.snapshot, received.activity, self.notes)
        return {"miss": [received.now, *miss]} if received and miss else {}

    def with_unsaved(self, entries: Sequence[bytes]) -> list[bytes]:
        """The journal's entries, as they would be if the turn so far were committed."""
        return [*(() if self.seed else entries), dumps({"events": self.events, "seed": self.seed})]

    def _part(self) -> bytes | None:
        """For the outbox: what was said since the last hand-over, as a turn of its own."""
        turn = self.turn
        if not (self.hand_over and (said := turn.activities[turn.handed_over :])):
            return None
        return dumps(
            {"turn": outcome_of(Turn(turn.conversation, turn.id, turn.sequence, said, handled=True))}
        )

    def _changed_variables(self, user: str, variables: Json) -> tuple[str, dict[str, bytes]]:
        """Writing the others back would undo what the user did meanwhile in another conversation."""
        stored = {name: orjson.dumps(value) for name, value in variables.items()}
        changed = {name: value for name, value in stored.items() if self.known_variables.get(name) != value}
        return variables_owner(self.program.bot.name, user), changed

    def saved(self, change: Change) -> None:
        self.base, self.events, self.seed, self.variables, self.opened = change.head, [], None, None, True
        self.last_saved, self.recorded = change, len(self.turn.activities)
        if change.reply and self.request is not None:
            self.turn.handed_over = self.recorded
        self.unsaved.clear()
        if change.variables:
            self.known_variables = {**self.known_variables, **change.variables[1]}
