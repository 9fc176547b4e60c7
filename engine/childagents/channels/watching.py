"""Wakes whoever waits for a conversation's next commit, whichever worker makes it."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from time import monotonic

from ..core.protocol import Json
from ..definitions import StoreError
from ..runtime import Draft, Engine, Said, Turn
from ..runtime.records import said_at_once

POLL_SECONDS = 0.1


class _Follower:
    def __init__(self, seen: int) -> None:
        self.seen = seen
        self.woken = asyncio.Event()
        self.is_behind = True
        self.draft: Draft | None = None
        # This worker's latest turn, until it is passed on.
        self.turn: Turn | None = None


class Watcher:
    """This engine's turns wake a follower at once. Other workers' are found by one poll for all followers."""

    def __init__(self, engine: Engine) -> None:
        self._followers: dict[str, set[_Follower]] = {}
        self._polling: asyncio.Task[None] | None = None
        self.use(engine)

    def use(self, engine: Engine) -> None:
        self._engine = engine
        engine.on("turn", self._committed)

    def followers(self, conversation: str) -> int:
        return len(self._followers.get(conversation, ()))

    async def follow(self, conversation: str, after: int) -> AsyncGenerator[Sequence[Said | Draft], None]:
        """The commits past a watermark as they come, and this worker's drafts, without end. The caller closes it."""
        follower = _Follower(after)
        self._followers.setdefault(conversation, set()).add(follower)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            while True:
                follower.woken.clear()
                if follower.is_behind:
                    follower.is_behind = False
                    if said := await self._news(follower, conversation, after):
                        after = said[-1].sequence
                        follower.seen = max(follower.seen, after)
                        yield said
                elif draft := follower.draft:
                    follower.draft = None
                    yield [draft]
                else:
                    await follower.woken.wait()
        finally:
            self._followers[conversation].discard(follower)
            if not self._followers[conversation]:
                del self._followers[conversation]
            if not self._followers and self._polling:
                self._polling.cancel()
                self._polling = None

    async def _news(self, follower: _Follower, conversation: str, after: int) -> list[Said]:
        """The store need not be asked for a commit that this worker has just made."""
        turn, follower.turn = follower.turn, None
        said = said_at_once(turn) if turn and turn.sequence == after + 1 == follower.seen else []
        return said or await self._engine.said_after(conversation, after)

    async def send(
        self, conversation: str, activity: Json, on_draft: Callable[[Draft], None] | None = None
    ) -> Turn:
        """Runs a turn whose parts and drafts reach the conversation's followers at once."""
        latest: Draft | None = None

        def show(draft: Draft) -> None:
            nonlocal latest
            latest = draft
            self._wake(conversation, draft.sequence - 1)
            for follower in self._followers.get(conversation, ()):
                follower.draft = draft
                follower.woken.set()
            if on_draft:
                on_draft(draft)

        try:
            return await self._engine.send(conversation, activity, on_draft=show)
        except BaseException:
            if latest:
                show(latest._replace(text=""))
            raise

    def _committed(self, turn: Turn) -> None:
        for follower in self._followers.get(turn.conversation, ()):
            follower.turn = turn
        self._wake(turn.conversation, turn.sequence)

    def _wake(self, conversation: str, sequence: int) -> None:
        for follower in self._followers.get(conversation, ()):
            if sequence > follower.seen:
                follower.seen, follower.is_behind = sequence, True
                follower.woken.set()

    async def _poll(self) -> None:
        took = 0.0
        while True:
            # With very many followers, or a slow store, polling still takes only a small share of the time.
            await asyncio.sleep(min(max(POLL_SECONDS, 10 * took), 1.0))
            began = monotonic()
            with suppress(StoreError):
                for conversation, sequence in (await self._engine.sequences(list(self._followers))).items():
                    self._wake(conversation, sequence)
            took = monotonic() - began
