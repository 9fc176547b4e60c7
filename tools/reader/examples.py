"""Labelled messages, and the ways in which they are varied."""

import random
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

import attrs

from childagents.language import Label, Slot

# A run of a message, with the name of the input whose value it is.
Part = tuple[str, str | None]
UNLABELLED = object()
SMALL_WORDS = {
    "a",
    "an",
    "the",
    "i",
    "i'm",
    "is",
    "am",
    "would",
    "like",
    "to",
    "please",
    "of",
    "it",
    "be",
    "me",
}
SHORTHAND = {
    "please": "pls",
    "you": "u",
    "thanks": "thx",
    "for": "4",
    "people": "ppl",
    "with": "w/",
    "okay": "k",
    "want to": "wanna",
    "going to": "gonna",
    "are": "r",
    "about": "abt",
    "yes": "ya",
    "because": "cuz",
}


class Input(NamedTuple):
    name: str
    type: str
    description: str
    prompts: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()


@attrs.define
class Example:
    parts: list[Part]
    inputs: list[Input]
    kinds: Sequence[str]
    """The kinds of turn that it may be; with none, the kind is not known."""
    values: dict[str, object] = attrs.field(factory=dict)
    """The values that have no run of their own: an option's position, a yes or no, or what a rule must parse."""
    asked: str | None = None
    filled: set[str] = attrs.field(factory=set)
    confirming: bool = False
    now: datetime = datetime(2019, 3, 1, 8, tzinfo=UTC)
    thing: str = ""
    """What the task is about, if more inputs may be added to it."""

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)

    @property
    def given(self) -> list[str]:
        return list(dict.fromkeys([*(name for _, name in self.parts if name), *self.values]))


def parts_of(text: str, spans: dict[str, Sequence[int]]) -> list[Part]:
    parts: list[Part] = []
    done = 0
    for name, (start, end) in sorted(spans.items(), key=lambda item: item[1][0]):
        if start >= done:
            parts += [(text[done:start], None), (text[start:end], name)]
            done = end
    return [*parts, (text[done:], None)]


def with_some_inputs(example: Example, chance: random.Random) -> Example:
    """Keep the inputs that matter and a few others, of which some have a value already."""
    given = example.given
    kept = [
        i for i in example.inputs if i.name == example.asked or (i.name in given and chance.random() > 0.07)
    ]
    types = {item.type for item in kept}
    rest = [item for item in example.inputs if item not in kept and item.name not in given]
    rest.sort(key=lambda item: chance.random() - 0.6 * (item.type in types))
    kept += rest[: chance.choice((0, 1, 2, 2, 3, 3, 4, 6)) or not kept]
    # The engine puts the asked input first, and the others as they were declared. Some authors declare them oddly.
    is_odd = chance.random() < 0.15
    kept.sort(
        key=lambda item: (
            item.name != example.asked,
            chance.random() if is_odd else example.inputs.index(item),
        )
    )
    filled = set(example.filled)
    if example.confirming:
        filled |= {item.name for item in kept if chance.random() < 0.9}
    elif example.asked:
        filled |= {item.name for item in kept if chance.random() < (0.1 if item.name in given else 0.5)}
    return attrs.evolve(example, inputs=kept, filled=filled - {example.asked})


def with_other_options(example: Example, chance: random.Random) -> Example:
    """Now and then take away the option that was meant, so that the nearest one is not always right."""
    inputs, values = list(example.inputs), dict(example.values)
    for place, item in enumerate(inputs):
        meant = values.get(item.name)
        if len(item.choices) > 2 and isinstance(meant, int) and chance.random() < 0.1:
            inputs[place] = item._replace(choices=item.choices[:meant] + item.choices[meant + 1 :])
            del values[item.name]
    return attrs.evolve(example, inputs=inputs, values=values)


@lru_cache(4096)
def _slot(item: Input, style: str, prompt: str) -> Slot:
    return Slot(
        name="value" if style == "prompt alone" else item.name,
        type=item.type,
        description=item.description if style in ("description", "both") else "",
        prompt=prompt if style in ("prompt", "prompt alone", "both") else "",
        choices=tuple(map(Label, item.choices)),
    )


def slots_of(example: Example, chance: random.Random) -> list[Slot]:
    """The inputs as some author would declare them: many give no description, and some only a name."""
    style = chance.choice(("description", "description", "description", "both", "prompt", "name"))
    slots = []
    for item in example.inputs:
        is_nameless = item.name == example.asked and item.prompts and chance.random() < 0.05
        slots.append(
            _slot(item, "prompt alone" if is_nameless else style, chance.choice(item.prompts or ("",)))
        )
    return slots


def messy(example: Example, chance: random.Random) -> Example:
    """The message as it might be typed in a hurry."""
    roll = chance.random()
    case = str.lower if roll < 0.3 else str.upper if roll < 0.32 else str.title if roll < 0.33 else str
    is_bare, is_terse = chance.random() < (0.6 if case is str.lower else 0.1), chance.random() < 0.05
    is_sloppy, is_mixed = chance.random() < 0.2, chance.random() < 0.08
    parts = []
    for text, name in example.parts:
        if name is None:
            if is_terse and example.given:
                text = re.sub(r"\b([\w']+) ", lambda m: "" if m[1].lower() in SMALL_WORDS else m[0], text)
            if is_sloppy:
                text = re.sub(r"\b(?:\w+ to\b|[A-Za-z]+)", lambda m: _mistyped(m[0], chance), text)
            if is_bare:
                text = re.sub(r"[.,!?](?!\w)|'", "", text)
        elif is_mixed:
            text = chance.choice((text.lower(), text.capitalize(), text.title()))
        parts.append((case(text), name))
    return attrs.evolve(example, parts=parts)


def _mistyped(word: str, chance: random.Random) -> str:
    if word.lower() in SHORTHAND and word != "for" and chance.random() < 0.5:
        return SHORTHAND[word.lower()]
    if len(word) < 4 or chance.random() > 0.15:
        return word
    at = chance.randrange(1, len(word) - 1)
    slip = chance.choice(("", word[at] * 2, chance.choice("aeinrst")))
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    return chance.choice((swapped, word[:at] + slip + word[at + 1 :]))
