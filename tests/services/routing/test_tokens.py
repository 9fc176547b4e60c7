import numpy as np

from childagents.services.embedding.vectors import Reading, unit
from childagents.services.routing.tokens import TokenSpace


def readings(*lengths):
    """As the cache holds them, a byte to a number."""
    rng = np.random.default_rng(0)
    states = (rng.integers(-127, 128, (length, 384), dtype=np.int8) for length in lengths)
    return [Reading(unit(own.mean(axis=0)), own, ()) for own in states]


def squared_cosines(one, other):
    return np.square(unit(one.states.astype(float)) @ unit(other.states.astype(float)).T).sum()


def test_a_dot_product_is_the_sum_of_the_tokens_squared_cosines():
    *examples, message = readings(3, 5, 1, 4)
    space = TokenSpace(examples)
    expected = [
        squared_cosines(message, each)
        / np.sqrt(squared_cosines(each, each) * squared_cosines(message, message))
        for each in examples
    ]
    np.testing.assert_allclose(
        space.of_examples(np.arange(3)) @ space.of_message(message), expected, rtol=1e-3
    )
