"""Weighs the measures of `evidence` into the odds of each agent against "none fits".

One small network serves every bot. `tools/fit_routing.py` fits it, over hundreds of bots at once.
"""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files

import numpy as np
from attrs import evolve, frozen

from ...definitions.errors import SetupError
from ..embedding.vectors import Vectors
from .evidence import Evidence, feature_names

# Raise it when a feature changes its meaning and keeps its name.
VERSION = 3


@frozen
class Scorer:
    """One hidden layer. Its first unit is linear, which keeps the result sensible on unusual measures."""

    own: Vectors  # weighs an agent's measures
    best: Vectors  # the highest of each among the shortlisted agents
    message: Vectors
    bias: Vectors
    output: Vectors

    def lowered(self, log_odds: float) -> Scorer:
        bias = self.bias.copy()
        bias[0] -= log_odds
        return evolve(self, bias=bias)

    def log_odds(self, evidence: Evidence) -> dict[int, float]:
        """By agent, best first."""
        shared = evidence.measures.max(axis=0) @ self.best + evidence.of_message @ self.message + self.bias
        hidden = evidence.measures @ self.own + shared
        odds = hidden[:, 0] + np.tanh(hidden[:, 1:]) @ self.output
        return dict(sorted(zip(evidence.agents, odds.tolist(), strict=True), key=lambda pair: -pair[1]))


@cache
def load_scorer(name: str) -> Scorer:
    """`english`, `multilingual` or `lexical`. Refuses weights that were fitted for other features."""
    stored = json.loads((files(__package__) / "weights" / f"{name}.json").read_bytes())
    of_agent, of_message = feature_names(name)
    expected = {"own": of_agent, "best": of_agent, "message": of_message}
    if stored["version"] != VERSION or any(list(stored[part]) != names for part, names in expected.items()):
        raise SetupError(f"The router's {name} weights are for other features. Run tools/fit_routing.py.")
    parts = [*(list(stored[part].values()) for part in expected), stored["bias"], stored["output"]]
    return Scorer(*(np.array(part, dtype=np.float32) for part in parts))
