"""What the router is told of an agent, and the example texts that it makes of that."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from attrs import field, frozen

# Name words that say what kind of thing is named, and nothing of what it does.
KIND_WORDS = frozenset({"agent", "topic", "child", "intent", "bot", "untitled"})
# A name that many agents share but for a number (`skill1`, `skill2`, ...) is only a label.
MAX_NAMESAKES = 3
MAX_SENTENCES = 8

PREAMBLE = (
    r"(?i)^(?:use )?(?:this|the) (?:child |sub-?)?(?:agent|topic|tool|bot) "
    r"(?:is (?:used|responsible|designed|triggered) |should be used |can |will )?(?:to |for |when )?"
)
# "Do not use for refunds" would draw the very messages that it means to turn away.
DISCLAIMER = r"(?i)^(?:it )?(?:do not|don't|does not|doesn't|never|not for|should not|must not|cannot)\b"


def _as_tuple(phrases: Sequence[str]) -> tuple[str, ...]:
    return tuple(phrases)


@frozen
class Candidate:
    """An agent or topic that the router may choose."""

    name: str
    description: str = ""
    phrases: tuple[str, ...] = field(default=(), converter=_as_tuple)


def example_texts(candidates: Sequence[Candidate]) -> list[list[str]]:
    """For each candidate, one text or more that a message meant for it should resemble."""
    names = [name_in_words(candidate.name) for candidate in candidates]
    namesakes = Counter(names)
    examples = []
    for candidate, name in zip(candidates, names, strict=True):
        texts = [*_description_texts(candidate.description), *candidate.phrases]
        if namesakes[name] <= MAX_NAMESAKES:
            texts.append(name)
        # A text with no word is near nothing, which the scorer reads as an agent that takes anything.
        worded = (text.strip() for text in texts if any(map(str.isalnum, text)))
        examples.append(list(dict.fromkeys(worded)) or [candidate.name])
    return examples


def name_in_words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-zçğıöşü])(?=[A-ZÇĞİÖŞÜ])", " ", name).replace("İ", "i").lower()
    words = " ".join(word for word in re.findall(r"[^\W\d_]+", spaced) if word not in KIND_WORDS)
    return words if len(words) > 1 else ""


def _description_texts(description: str) -> list[str]:
    sentences = (
        re.sub(PREAMBLE, "", part.strip(" -*\t\r")) for part in re.split(r"(?<=[.!?])\s|\n", description)
    )
    kept = [sentence for sentence in sentences if sentence and not re.match(DISCLAIMER, sentence)]
    return [" ".join(kept), *(sentence for sentence in kept[:MAX_SENTENCES] if " " in sentence)]
