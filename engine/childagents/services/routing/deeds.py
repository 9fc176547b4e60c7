"""What a text does to its subject: makes it, stops it, asks about it.

An embedding hears the subject ("my card") and hardly the deed, so "unfreeze my card" and "use my card" both
lie next to "freeze my card". The verbs of each language are data, in its pack's `verbs.toml`.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Container, Sequence
from functools import cache
from itertools import chain
from typing import Any

from attrs import frozen

from ...language import fold
from ...language.packs import languages, pack_text
from ..embedding import primary_language

OPPOSITES = (("stop", "make"), ("stop", "send"), ("stop", "restore"), ("raise", "lower"))
SIGNS = ("wish", "request", "trouble", "question", "about", "statement", "means")
# With a known verb in fewer of its examples than this, what an agent does is not known.
TELLING_SHARE = 0.25


@frozen
class Act:
    """What a message does, or all of an agent's examples between them."""

    deeds: frozenset[str]  # those that stand where a verb does
    mentions: frozenset[str]  # those in any place and form: "frozen", "a cancellation"
    is_about: bool  # it talks about a deed
    signs: Container[str]

    @property
    def is_broad(self) -> bool:
        return not self.deeds or "manage" in self.deeds

    @property
    def acts(self) -> bool:
        return self.deeds != {"tell"}

    @property
    def informs(self) -> bool:
        return self.is_broad or "tell" in self.deeds or self.is_about


@frozen
class _Signs:
    """Those of one text. Each is looked for only when asked about, as most never are."""

    patterns: dict[str, re.Pattern[str]]
    text: str

    def __contains__(self, sign: object) -> bool:
        return self.patterns[str(sign)].search(self.text) is not None


class Verbs:
    """One language's verbs, grouped by what they do to their subject."""

    def __init__(self, data: dict[str, Any]) -> None:
        deeds = "|".join(f"(?P<{deed}>{'|'.join(verbs)})" for deed, verbs in data["deeds"].items())
        self._deeds = re.compile(rf"(?:{data['before_verb']})(?:{deeds})(?:{data['ending']})?\b")
        self._mentions = re.compile(rf"\b(?:{deeds})")
        self._signs = {sign: re.compile(rf"\b(?:{'|'.join(data[sign])})\b") for sign in SIGNS}

    def act(self, texts: Sequence[str]) -> Act:
        plain = list(map(_plain, texts))
        deeds = [[str(match.lastgroup) for match in self._deeds.finditer(text)] for text in plain]
        mentions = (str(match.lastgroup) for text in plain for match in self._mentions.finditer(text))
        signs = frozenset(sign for sign, pattern in self._signs.items() if any(map(pattern.search, plain)))
        telling = sum(map(bool, deeds)) >= TELLING_SHARE * len(plain)
        return Act(frozenset(chain(*deeds) if telling else ()), frozenset(mentions), "about" in signs, signs)

    def act_of(self, message: str) -> Act:
        """As `act` for one text, and quicker."""
        text = _plain(message)
        deeds = frozenset(str(match.lastgroup) for match in self._deeds.finditer(text))
        is_about = self._signs["about"].search(text) is not None
        # Only then does `is_contrary` read them.
        found = self._mentions.finditer(text) if deeds or is_about else ()
        return Act(
            deeds, frozenset(str(match.lastgroup) for match in found), is_about, _Signs(self._signs, text)
        )

    def first_in(self, text: str) -> str:
        """The text's first known verb, as it stands there; empty if it has none."""
        match = self._deeds.search(_plain(text))
        return match[str(match.lastgroup)] if match else ""

    def without_verb(self, text: str) -> str:
        """Less the first word of its first known verb. The verb's other words may hold the subject."""
        return _plain(text).replace(self.first_in(text).partition(" ")[0], "", 1)


def _plain(text: str) -> str:
    return " ".join(re.sub("['’]", "", fold(text)).split())


@cache
def verbs_for(language: str) -> Verbs | None:
    code = primary_language(language)
    text = pack_text(code, "verbs.toml") if code in languages() else None
    return Verbs(tomllib.loads(text)) if text else None


def is_contrary(message: Act, agent: Act) -> bool:
    """Whether the message asks for the reverse of all that the agent does, or only talks about it."""
    if agent.is_broad:
        return False
    if message.is_about:
        return not agent.informs and bool(message.mentions & agent.deeds)
    # "Start a return" and "get my card blocked" stop something, whatever their verb.
    asked = message.deeds if "restore" in message.deeds else message.deeds | (message.mentions & {"stop"})
    if asked & agent.deeds or ("change" in agent.deeds and "stop" not in message.deeds | agent.deeds):
        return False
    return any(
        one in message.deeds and other in agent.deeds and _reverse(other).isdisjoint(agent.deeds)
        for pair in OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _reverse(deed: str) -> set[str]:
    return {other for pair in OPPOSITES if deed in pair for other in pair} - {deed}


def is_enquiry(message: Act) -> bool:
    """Whether it asks for information, and tells of no wish or trouble."""
    signs = message.signs
    return message.is_about or (
        "question" in signs and not any(sign in signs for sign in ("request", "wish", "trouble"))
    )


def is_offered(message: Act, agent: Act) -> bool:
    """Whether the agent could do what another was found contrary to."""
    return agent.informs if message.is_about else agent.is_broad or bool(message.deeds & agent.deeds)


def asks_for(message: Act, agent: Act) -> bool:
    """Whether the message has the form of a request to this agent, and does not just name its subject."""
    signs = message.signs
    if message.deeds & agent.deeds or "trouble" in signs:
        return True
    # Whoever wants a card, or wants to do something else with one, does not want it stopped.
    if agent.deeds == {"stop"}:
        return False
    if "wish" in signs or ("question" in signs and (agent.informs or "question" in agent.signs)):
        return True
    return "means" not in signs and (bool(message.deeds) or "request" in signs or "statement" not in signs)
