"""Examples as arrays, in batches of one length."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch

from childagents.language import Slot, reader
from childagents.language.text.message import Message
from childagents.language.understanding import KINDS, WORDED, Situation
from childagents.language.values.finders import find
from childagents.services.embedding.encoder import Encoder
from childagents.services.understanding.features import (
    LONGEST_VALUE,
    flag_arrays,
    probe_texts,
    word_vectors,
)
from childagents.services.understanding.network import LANDMARK

from .examples import UNLABELLED, Example, slots_of

OPTIONS = 12
LONGEST_MESSAGE = 48  # tokens
BATCH = 64


class Encoded(NamedTuple):
    arrays: dict[str, np.ndarray]
    outcomes: list[list[int] | None]
    """For each input, the outcomes that are right, or None if that is not known."""
    kinds: list[int]


class Dataset(NamedTuple):
    examples: list[Encoded]
    vectors: np.ndarray
    """Of the inputs' texts, which `probes` and `options` refer to by row. The first is all zeros."""
    landmark: np.ndarray


def encode(examples: Iterable[Example], encoder: Encoder, chance: random.Random) -> Dataset:
    rows: dict[str, int] = defaultdict(lambda: len(rows), {"": 0})
    kept: list[tuple[Example, Message, list[Slot]]] = []
    encoded: list[Encoded] = []

    def flush() -> None:
        readings = encoder.read_many([message.text for _, message, _ in kept])
        for (example, message, slots), reading in zip(kept, readings, strict=True):
            named = dict(zip((item.name for item in example.inputs), slots, strict=True))
            filled = [slot.name for name, slot in named.items() if name in example.filled]
            situation = Situation(
                slots, named[example.asked].name if example.asked in named else "", filled, example.confirming
            )
            flags = flag_arrays(message, slots, situation, OPTIONS)
            labels = [[rows[label.text.lower()] for label in slot.choices] for slot in slots]
            probes = [[rows[text] for text in probe_texts(message, slot)] for slot in slots]
            arrays = {name: array.astype(np.uint8) for name, array in flags.items()} | {
                "words": word_vectors(message, encoder.pieces(reading), reading.states).astype(np.float16),
                "probes": np.array(probes, np.int32),
                "options": np.array([row + [0] * (OPTIONS - len(row)) for row in labels], np.int32),
            }
            outcomes = [_outcomes(example, message, name, slot) for name, slot in named.items()]
            encoded.append(Encoded(arrays, outcomes, [KINDS.index(kind) for kind in example.kinds]))
        kept.clear()

    for example in examples:
        message = reader("en").message(example.text, example.now)
        is_usable = message.text == example.text and all(len(i.choices) <= OPTIONS for i in example.inputs)
        if is_usable and example.inputs and 0 < message.size <= LONGEST_MESSAGE:
            kept.append((example, message, slots_of(example, chance)))
        if len(kept) == 1000:
            flush()
    flush()
    vectors = encoder.encode_cached(list(rows))
    vectors[0] = 0
    return Dataset(encoded, vectors, encoder.encode([LANDMARK])[0])


def _outcomes(example: Example, message: Message, name: str, slot: Slot) -> list[int] | None:
    """Outcome 0 is no value. The options follow, or yes and no, and then the runs by start and length."""
    if name in example.values:
        value = example.values[name]
        if value is UNLABELLED or slot.type in WORDED:
            return None
        if slot.type in ("choice", "boolean"):
            return [1 + (value if slot.type == "choice" else not value)]
        runs = [span[:2] for span in find(message, slot) if _plain(span.value) == value]
    else:
        ends = accumulate(len(text) for text, _ in example.parts)
        places = [
            (end - len(text), end) for (text, of), end in zip(example.parts, ends, strict=True) if of == name
        ]
        if not places:
            return [0]
        said = message.span_of(*places[0], None)
        runs = [said[:2]]
        if slot.type not in WORDED:
            runs = [span[:2] for span in find(message, slot) if span.overlaps(said)][:1]
    first = 1 + OPTIONS
    return [
        first + start * LONGEST_VALUE + end - start - 1
        for start, end in runs
        if 0 < end - start <= LONGEST_VALUE
    ] or None


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, date | time) else value


def batches(examples: list[Encoded], chance: random.Random) -> list[list[Encoded]]:
    """Messages of one length go together, so that only inputs need padding."""
    by_length = defaultdict(list)
    for example in sorted(examples, key=lambda e: len(e.outcomes) + 2 * chance.random()):
        by_length[len(example.arrays["words"])].append(example)
    found = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
    chance.shuffle(found)
    return found


class Batch(NamedTuple):
    """The network's arguments, and what is right. Where every outcome or kind is right, nothing is learned."""

    feed: dict[str, torch.Tensor]
    outcomes: torch.Tensor
    kinds: torch.Tensor
    inside: torch.Tensor
    """1 for the tokens of an input's value, 0 for its other tokens, and -1 where that is not known."""


def tensors(batch: list[Encoded]) -> Batch:
    inputs, tokens = max(len(e.outcomes) for e in batch), len(batch[0].arrays["words"])
    feed = {name: _stacked([e.arrays[name] for e in batch]) for name in batch[0].arrays}
    options = max(2, int((feed["options"] > 0).sum(-1).max()))
    feed |= {name: feed[name][:, :, :options] for name in ("options", "option_flags")}
    outcomes = np.ones((len(batch), inputs, 1 + OPTIONS + tokens * LONGEST_VALUE), bool)
    kinds = np.zeros((len(batch), len(KINDS)), bool)
    inside = np.full((len(batch), inputs, tokens), -1, np.int8)
    for row, example in enumerate(batch):
        kinds[row, example.kinds or slice(None)] = True
        for place, right in _known(example):
            outcomes[row, place] = False
            outcomes[row, place, right] = True
            if right == [0]:
                inside[row, place] = 0
            elif len(right) == 1 and right[0] > OPTIONS:
                start, more = divmod(right[0] - 1 - OPTIONS, LONGEST_VALUE)
                inside[row, place] = 0
                inside[row, place, start : start + more + 1] = 1
    outcomes = np.delete(outcomes, slice(1 + options, 1 + OPTIONS), -1)
    feed = {name: torch.from_numpy(array) for name, array in feed.items()}
    return Batch(feed, *map(torch.from_numpy, (outcomes, kinds, inside)))


def arguments(batch: Batch, vectors: torch.Tensor) -> dict[str, torch.Tensor]:
    return {
        name: vectors[a] if name in ("probes", "options") else a.float() for name, a in batch.feed.items()
    }


def _known(example: Encoded) -> Iterator[tuple[int, list[int]]]:
    return ((place, right) for place, right in enumerate(example.outcomes) if right)


def _stacked(arrays: list[np.ndarray]) -> np.ndarray:
    stacked = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), arrays[0].dtype)
    for row, array in enumerate(arrays):
        stacked[row, : len(array)] = array
    return stacked
