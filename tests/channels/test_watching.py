from contextlib import aclosing
from unittest.mock import patch

from childagents import Engine
from childagents.channels.watching import Watcher


def message(text):
    return {"type": "message", "text": text}


async def test_a_follower_gets_this_workers_turn_as_the_journal_has_it_without_reading_the_store(engine):
    watcher = Watcher(engine)
    await watcher.send("c", message("send money"))
    async with aclosing(watcher.follow("c", 0)) as news:
        await anext(news)
        await watcher.send("c", message("20"))
        with patch.object(engine.store, "entries", side_effect=AssertionError):
            said = await anext(news)
    assert said == await engine.said_after("c", 1)


async def test_a_follower_misses_no_turn_that_another_worker_made_in_between(engine):
    watcher = Watcher(engine)
    await watcher.send("c", message("send money"))
    async with aclosing(watcher.follow("c", 0)) as news, Engine(engine.bot, store=engine.store) as other:
        await anext(news)
        await other.send("c", "help")
        await watcher.send("c", message("20"))
        assert [said.sequence for said in await anext(news)] == [2, 3]
