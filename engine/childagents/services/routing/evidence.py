"""Measures how well a message fits each of the few agents nearest to it. `scorer` weighs the measures.

Arrays here have the view first.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..embedding.vectors import Encodes, Vectors, unit
from . import keywords
from .background import Background
from .meanings import meanings_for
from .spaces import Rows, words
from .views import MeaningView, RequestView, SpellingView, View
from .votes import Vote
from .wording import Wording

SHORTLIST = 5
# By kind of scorer. Beside keywords, spelling adds nothing to the English model.
VIEWS = {
    "english": ("meaning", "request"),
    "multilingual": ("spelling", "meaning", "request"),
    "lexical": ("spelling",),
}
# The votes of a bot with no more examples are fitted at once. That takes time by the cube of their number.
MOST_AT_ONCE = 2000
# In a larger bot, each agent is fitted at first need: on so many of its examples, and of the others' nearest.
OWN_EXAMPLES, RIVAL_EXAMPLES = 400, 64
SHARPNESS = 20
# Counts beyond these were not seen when the scorer was fitted, and tell it nothing more.
MOST_EXAMPLES, MOST_AGENTS, MOST_WORDS = 30, 100, 30


def feature_names(kind: str) -> tuple[list[str], list[str]]:
    """Those of `Evidence.measures`, and those of `Evidence.of_message`."""

    def in_views(*names: str) -> list[str]:
        return [f"{view}: {name}" for name in names for view in VIEWS[kind]]

    return (
        [
            *in_views("centre", "nearest example", "unexplained topic"),
            *in_views("agent in the message's topics", "message in the agent's topics", "same topics"),
            *in_views("vote"),
            *keywords.FEATURES,
            *(
                "examples",
                "words in an example",
                *in_views("tightness", "nearest topic to agent", "nearest rival"),
            ),
        ],
        ["words", "agents", *keywords.OF_MESSAGE, *in_views("nearest topic", "nearest remark")],
    )


class Location(NamedTuple):
    """How alike a message is to all that the index holds."""

    cosines: Vectors  # as in `Seen`
    traits: Sequence[Vectors]
    said: Sequence[str]  # its words


class Evidence(NamedTuple):
    """The agents nearest to a message, and how well each fits it."""

    agents: list[int]
    measures: Vectors  # a row for each of `agents`
    of_message: Vectors


class _Profile(NamedTuple):
    """What is worked out for an agent, once."""

    topics: Vectors  # the cosines of its centre to the everyday topics: as they are, as shares, and centred
    votes: Sequence[Vote]
    constants: list[float]


class Index:
    """A bot's examples and the background."""

    def __init__(
        self, examples: Sequence[Sequence[str]], background: Background, encoder: Encodes | None, kind: str
    ) -> None:
        self.wording = Wording(list(chain(*examples)), background, encoder.is_word if encoder else None)
        self._texts = [list(map(self.wording.with_short_ids, own)) for own in examples]
        self.keywords = keywords.Keywords(self._texts, background)
        groups = background.own_groups(with_gaps=encoder is not None)
        self._views: list[View] = [SpellingView(self._texts, groups)] if "spelling" in VIEWS[kind] else []
        counts = np.array(list(map(len, examples)))
        self._starts, self._owners = counts.cumsum() - counts, np.arange(len(counts)).repeat(counts)
        self._encoder = encoder
        if encoder:
            readings, meanings = (
                encoder.read_cached(list(chain(*self._texts))),
                meanings_for(background, encoder),
            )
            self._views += [view(readings, self._starts, meanings) for view in (MeaningView, RequestView)]
        self._lengths = np.array([view.lengths for view in self._views], dtype=np.float32) + 1e-6
        first_topic = len(self._owners)
        first_remark = first_topic + len(groups) - len(background.remarks)
        self._examples, self._topics = slice(first_topic), slice(first_topic, first_remark)
        self._sections = np.append(self._starts, [first_topic, first_remark])
        self._crowd = math.log(min(len(examples), MOST_AGENTS))
        self._profiles: dict[int, _Profile] = {}
        if len(self._owners) <= MOST_AT_ONCE:
            self._fit(range(len(examples)))

    def locate(self, text: str) -> Location:
        """`text` is as `wording.plain` gives it."""
        said = words(self.wording.without_names(text))
        reading = self._encoder.read([text])[0] if self._encoder else None
        cosines, traits = zip(*(view.see(said, reading) for view in self._views), strict=True)
        return Location(np.array(cosines), traits, said)

    def evidence(self, location: Location, without: Collection[int] = ()) -> Evidence:
        """For the nearest agents that are not in `without`, of which there must be one."""
        centres = np.add.reduceat(location.cosines[:, self._examples], self._starts, axis=1) / self._lengths
        highest = np.maximum.reduceat(location.cosines, self._sections, axis=1)
        nearness = np.concatenate([centres, highest[:, :-2]])
        overall = nearness.sum(axis=0)
        if without:
            overall[list(without)] = -np.inf
        agents = (-overall).argsort(kind="stable")[: min(SHORTLIST, len(overall) - len(without))]
        listed = agents.tolist()
        profiles = list(map(self._profile, listed))

        # An everyday topic near the message speaks for an agent like it, and against one unlike it.
        topics, theirs = location.cosines[:, self._topics], np.array([each.topics for each in profiles])
        nearness = nearness.take(agents, axis=1).T
        unexplained = (topics - theirs[:, 0] * nearness[:, : len(centres), None]).max(axis=2)
        mine = np.array([_softmax(topics), topics, _centred(topics)])
        shared = np.einsum("akvt,kvt->kva", theirs, mine).reshape(-1, len(listed))

        by_words, of_words = self.keywords.measures(location.said, listed)
        rest = [
            (*map(Vote.on, profile.votes, location.traits), *own, *profile.constants)
            for profile, own in zip(profiles, by_words, strict=True)
        ]
        measures = np.concatenate([nearness, unexplained, shared.T, rest], axis=1, dtype=np.float32)
        length, everyday = math.log1p(min(len(location.said), MOST_WORDS)), highest[:, -2:].T.ravel().tolist()
        return Evidence(listed, measures, np.array([length, self._crowd, *of_words, *everyday], np.float32))

    def _profile(self, agent: int) -> _Profile:
        if agent not in self._profiles:
            self._fit(range(agent, agent + 1))
        return self._profiles[agent]

    def _fit(self, agents: range) -> None:
        """For all the agents, or for one."""
        near = (
            np.array([view.summed_cosines(agents) for view in self._views]) / self._lengths[:, agents, None]
        )
        owned = self._owners == np.array(agents)[:, None]
        rows = np.arange(len(self._owners))
        if len(rows) > MOST_AT_ONCE:
            rows = _with_rivals(owned[0], near[:, 0, self._examples].sum(axis=0))
        votes = [view.votes(rows, owned[:, rows].astype(np.float32)) for view in self._views]
        for place, agent in enumerate(agents):
            topics, count = near[:, place, self._topics], len(self._texts[agent])
            wordiness = min(len(words(" ".join(self._texts[agent]))) / count, MOST_WORDS)
            rivals = near[:, place, self._examples] * ~owned[place]
            by_view = np.concatenate(
                [self._lengths[:, agent] / count, topics.max(axis=1), rivals.max(axis=1)]
            )
            self._profiles[agent] = _Profile(
                np.array([topics, _softmax(topics), _centred(topics)]),
                [in_view[place] for in_view in votes],
                [math.log(min(count, MOST_EXAMPLES)), math.log1p(wordiness), *by_view.tolist()],
            )


def _with_rivals(owned: NDArray[np.bool_], nearness: Vectors) -> Rows:
    own, others = owned.nonzero()[0], (~owned).nonzero()[0]
    rivals = others[(-nearness[others]).argsort(kind="stable")[:RIVAL_EXAMPLES]]
    return np.concatenate([own[:: math.ceil(len(own) / OWN_EXAMPLES)], rivals])


def _softmax(cosines: Vectors) -> Vectors:
    shares = np.exp(SHARPNESS * cosines)
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True))


def _centred(cosines: Vectors) -> Vectors:
    return unit(cosines - cosines.sum(axis=-1, keepdims=True) / cosines.shape[-1])
