"""From the odds of each agent to a verdict on one piece of text."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Sequence
from functools import cache, partial

from attrs import Factory, frozen

from ..embedding import is_english
from ..embedding.threads import one_thread
from ..embedding.vectors import Encodes
from .background import background_for
from .candidates import Candidate, example_texts
from .closeness import Closeness
from .deeds import Act, asks_for, is_contrary, is_enquiry, is_offered, verbs_for
from .evidence import MOST_AGENTS, Index, Location
from .scorer import load_scorer
from .spaces import words

# These are log-odds against "none fits".
# What a bot of one agent needs.
ENOUGH = -0.6
# Taken off each scorer's odds. It trades requests that are missed against strays that are taken.
CAUTION = {"english": -0.35, "multilingual": 0.35, "lexical": -0.25}
# Added for a bot with no phrases. A description draws the subject next door more readily than they do.
BARE_CAUTION = 0.35
# Each agent adds to the chance that a stray message resembles one by accident.
CROWD_CAUTION = 0.3
# More than usual is asked of what may be only a clumsy answer, or only the run-up to a request.
CLEAR = 1.0
# And more still of what has the shape of an answer: "from my savings account", "the card".
CLEAR_FRAGMENT = 5.0
# A message that has no word of the agent's needs this to interrupt.
CLEAR_REMARK = 2.0
# One that names the agent's subject needs this much from its other words.
BESIDE_SUBJECT = -0.5
# An agent needs this if it has only the verb, and another the subject: "cancel my flight" for hotels.
CLEAR_BY_VERB = 3.2
# Below this an agent is not worth offering in a clarifying question.
PLAUSIBLE = -0.5
# An agent that is not on offer and leads by this much is the one that was meant.
PLAINLY_MEANT = 2.0
# What an agent gains on the others by acting on an order, or informing on a question.
SAME_DEED = 1.2
# Clauses are judged apart if other agents have this probability, or a clause has this much of one's keywords.
SECOND_HEARD, SECOND_NAMED = 0.008, 0.7
# The score at which a passage of knowledge takes a question from an agent that could answer it too.
PASSAGE_AT_EVEN_ODDS, PASSAGE_PER_LOG_ODDS = 0.35, 0.06
MAX_CLOSE = 3
# A bot of more agents would be slow to start, so each is prepared by the first message that comes near it.
MOST_PREPARED = 200
NOT_CLEAR = "a question is open, and only a clear request interrupts it"
NOT_CLEAR_FRAGMENT = "a question is open, and the message has the shape of an answer"
NO_REQUEST = "a question is open, and the message names its subject without asking for what it does"
FRAGMENT = re.compile(
    r"(?:from|to|in|into|on|at|for|with|by|half|all|whatever)(?: \w+){1,5}$|(?:my|our|the|a) \w+$"
)


@frozen
class Verdict:
    """The agents that fit a text, and how sure that is."""

    best: tuple[str, ...]  # several when they are too close to choose between; none when none fits
    log_odds: float  # that any agent fits
    scores: dict[str, float]  # probabilities
    is_clear: bool = False
    is_contrary: bool = False  # it is about an agent's task, and does not ask for it
    reasons: dict[str, str] = Factory(dict)  # for each agent that a rule refused
    threshold: float | None = None  # what the scores had to add up to
    passage_needed: float | None = None  # as in `Routing`
    has_verb: bool = False  # it has a verb of the best agent's


class Judge:
    """Decides which of a bot's agents a text asks for."""

    @one_thread()
    def __init__(self, candidates: Sequence[Candidate], language: str, encoder: Encodes | None) -> None:
        background = background_for(language)
        examples = example_texts(candidates)
        self._names = [candidate.name for candidate in candidates]
        scorer = "lexical" if not encoder else "english" if is_english(language) else "multilingual"
        self._index = Index(examples, background, encoder, scorer)
        self._closeness = Closeness(candidates, examples, background)
        self._examples = examples
        self._verbs = verbs_for(language)
        self._act = cache(self._find_act)
        bare_share = sum(not candidate.phrases for candidate in candidates) / len(candidates)
        self._scorer = load_scorer(scorer).lowered(CAUTION[scorer] + BARE_CAUTION * bare_share)
        self._enough = ENOUGH + CROWD_CAUTION * math.log(min(len(candidates), MOST_AGENTS))
        for agent in range(len(candidates) if len(candidates) <= MOST_PREPARED else 0):
            self._index.keywords.uses(agent)
            if self._verbs:
                self._act(agent)

    @one_thread()
    def verdict(self, text: str, excluded: Collection[str], interrupting: bool) -> Verdict:
        text = self._index.wording.plain(text)
        location = self._index.locate(text)
        odds = self._scorer.log_odds(self._index.evidence(location))
        if _total(odds) < CLEAR and (again := self._without_names(text, next(iter(odds)))):
            second = self._scorer.log_odds(self._index.evidence(again))
            if _total(second) > _total(odds):
                location, odds = again, second
        if excluded and any(self._names[agent] in excluded for agent in odds):
            offered = {agent: value for agent, value in odds.items() if self._names[agent] not in excluded}
            # With no offered agent among the nearest, it trails by at least as much as the last of them.
            if max(odds.values()) - max(offered.values(), default=min(odds.values())) > PLAINLY_MEANT:
                why = f"the message is plainly for {self._names[next(iter(odds))]}, which is not on offer"
                return Verdict((), -math.inf, {}, reasons={self._names[agent]: why for agent in offered})
            barred = [agent for agent, name in enumerate(self._names) if name in excluded]
            odds = self._scorer.log_odds(self._index.evidence(location, barred))
        if _total(odds) < self._enough:
            needed = max(CLEAR, self._enough) if interrupting else self._enough
            return Verdict((), _total(odds), self._scores(odds), threshold=_probability(needed))

        message = self._verbs.act_of(text) if self._verbs else None
        kept = self._by_deed(message, self._without_contrary(text, message, odds)) if message else odds
        dropped = (agent for agent, value in odds.items() if agent not in kept and value > PLAUSIBLE)
        reasons = {self._names[agent]: self._why_dropped(text, agent) for agent in dropped}
        if not kept:
            return Verdict((), -math.inf, {}, is_contrary=True, reasons=reasons)
        first, any_fits = next(iter(kept)), _total(kept)
        best = self._best(text, kept) if any_fits >= self._enough else ()
        is_fragment = FRAGMENT.match(" ".join(words(text)))
        clear, why = (CLEAR_FRAGMENT, NOT_CLEAR_FRAGMENT) if is_fragment else (CLEAR, NOT_CLEAR)
        is_clear = any_fits >= clear
        if is_clear and interrupting:
            is_clear, why = self._is_request(text, message, first, any_fits), NO_REQUEST
        if interrupting and not is_clear:
            reasons |= dict.fromkeys(best, why)
        threshold = _probability(max(clear, self._enough) if interrupting else self._enough)
        rival = self._passage_needed(message, first, any_fits) if message else None
        has_verb = bool(message and message.deeds & self._act(first).deeds)
        return Verdict(
            best, any_fits, self._scores(kept), is_clear, False, reasons, threshold, rival, has_verb
        )

    def may_differ(self, clauses: Sequence[str], whole: Verdict) -> bool:
        """Whether the clauses could ask for anything but the whole's agent. Judging each takes a pass of the model."""
        scores = list(whole.scores.values())
        if not whole.best or whole.reasons or sum(scores[1:]) >= SECOND_HEARD:
            return True
        main = self._names.index(whole.best[0])
        for clause in clauses:
            agent, keys = self._index.keywords.owner(clause)
            if agent != main and keys >= SECOND_NAMED:
                return True
            if self._verbs and _is_other_deed(self._verbs.act_of(clause), self._act(main)):
                return True
        return False

    def _find_act(self, agent: int) -> Act:
        assert self._verbs is not None
        return self._verbs.act(self._examples[agent])

    def _without_names(self, text: str, agent: int) -> Location | None:
        """A second pass of the model, for an order such as "send 20 to Ada" that is mostly a name."""
        rest = self._index.wording.without_names(text)
        if rest == text or not (self._verbs and self._verbs.act_of(text).deeds & self._act(agent).deeds):
            return None
        return self._index.locate(rest)

    def _scores(self, odds: dict[int, float]) -> dict[str, float]:
        everything = 1 + sum(map(math.exp, odds.values()))
        return {self._names[agent]: round(math.exp(value) / everything, 3) for agent, value in odds.items()}

    def _passage_needed(self, message: Act, agent: int, log_odds: float) -> float | None:
        own = self._act(agent)
        if not is_enquiry(message):
            return None
        if not (own.informs or "question" in own.signs):
            return 0
        return round(PASSAGE_AT_EVEN_ODDS + PASSAGE_PER_LOG_ODDS * max(log_odds, 0), 2)

    def _why_dropped(self, text: str, agent: int) -> str:
        assert self._verbs is not None
        message = self._verbs.act_of(text)
        if not is_contrary(message, self._act(agent)):
            return "the message's subject belongs to another agent, which does the reverse of what is asked"
        if message.is_about:
            return "the message asks about what it does, and not for it"
        own = next(filter(None, map(self._verbs.first_in, self._examples[agent])), "")
        return f'"{self._verbs.first_in(text)}" is the opposite of its "{own}"'

    def _is_request(self, text: str, message: Act | None, agent: int, log_odds: float) -> bool:
        """False for a remark that only names the agent's subject: "use my card", "from savings"."""
        rest = self._closeness.beside_subject(text, agent)
        if not message or asks_for(message, self._act(agent)):
            # "I have to ask my boss" has the form of a request, and nothing else of one for an appointment.
            is_plain = message and (message.deeds & self._act(agent).deeds or "trouble" in message.signs)
            return bool(is_plain) or rest != text or log_odds >= CLEAR_REMARK
        if rest is None or self._closeness.repeats(text, agent):
            return True
        if rest == text:
            return log_odds >= CLEAR_REMARK
        # Nothing is left of a message that is all the agent's own words, and "which bank" is no request.
        odds = self._scorer.log_odds(self._index.evidence(self._index.locate(rest))) if rest else {}
        return odds.get(agent, -math.inf) >= BESIDE_SUBJECT

    def _by_deed(self, message: Act, odds: dict[int, float]) -> dict[int, float]:
        """The same total, moved towards agents that act if the message orders, and that inform if it asks."""
        orders = bool(message.deeds - {"tell"})
        if len(odds) < 2 or orders == ("tell" in message.deeds or is_enquiry(message)):
            return odds
        suits = (self._act(agent).acts if orders else self._act(agent).informs for agent in odds)
        moved = {agent: odds[agent] + SAME_DEED * suited for agent, suited in zip(odds, suits, strict=True)}
        excess = _total(moved) - _total(odds)
        return {agent: moved[agent] - excess for agent in sorted(moved, key=moved.__getitem__, reverse=True)}

    def _without_contrary(self, text: str, message: Act, odds: dict[int, float]) -> dict[int, float]:
        kept = {agent: value for agent, value in odds.items() if not is_contrary(message, self._act(agent))}
        first = next(iter(odds))
        shares_words = partial(self._closeness.shares_words, text)
        is_named = any(shares_words(agent) for agent in odds if agent not in kept and odds[agent] > PLAUSIBLE)
        if first in kept and (not is_named or shares_words(first)):
            return kept
        # The subject belongs to an agent that does the reverse, so the next nearest is no safe guess.
        assert self._verbs is not None
        shares_subject = partial(self._closeness.shares_words, self._verbs.without_verb(text))
        return {
            agent: value
            for agent, value in kept.items()
            if value >= (CLEAR_BY_VERB if is_named and not shares_subject(agent) else CLEAR)
            and is_offered(message, self._act(agent))
            and (not is_named or shares_words(agent))
        }

    def _best(self, text: str, odds: dict[int, float]) -> tuple[str, ...]:
        first, *others = odds
        close = [
            other
            for other in others
            if odds[other] > PLAUSIBLE
            and self._closeness.too_close(text, first, other, odds[first] - odds[other])
        ]
        return tuple(self._names[agent] for agent in [first, *close][:MAX_CLOSE])


def _is_other_deed(clause: Act, agent: Act) -> bool:
    return is_contrary(clause, agent) or bool(clause.deeds - agent.deeds - {"tell"} and not agent.is_broad)


def _total(odds: dict[int, float]) -> float:
    return math.log(sum(map(math.exp, odds.values())))


def _probability(log_odds: float) -> float:
    return round(1 / (1 + math.exp(-log_odds)), 3)
