"""How alike texts are in spelling: by character n-grams, which survive suffixes and typos."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ...language import fold
from ..embedding.vectors import Vectors

Rows = NDArray[np.intp]

GRAM_LENGTHS = (3, 4, 5)
REMEMBERED_WORDS = 4096
STEM_LENGTH = 5
_WORD = re.compile(r"\w+")


class SpellingSpace:
    """The examples of each agent and some groups of background, with n-grams weighted by how few have them."""

    def __init__(self, agents: Sequence[Sequence[str]], background: Sequence[Sequence[str]]) -> None:
        self._numbers: dict[str, int] = {}
        numbered = cache(self._number_grams)
        groups = [*agents, *background]
        texts = [
            list(chain.from_iterable(map(numbered, dict.fromkeys(words(text)))))
            for text in chain.from_iterable(groups)
        ]
        examples = sum(map(len, agents))
        grams = np.fromiter(chain.from_iterable(texts), dtype=np.intp)
        rows = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        group_of_entry = np.repeat(np.arange(len(groups)), list(map(len, groups)))[rows]
        pairs, pair_of_entry = np.unique(grams * len(groups) + group_of_entry, return_inverse=True)
        pair_grams, pair_groups = np.divmod(pairs, len(groups))
        rarity = 1 + np.log((1 + len(groups)) / (1 + np.bincount(pair_grams, minlength=len(self._numbers))))
        self._rarity = rarity
        self._unseen_square = (1 + math.log(1 + len(groups))) ** 2
        weights = _unit_by(rows, rarity[grams])
        totals = np.bincount(pair_of_entry, weights)
        centres = _unit_by(pair_groups, totals)
        # Of the sum of each agent's examples.
        squares = np.bincount(pair_groups, np.square(totals), len(groups))[: len(agents)]
        self.lengths: Vectors = np.sqrt(squares).astype(np.float32)

        own = rows < examples
        self._grams, self._weights = grams[own], weights[own]
        self._starts = np.searchsorted(rows, np.arange(examples + 1))
        self._firsts = self._starts[np.cumsum([0, *map(len, agents)])]

        # One table lists, for each n-gram, its weight in each example and in each background group.
        self._width = examples + len(background)
        theirs = pair_groups >= len(agents)
        keys = np.concatenate([self._grams, pair_grams[theirs]])
        order = np.argsort(keys, kind="stable")
        self._columns = np.concatenate([rows[own], pair_groups[theirs] + examples - len(agents)])[order]
        self._values = np.concatenate([self._weights, centres[theirs]])[order]
        self._offsets = np.searchsorted(keys[order], np.arange(len(self._numbers) + 1))
        self._postings = lru_cache(REMEMBERED_WORDS)(self._find_postings)

    def cosines(self, said: Sequence[str]) -> Vectors:
        """To each example, and then to the centre of each background group."""
        columns, values, squares = zip(*map(self._postings, dict.fromkeys(said or [""])), strict=True)
        sums = np.bincount(np.concatenate(columns), np.concatenate(values), self._width)
        return np.asarray(np.divide(sums, math.sqrt(sum(squares)) or 1, dtype=np.float32))

    def summed_cosines(self, agent: int) -> Vectors:
        """The sum of `cosines` over the agent's examples."""
        own = slice(self._firsts[agent], self._firsts[agent + 1])
        grams, places = np.unique(self._grams[own], return_inverse=True)
        return self._products(grams, np.bincount(places, self._weights[own])).astype(np.float32)

    def among(self, rows: Rows) -> Vectors:
        """The cosines of these examples to one another."""
        sizes, entries = _runs(self._starts, rows)
        used, columns = np.unique(self._grams[entries], return_inverse=True)
        chosen = np.zeros((len(rows), len(used)), dtype=np.float32)
        np.add.at(chosen, (np.repeat(np.arange(len(rows)), sizes), columns), self._weights[entries])
        return chosen @ chosen.T

    def _number_grams(self, word: str) -> list[int]:
        return [self._numbers.setdefault(gram, len(self._numbers)) for gram in _grams(word)]

    def _find_postings(self, word: str) -> tuple[Rows, NDArray[np.float64], float]:
        """The columns that a word adds to, by how much, and its squared length."""
        grams = _grams(word)
        known = np.array([self._numbers[gram] for gram in grams if gram in self._numbers], dtype=np.intp)
        weights = self._rarity[known]
        sums = self._products(known, weights)
        columns = sums.nonzero()[0]
        return (
            columns,
            sums[columns],
            float(weights @ weights) + (len(grams) - len(known)) * self._unseen_square,
        )

    def _products(self, grams: Rows, weights: NDArray[np.number]) -> NDArray[np.float64]:
        sizes, entries = _runs(self._offsets, grams)
        sums = np.bincount(self._columns[entries], self._values[entries] * weights.repeat(sizes), self._width)
        return np.asarray(sums, dtype=np.float64)


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def stems(said: Sequence[str]) -> set[str]:
    return {word.removesuffix("s")[:STEM_LENGTH] for word in said}


def _grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[start : start + size] for size in GRAM_LENGTHS for start in range(len(padded) - size + 1)]


def _unit_by(owners: Rows, values: NDArray[np.number]) -> Vectors:
    return np.asarray(values / np.sqrt(np.bincount(owners, np.square(values)))[owners], dtype=np.float32)


def _runs(starts: Rows, chosen: Rows) -> tuple[Rows, Rows]:
    """Of runs that begin at `starts`: the sizes of those chosen, and all their positions."""
    ends = starts[chosen + 1]
    sizes = ends - starts[chosen]
    shifts = (ends - sizes.cumsum()).repeat(sizes)
    return sizes, np.arange(len(shifts)) + shifts
