"""Finds agents that the router will mix up, by their wording alone, so that `check` downloads nothing."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .background import background_for
from .candidates import Candidate
from .spaces import SpellingSpace, words

ALIKE = 0.75


def confusable_pairs(candidates: Sequence[Candidate], language: str) -> list[tuple[str, str]]:
    """Agents that share a phrase, and each agent with its nearest if that is very near, in order."""
    if not candidates:
        return []
    pairs = set()
    owners: dict[tuple[str, ...], int] = {}
    for position, candidate in enumerate(candidates):
        for phrase in filter(None, map(words, candidate.phrases)):
            pairs.add((owners.setdefault(tuple(phrase), position), position))

    # The background is there to show which words are common.
    texts = [(each.description, *each.phrases) for each in candidates]
    space = SpellingSpace(texts, background_for(language).topics)
    starts = np.cumsum([0, *map(len, texts)])
    # Each agent's examples, summed, against each other agent's.
    sums = (space.summed_cosines(agent)[: starts[-1]] for agent in range(len(texts)))
    products = np.array([np.add.reduceat(each, starts[:-1]) for each in sums])
    lengths = np.sqrt(products.diagonal()) + 1e-9
    for position, nearness in enumerate(products / np.outer(lengths, lengths)):
        nearness[position] = 0
        nearest = int(nearness.argmax())
        if nearness[nearest] >= ALIKE:
            pairs.add((min(position, nearest), max(position, nearest)))
    return [(candidates[one].name, candidates[other].name) for one, other in sorted(pairs) if one != other]
