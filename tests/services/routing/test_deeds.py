import pytest

from childagents.services.routing import Candidate, Router

FREEZE = Candidate("Freeze", "Freezes a lost or stolen card.", ["freeze my card"])
DEPOSIT = Candidate("Deposit", "Opens a fixed-term savings deposit.", ["open a deposit"])
BALANCE = Candidate("Balance", "Tells the user how much money is in their account.", ["check my balance"])


@pytest.fixture(scope="module")
def bank():
    return Router([FREEZE, DEPOSIT, BALANCE], language="en")


def started(router, text, **options):
    return [name for name, _ in router.route(text, **options).tasks]


@pytest.mark.parametrize(
    "text",
    [
        "unfreeze my card",
        "cancel the freeze on my card",
        "I found my card",
        "cancel my 6 months deposit",
        "what happens if I freeze my card",
        "why is my card frozen",
    ],
)
def test_the_reverse_of_a_task_or_talk_about_it_starts_nothing(bank, text):
    assert started(bank, text) == []


def test_an_agent_that_offers_the_reverse_takes_it():
    router = Router([FREEZE, Candidate("Thaw", "Unblocks a blocked card.")], language="en")
    assert started(router, "unfreeze my card") == ["Thaw"]


def test_an_agent_with_the_verb_does_not_take_the_subject_of_another():
    agents = [
        Candidate("Flight", "Books a flight between two cities.", ["book a flight"]),
        Candidate("CancelHotel", "Cancels a hotel reservation.", ["cancel my hotel"]),
        Candidate("Taxi", "Orders a taxi to an address.", ["order a taxi"]),
    ]
    router = Router(agents, language="en")
    assert started(router, "cancel my flight") == started(router, "I want to cancel the taxi") == []
    assert started(router, "cancel my room booking") == ["CancelHotel"]


def test_a_broad_agent_is_the_reverse_of_nothing():
    router = Router([Candidate("Deposits", "Manages savings deposits.", ["open a deposit"])], language="en")
    assert started(router, "close my deposit") == ["Deposits"]


def test_a_contrary_clause_leaves_the_other_standing(bank):
    parts = ["unfreeze my card", "show my balance"]
    assert started(bank, " and ".join(parts), parts=parts) == ["Balance"]


@pytest.mark.parametrize("text", ["can I pay by card", "use my card", "is my card ok", "yes from savings"])
def test_a_shared_noun_does_not_interrupt(bank, text):
    assert started(bank, text, interrupting=True) == []


@pytest.mark.parametrize("text", ["block my card", "someone took my card", "please cancel my card"])
def test_a_paraphrase_interrupts(bank, text):
    assert started(bank, text, interrupting=True) == ["Freeze"]


def test_turkish():
    card = Candidate("Kart", "Kayıp veya çalıntı kartı kapatır.", ["kartımı kapat"])
    router = Router([card], language="tr")
    assert started(router, "kartımı aç") == []
    assert started(router, "kartımı kullan", interrupting=True) == []
    assert started(router, "kartımı iptal et", interrupting=True) == ["Kart"]
