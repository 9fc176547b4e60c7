"""The fitted network, run by onnxruntime. `tools/reader/network.py` defines it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ...definitions.errors import SetupError
from ...language.selection import clues
from ...language.understanding import KINDS
from ..embedding.encoder import Encoder, onnx_session
from ..embedding.vectors import Vectors

WEIGHTS = Path(__file__).with_name("weights")
VERSION = 3
# The weights hold this text's vector, by which they know their encoder under any name and in any precision.
LANDMARK = "Two tickets to Lisbon on Friday, please."


def signature() -> dict[str, object]:
    """What the weights were fitted on. It is stored with them."""
    return {
        "version": VERSION,
        "word_features": list(clues.WORD_FEATURES),
        "input_features": list(clues.INPUT_FEATURES),
        "pair_features": list(clues.PAIR_FEATURES),
        "turn_features": list(clues.TURN_FEATURES),
        "kinds": list(KINDS),
    }


class Network:
    """Safe to share between threads. It releases the GIL while it runs."""

    def __init__(self, path: Path) -> None:
        self._session = onnx_session(path)
        about = self._session.get_modelmeta().custom_metadata_map
        if json.loads(about["signature"]) != signature():
            raise SetupError(f"{path} was fitted on other features. Run tools/fit_reader.py.")
        self._landmark = np.array(json.loads(about["landmark"]))

    def fits(self, encoder: Encoder) -> bool:
        vector = encoder.encode([LANDMARK])[0]
        return vector.shape == self._landmark.shape and bool(vector @ self._landmark > 0.97)

    def __call__(self, arrays: Mapping[str, Vectors]) -> tuple[Vectors, Vectors, Vectors]:
        """The chances of each input's outcomes, what each token tells of each option, and the chances of the kinds."""
        outcomes, kinds, telling = self._session.run(
            None, {name: array[None] for name, array in arrays.items()}
        )
        return np.exp(outcomes[0]), telling[0], np.exp(kinds[0])


@cache
def load_network(name: str) -> Network:
    return Network(WEIGHTS / f"{name}.onnx")
