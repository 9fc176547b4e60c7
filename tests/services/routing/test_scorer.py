import pytest

from childagents import SetupError
from childagents.services.routing import scorer


def test_weights_for_other_features_are_refused(monkeypatch):
    of_agent, of_message = scorer.feature_names("lexical")
    monkeypatch.setattr(scorer, "feature_names", lambda kind: (of_agent[::-1], of_message))
    with pytest.raises(SetupError, match="other features"):
        scorer.load_scorer.__wrapped__("lexical")
