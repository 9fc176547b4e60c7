"""Text to unit vectors, with one loaded model."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...definitions.errors import SetupError
from .cache import VectorCache
from .files import CONFIG, REMEDY, ModelFiles, progress_is_shown
from .tokens import MAX_TOKENS, load_tokenizer
from .vectors import Reading, Vectors, unit

Network = Callable[[Sequence[Sequence[int]]], list[Vectors]]

# No text of MAX_TOKENS tokens is usually longer, so the tokenizer is spared the rest.
MAX_CHARACTERS = 2_000
# Texts embedded between two writes to the cache, so that an interrupted start keeps its work.
BATCH = 256
# The latest messages stay in memory, so that the router, the reader and knowledge share one pass over each.
REMEMBERED = 256


class Encoder:
    """Safe to share between threads."""

    def __init__(self, files: ModelFiles) -> None:
        try:
            self._tokenizer = load_tokenizer(files.folder)
            self._network = _load_network(files)
            self._remembered = lru_cache(REMEMBERED)(lambda ids: self._run([ids])[0])
            probe = self.encode(["probe"])
        except Exception as error:  # onnxruntime and tokenizers raise direct subclasses of Exception.
            raise SetupError(
                f"The embedding model in {files.folder} cannot be read ({error}). {REMEDY}"
            ) from error
        self.width: int = probe.shape[1]
        self._cache = VectorCache(_identity(files.weights))
        self._state_cache = VectorCache(f"{_identity(files.weights)}-states", "i1")

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row a text. Nothing is written to disk, so this is the call for users' messages."""
        return np.array([reading.meaning for reading in self.read(texts)])

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """As `encode`, with the vectors of the tokens too. Callers share a reading, and must not change it."""
        return [self._remembered(self._ids(text)) for text in texts]

    def read_many(self, texts: Sequence[str]) -> list[Reading]:
        """As `read`, for many texts that will not come again."""
        return self._run([self._ids(text) for text in texts])

    def pieces(self, reading: Reading) -> list[str]:
        """Each token of a reading as the model's vocabulary spells it."""
        return [self._tokenizer.piece(number) for number in reading.ids]

    def _ids(self, text: str) -> tuple[int, ...]:
        # JSON can carry a lone surrogate, which the tokenizer refuses.
        return tuple(self._tokenizer.ids(text[:MAX_CHARACTERS].encode(errors="ignore").decode()))

    def _run(self, texts: Sequence[Sequence[int]]) -> list[Reading]:
        return list(map(_reading, texts, self._network(texts)))

    def is_word(self, word: str) -> bool:
        """Whether the model knows it whole, as it does common words and does not their misspellings."""
        return len(self._tokenizer.ids(word, marked=False)) == 1

    def encode_cached(self, texts: Sequence[str]) -> Vectors:
        """As `encode`, through the cache on disk: for a bot's own texts."""
        known = self._cache.read(texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        for batch in _batches(missing):
            fresh = {text: each.meaning for text, each in zip(batch, self.read_many(batch), strict=True)}
            self._cache.write(fresh)
            known.update(fresh)
        return np.array([known[text] for text in texts], dtype=np.float32).reshape(len(texts), self.width)

    def read_cached(self, texts: Sequence[str]) -> list[Reading]:
        """As `encode_cached`, with the directions of the tokens too, a byte to a number."""
        known = self._state_cache.read(texts)
        for batch in _batches([text for text in dict.fromkeys(texts) if text not in known]):
            readings = dict(zip(batch, self.read_many(batch), strict=True))
            fresh = {text: _packed(each.states) for text, each in readings.items()}
            self._cache.write({text: each.meaning for text, each in readings.items()})
            self._state_cache.write(fresh)
            known.update(fresh)
        pairs = zip(texts, self.encode_cached(texts), strict=True)
        return [Reading(meaning, known[text].reshape(-1, self.width), ()) for text, meaning in pairs]


def _packed(states: Vectors) -> NDArray[np.int8]:
    return np.asarray(np.rint(127 * states / np.abs(states).max(axis=1, keepdims=True)), dtype=np.int8)


def _reading(ids: Sequence[int], states: Vectors) -> Reading:
    # The first and the last token only mark the text's ends.
    inner = slice(1, -1) if len(states) > 2 else slice(None)
    return Reading(unit(states.sum(axis=0)), states[inner], ids[inner])


def _batches(texts: list[str]) -> Iterable[list[str]]:
    batches = [texts[start : start + BATCH] for start in range(0, len(texts), BATCH)]
    if len(batches) < 2 or not progress_is_shown():
        return batches
    from tqdm import tqdm

    # `disable=None` draws only on a terminal.
    shown: Iterable[list[str]] = tqdm(
        batches, desc="Indexing (once)", unit="batch", leave=False, disable=None
    )
    return shown


def _identity(weights: Path) -> str:
    real = weights.resolve()
    status = real.stat()
    return hashlib.sha256(f"{real}|{status.st_size}|{status.st_mtime_ns}|{MAX_TOKENS}".encode()).hexdigest()[
        :16
    ]


def _load_network(files: ModelFiles) -> Network:
    if files.weights.suffix == ".onnx":
        return OnnxNetwork(files.weights)
    from .bert import BertNetwork

    return BertNetwork(files.weights, files.folder / CONFIG)


def onnx_session(path: Path) -> Any:
    # Official builds report to Microsoft unless this is set before they start.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # A sentence is too small a job to share out, and idle pool threads spin on the host's cores.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class OnnxNetwork:
    """A transformer's token vectors, for each text."""

    def __init__(self, path: Path) -> None:
        self._session = onnx_session(path)
        self._inputs = [given.name for given in self._session.get_inputs()]

    def __call__(self, texts: Sequence[Sequence[int]]) -> list[Vectors]:
        # Never batched: a quantised model scales by the batch, so a vector would depend on its neighbours.
        if len(texts) < 16:
            return [self._run(tokens) for tokens in texts]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            return list(pool.map(self._run, texts))

    def _run(self, tokens: Sequence[int]) -> Vectors:
        ids = np.array([tokens], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        return np.asarray(states[0])
