"""Fit the router's scorers, and write them to engine/childagents/services/routing/weights.

    python tools/fit_routing.py [DATA] [--scorer english|multilingual|lexical]

`routing_practice.py` draws the bots. Run this again after a change to the measures in `evidence.py`, or to the
English or Turkish `background.txt`.
"""

import argparse
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from routing_cases import DEFAULT_DATA, Case
from routing_practice import practice_bots

from childagents.services.embedding import load_encoder
from childagents.services.embedding.threads import one_thread
from childagents.services.routing.background import Background
from childagents.services.routing.candidates import example_texts
from childagents.services.routing.evidence import SHORTLIST, Index, feature_names
from childagents.services.routing.scorer import VERSION, Scorer

# The language whose default model embeds, and the share of bots drawn in each language.
SCORERS = {
    "english": ("en", {"en": 1.0, "rough": 0.7}),
    "multilingual": ("tr", {"en": 0.35, "tr": 0.7}),
    "lexical": (None, {"en": 0.7, "tr": 0.6, "rough": 0.7}),
}
MEMBERS, HIDDEN_UNITS, STEPS, BATCH = 4, 12, 1500, 384
# With less, the network learns the practice bots' agents by heart.
WEIGHT_DECAY = 1.5e-3


class Samples(NamedTuple):
    """A row of each array for each message."""

    measures: np.ndarray
    of_message: np.ndarray
    used: np.ndarray  # which places of the shortlist hold an agent
    right: np.ndarray  # which are right answers; the last is "none fits"


class Remembering:
    """The same texts come up in many bots and in each run, so messages go through the cache too."""

    def __init__(self, encoder):
        self.is_word, self._encoder, self._known = encoder.is_word, encoder, {}
        self.encode_cached = encoder.encode_cached

    def read(self, texts):
        if new := [text for text in texts if text not in self._known]:
            self._known.update(zip(new, self._encoder.read_cached(new), strict=True))
        return [self._known[text] for text in texts]

    read_cached = read


def measure(case: Case, background: Background, encoder, name: str) -> Iterator[tuple]:
    index = Index(example_texts(case.agents), background, encoder, name)
    texts = [index.wording.plain(text) for text, _ in case.queries]
    if encoder:
        encoder.read(texts)
    for text, (_, accept) in zip(texts, case.queries, strict=True):
        agents, measures, of_message = index.evidence(index.locate(text))
        right = [case.agents[agent].name in accept for agent in agents]
        # A repeated row changes no highest measure.
        rows = np.arange(SHORTLIST) % len(agents)
        padding = [False] * (SHORTLIST - len(agents))
        yield measures[rows], of_message, np.arange(SHORTLIST) < len(agents), [*right, *padding, not accept]


def gather(name: str, data: Path) -> Samples:
    model_language, shares = SCORERS[name]
    encoder = Remembering(load_encoder(model_language)) if model_language else None
    bots = list(practice_bots(data, shares))
    rows = [
        row for case, background in bots for row in measure(case, background, encoder, name) if any(row[-1])
    ]
    print(f"{name}: {len(bots)} bots, {len(rows)} messages")
    return Samples(*map(np.array, zip(*rows, strict=True)))


def fit(samples: Samples) -> Scorer:
    """The mean of several networks, as one wide one. A single one is erratic on bots that it has not seen."""
    shared = np.hstack([samples.measures.max(axis=1), samples.of_message])
    inputs = np.concatenate([samples.measures, np.repeat(shared[:, None], SHORTLIST, axis=1)], axis=2)
    mean, scale = inputs[samples.used].mean(axis=0), inputs[samples.used].std(axis=0)
    standard = np.pad((inputs - mean) / scale, [(0, 0), (0, 0), (0, 1)], constant_values=1)
    layers, outputs = zip(*(fit_one(standard, samples, seed) for seed in range(MEMBERS)), strict=True)
    layer = np.hstack([np.mean(layers, axis=0)[:, :1], *(each[:, 1:] for each in layers)])
    weights = layer[:-1] / scale[:, None]
    width = samples.measures.shape[2]
    return Scorer(
        *np.split(weights, [width, 2 * width]), layer[-1] - mean @ weights, np.hstack(outputs) / MEMBERS
    )


def fit_one(inputs: np.ndarray, samples: Samples, seed: int) -> list[np.ndarray]:
    """Adam on the log-likelihood of the right answers."""
    rng = np.random.default_rng(seed)
    shapes = [(inputs.shape[2], 1 + HIDDEN_UNITS), HIDDEN_UNITS]
    layer, output = weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    momenta, energies = [0 * part for part in weights], [0 * part for part in weights]
    for step in range(STEPS):
        batch = rng.integers(len(inputs), size=BATCH)
        rows = inputs[batch].reshape(-1, len(layer))
        hidden = rows @ layer
        bent = np.tanh(hidden[:, 1:])
        odds = np.exp(hidden[:, 0] + bent @ output, dtype=float).reshape(-1, SHORTLIST) * samples.used[batch]
        odds = np.column_stack([odds, np.ones(BATCH)])
        wanted = odds * samples.right[batch]
        error = odds / odds.sum(axis=1, keepdims=True) - wanted / wanted.sum(axis=1, keepdims=True)
        error = error[:, :-1].ravel().astype(np.float32) / BATCH
        inner = np.column_stack([error, np.outer(error, output) * (1 - bent**2)])
        gradients = [rows.T @ inner, error @ bent]
        for part, gradient, momentum, energy in zip(weights, gradients, momenta, energies, strict=True):
            slope = gradient + WEIGHT_DECAY * part
            momentum += 0.1 * (slope - momentum)
            energy += 0.01 * (slope**2 - energy)
            part -= 0.02 * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-8)
    return weights


def save(name: str, scorer: Scorer) -> None:
    def row(values: np.ndarray) -> str:
        return json.dumps(values.astype(float).round(4).tolist(), separators=(",", ":"))

    of_agent, of_message = feature_names(name)
    entries = [f'"version": {VERSION}', f'"bias": {row(scorer.bias)}', f'"output": {row(scorer.output)}']
    for part, features in (("own", of_agent), ("best", of_agent), ("message", of_message)):
        pairs = zip(features, getattr(scorer, part), strict=True)
        entries.append(
            f'"{part}": {{\n' + ",\n".join(f' "{key}": {row(values)}' for key, values in pairs) + "\n}"
        )
    path = Path(str(files("childagents.services.routing"))) / "weights" / f"{name}.json"
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n")


@one_thread()
def fit_all(data: Path, names=tuple(SCORERS)) -> None:
    for name in names:
        save(name, fit(gather(name, data)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", nargs="?", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--scorer", choices=SCORERS, action="append")
    options = parser.parse_args()
    fit_all(options.data, options.scorer or SCORERS)


if __name__ == "__main__":
    main()
