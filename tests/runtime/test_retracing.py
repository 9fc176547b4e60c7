"""A turn's trace is worked out when it is read."""

from unittest.mock import patch

from childagents import SyncEngine
from childagents.core import step
from childagents.runtime import retracing

AMOUNT = {"name": "amount", "type": "number", "prompt": "How much?", "condition": "=Topic.amount < 10"}


def play(bot, *, listening):
    with SyncEngine(bot, store="memory", tools={"pay": lambda amount: None}) as engine:
        if listening:
            engine.on("transition", lambda _: None)
        return [engine.send("c", text) for text in ("blue", "pay", "40", "4", "yes")]


def test_a_trace_that_is_read_later_is_the_one_that_a_listener_gets(bank):
    bot = bank(inputs=[AMOUNT])
    later, at_once = ([turn.trace for turn in play(bot, listening=each)] for each in (False, True))
    assert later == at_once
    assert "where Topic.amount is 40" in str(later[2])
    assert [note.what for note in later[4] if note.kind == "tool"] == ["returned"]


def test_a_turn_is_stepped_again_only_for_the_first_reader_of_its_trace(bank):
    with patch.object(retracing, "step", wraps=step) as again:
        turn = play(bank(inputs=[AMOUNT]), listening=False)[2]
        assert again.call_count == 0
        assert turn.notes[0] == turn.trace[0]
        assert len(turn.notes) > 1
    assert again.call_count == 1
