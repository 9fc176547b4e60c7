"""The JSON that the runtime keeps in a store. A change here needs a new `stores.protocol.FORMAT`.

| Record          | Holds                                                                                   |
|-----------------|-----------------------------------------------------------------------------------------|
| outcome         | id, sequence, activities, started, agent, handled and handoff of one turn; from format  |
|                 | 2 any `usage`, and how many activities were `handed_over` before its end                |
| journal entry   | `by` (its writer) and the `events` since the last entry; `seed` where the snapshot      |
|                 | starts from nothing; `turn` (an outcome) where a turn ends, and from format 2 its `miss`|
|                 | (a time and a `summary.Miss`) if nothing took its message. From format 2, an entry from |
|                 | the middle of a turn has what was `said` since the last, with its own `sequence`        |
| unfinished turn | `turn` (the outcome so far), the `key` that its last entry will have, and the number of |
|                 | `attempts` at the tool call that is pending; from format 2, whether that tool was       |
|                 | `idempotent` at the last attempt, and its worker's `lease`                              |
| outbox entry    | `turn`: an outcome, less the activities that have gone out. A hand-off also has `heard`,|
|                 | the listeners that have taken it                                                        |
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

import orjson

from ..core.protocol import Event, Json, Received, TimerDue, decode
from ..definitions import StoreError
from ..definitions.limits import NESTING
from ..stores import Head
from .admission import mended
from .summary import Miss
from .turn import UNUSED, Turn, Usage


class JournalTurn(NamedTuple):
    """One turn as the journal has it."""

    id: str | None
    # `Received` or `TimerDue`, then the result of each request.
    events: list[Event]
    activities: list[Json]
    # As in `Turn`. It is 0 for a last turn that is still running or was cut off, which has no activities yet.
    sequence: int

    @property
    def finished(self) -> bool:
        return self.sequence > 0


class Said(NamedTuple):
    """What one commit added to the conversation as its user sees it. A turn that calls tools may have several."""

    opening: Received | TimerDue
    activities: list[Json]
    sequence: int
    # How many of its turn came before it. The first also brings the opening event.
    part: int


class Journal(NamedTuple):
    """Folding `step` over the events, from `new_snapshot(conversation, seed)`, gives the snapshot."""

    conversation: str
    seed: str
    turns: list[JournalTurn]


@contextmanager
def reading(conversation: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise StoreError(f"A stored record of the conversation {conversation!r} is damaged") from error


def dumps(record: Json) -> bytes:
    try:
        return orjson.dumps(record)
    except TypeError:
        # A lone surrogate or a huge number in a model's reply must not cost the turn.
        return orjson.dumps(mended(record, 2 * NESTING))


def outcome_of(turn: Turn) -> Json:
    outcome: Json = {
        "id": turn.id,
        "sequence": turn.sequence,
        "activities": turn.activities,
        "started": turn.started,
        "agent": turn.agent,
        "handled": turn.handled,
        "handoff_context": turn.handoff_context,
    }
    if turn.usage.model_calls:
        outcome["usage"] = list(turn.usage)
    if turn.handed_over:
        outcome["handed_over"] = turn.handed_over
    return outcome


def turn_in(conversation: str, record: bytes) -> Turn:
    with reading(conversation):
        outcome = orjson.loads(record)["turn"]
        return Turn(conversation, **outcome | {"usage": Usage(*outcome.get("usage", UNUSED))})


def lease_in(conversation: str, head: Head) -> float | None:
    with reading(conversation):
        lease: float | None = orjson.loads(head.unfinished or b"").get("lease")
    return lease


def turns_in(conversation: str, entries: Sequence[bytes]) -> list[JournalTurn]:
    turns: list[JournalTurn] = []
    events: list[Event] = []
    with reading(conversation):
        for entry in map(orjson.loads, entries):
            events += map(decode, entry["events"])
            if outcome := entry.get("turn"):
                turns.append(JournalTurn(outcome["id"], events, outcome["activities"], outcome["sequence"]))
                events = []
    if events:
        id = events[0].activity.get("id") if isinstance(events[0], Received) else None
        turns.append(JournalTurn(id, events, [], 0))
    return turns


def misses_in(conversation: str, entries: Sequence[bytes]) -> list[tuple[datetime, Miss]]:
    with reading(conversation):
        found = (orjson.loads(entry).get("miss") for entry in entries if b'"miss"' in entry)
        return [(datetime.fromisoformat(time), Miss(*miss)) for time, *miss in filter(None, found)]


def opens_a_turn(conversation: str, entry: bytes) -> bool:
    with reading(conversation):
        return any(event["kind"] in ("received", "timer") for event in orjson.loads(entry)["events"][:1])


def said_in(conversation: str, entries: Sequence[bytes]) -> list[Said]:
    """Entries before the first that opens a turn are left out."""
    found: list[Said] = []
    opening, count, start = None, 0, 0
    with reading(conversation):
        for entry in map(orjson.loads, entries):
            first = decode(entry["events"][0]) if entry["events"] else None
            if isinstance(first, Received | TimerDue):
                opening, count, start = first, 0, len(found)
            if opening and (outcome := entry.get("turn")):
                found.append(
                    Said(opening, outcome["activities"][count:], outcome["sequence"], len(found) - start)
                )
            elif opening and "said" in entry:
                found.append(Said(opening, entry["said"], entry["sequence"], len(found) - start))
                count += len(entry["said"])
    return found


def said_at_once(turn: Turn) -> list[Said]:
    """What the journal has of a turn that this worker made in a single commit. Empty for any other."""
    return said_in(turn.conversation, [turn.entry] if turn.entry else [])


def journal_of(conversation: str, entries: Sequence[bytes]) -> Journal | None:
    if not entries:
        return None
    with reading(conversation):
        return Journal(conversation, orjson.loads(entries[0])["seed"], turns_in(conversation, entries))
