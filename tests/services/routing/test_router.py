import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from childagents.services.embedding import load_encoder
from childagents.services.routing import Candidate, Router, Routing

BANK = [
    Candidate(
        "Transfer", "Sends money from the user's account to another person.", ["transfer money", "send money"]
    ),
    Candidate("Balance", "Tells the user how much money is in their account.", ["check my balance"]),
    Candidate("Freeze", "Freezes a lost or stolen card.", ["freeze my card"]),
    Candidate("Complaint", "Records a complaint about the bank's service.", ["make a complaint"]),
    Candidate("Deposit", "Opens a fixed-term savings deposit.", ["open a deposit"]),
]
BANKA = [
    Candidate(
        "Havale", "Kullanıcının hesabından başka bir kişiye para gönderir.", ["para gönder", "havale yap"]
    ),
    Candidate("Randevu", "Bir şubeden randevu alır.", ["randevu al"]),
]
CARDS = [
    Candidate("Debit", "Blocks a debit card.", ["block my debit card"]),
    Candidate("Credit", "Blocks a credit card.", ["block my credit card"]),
    Candidate("Hours", "Gives the opening hours."),
]
OFF_TOPIC = [
    "banana",
    "Ada",
    "maybe",
    "not sure",
    "who won the football last night",
    "",
    "  ",
    "20",
    "🙂",
    "a\ud800",
]


@pytest.fixture(scope="module")
def bank():
    return Router(BANK, language="en")


@pytest.fixture(scope="module", params=["semantic", "lexical"])
def either_bank(request):
    return Router(BANK, language="en-GB", kind=request.param)


@pytest.fixture(scope="module", params=["semantic", "lexical"])
def banka(request):
    return Router(BANKA, language="tr-TR", kind=request.param)


def names(routing):
    return [name for name, _ in routing.tasks]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("how much is left in my account", "Balance"),
        ("someone took my wallet with my cards in it", "Freeze"),
        ("I'm unhappy with how I was treated", "Complaint"),
        ("wire some cash to my brother", "Transfer"),
        ("send 250 dollars to Ada", "Transfer"),
        ("whats my balence", "Balance"),
    ],
)
def test_a_paraphrase_reaches_its_agent(bank, text, name):
    assert bank.route(text).tasks == ((name, text),)


@pytest.mark.parametrize(
    ("text", "name"), [("tranfser money pls", "Transfer"), ("FREEZE THE CARD!", "Freeze")]
)
def test_typos_and_capitals_are_forgiven(either_bank, text, name):
    assert names(either_bank.route(text)) == [name]


@pytest.mark.parametrize("text", OFF_TOPIC, ids=ascii)
def test_off_topic_text_starts_nothing(either_bank, text):
    routing = either_bank.route(text)
    assert (routing.tasks, routing.close) == ((), ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ayşe'ye 500 lira göndermek istiyorum", ["Havale"]),
        ("para gondermek istiyorum", ["Havale"]),
        ("RANDEVU ALABİLİR MİYİM", ["Randevu"]),
        ("muz", []),
        ("emin değilim", []),
        ("dün akşam maçı kim kazandı", []),
    ],
)
def test_turkish(banka, text, expected):
    assert names(banka.route(text)) == expected


def test_german():
    agents = [
        Candidate("Karte", "Sperrt eine verlorene Karte."),
        Candidate("Termin", "Vereinbart einen Termin."),
    ]
    router = Router(agents, language="de")
    assert names(router.route("Meine Kreditkarte wurde gestohlen")) == ["Karte"]
    assert names(router.route("Wie wird das Wetter morgen?")) == []


@pytest.mark.parametrize(
    "agent",
    [
        Candidate("a1", description="Orders flowers for delivery."),
        Candidate("a1", phrases=["order flowers", "send a bunch of tulips"]),
        Candidate("OrderFlowers"),
    ],
)
def test_one_agent_is_found_by_description_phrases_or_name_and_does_not_take_everything(agent):
    router = Router([agent], language="en")
    assert names(router.route("I'd like some roses sent to my aunt")) == [agent.name]
    assert names(router.route("my printer is out of ink")) == []


def test_an_agent_with_no_phrases_needs_more_than_the_same_text_as_a_phrase():
    text = "Orders flowers for delivery."
    described, phrased = (
        Router([agent], language="en").route("a bouquet").scores["a1"]
        for agent in (Candidate("a1", description=text), Candidate("a1", phrases=[text]))
    )
    assert described < phrased


def test_a_phrase_with_no_word_draws_nothing():
    router = Router([Candidate("a", phrases=["???"])], language="en", kind="lexical")
    assert names(router.route("what is the weather")) == []


def test_an_agent_among_many_is_found():
    things = [
        f"{colour} {item}"
        for colour in ["red", "green", "blue", "black"]
        for item in ["lamp", "desk", "sofa"]
    ]
    agents = [
        Candidate(f"{verb} {thing}", f"Helps the user {verb} a {thing}.")
        for verb in ["buy", "repair", "return", "insure", "deliver"]
        for thing in things
    ]
    assert names(Router(agents, language="en").route("could you repair my green sofa")) == [
        "repair green sofa"
    ]


def test_no_agents():
    router = Router([], language="en")
    router.warm()
    assert router.route("hello") == Routing()
    assert router.confusable() == []


def test_scores_put_the_chosen_agent_first(bank):
    scores = bank.route("my card was stolen").scores
    assert next(iter(scores)) == "Freeze"
    assert 0.9 < sum(scores.values()) <= 1.005


def test_two_requests_are_two_tasks_in_order(either_bank):
    parts = ["please freeze my card", "check my balance"]
    routing = either_bank.route(" and ".join(parts), parts=parts)
    assert routing.tasks == (("Freeze", parts[0]), ("Balance", parts[1]))


def test_a_clause_that_asks_for_nothing_stays_with_its_task(bank):
    parts = ["good morning", "send money", "it is for Ada", "check my balance"]
    assert bank.route(". ".join(parts), parts=parts).tasks == (
        ("Transfer", "good morning, send money, it is for Ada"),
        ("Balance", "check my balance"),
    )


def test_clauses_of_one_request_are_one_task_with_the_whole_text(bank):
    text = "I lost my card and I want it frozen"
    assert bank.route(text, parts=text.split(" and ")).tasks == (("Freeze", text),)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["I lost my card", "how much money do I have"], ["Freeze", "Balance"]),
        (["what's my balance", "send 50 dollars to Ada"], ["Balance", "Transfer"]),
        (["I have some savings", "mind telling me my balance"], ["Balance"]),
    ],
)
def test_a_second_request_is_a_task_and_background_is_not(bank, parts, expected):
    assert names(bank.route(" and ".join(parts), parts=parts)) == expected


def test_a_message_for_an_excluded_agent_does_not_fall_to_the_next(bank):
    assert bank.route("transfer money from my account", excluded=["Transfer"]) == Routing()
    assert names(bank.route("my card was stolen", excluded=["Transfer"])) == ["Freeze"]
    assert bank.route("my card was stolen", excluded=[agent.name for agent in BANK]) == Routing()


@pytest.mark.parametrize("twins", [2, 8])
def test_the_twin_of_an_excluded_agent_takes_its_messages(twins):
    agents = [Candidate(f"a{number}", "Resets a forgotten password.") for number in range(twins)]
    excluded = [agent.name for agent in agents[:-1]]
    routing = Router(agents, language="en").route("I can't remember my password", excluded=excluded)
    assert names(routing) == [agents[-1].name]


def test_only_a_clear_request_interrupts(bank):
    assert names(bank.route("how much is left in my account", interrupting=True)) == ["Balance"]
    for clumsy_answer in ["a lot of money", "all of it", "the same as last time", "my savings"]:
        assert names(bank.route(clumsy_answer, interrupting=True)) == []


@pytest.mark.parametrize("kind", ["semantic", "lexical"])
def test_agents_are_close_only_when_the_message_fits_both(kind):
    router = Router(CARDS, language="en", kind=kind)
    routing = router.route("please block my card")
    assert (routing.tasks, sorted(routing.close)) == ((), ["Credit", "Debit"])
    assert names(router.route("please block the debit card")) == ["Debit"]


def test_the_general_agent_beats_a_special_one_without_a_question():
    agents = [
        Candidate("Balance", "Gives the balance."),
        Candidate("PointsBalance", "Gives the points balance."),
    ]
    assert names(Router(agents, language="en").route("what is my balance")) == ["Balance"]


def test_a_request_at_either_end_of_a_very_long_message_is_found(bank):
    story = "It was a long and quiet afternoon by the river. " * 2000
    request = "My card was stolen, please freeze it."
    assert names(bank.route(f"{request} {story}")) == ["Freeze"]
    assert names(bank.route(f"{story} {request}")) == ["Freeze"]
    assert names(bank.route(story)) == []
    assert names(bank.route("x" * 100_000)) == []


def test_threads_get_the_same_answers_as_one(bank):
    texts = ["my card was stolen", "banana", "how rich am I", "wire some cash"] * 4
    fresh = Router(BANK, language="en")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fresh.route, texts)) == [bank.route(text) for text in texts]


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="'fuzzy'"):
        Router(BANK, language="en", kind="fuzzy")


def test_libraries_are_imported_only_when_needed():
    script = """
import sys
from childagents.services.knowledge import FolderKnowledge
from childagents.services.routing import Candidate, Router
agents = [Candidate("Book", "Books a table.")]
semantic, _ = Router(agents, language="en"), FolderKnowledge(".")
assert "numpy" not in sys.modules
semantic.confusable()
assert Router(agents, language="en", kind="lexical").route("book me a table").tasks
assert not {"onnxruntime", "tokenizers", "huggingface_hub"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""


def test_an_agent_that_a_rule_refuses_has_its_reason(bank):
    assert bank.route("unfreeze my card").reasons["Freeze"].startswith('"unfreeze" is the opposite of')
    remark = bank.route("use my card", interrupting=True)
    assert remark.reasons["Freeze"].startswith("a question is open")
    assert remark.threshold > bank.route("use my card").threshold


def test_a_message_of_several_clauses_for_one_agent_is_embedded_once(bank, monkeypatch):
    bank.warm()
    encoder, seen = load_encoder("en"), set()
    read = encoder.read
    monkeypatch.setattr(encoder, "read", lambda texts: seen.update(texts) or read(texts))
    parts = ["I want to send money to Ada", "please transfer it on Friday"]
    assert names(bank.route(" and ".join(parts), parts=parts)) == ["Transfer"]
    assert seen == {" and ".join(parts)}


@pytest.mark.parametrize(
    "text",
    ["top up savings from current with 50", "add 100 to my holiday account", "fund my savings with 20"],
)
def test_an_order_goes_to_the_agent_that_acts_and_not_to_one_that_tells(text):
    agents = [
        Candidate("Move", "Moves money between the user's own accounts.", ["move money"]),
        Candidate("Balance", "Tells the account balance.", ["what is my balance"]),
    ]
    assert names(Router(agents, language="en").route(text)) == ["Move"]
