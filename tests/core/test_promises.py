"""A yes covers what was shown and sent; what has acted is not reported as failed; only the person asked answers."""

import pytest

from childagents import Bot, ModelReply, OutcomeUnknown
from childagents.core import Program, disturbance, new_snapshot, step
from childagents.core.protocol import AskModel, Received
from childagents.definitions.settings import COPILOT_STUDIO
from childagents.replay.converse import START, converse

SURE = {"ask": {"name": "ok", "type": "boolean", "prompt": "Go ahead?"}}
AMOUNT = {"name": "amount", "type": "number", "prompt": "Amount?"}


def bot(**keys):
    return Bot("B", **{"router": "lexical", **keys})


def agent(**keys):
    return {"name": "Pay", "phrases": ["pay"], "run": "pay", **keys}


def topic(*steps, name="Pay", **keys):
    return {"name": name, "phrases": [name.lower()], "steps": steps, **keys}


def paying(amount):
    return {"if": "=Topic.ok", "then": [{"call": "pay", "with": {"amount": amount}}]}


def talk(definition, *texts, **tools):
    chat = converse(definition, tools={"pay": None, **tools})
    for text in texts:
        chat.send(text)
    return chat


def wording(chat, *keys):
    return [chat.program.reader.wording(key) for key in keys]


def fixed(value):
    return [{"name": "amount", "type": "number", "value": value}]


PRICED = {
    "a later step's argument": lambda price: bot(topics=[topic(SURE, paying(price))]),
    "a later assignment": lambda price: bot(topics=[topic(SURE, {"set": {"p": price}}, paying("=Topic.p"))]),
    "the environment": lambda price: bot(env={"p": price}, topics=[topic(SURE, paying("=Env.p"))]),
    "the topic that began the question": lambda price: bot(
        topics=[
            topic({"begin": "Sure", "outputs": {"ok": "ok"}}, paying(price)),
            topic(SURE, name="Sure", outputs=[{"name": "ok"}]),
        ]
    ),
    "a topic that is begun later": lambda price: bot(
        topics=[topic(SURE, {"begin": "Do"}), topic({"call": "pay", "with": {"amount": price}}, name="Do")]
    ),
    "a tool's fixed input": lambda price: bot(
        tools=[{"name": "pay", "inputs": fixed(price)}], agents=[agent(confirm="Go ahead?")]
    ),
    "an agent's fixed input": lambda price: bot(
        env={"p": price}, agents=[agent(confirm="Go ahead?", inputs=fixed("=Env.p"))]
    ),
}


@pytest.mark.parametrize("place", PRICED)
def test_a_deploy_that_changes_what_is_sent_asks_again(place):
    chat = talk(PRICED[place](10), "pay")
    chat.program = Program(PRICED[place](99))
    assert disturbance(chat.program, chat.snapshot)
    again = chat.send("yes")
    assert (again.texts, again.calls) == (["Go ahead?"], [])
    assert chat.send("yes").calls[0].arguments == {"amount": 99}


@pytest.mark.parametrize("place", PRICED)
def test_a_restart_with_the_same_bot_does_not_ask_again(place):
    chat = talk(PRICED[place](10), "pay")
    chat.program = Program(PRICED[place](10))
    assert disturbance(chat.program, chat.snapshot) == []
    assert chat.send("yes").calls[0].arguments == {"amount": 10}


def taking_turns(old, new):
    chat, programs = talk(old, "pay"), [Program(new), Program(old)] * 3
    for count, chat.program in enumerate(programs, 1):
        if chat.send("yes").calls:
            return count
    return None


def test_workers_that_word_a_confirmation_differently_take_the_second_yes():
    assert taking_turns(bot(agents=[agent(confirm="Sure?")]), bot(agents=[agent(confirm="Certain?")])) == 2


def test_workers_that_differ_on_the_price_never_take_a_yes_to_the_other():
    assert (
        taking_turns(bot(agents=[agent(confirm="Pay 10?")]), bot(agents=[agent(confirm="Pay 99?")])) is None
    )


def repricing(*others):
    reprice = {"name": "Reprice", "trigger": {"event": "reprice"}, "steps": [{"set": {"Global.p": 99}}]}
    priced = agent(confirm="Pay {Topic.amount}?", inputs=fixed("=Global.p"))
    return bot(variables=[{"name": "p", "default": 10}], agents=[priced], topics=[reprice, *others])


def test_a_price_that_an_event_changes_in_silence_is_shown_again():
    chat = talk(repricing(), "pay", {"type": "event", "name": "reprice"})
    assert chat.send("yes").texts == ["Pay 99?"]
    assert chat.send("yes").calls[0].arguments == {"amount": 99}


def test_the_button_under_the_old_price_confirms_nothing():
    chat = talk(repricing(topic({"say": "Nine to five."}, name="Hours")), "pay")
    old_yes = chat.replies[0].buttons[0].pressed({})
    chat.send({"type": "event", "name": "reprice"})
    assert chat.send("hours").texts[-1] == "Pay 99?"
    assert chat.send(old_yes).calls == []


def test_a_transcript_that_grows_with_every_message_does_not_hold_up_a_yes():
    log = {"set": {"Global.log": "=Global.log & System.Activity.Text"}}
    topics = [{"name": "Log", "trigger": "message", "steps": [log]}, topic(SURE, paying("=Global.log"))]
    assert talk(bot(topics=topics), "pay").send("yes").calls[0].arguments == {"amount": "payyes"}


def test_a_fee_follows_the_amount_that_it_is_worked_out_from():
    fee = {"name": "fee", "type": "number", "value": "=Topic.amount / 10"}
    chat = talk(bot(agents=[agent(inputs=[AMOUNT, fee], confirm="Fee {Topic.fee}?")]), "pay")
    assert [chat.send(text).texts for text in ("100", "make it 300")] == [["Fee 10?"], ["Fee 30?"]]


def test_a_value_that_a_tool_asks_for_after_the_yes_needs_a_yes_too():
    tool = {"name": "pay", "inputs": [AMOUNT | {"condition": "=Topic.amount < 50"}]}
    chat = talk(bot(tools=[tool], agents=[agent(inputs=[AMOUNT], confirm="Sure?")]), "pay", "100", "yes")
    assert chat.send("40").calls == []
    assert chat.send("yes").calls[0].arguments == {"amount": 40}


def test_a_failure_after_a_tool_has_acted_says_that_it_has():
    steps = [SURE, paying(5), {"call": "receipt"}]
    chat = talk(bot(topics=[topic(*steps)]), "pay", receipt=RuntimeError("down"))
    assert chat.send("yes").texts == wording(chat, "partly_done", "error")


def test_a_failure_after_a_look_up_is_only_a_failure():
    definition = bot(
        tools=[{"name": "pay", "read_only": True}], topics=[topic({"call": "pay"}, {"fail": "no"})]
    )
    chat = talk(definition)
    assert chat.send("pay").texts == wording(chat, "error")


def test_cancelling_after_a_payment_does_not_claim_to_have_cancelled_it():
    chat = talk(bot(topics=[topic(SURE, paying(5), {"ask": AMOUNT})]), "pay", "yes")
    assert chat.send("cancel").texts == wording(chat, "stopped")


def test_an_unreadable_result_is_an_unknown_outcome():
    tool = {"name": "pay", "outputs": [{"name": "left", "type": "number"}]}
    definition = bot(tools=[tool], topics=[topic({"call": "pay", "outputs": {"left": "left"}})])
    reply = talk(definition, pay={"left": "n/a"}).send("pay")
    assert reply.activities[-1]["value"]["reason"] == "outcome_unknown"


def test_the_escalate_topic_cannot_call_a_tool_whose_outcome_is_unknown():
    again = {"name": "Escalate", "trigger": "escalate", "steps": [{"begin": "Pay"}]}
    chat = talk(bot(topics=[topic({"call": "pay"}, {"say": "Paid."}), again]), pay=OutcomeUnknown())
    reply = chat.send("pay")
    assert (len(reply.calls), reply.texts) == (1, wording(chat, "outcome_unknown"))
    assert len(chat.send("pay").calls) == 1


def test_a_child_with_no_model_does_not_report_work_that_it_never_did(tmp_path):
    (tmp_path / "sizes.md").write_text("Sizes run small.")
    keys = {"instructions": "Swap it.", "tools": [{"name": "pay"}], "after": {"say": "Booked."}, "run": ""}
    chat = talk(bot(agents=[agent(knowledge=[str(tmp_path)], **keys)]))
    assert chat.send("pay").texts == wording(chat, "no_model")


def offered(**keys):
    tools = [{"name": "pay"}, {"name": "rates"}]
    chat = converse(bot(router="model", tools=tools, **keys), model=[ModelReply("Hello.")])
    requests = (exchange.effects.request for exchange in chat.send("hm").exchanges)
    return [offer["name"] for request in requests if isinstance(request, AskModel) for offer in request.tools]


def test_a_planner_is_offered_a_guarded_tool_only_by_name_or_by_studios_settings():
    assert offered(agents=[agent()]) == offered(topics=[topic({"begin": "pay"})]) == ["rates", "Pay"]
    assert "pay" in offered(agents=[agent()], instructions="Use {Tools.pay}.")
    assert "pay" in offered(agents=[agent()], settings=COPILOT_STUDIO)


def said_by(member, text):
    return {"type": "message", "text": text, "from": {"id": member}}


def test_each_member_of_a_group_answers_only_their_own_questions():
    definition = bot(agents=[agent(inputs=[AMOUNT], confirm="Pay {Topic.amount}?")])
    chat = talk(definition, said_by("a", "pay"), said_by("a", "5"))
    button = chat.replies[-1].buttons[0].pressed({}) | {"from": {"id": "b"}}
    for activity in (
        said_by("b", "yes"),
        button,
        said_by("b", "cancel"),
        said_by("b", "pay"),
        said_by("b", "7"),
    ):
        assert chat.send(activity).calls == []
    for member, amount in (("a", 5), ("b", 7)):
        (call,) = chat.send(said_by(member, "yes")).calls
        assert (call.user, call.arguments) == ({"id": member}, {"amount": amount})


def test_a_member_who_waits_in_a_topic_keeps_typed_values_while_others_speak():
    questions = [{"ask": {"name": name, "type": "number", "prompt": "?"}} for name in "xy"]
    topic = {"name": "Add", "phrases": ["add"], "steps": [*questions, {"say": "{Topic.x + Topic.y}"}]}
    turns = [("a", "add"), ("a", "5"), ("b", "add"), ("b", "7"), ("c", "add")]
    chat = talk(bot(topics=[topic]), *(said_by(*turn) for turn in turns))
    assert [chat.send(said_by(member, "1")).texts for member in "ab"] == [["6"], ["8"]]


@pytest.mark.parametrize(
    ("language", "client", "typed", "day"),
    [
        ("tr", "en-US", "5.3.2027", "2027-03-05"),
        ("en-GB", "de-DE", "5/3/2027", "2027-03-05"),
        ("en-GB", "en", "5/3/2027", "2027-03-05"),
        ("en", "en_GB", "5/3/2027", "2027-03-05"),
        ("en-GB", "en-US", "5/3/2027", "2027-05-03"),
    ],
)
def test_a_clients_locale_picks_only_a_region(language, client, typed, day):
    chat = talk(bot(language=language, agents=[agent(inputs=[{"name": "day", "type": "date"}])]), "pay")
    (call,) = chat.send({"type": "message", "text": typed, "locale": client}).calls
    assert call.arguments["day"].isoformat() == day


def test_one_conversation_never_changes_anothers_answer():
    """Both messages match the phrase exactly, once its punctuation is dropped, but only one holds a value."""
    inputs = [{"name": "amount", "type": "money", "prompt": "Amount?"}]
    definition = bot(agents=[agent(phrases=["pay one"], inputs=inputs, confirm="Pay {Topic.amount}?")])

    def answer(program, text):
        return step(program, new_snapshot("c", "seed"), Received({"type": "message", "text": text}, START))

    alone = {text: answer(Program(definition), text) for text in ("pay one", "pay one $")}
    assert alone["pay one"][1] != alone["pay one $"][1]
    for order in (list(alone), list(alone)[::-1]):
        shared = Program(definition)
        assert {text: answer(shared, text) for text in order} == alone
