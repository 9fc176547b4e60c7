"""The ways to compare a message with a bot's examples and the background."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ..embedding.vectors import Reading, Vectors
from .meanings import Meanings
from .spaces import Rows, SpellingSpace
from .tokens import TokenSpace
from .votes import Vote, example_weights


class Seen(NamedTuple):
    """A message in one view."""

    cosines: Vectors  # to each example, everyday topic and remark
    traits: Vectors  # what a `Vote` weighs


class View(Protocol):
    """Examples are numbered in the order of their agents."""

    lengths: Vectors  # of the sum of each agent's examples

    def see(self, said: Sequence[str], reading: Reading | None) -> Seen: ...

    def summed_cosines(self, agents: range) -> Vectors:
        """For each agent, the sum of `Seen.cosines` over its examples."""

    def votes(self, rows: Rows, owned: Vectors) -> list[Vote]:
        """Fitted on these examples. `owned` has a row for each agent, with ones at its own."""


class SpellingView:
    """Character n-grams. Its votes set an agent against the others."""

    def __init__(self, examples: Sequence[Sequence[str]], background: Sequence[Sequence[str]]) -> None:
        self._space = SpellingSpace(examples, background)
        self._starts = np.cumsum([0, *map(len, examples)])
        self.lengths = self._space.lengths

    def see(self, said: Sequence[str], reading: Reading | None) -> Seen:
        cosines = self._space.cosines(said)
        return Seen(cosines, _sharpened(cosines[: self._starts[-1]]))

    def summed_cosines(self, agents: range) -> Vectors:
        return np.array(list(map(self._space.summed_cosines, agents)))

    def votes(self, rows: Rows, owned: Vectors) -> list[Vote]:
        places = slice(None) if len(rows) == self._starts[-1] else rows
        weights = example_weights(_sharpened(self._space.among(rows)), owned)
        return [Vote(own, places) for own in np.ascontiguousarray(weights)]


class _EmbeddingView:
    def __init__(self, vectors: Vectors, background: Vectors, starts: Rows) -> None:
        self._examples = len(vectors)
        self._vectors = np.concatenate([vectors, background])
        self._sums = np.add.reduceat(vectors, starts)
        self.lengths: Vectors = np.linalg.norm(self._sums, axis=1)

    def summed_cosines(self, agents: range) -> Vectors:
        return np.asarray(self._sums[agents.start : agents.stop] @ self._vectors.T)


class MeaningView(_EmbeddingView):
    """Embeddings as they are. Its votes read the tokens, and set an agent against the others."""

    def __init__(self, readings: Sequence[Reading], starts: Rows, meanings: Meanings) -> None:
        super().__init__(meanings.whole(_stacked(readings)), meanings.whole_centres, starts)
        self._whole = meanings.whole
        self._tokens = TokenSpace(readings)

    def see(self, said: Sequence[str], reading: Reading | None) -> Seen:
        assert reading is not None
        return Seen(self._vectors @ self._whole(reading.meaning), self._tokens.of_message(reading))

    def votes(self, rows: Rows, owned: Vectors) -> list[Vote]:
        moments = self._tokens.of_examples(rows)
        return list(map(Vote, example_weights(moments @ moments.T, owned) @ moments))


class RequestView(_EmbeddingView):
    """Embeddings less their wording. Each agent votes alone, so that look-alike agents do not split a vote."""

    def __init__(self, readings: Sequence[Reading], starts: Rows, meanings: Meanings) -> None:
        super().__init__(meanings.request(_stacked(readings)), meanings.request_centres, starts)
        self._request = meanings.request

    def see(self, said: Sequence[str], reading: Reading | None) -> Seen:
        assert reading is not None
        cosines = self._vectors @ self._request(reading.meaning)
        return Seen(cosines, _sharpened(cosines[: self._examples]))

    def votes(self, rows: Rows, owned: Vectors) -> list[Vote]:
        return [self._vote_alone(rows[own > 0]) for own in owned]

    def _vote_alone(self, rows: Rows) -> Vote:
        vectors = self._vectors[rows]
        return Vote(example_weights(_sharpened(vectors @ vectors.T), np.ones(len(rows), np.float32)), rows)


def _stacked(readings: Sequence[Reading]) -> Vectors:
    return np.array([each.meaning for each in readings])


def _sharpened(cosines: Vectors) -> Vectors:
    """A kernel in which near examples count for more."""
    return np.asarray(np.expm1(2 * cosines) * math.exp(-2))
