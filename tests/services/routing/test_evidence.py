import pytest

from childagents.services.routing import Candidate, Router, evidence

SHOP = [
    Candidate(
        "About",
        phrases=["tell me about the kettle", "kettle features", "the steel kettle", "the glass kettle"],
    ),
    Candidate("Warranty", phrases=["warranty", "is there a guarantee", "how long is it covered"]),
    Candidate("Delivery", phrases=["delivery time", "when will it arrive", "do you ship abroad"]),
    Candidate("Payment", phrases=["can I pay in instalments", "cash on delivery", "which cards do you take"]),
]


@pytest.fixture(params=["at once", "agent by agent"])
def fitting(request, monkeypatch):
    if request.param == "agent by agent":
        monkeypatch.setattr(evidence, "MOST_AT_ONCE", 1)
        monkeypatch.setattr(evidence, "RIVAL_EXAMPLES", 8)
        monkeypatch.setattr(evidence, "OWN_EXAMPLES", 4)


@pytest.mark.usefixtures("fitting")
@pytest.mark.parametrize("kind", ["semantic", "lexical"])
def test_each_agent_is_found_however_its_vote_was_fitted(kind):
    router = Router(SHOP, language="en", kind=kind)
    asked = {
        "what features has the kettle": ["About"],
        "do I get a guarantee": ["Warranty"],
        "when is it going to arrive": ["Delivery"],
        "could I pay by instalments": ["Payment"],
        "who won the football last night": [],
    }
    assert {text: [name for name, _ in router.route(text).tasks] for text in asked} == asked
