"""Ridge regression on a bot's own examples, which learns what tells its agents apart.

Nearness to an agent's centre rewards the words that all agents share, and misses an agent that does several
unlike things. A vote is near one for the agent's own examples, and near zero for the others'.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..embedding.vectors import Vectors
from .spaces import Rows

RIDGE = 0.1


class Vote(NamedTuple):
    """An agent's weights for some of the numbers that describe a message."""

    weights: Vectors
    places: Rows | slice = slice(None)

    def on(self, traits: Vectors) -> float:
        return float(self.weights @ traits[self.places])


def example_weights(kernel: Vectors, owned: Vectors) -> Vectors:
    """`owned` has a row for each agent, with ones at its examples. So has the result, with their weights."""
    return np.asarray(np.linalg.solve(kernel + RIDGE * np.eye(len(kernel), dtype=np.float32), owned.T).T)
