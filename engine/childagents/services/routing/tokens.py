"""Compares texts by their tokens: the sum of the squared cosines of each token of one to each of the other.

A sentence's embedding is the mean of its tokens', in which the subject drowns the few words that tell
neighbours apart: "what is on my list" and "put it on my list". Squaring lets the close pairs stand out.
The sum is also the dot product of the texts' second moments, so many examples add up to one vector.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..embedding.vectors import Reading, Vectors, unit
from .spaces import Rows

AXES = 96
# The axes are found from the tokens of about so many examples.
SAMPLE = 400


class TokenSpace:
    """The tokens of a bot's examples, along the few axes that hold most of them."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self._states = [each.states for each in readings]
        sample = unit(np.concatenate(self._states[:: math.ceil(len(readings) / SAMPLE)], dtype=np.float32))
        self._axes = np.ascontiguousarray(np.linalg.eigh(sample.T @ sample)[1][:, -AXES:])
        # A moment is symmetric, so one half is kept, and what lies off the diagonal counts twice.
        width = self._axes.shape[1]
        first, second = np.triu_indices(width)
        self._half = first * width + second
        self._scales = np.where(first == second, 1, math.sqrt(2)).astype(np.float32)

    def of_examples(self, rows: Rows) -> Vectors:
        moments = np.empty((len(rows), len(self._half)), dtype=np.float32)
        for moment, row in zip(moments, rows, strict=True):
            moment[:] = self._moment(unit(self._states[row].astype(np.float32)))
            moment /= math.sqrt(moment @ moment) or 1
        return moments

    def of_message(self, reading: Reading) -> Vectors:
        """Shorter than one by what lies off the axes, which no example has."""
        tokens = unit(np.asarray(reading.states, dtype=np.float32))
        cosines = (tokens @ tokens.T).ravel()
        return self._moment(tokens) / math.sqrt(cosines @ cosines)

    def _moment(self, tokens: Vectors) -> Vectors:
        along = tokens @ self._axes
        return np.asarray((along.T.copy() @ along).take(self._half) * self._scales)
