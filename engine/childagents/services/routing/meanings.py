"""Two views of an embedding: as it is, and with what varies inside everyday topics played down.

That is politeness, dates, places and the difference between a description and a request.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import chain

import numpy as np

from ..embedding.vectors import Encodes, Vectors, unit
from .background import Background

# Some models put all texts close together. With a mean no longer than this, cosines have the usual scale.
LONGEST_MEAN = 0.4


class Meanings:
    """The views for one model and background, and the background's groups in them."""

    def __init__(self, background: Background, encoder: Encodes) -> None:
        groups = background.groups
        vectors = encoder.encode_cached(list(chain.from_iterable(groups)))
        starts = np.cumsum([0, *map(len, groups[:-1])])
        topics = np.split(vectors, starts[1:])[: len(groups) - len(background.remarks)]
        mean = np.concatenate(topics).mean(axis=0)
        deviations = np.concatenate([topic - topic.mean(axis=0) for topic in topics])
        variances, axes = np.linalg.eigh(deviations.T @ deviations)
        self._mean = mean
        self._excess = mean * max(0.0, 1 - LONGEST_MEAN / float(np.linalg.norm(mean)))
        self._whitening = axes / np.sqrt(variances / variances.mean() + 1)
        self.whole_centres = unit(np.add.reduceat(self.whole(vectors), starts))
        self.request_centres = unit(np.add.reduceat(self.request(vectors), starts))

    def whole(self, vectors: Vectors) -> Vectors:
        return unit(vectors - self._excess)

    def request(self, vectors: Vectors) -> Vectors:
        return unit((vectors - self._mean) @ self._whitening)


@lru_cache(maxsize=16)
def meanings_for(background: Background, encoder: Encodes) -> Meanings:
    """Bots of one language share theirs."""
    return Meanings(background, encoder)
