"""Decides what each arrival means for its conversation: a new turn, a duplicate, a wait or a recovery."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from datetime import datetime
from typing import Any

import msgspec
import orjson

from ..core import Program
from ..core.protocol import Json, Received, TimerDue
from ..stores import Head
from .admission import admit, checked_id, checked_time
from .announcer import Announcer
from .erasure import erase
from .gate import Gate
from .handing_over import Recipient
from .observers import summary
from .outbox import Deliver
from .performer import Performer
from .progress import Progress, new_stamp, variables_owner
from .records import reading, turn_in
from .resources import Resources
from .summary import SUMMARISED
from .telemetry import tracer, turn_span
from .turn import Draft, Turn

_NOTHING = (None, False, None, 0)
# A named tuple's own constructor is much slower.
_new = tuple.__new__


class _Arrival(msgspec.Struct):
    """One call of `send`."""

    conversation: str
    activity: Json
    now: datetime
    deliver: Deliver | None
    context: object
    on_draft: Callable[[Draft], object] | None
    # Names this call as a writer, and as the holder of leases and replies.
    stamp: str
    # Its own turn, and any that it recovered, for the listeners.
    committed: list[Turn]

    def duplicate_of(self, first: Turn) -> Turn:
        turn = Turn(
            self.conversation, first.id, first.sequence, agent=first.agent, handled=True, original=first
        )
        self.committed.append(turn)
        return turn


class Conversations:
    """Takes one worker's messages and timers, one at a time for each conversation."""

    def __init__(
        self,
        program: Program,
        resources: Resources,
        performer: Performer,
        announcer: Announcer,
        idle_expiry: float | None,
    ) -> None:
        self._program = program
        self._resources = resources
        self._store, self._driver, self._leases, self._observers, self._waits = resources
        self._performer = performer
        self._announcer = announcer
        self._idle_expiry = idle_expiry
        self.gate = Gate()
        self._opened = False

    async def open(self) -> None:
        if not self._opened:
            await self._driver.call(self._store.open)
            self._opened = True

    async def send(
        self,
        conversation: str,
        event: str | Mapping[str, Any],
        id: str | None,
        now: datetime | None,
        deliver: Deliver | None,
        context: object,
        on_draft: Callable[[Draft], object] | None,
    ) -> Turn:
        checked_id(conversation)
        activity = admit(event, id, quickly=True)
        arrival = _Arrival(
            conversation, activity, checked_time(now), deliver, context, on_draft, new_stamp(), []
        )
        self._waits.refuse_reentry(conversation)
        if ticket := self.gate.enter(conversation):
            await self._queue(conversation, ticket)
        try:
            if not activity:
                arrival.activity = await self._driver.compute(admit, event, id)
            if not self._opened:
                await self.open()
            if (tracing := tracer()) is None:
                return await self._answer(arrival)
            with turn_span(tracing, self._program.bot.name, conversation, "activity") as current:
                turn = await self._answer(arrival)
                current.note(**summary(turn))
                return turn
        finally:
            self.gate.leave(conversation)
            for turn in arrival.committed:
                self._observers.publish(turn)
                if self._observers.handoff_listeners:
                    await self._announcer.pass_on(turn, arrival.stamp)

    async def _queue(self, conversation: str, ticket: Future[None]) -> None:
        try:
            await self._driver.wait(ticket)
        except BaseException:
            self.gate.withdraw(conversation, ticket)
            raise

    async def _answer(self, arrival: _Arrival) -> Turn:
        store, performer, conversation = self._store, self._performer, arrival.conversation
        id, now = arrival.activity.get("id") or None, arrival.now
        key = f"={id}" if id else f"~{arrival.stamp}"
        # This message's own turn, if it was open when another worker wrote to the conversation.
        overtaken: Turn | None = None
        recipient = None if arrival.deliver is None else self._recipient(arrival)
        while True:
            if performer.orphans:
                await performer.wait_for_orphan(conversation)
            if store.slow_reads:
                loaded = await self._driver.read(store.load, conversation, key)
            else:
                loaded = store.load(conversation, key)
            head, _, entry, undelivered = loaded or _NOTHING
            if undelivered:
                recipient = recipient or self._recipient(arrival)
                recipient.is_behind = True
            if entry is not None:
                first = turn_in(conversation, entry)
                # A turn whose replies never left the outbox is no duplicate yet: nobody has seen it.
                is_unseen = recipient and undelivered >= first.sequence
                again = (
                    await recipient.take_again(conversation, first.sequence)
                    if recipient and is_unseen
                    else None
                )
                return again or arrival.duplicate_of(first)
            if head and head.unfinished is not None:
                if not (
                    performer.gave_up(conversation, head) or await self._leases.outwait(conversation, head)
                ):
                    continue
                progress = self._resumed(arrival, head, key)
                if recipient and arrival.deliver:
                    progress.hand_over = (
                        recipient.take_own_part if progress.key == key else recipient.take_part
                    )
                finished = await performer.recover(progress)
            elif overtaken:
                # It was erased while its tool ran. Nothing is stored again, but the user hears what happened.
                arrival.committed.append(overtaken)
                return await recipient.take_end(overtaken) if recipient else overtaken
            else:
                progress = self._new_turn(conversation, head, arrival.stamp, key, id, now)
                progress.context, progress.on_draft = arrival.context, arrival.on_draft
                if recipient and arrival.deliver:
                    progress.posted, progress.holder = True, arrival.stamp
                    progress.hand_over = recipient.take_own_part
                variables = (
                    await self._variables(progress, arrival.activity) if self._program.user_scoped else None
                )
                received = _new(Received, (arrival.activity, now, variables, performer.has_model))
                progress.receive(received)
                finished = await performer.begin(progress, received)
                if progress.came_before:
                    return arrival.duplicate_of(Turn(conversation, id, handled=True))
            if finished:
                arrival.committed.append(progress.turn)
            if progress.key != key:
                continue
            if not finished:
                overtaken = progress.own_turn if progress.opened else None
            else:
                return await recipient.take_end(progress.own_turn) if recipient else progress.own_turn

    def _recipient(self, arrival: _Arrival) -> Recipient:
        return Recipient(self._resources, arrival.stamp, arrival.deliver, arrival.committed)

    async def deliver_leftovers(self, conversation: str, sequence: int, deliver: Deliver) -> None:
        await Recipient(self._resources, new_stamp(), deliver, []).take_leftovers(conversation, sequence)

    def _resumed(self, arrival: _Arrival, head: Head, key: str) -> Progress:
        progress = Progress.resumed(self._program, arrival.conversation, head, arrival.stamp)
        # Should this caller's own turn fail, the recovered replies are still in the outbox.
        progress.posted, progress.holder = progress.key != key or arrival.deliver is not None, arrival.stamp
        if progress.key == key:
            progress.context, progress.on_draft = arrival.context, arrival.on_draft
        return progress

    def _new_turn(
        self, conversation: str, head: Head | None, stamp: str, key: str, id: str | None, now: datetime
    ) -> Progress:
        only = None if self._observers.read_traces() else SUMMARISED
        progress = Progress.after(self._program, conversation, head, stamp, key, id, only)
        if self._idle_expiry:
            progress.expire(now, self._idle_expiry)
        return progress

    async def _variables(self, progress: Progress, activity: Json) -> Json | None:
        user = activity.get("from", {}).get("id")
        if user is None:
            return None
        owner = variables_owner(self._program.bot.name, str(user))
        progress.known_variables = await self._driver.read(self._store.variables, owner)
        with reading(progress.turn.conversation):
            return {name: orjson.loads(value) for name, value in progress.known_variables.items()}

    async def attend(self, conversation: str, now: datetime, deliver: Deliver | None) -> Turn | None:
        """Recovers the conversation's unfinished turn or fires its timer, if either still needs doing."""
        if ticket := self.gate.enter(conversation):
            await self._queue(conversation, ticket)
        stamp = new_stamp()
        try:
            if (tracing := tracer()) is None:
                progress = await self._attend(conversation, now, stamp, deliver)
            else:
                with turn_span(tracing, self._program.bot.name, conversation, "timer"):
                    progress = await self._attend(conversation, now, stamp, deliver)
        finally:
            self.gate.leave(conversation)
        if progress and progress.turn.handled:
            await self._announcer.announce(progress.turn, stamp)
        return progress.own_turn if progress else None

    async def _attend(
        self, conversation: str, now: datetime, stamp: str, deliver: Deliver | None
    ) -> Progress | None:
        loaded = await self._driver.read(self._store.load, conversation, "")
        if loaded is None or self._performer.has_orphan(conversation):
            return None
        head, recipient = loaded.head, Recipient(self._resources, stamp, deliver, [])
        recipient.is_behind = bool(loaded.undelivered)
        hand_over = recipient.take_part if deliver else None
        if head.unfinished is not None:
            gave_up = self._performer.gave_up(conversation, head)
            if not (gave_up or await self._leases.holder_is_dead(conversation, head)):
                return None
            progress = Progress.resumed(self._program, conversation, head, stamp)
            progress.posted, progress.hand_over = True, hand_over
            return progress if await self._performer.recover(progress) else None
        if head.due is None or head.due > now.timestamp():
            return None
        progress = self._new_turn(conversation, head, stamp, f"~{stamp}", None, now)
        progress.posted = progress.is_timer = True
        progress.hand_over = hand_over
        return progress if await self._performer.begin(progress, TimerDue(now)) else None

    async def forget(self, conversations: Sequence[str]) -> None:
        for conversation in conversations:
            self._waits.refuse_reentry(checked_id(conversation))
        await self.open()
        with ExitStack() as entered:
            # In one order, so that two callers cannot each hold what the other waits for.
            for conversation in sorted(set(conversations)):
                if ticket := self.gate.enter(conversation):
                    await self._queue(conversation, ticket)
                entered.callback(self.gate.leave, conversation)
                self._performer.forget(conversation)
            await erase(self._store, self._driver, self._leases, conversations)
