"""A message and a bot's inputs as the arrays that the network takes. Fitting uses the same code."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, cycle, islice

import numpy as np

from ...language.selection.clues import clues, own_words
from ...language.slots import Slot
from ...language.text.folding import fold
from ...language.text.message import Message
from ...language.understanding import Situation
from ..embedding.vectors import Vectors

# An input is compared with each word by this many words of its name, and of its description and prompt.
NAME_PROBES = 3
OTHER_PROBES = 6
LONGEST_VALUE = 12  # tokens


def word_vectors(message: Message, pieces: Sequence[str], states: Vectors) -> Vectors:
    """A row for each of the rules' tokens: the mean of the encoder's pieces that start in it.

    Not every version of the tokenizer gives offsets, so the pieces are found by their spelling.
    """
    starts = [token.start for token in message.tokens]
    words = [fold(message.text[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    ends, text = list(accumulate(map(len, words))), "".join(words)
    firsts, lasts, cursor = [0] * message.size, [0] * message.size, 0
    for place, spelling in enumerate(map(_spelling, pieces)):
        found = text.find(spelling, cursor, cursor + len(spelling) + 8)
        if spelling and found >= 0:
            cursor = found + len(spelling)
            for index in range(bisect_right(ends, found), bisect_right(ends, cursor - 1) + 1):
                if not lasts[index]:
                    firsts[index] = place
                lasts[index] = place + 1
    # Most tokens are one piece, and need no mean.
    vectors = states.take(firsts, axis=0)
    for index, (first, last) in enumerate(zip(firsts, lasts, strict=True)):
        if last - first != 1:
            vectors[index] = np.add.reduce(states[first:last]) / max(last - first, 1)
    return vectors


def _spelling(piece: str) -> str:
    return fold(piece.removeprefix("##").removeprefix("▁"))


def probe_texts(message: Message, slot: Slot) -> tuple[str, ...]:
    """The texts whose vectors stand for an input: all that is said of it, and then single words."""
    key = ("probes", message.lexicon.code)
    if key not in slot.derived:
        whole, name, rest = own_words(message, slot)
        name = name or rest or [whole]
        slot.derived[key] = (
            whole,
            *islice(cycle(name), NAME_PROBES),
            *islice(cycle(rest or name), OTHER_PROBES),
        )
    texts: tuple[str, ...] = slot.derived[key]
    return texts


def flag_arrays(
    message: Message, slots: Sequence[Slot], situation: Situation, options: int
) -> dict[str, Vectors]:
    found, inputs, tokens = clues(message, slots, situation, options), len(slots), message.size
    return {
        "word_flags": _array(found.words, tokens, -1),
        "input_flags": _array(found.inputs, inputs, -1),
        "pair_flags": _array(found.pairs, inputs, tokens, -1),
        "option_flags": _array(found.options, inputs, options, tokens),
        "turn_flags": _array(found.turn, -1),
    }


def _array(flags: bytearray, *shape: int) -> Vectors:
    return np.frombuffer(flags, np.uint8).astype(np.float32).reshape(shape)
