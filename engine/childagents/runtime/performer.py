"""Takes a turn from its first step to its last commit, carrying out each request on the way.

Until a tool that acts is called, nothing is written, so a turn that fails or loses a race leaves no mark and may simply
be run again. From then on, or once it has said something that a listener should not wait for, the turn is *open*:

- Each attempt at a call is committed before it starts, under a lease that keeps other workers waiting.
- What was said is committed with it, and handed over before the call starts.
- Its result is committed before anything else that could fail or take long.
- Every commit names the one before it, so a worker that lost its lease can no longer write.

A turn whose caller was cancelled, or gave up on the store while a tool's result was unsaved, is *orphaned*. It
is finished in the background, and its replies go to the outbox.
"""

from asyncio import CancelledError
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from math import inf
from time import monotonic
from typing import TypeGuard

from ..core.protocol import (
    OUTCOME_UNKNOWN,
    TOOL_FAILED,
    AskModel,
    CallTool,
    Event,
    Failed,
    Note,
    Request,
    Result,
    Route,
    Understand,
)
from ..definitions import SetupError, StoreError
from ..services.dispatch import Services
from ..services.model.guard import meter
from ..stores import Change, Head
from .announcer import Announcer
from .driver import Job, pauses
from .progress import Progress
from .records import turn_in
from .resources import Resources
from .telemetry import log, request_span, tracer
from .turn import Draft

# Tries at one call of an idempotent tool, those cut off by a crash included.
ATTEMPTS = 3
_PAUSE_SECONDS = 0.05
_ORPHAN_POLL_SECONDS = 0.01
# How long an orphan keeps its lease while the store refuses its result.
_OUTAGE_SECONDS = 600.0


class Performer:
    """Runs the turns that `Conversations` has decided on."""

    def __init__(self, resources: Resources, services: Services, announcer: Announcer) -> None:
        self._store, self._driver, self._leases, self._observers, self._waits = resources
        self._services = services
        self._announcer = announcer
        self.has_model = services.model is not None
        # By conversation: the stamp of an open turn that failed here, and any result that it never saved.
        self._stranded: dict[str, tuple[str, dict[str, Result]]] = {}
        self._open: set[Progress] = set()
        self.orphans: dict[str, Job] = {}
        # The turns that wait for a read-only tool, before which nothing is committed.
        self.looking_up: dict[str, Progress] = {}
        # The orphans that are waiting for the store, and what it last said.
        self._outages: dict[str, Exception] = {}
        # The engine is being closed, so an orphan has one more try; or it is closed, so no tool may start.
        self.closing = self.closed = False

    def gave_up(self, conversation: str, head: Head) -> bool:
        """Whether this engine left that turn unfinished, and so need not wait for its lease."""
        return conversation in self._stranded and self._stranded[conversation][0] == head.stamp

    def forget(self, conversation: str) -> None:
        self._stranded.pop(conversation, None)

    def has_orphan(self, conversation: str) -> bool:
        # The job may have been left behind on an event loop that has ended.
        return self.orphans.get(conversation) in self._driver.running()

    async def wait_for_orphan(self, conversation: str) -> None:
        """Raises StoreError if the store goes on refusing the orphan's commit."""
        deadline = monotonic() + self._leases.lease / 3
        while self.has_orphan(conversation):
            if (outage := self._outages.get(conversation)) and monotonic() > deadline:
                raise StoreError(f"A tool's result is waiting to be stored: {outage}") from outage
            await self._driver.sleep(_ORPHAN_POLL_SECONDS)

    def is_working(self) -> bool:
        """Whether a tool is running, or its result is not yet stored. The caller's own tool does not count."""
        in_turns = (progress.turn.conversation for progress in self._open.copy())
        return not all(map(self._waits.is_awaited_by, in_turns)) or any(
            map(self.has_orphan, self.orphans.copy())
        )

    async def begin(self, progress: Progress, event: Event) -> bool:
        """False if another worker wrote to the conversation first, or if the message `came_before`."""
        if progress.is_heavy(event):
            await self._driver.compute(progress.advance, event)
        else:
            progress.advance(event)
        while (request := progress.request) is not None:
            if isinstance(request, CallTool):
                self._require_binding(progress, request)
            if _acts(request) or progress.keeps_user_waiting:
                return await self._open_turn(progress)
            await self._consult(progress, request)
        if progress.is_timer and progress.is_idle_timer:
            return False
        change = progress.change(self._leases, self._observers)
        try:
            return await self._driver.commit(change)
        except CancelledError:
            progress.unconfirmed = change
            self._adopt(progress)
            raise

    def _require_binding(self, progress: Progress, call: CallTool) -> None:
        if not self._services.bound(call) and not progress.program.bot.settings.tolerates_faults:
            raise SetupError(
                f"The tool {call.tool!r} is not bound. Pass tools={{{call.tool!r}: function}} "
                "to the engine, or give the tool a source in the bot file"
            )

    async def _consult(self, progress: Progress, request: Request) -> None:
        """Carries out a request that changes nothing, and so may be made again if the turn is."""
        if not isinstance(request, CallTool):
            await self._answer(progress, await self._perform(request, progress))
            return
        self.looking_up[progress.turn.conversation] = progress
        try:
            result = await self._perform(request, progress)
        finally:
            self.looking_up.pop(progress.turn.conversation, None)
        if isinstance(result, Failed) and result.code == OUTCOME_UNKNOWN:
            result = Failed(TOOL_FAILED, f"The tool {request.tool} gave no answer.", result.details)
        await self._conclude(progress, request, result)

    async def _open_turn(self, progress: Progress) -> bool:
        # Only a message that begins its task can repeat a call by itself. Any other answers a new question.
        turn = progress.turn
        if turn.id and turn.started:
            progress.came_before = await self._driver.read(
                self._store.called_tool, turn.conversation, progress.key
            )
        return not progress.came_before and await self._shielded(progress)

    async def recover(self, progress: Progress) -> bool:
        conversation, call = progress.turn.conversation, progress.request
        log("warning", "recovering a turn", conversation=conversation)
        _, progress.unsaved = self._stranded.pop(conversation, ("", {}))
        if _acts(call):
            if call.key in progress.unsaved:
                await self._conclude(progress, call, progress.unsaved[call.key])
            elif not self._may_retry(progress, call):
                await self._conclude(progress, call, _unknown(call))
        return await self._shielded(progress)

    async def _shielded(self, progress: Progress) -> bool:
        progress.running = True
        try:
            await self._driver.uninterrupted(self._run_open(progress))
        except CancelledError:
            self._adopt(progress)
            raise
        if (error := progress.error) is None:
            return progress.finished
        if progress.awaits_store:
            self._adopt(progress)
        else:
            await self._strand(progress)
        raise error

    async def _run_open(self, progress: Progress) -> None:
        """Leaves its outcome in `progress`, since the caller may be gone by then."""
        self._open.add(progress)
        progress.error = None
        try:
            if self.closed:
                raise StoreError("The engine was closed before the turn's tool could start")
            with self._leases.holding(progress.stamp, progress.turn.conversation):
                progress.finished = await self._carry_on(progress)
            if progress.unsaved and not progress.finished:
                late = StoreError("The turn was taken over or erased while its tool ran")
                self._observers.report(progress.turn.conversation, "storing a tool's result", late)
        except Exception as error:
            progress.error = error
        finally:
            progress.running = False
            self._open.discard(progress)

    async def _strand(self, progress: Progress) -> None:
        """Leaves an open turn for the next `send` or `run_due`, on any worker."""
        if progress.opened and progress.base:
            self._stranded[progress.turn.conversation] = progress.base.stamp, progress.unsaved
            with suppress(StoreError):
                await self._leases.give_up(progress.stamp, progress.turn.conversation)

    def _adopt(self, progress: Progress) -> None:
        progress.posted, progress.holder, progress.hand_over, progress.on_draft = True, None, None, None
        self.orphans[progress.turn.conversation] = self._driver.start(self._finish_orphan(progress))

    async def _finish_orphan(self, progress: Progress) -> None:
        conversation, naps = progress.turn.conversation, pauses(inf)
        try:
            while progress.running:
                await self._driver.sleep(next(naps))
            if progress.unconfirmed:
                # The lease is kept meanwhile, so nobody calls the outcome unknown once the store is back.
                with self._leases.holding(progress.stamp, conversation):
                    await self._outlast_outage(progress)
            if progress.error:
                await self._strand(progress)
                raise progress.error
            if progress.finished:
                await self._post(progress)
        except Exception as error:
            self._observers.report(conversation, "finishing a turn whose caller has gone", error)
        finally:
            self.orphans.pop(conversation, None)
        if progress.finished:
            await self._announcer.announce(progress.turn, progress.stamp)

    async def _outlast_outage(self, progress: Progress) -> None:
        conversation = progress.turn.conversation
        try:
            for pause in pauses(_OUTAGE_SECONDS):
                if progress.error:
                    self._outages[conversation] = progress.error
                await self._run_open(progress)
                if self.closing or not progress.awaits_store:
                    return
                await self._driver.sleep(pause)
        finally:
            self._outages.pop(conversation, None)

    async def _post(self, progress: Progress) -> None:
        """The last commit may have been worded for a caller who would take the replies."""
        assert progress.last_saved
        conversation, bot, *_ = change = progress.last_saved
        if change.holder:
            await self._driver.call(self._store.renew, [(change.holder, conversation)], 0.0)
        elif change.reply is None and progress.turn.rest().activities:
            await self._driver.call(self._store.post, bot, conversation, progress.key)

    async def _carry_on(self, progress: Progress) -> bool:
        # A turn that is being recovered needs its lease before anything else.
        must_save = True
        while (request := progress.request) is not None:
            if not _acts(request):
                if (must_save or progress.keeps_user_waiting) and not await self._save(progress):
                    return False
                must_save = False
                await self._consult(progress, request)
                continue
            if not progress.unconfirmed:
                progress.attempts += 1
                progress.idempotent = self._services.idempotent(request)
            if not await self._save(progress):
                return False
            must_save = True
            result = await self._perform(request, progress)
            if type(result) is Failed:
                if result.code == OUTCOME_UNKNOWN and self._may_retry(progress, request):
                    await self._driver.sleep(_PAUSE_SECONDS * progress.attempts)
                    continue
                if progress.attempts > 1:
                    # This attempt failed plainly, but an earlier one may have acted.
                    result = _unknown(request)
            progress.unsaved[request.key] = result
            await self._conclude(progress, request, result)
        return await self._save(progress)

    def _show(self, progress: Progress, text: str) -> None:
        try:
            if progress.on_draft:
                progress.on_draft(Draft(text, progress.base.version + 1 if progress.base else 1))
        except Exception as error:
            progress.on_draft = None
            self._observers.report(progress.turn.conversation, "showing a draft", error)

    def _may_retry(self, progress: Progress, call: CallTool) -> bool:
        """A deploy may come between two attempts, so the tool must have been idempotent then, and be so now."""
        return progress.attempts < ATTEMPTS and progress.idempotent and self._services.idempotent(call)

    async def _conclude(self, progress: Progress, call: CallTool, result: Result) -> None:
        outcome = result.code if type(result) is Failed else "returned"
        progress.note(Note("tool", call.tool, outcome, "", progress.attempts or 1))
        await self._answer(progress, result)

    async def _answer(self, progress: Progress, result: Result) -> None:
        if progress.is_heavy(result):
            await self._driver.compute(progress.answer, result)
        else:
            progress.answer(result)

    async def _save(self, progress: Progress) -> bool:
        """In the middle of a turn, it also hands over what has been said."""
        # The caller may be cancelled during the commit, and a part that is held for it must not stay held.
        hand_over = progress.hand_over
        if (change := progress.unconfirmed) is not None:
            saved = await self._insist(progress, change)
        else:
            change = progress.unconfirmed = progress.change(self._leases, self._observers)
            try:
                saved = await self._driver.commit(change)
            except StoreError:
                saved = await self._insist(progress, change)
        progress.unconfirmed = None
        if saved:
            progress.saved(change)
            if hand_over and change.reply and progress.request is not None:
                await hand_over(turn_in(change.conversation, change.reply))
        return saved

    async def _insist(self, progress: Progress, change: Change) -> bool:
        # Before the first call nothing is at stake, so one more try will do.
        for pause in pauses(self._leases.lease / 3 if progress.opened else 0, _PAUSE_SECONDS):
            with suppress(StoreError):
                return await self._commit_again(change)
            await self._driver.sleep(pause)
            if self.closing and change.conversation in self.orphans:
                break
        return await self._commit_again(change)

    async def _commit_again(self, change: Change) -> bool:
        if await self._driver.commit(change):
            return True
        # A commit may land and still fail, when the connection breaks before the answer comes.
        loaded = await self._driver.call(self._store.load, change.conversation, change.head.key)
        return loaded is not None and loaded.entry == change.entry

    async def _perform(self, request: Request, progress: Progress) -> Result:
        conversation = progress.turn.conversation
        with self._waits.awaited_by(conversation):
            if (tracing := tracer()) is None:
                return await self._served(request, progress)
            with request_span(tracing, request, conversation, self._services.model) as current:
                current.note(attempt=progress.attempts or None)
                result = await self._served(request, progress)
                current.end_with(result)
                return result

    async def _served(self, request: Request, progress: Progress) -> Result:
        conversation = progress.turn.conversation
        if self._driver.may_block and isinstance(request, Route | Understand):
            return self._services.infer(request, conversation)
        on_text = partial(self._show, progress) if progress.on_draft else None
        # A model that is made to give its outputs has already written its message, which still stands.
        if on_text and (
            isinstance(request, CallTool) or (isinstance(request, AskModel) and not request.force)
        ):
            on_text("")
        work = self._services.perform(request, conversation, progress.context, on_text)
        return await self._driver.on_loop(_metered(work, progress) if self.has_model else work)


async def _metered(work: Awaitable[Result], progress: Progress) -> Result:
    earlier = meter.set(progress.count_model_call)
    try:
        return await work
    finally:
        meter.reset(earlier)


def _acts(request: Request | None) -> TypeGuard[CallTool]:
    return isinstance(request, CallTool) and not request.read_only


def _unknown(call: CallTool) -> Failed:
    return Failed(OUTCOME_UNKNOWN, f"The tool {call.tool} may or may not have acted.")
