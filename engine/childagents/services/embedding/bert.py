"""A BERT encoder in numpy, for models that are published only as `model.safetensors`.

The libraries that read such a model need PyTorch, which is many times the size of this whole package.
"""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .threads import one_thread

Array = NDArray[np.float32]

WORDS = "embeddings.word_embeddings.weight"


class BertNetwork:
    """The last layer's token vectors, for each text."""

    def __init__(self, weights: Path, config: Path) -> None:
        settings = json.loads(config.read_bytes())
        if (settings.get("model_type"), settings.get("hidden_act")) != ("bert", "gelu"):
            raise ValueError(
                "only a BERT model with GELU can be read from safetensors; export others to ONNX"
            )
        self._layers: int = settings["num_hidden_layers"]
        self._heads: int = settings["num_attention_heads"]
        self._epsilon: float = settings["layer_norm_eps"]
        self._weights = _map_tensors(weights)

    @one_thread()
    def __call__(self, texts: Sequence[Sequence[int]]) -> list[Array]:
        # Texts of one length run together, so that no padding or mask is needed.
        by_length = defaultdict(list)
        for row, tokens in enumerate(texts):
            by_length[len(tokens)].append(row)
        states: dict[int, Array] = {}
        for rows in by_length.values():
            states.update(zip(rows, self._run(np.array([texts[row] for row in rows])), strict=True))
        return [states[row] for row in range(len(texts))]

    def _run(self, ids: NDArray[np.int64]) -> Array:
        states = self._weights[WORDS][ids] + self._weights["embeddings.token_type_embeddings.weight"][0]
        states += self._weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
        states = self._normalise("embeddings", states)
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._dense(f"{layer}.attention.output.dense", self._attend(layer, states))
            states = self._normalise(f"{layer}.attention.output", states + attended)
            widened = _gelu(self._dense(f"{layer}.intermediate.dense", states))
            states = self._normalise(
                f"{layer}.output", states + self._dense(f"{layer}.output.dense", widened)
            )
        return states

    def _attend(self, layer: str, states: Array) -> Array:
        texts, tokens, _ = states.shape
        query, key, value = (
            self._dense(f"{layer}.attention.self.{part}", states)
            .reshape(texts, tokens, self._heads, -1)
            .swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / math.sqrt(query.shape[-1])
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Array = (shares / shares.sum(axis=-1, keepdims=True)) @ value
        return mixed.swapaxes(1, 2).reshape(states.shape)

    def _dense(self, name: str, states: Array) -> Array:
        flat = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        return (flat + self._weights[f"{name}.bias"]).reshape(*states.shape[:-1], -1)

    def _normalise(self, name: str, states: Array) -> Array:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled: Array = centred / np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(x: Array) -> Array:
    """The tanh form, which is within 0.001 of the exact one; numpy has no error function."""
    return np.asarray(0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))))


def _map_tensors(path: Path) -> dict[str, Array]:
    """The file's 32-bit tensors, mapped and not read: most of it is a word table that is little used."""
    content = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    tensors = {}
    for name, entry in json.loads(content[8:start].tobytes()).items():
        if entry.get("dtype") == "F32":
            first, last = entry["data_offsets"]
            tensors[name] = content[start + first : start + last].view("<f4").reshape(entry["shape"])
    if WORDS not in tensors:
        raise ValueError(f"{path.name} has no 32-bit tensor {WORDS}")
    return tensors
