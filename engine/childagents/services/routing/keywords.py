"""Compares a message with agents' examples by whole words.

Authors and users alike lean on keywords. One word that only one agent uses says more than it weighs in
an embedding, or among n-grams.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from .background import Background
from .spaces import stems, words

FEATURES = (
    *("best keyword", "keywords", "most used word", "words known"),
    *("word odds", "example's words said", "keyword missed"),
)
OF_MESSAGE = ("words known to bot", "unknown words", "another subject's word")
# Added to a word's uses, so that a single use makes less of a keyword than many do.
DOUBT = 0.2
# How much the everyday topics count beside the other agents, as a source of a word.
EVERYDAY_SHARE = 0.3


class _Word(NamedTuple):
    """What a word is to the whole bot."""

    rarity: float
    agents: int  # how many use it
    claims: float  # their uses, each agent's by the root of its examples
    owner: int  # the one with the best claim
    key: float  # as in `_Use`, for that agent


class _Use(NamedTuple):
    """What a word is to one agent."""

    key: float  # near one if it is rare, and no other agent has it
    frequency: float
    log_odds: float  # against the other agents and the everyday topics
    parts: list[tuple[int, float]]  # each example that has it, and its share of that example


class Keywords:
    """The stems of each agent's examples, and who else uses them."""

    def __init__(self, examples: Sequence[Sequence[str]], background: Background) -> None:
        self._stems = [[stems(words(text)) for text in own] for own in examples]
        self._everyday, self._topics = topics_by_stem(background), max(len(background.topics), 1)
        self._examples = sum(map(len, examples))
        self._counts = Counter(chain.from_iterable(chain.from_iterable(self._stems)))
        claims: dict[str, list[tuple[float, int]]] = defaultdict(list)
        for agent, own in enumerate(self._stems):
            for stem, count in Counter(chain.from_iterable(own)).items():
                claims[stem].append((count / math.sqrt(len(own)), agent))
        self._words = {stem: self._word(stem, own) for stem, own in claims.items()}
        self.uses = cache(self._find_uses)

    def measures(self, said: Sequence[str], agents: Sequence[int]) -> tuple[list[list[float]], list[float]]:
        """`FEATURES` for each agent, and then `OF_MESSAGE`."""
        everything = sorted(stems(said or [""]))
        ours = [(stem, word) for stem in everything if (word := self._words.get(stem))]
        strange = {stem: self._rarity(stem) for stem in everything if stem not in self._words}
        unknown = sum(map(_weight, strange.values()))
        whole = unknown + sum(_weight(word.rarity) for _, word in ours)
        rows = []
        for uses in map(self.uses, agents):
            key = keys = frequency = known = log_odds = missed = 0.0
            parts = {0: 0.0}
            for stem, word in ours:
                if (use := uses.get(stem)) is None:
                    missed = max(missed, word.key)
                    continue
                key, keys, frequency = max(key, use.key), keys + use.key, max(frequency, use.frequency)
                known, log_odds = known + _weight(word.rarity) / whole, log_odds + use.log_odds
                for example, share in use.parts:
                    parts[example] = parts.get(example, 0) + share
            log_odds /= math.sqrt(len(everything))
            rows.append([key, math.log1p(keys), frequency, known, log_odds, max(parts.values()), missed])
        elsewhere = max((rarity for stem, rarity in strange.items() if stem in self._everyday), default=0)
        return rows, [1 - unknown / whole, math.log1p(unknown), elsewhere]

    def owner(self, text: str) -> tuple[int, float]:
        """The agent that has the most of the text's keywords, and how much that is."""
        keys: dict[int, float] = defaultdict(float, {0: 0.0})
        for word in filter(None, map(self._words.get, sorted(stems(words(text))))):
            keys[word.owner] += word.key
        return max(keys.items(), key=lambda pair: pair[1])

    def _word(self, stem: str, claims: Sequence[tuple[float, int]]) -> _Word:
        rarity, (best, owner) = self._rarity(stem), max(claims)
        total = sum(claim for claim, _ in claims) + DOUBT
        return _Word(rarity, len(claims), total, owner, rarity * best / total)

    def _rarity(self, stem: str) -> float:
        """One if no everyday topic has it, and zero if all do."""
        return 1 - math.log(1 + self._everyday.get(stem, 0)) / math.log(1 + self._topics)

    def _find_uses(self, agent: int) -> dict[str, _Use]:
        own, uses = self._stems[agent], {}
        weights = {}
        for stem, count in Counter(chain.from_iterable(own)).items():
            word, share = self._words[stem], count / len(own)
            rarity = word.rarity
            everyday = EVERYDAY_SHARE * (1 + self._everyday.get(stem, 0)) / self._topics
            elsewhere = everyday + (self._counts[stem] - count) / self._examples
            key = rarity * count / math.sqrt(len(own)) / word.claims
            uses[stem] = _Use(key, share * rarity, math.log1p(share / elsewhere), [])
            among_agents = 1 + math.log((1 + len(self._stems)) / (1 + word.agents))
            weights[stem] = (rarity * among_agents) ** 2
        for number, example in enumerate(own):
            whole = math.fsum(weights[stem] for stem in example) + 1e-6
            for stem in example:
                uses[stem].parts.append((number, weights[stem] / whole))
        return uses


def _weight(rarity: float) -> float:
    return rarity * rarity + 1e-3


@lru_cache(maxsize=16)
def topics_by_stem(background: Background) -> Counter[str]:
    """How many of the everyday topics use each."""
    return Counter(stem for topic in background.topics for stem in stems(words(" ".join(topic))))
