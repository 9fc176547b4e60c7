"""Puts one message through the encoder and the network, and reads off the picks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ...language.slots import Slot
from ...language.text.message import Message
from ...language.understanding import FAMILIES, KINDS, WORDED, Pick, Situation, Understood, is_learned
from ..embedding.encoder import Encoder
from ..embedding.vectors import Vectors
from .features import LONGEST_VALUE, flag_arrays, probe_texts, word_vectors
from .network import Network

# A pick or a kind that is less likely is not worth recording.
FAINT = 0.03
# The network needs an input, and a confirmation or a question about a code may come with none that it reads.
_NO_INPUT = Slot(name="other", type="time")


class LearnedReader:
    """Safe to share between threads."""

    def __init__(self, encoder: Encoder, network: Network) -> None:
        self._encoder, self._network = encoder, network
        self._known: dict[str, Vectors] = {}
        # In memory only: a choice's labels may be a user's own accounts or orders.
        self._encoded = lru_cache(4096)(lambda text: encoder.read_many([text])[0].meaning)
        self._described = lru_cache(256)(self._describe)

    def prepare(self, message: Message, slots: Iterable[Slot]) -> None:
        """Works out the vectors of a bot's own inputs ahead, or finds them in the cache on disk."""
        texts = [
            text
            for slot in filter(is_learned, slots)
            for text in (*probe_texts(message, slot), *(label.text.lower() for label in slot.choices))
        ]
        self._known |= zip(texts, self._encoder.encode_cached(texts), strict=True)

    def read(self, message: Message, situation: Situation) -> Understood:
        reading = self._encoder.read([message.text.strip()])[0]
        slots = tuple(filter(is_learned, situation.slots)) or (_NO_INPUT,)
        probes, options = self._described(slots, tuple(probe_texts(message, slot) for slot in slots))
        arrays = flag_arrays(message, slots, situation, options.shape[1])
        words = word_vectors(message, self._encoder.pieces(reading), reading.states)
        outcomes, telling, kinds = self._network(
            arrays | {"words": words, "probes": probes, "options": options}
        )
        picks = {
            slot.name: _pick(message, slot, outcomes[row], telling[row])
            for row, slot in enumerate(slots)
            if outcomes[row, 0] < 1 - FAINT and slot is not _NO_INPUT
        }
        return Understood(
            {
                kind: round(chance, 3)
                for kind, chance in zip(KINDS, kinds.tolist(), strict=True)
                if chance > FAINT
            },
            {name: pick for name, pick in picks.items() if pick.probability > FAINT},
        )

    def _vector(self, text: str) -> Vectors:
        return self._known[text] if text in self._known else self._encoded(text)

    def _describe(self, slots: Sequence[Slot], texts: Sequence[Sequence[str]]) -> tuple[Vectors, Vectors]:
        """The vectors of the inputs' own words, and those of their options. Yes and no need two places."""
        places = max(2, *(len(slot.choices) for slot in slots))
        options = np.zeros((len(slots), places, self._encoder.width), np.float32)
        for row, slot in enumerate(slots):
            for place, label in enumerate(slot.choices):
                options[row, place] = self._vector(label.text.lower())
        return np.array([list(map(self._vector, own)) for own in texts]), options


def _pick(message: Message, slot: Slot, outcomes: Vectors, telling: Vectors) -> Pick:
    """`outcomes` holds the chance of no value, of each option, and of each run by its start and length."""
    options = len(telling)
    option = None
    if slot.type in ("choice", "boolean"):
        option = int(outcomes[1 : 1 + options].argmax())
        start = int(telling[option].argmax())
        end, probability = start + 1, outcomes[1 + option]
    else:
        runs = outcomes[1 + options :].reshape(-1, LONGEST_VALUE)
        start, length = divmod(int(runs.argmax()), LONGEST_VALUE)
        end = min(start + length + 1, message.size)
        # Runs that overlap the best one mostly agree with it. For a name, their doubt about its ends counts a little.
        reach = np.add.outer(np.arange(end), np.arange(LONGEST_VALUE))
        probability = runs[:end][reach >= start].sum()
        if FAMILIES[slot.type] in WORDED:
            probability = min(probability, 1.3 * runs[start, length])
    first = message.tokens[start].start
    return Pick(
        message.text[first : message.tokens[end - 1].end], first, round(float(probability), 3), option
    )
