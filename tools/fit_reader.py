"""Fit the learned reader, and write it to engine/childagents/services/understanding/weights.

    python tools/fit_reader.py [SHARED]

It needs `torch` and `onnx`. Run it again after a change to the features in `language/selection/clues.py`.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from reader.batches import BATCH, Batch, Dataset, arguments, batches, encode, tensors
from reader.examples import Example, messy, with_other_options, with_some_inputs
from reader.invented import Inventor
from reader.network import ARGUMENTS, Network, Shipped
from reader.pools import make_pools
from reader.public import Corpus

from childagents.services.embedding import load_encoder
from childagents.services.understanding.network import WEIGHTS, signature

DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared"
INVENTED = 85_000
# People's own sentences teach the most, so each is used so many times, varied anew.
VARIATIONS = 2
# The multilingual encoder is far slower, so its weights start from the English ones and see this share of the examples.
MULTILINGUAL_SHARE = 0.06
AXES = {
    "words": {1: "tokens"},
    "word_flags": {1: "tokens"},
    "probes": {1: "inputs"},
    "options": {1: "inputs", 2: "options"},
    "input_flags": {1: "inputs"},
    "pair_flags": {1: "inputs", 2: "tokens"},
    "option_flags": {1: "inputs", 2: "options", 3: "tokens"},
    "outcomes": {1: "inputs", 2: "outcomes"},
    "telling": {1: "inputs", 2: "options", 3: "tokens"},
}


def examples(corpus: Corpus, share: float, chance: random.Random) -> Iterator[Example]:
    pools = make_pools(corpus, chance)
    inventor = Inventor(pools, chance)
    people = (inventor.extended(each) for _ in range(VARIATIONS) for each in corpus.examples(pools, chance))
    for example in (*people, *(inventor.example() for _ in range(INVENTED))):
        if chance.random() < share:
            yield messy(with_other_options(with_some_inputs(example, chance), chance), chance)


def losses(network: Network, batch: Batch, vectors: torch.Tensor) -> torch.Tensor:
    """Summed over the batch: that of the values, that of the kinds, and that of the single tokens."""
    outcomes, kinds, _, inside = network(**arguments(batch, vectors))
    pairs = ((outcomes, batch.outcomes), (kinds, batch.kinds))
    wholes = [-scores.masked_fill(~mask, -1e5).logsumexp(-1).sum() for scores, mask in pairs]
    tokens = torch.nn.functional.binary_cross_entropy_with_logits(
        inside, batch.inside.float().relu(), (batch.inside >= 0).float(), reduction="sum"
    )
    return torch.stack([*wholes, tokens])


def centre_of(data: Dataset) -> torch.Tensor:
    sample = np.concatenate([example.arrays["words"] for example in data.examples[::20]], dtype=np.float32)
    return torch.from_numpy(sample.mean(axis=0))


@torch.no_grad()
def carried_over(network: Network, own: Dataset, other: Dataset) -> Network:
    """The network for another encoder, given the same examples as each encoder reads them."""
    carried = Network(centre_of(other))
    carried.load_state_dict(network.state_dict() | {"centre": carried.centre, "temperatures": torch.ones(2)})

    def words(data: Dataset, centre: torch.Tensor) -> torch.Tensor:
        found = np.concatenate([example.arrays["words"] for example in data.examples], dtype=np.float32)
        return torch.nn.functional.normalize(torch.from_numpy(found) - centre)

    for layers, wanted, given in (
        ((carried.word, carried.related_word), words(own, network.centre), words(other, carried.centre)),
        (
            (carried.subject, carried.related_probe, carried.related_option),
            torch.from_numpy(own.vectors),
            torch.from_numpy(other.vectors),
        ),
    ):
        width = given.shape[1]
        nearest = torch.linalg.solve(given.T @ given + torch.eye(width), given.T @ wanted)
        for layer in layers:
            layer.weight[:, :width] = layer.weight[:, :width] @ nearest.T
    return carried


def fit(network: Network, data: Dataset, passes: int, rate: float, chance: random.Random) -> Network:
    vectors = torch.from_numpy(data.vectors)
    spare = set(chance.sample(range(len(data.examples)), len(data.examples) // 40))
    fitting = [example for place, example in enumerate(data.examples) if place not in spare]
    checking = list(map(tensors, batches([data.examples[place] for place in sorted(spare)], chance)))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = passes * len(batches(fitting, chance))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)

    @torch.no_grad()
    def checked() -> torch.Tensor:
        return sum(losses(network.eval(), batch, vectors) for batch in checking) / len(spare)

    for number in range(passes):
        network.train()
        for batch in map(tensors, batches(fitting, chance)):
            optimiser.zero_grad()
            (losses(network, batch, vectors) @ torch.tensor([1, 0.5, 0.3]) / BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2, foreach=True)
            optimiser.step()
            schedule.step()
        print(f"pass {number + 1}: losses {checked().tolist()}, {time.process_time():.0f} s", flush=True)

    # Calibration: the temperatures at which the spare examples are likeliest.
    tried = torch.tensor([0.9, 1.0, 1.1, 1.2, 1.35, 1.5])
    found = []
    for temperature in tried:
        network.temperatures.fill_(temperature)
        found.append(checked()[:2])
    network.temperatures.copy_(tried[torch.stack(found).argmin(0)])
    return network


def export(network: Network, data: Dataset, path: Path) -> None:
    sample = next(e for e in data.examples if len(e.outcomes) > 2 and len(e.arrays["words"]) > 5)
    feed = arguments(tensors([sample]), torch.from_numpy(data.vectors))
    torch.onnx.export(
        Shipped(network).eval(),
        tuple(feed[name] for name in ARGUMENTS),
        path,
        input_names=ARGUMENTS,
        output_names=("outcomes", "kinds", "telling"),
        dynamic_axes=AXES,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    # Weights are stored in 16 bits, and widened when the graph is loaded.
    for weights in model.graph.initializer:
        array = numpy_helper.to_array(weights)
        if array.dtype == np.float32 and array.size > 1000:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(array.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(
                0, helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            )
    landmark = [round(number, 3) for number in data.landmark.tolist()]
    helper.set_model_props(model, {"signature": json.dumps(signature()), "landmark": json.dumps(landmark)})
    onnx.save(model, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", nargs="?", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--passes", type=int, default=6)
    parser.add_argument(
        "--without", nargs="*", default=(), help="tasks to leave out, in order to measure on them"
    )
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    corpus = Corpus(options.shared / "data" / "conversations", options.without)
    torch.manual_seed(0)
    chance = random.Random(0)
    data = encode(examples(corpus, 1, chance), load_encoder("en"), chance)
    english = fit(Network(centre_of(data)), data, options.passes, 4e-3, chance)
    export(english, data, WEIGHTS / "english.onnx")

    some = list(examples(corpus, MULTILINGUAL_SHARE, chance))
    own, other = (encode(some, load_encoder(language), random.Random(0)) for language in ("en", "es"))
    export(
        fit(carried_over(english, own, other), other, 3, 1e-3, chance), other, WEIGHTS / "multilingual.onnx"
    )


if __name__ == "__main__":
    main()
