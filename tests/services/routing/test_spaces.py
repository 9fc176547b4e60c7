import numpy as np

from childagents.services.routing.spaces import SpellingSpace, words

AGENTS = [["book a table", "reserve the table"], ["???"], ["cancel my booking", "İptal et"]]
SPACE = SpellingSpace(AGENTS, [["play some music"], []])


def test_a_message_is_measured_as_the_examples_are_among_themselves():
    cosines = [SPACE.cosines(words(text))[:5] for own in AGENTS for text in own]
    np.testing.assert_allclose(cosines, SPACE.among(np.arange(5)), atol=1e-6)
    np.testing.assert_allclose(np.diagonal(cosines), [1, 1, 0, 1, 1], atol=1e-6)


def test_the_background_is_near_and_is_no_agents_own():
    np.testing.assert_allclose(SPACE.cosines(words("play some music")), [0, 0, 0, 0, 0, 1, 0], atol=1e-6)


def test_an_agents_summed_cosines_are_those_of_its_examples():
    for agent, own in enumerate(AGENTS):
        expected = sum(SPACE.cosines(words(text)) for text in own)
        np.testing.assert_allclose(SPACE.summed_cosines(agent), expected, atol=1e-6)
