"""The reader's network. It reads the message once, and then once more, briefly, for each input.

An input is known mostly by how close each word is to the input's own words, which holds for inputs that it was
never fitted on. Closeness is taken twice: as the encoder has it, and in a learned space, where "drama" is near "genre"
and "small" is far from "large". The inputs see each other's claims, so that two do not take the same words.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from childagents.language.selection.clues import INPUT_FEATURES, PAIR_FEATURES, TURN_FEATURES, WORD_FEATURES
from childagents.language.understanding import KINDS
from childagents.services.understanding.features import LONGEST_VALUE, NAME_PROBES, OTHER_PROBES

ARGUMENTS = (
    "words",
    "word_flags",
    "turn_flags",
    "probes",
    "options",
    "input_flags",
    "pair_flags",
    "option_flags",
)
WORD, PAIR, CLAIM, RELATION = 160, 64, 16, 64
PROBES = 1 + NAME_PROBES + OTHER_PROBES
NEVER = -1e4
# Neighbouring tokens say much the same, so their log-odds do not add up in full.
INSIDE_SHARE = 0.5


class Network(nn.Module):
    """Axes are batch, input, option, token and feature, in that order."""

    def __init__(self, centre: Tensor) -> None:
        super().__init__()
        width = len(centre)
        self.register_buffer("centre", centre)
        self.register_buffer("temperatures", torch.ones(2))
        self.register_buffer("is_assent", torch.tensor([float(kind == "assent") for kind in KINDS]))
        self.word = nn.Linear(width + len(WORD_FEATURES), WORD)
        self.turn = nn.Linear(len(TURN_FEATURES), WORD, bias=False)
        self.related_word, self.related_probe, self.related_option = (
            nn.Linear(width, RELATION, bias=False) for _ in range(3)
        )
        for layer in (self.related_probe, self.related_option):
            layer.load_state_dict(self.related_word.state_dict())
        self.context = nn.LSTM(WORD, WORD // 2, bidirectional=True, batch_first=True)
        self.subject = nn.Linear(width, 32)
        self.input = nn.Linear(32 + len(INPUT_FEATURES), 2 * PAIR)
        self.shared = nn.Linear(WORD, 2 * PAIR)
        self.pair = nn.Linear(len(PAIR_FEATURES) + 32, PAIR)
        self.first_claim = nn.Linear(PAIR, CLAIM)
        self.again = nn.LSTM(PAIR + CLAIM, PAIR * 3 // 4, bidirectional=True, batch_first=True)
        self.second_claim = nn.Linear(PAIR * 3 // 2, CLAIM)
        self.local = nn.Linear(PAIR * 3 // 2 + CLAIM, PAIR)
        self.overall = nn.Linear(2 * CLAIM, PAIR)
        self.scores = nn.Linear(PAIR, 10)
        self.objection = nn.Linear(WORD, 1)
        self.kind = nn.Sequential(nn.Linear(2 * WORD + 3, 64), nn.ReLU(), nn.Linear(64, len(KINDS)))

    def forward(
        self,
        words: Tensor,
        word_flags: Tensor,
        turn_flags: Tensor,
        probes: Tensor,
        options: Tensor,
        input_flags: Tensor,
        pair_flags: Tensor,
        option_flags: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The log-probabilities of each input's outcomes and of the kinds, and each token's score for each option.

        The last result is only for fitting: the log-odds that a token is part of an input's value.
        """
        words = functional.normalize(words - self.centre, dim=-1)
        kept = self._dropped(words, 0.15, words[:, :1].shape) * 10
        read = (
            self.word(torch.cat([kept, self._dropped(word_flags, 0.05)], -1)) + self.turn(turn_flags)[:, None]
        )
        read = self._dropped(read + self.context(read)[0], 0.1)

        is_input = input_flags[:, :, None].amax(-1, keepdim=True)
        near = self._near(words, probes, options)
        # All the words of a sentence lean towards its subject, so what counts is how far one stands out.
        closeness = _closeness(torch.cat([near, near - near.mean(3, keepdim=True)], -1))
        lead = closeness - _softest_of_others(2 * closeness.clamp(max=6), is_input) / 2
        features = torch.cat([pair_flags, closeness, lead], -1)
        subject = self.subject(self._dropped(probes[:, :, 0], 0.2) * 10)
        if self.training:
            subject = subject * (torch.rand_like(subject[..., :1]) > 0.25)
        own = self.input(torch.cat([subject, input_flags], -1))[:, :, None]
        shared = self.shared(read)[:, None]
        pairs = torch.relu(
            shared[..., :PAIR] + own[..., :PAIR] + shared[..., PAIR:] * own[..., PAIR:] + self.pair(features)
        )

        pairs = torch.cat([pairs, _of_others(torch.sigmoid(self.first_claim(pairs)) * is_input)], -1)
        # Once fitted it reads one message at a time, and the exported graph is spared working out the shapes.
        if len(pairs) == 1:
            again = self.again(pairs[0])[0][None]
        else:
            again = self.again(pairs.flatten(0, 1))[0].unflatten(0, pairs.shape[:2])
        claims = torch.sigmoid(self.second_claim(again)) * is_input
        rivals = _of_others(claims)
        overall = self.overall(torch.cat([claims, rivals], -1).amax(2, keepdim=True))
        scores = self.scores(torch.relu(self.local(torch.cat([again, rivals], -1)) + overall)) * 3

        is_choice, is_boolean = (
            input_flags[..., INPUT_FEATURES.index(n), None] for n in ("choice", "boolean")
        )
        telling = _options(
            scores,
            near[:, :, PROBES:].sum(-1),
            option_flags,
            options.abs().amax(-1) > 0,
            is_boolean[..., None],
        )
        listed = torch.logsumexp(telling, -1) - 3
        takes_words = is_input[..., 0] - is_choice - is_boolean
        inside = scores[..., 2].clamp(max=12)
        inside = inside - _softest_of_others(inside, takes_words)
        runs = _runs(scores[..., 0], scores[..., 1], inside) + NEVER * (is_choice + is_boolean)
        outcomes = torch.cat([0 * is_choice, listed, runs], -1)
        outcomes = functional.log_softmax(outcomes / self.temperatures[0], -1)
        given = (1 - outcomes[..., 0].exp().detach()) * is_input[..., 0, 0]
        return outcomes, self._kinds(read, given, input_flags), telling, inside

    def _near(self, words: Tensor, probes: Tensor, options: Tensor) -> Tensor:
        """Of each probe and option to each token. The last axis has the encoder's measure and the learned one."""
        plain = torch.cat([probes, options], 2) @ (4 * words.transpose(1, 2)[:, None])
        texts = (
            self.related_probe(self._dropped(probes, 0.1)),
            self.related_option(self._dropped(options, 0.1)),
        )
        across = 12 * self.related_word(self._dropped(words, 0.1)).transpose(1, 2)[:, None]
        return torch.stack([plain, torch.cat(texts, 2) @ across], -1)

    def _kinds(self, read: Tensor, given: Tensor, input_flags: Tensor) -> Tensor:
        asked, filled = (input_flags[..., INPUT_FEATURES.index(name)] for name in ("asked", "filled"))
        taken = torch.stack([given, given * asked, given * filled], -1).amax(1)
        kinds = self.kind(torch.cat([read.mean(1), read.amax(1), taken * 3], -1))
        # Any one word can count against assent, and no other word can make up for it.
        objections = functional.softplus(self.objection(read) - 3).sum(1)
        return functional.log_softmax((kinds - objections * self.is_assent) / self.temperatures[1], -1)

    def _dropped(self, values: Tensor, share: float, shape: tuple[int, ...] = ()) -> Tensor:
        if not self.training:
            return values
        return values * ((torch.rand(shape or values.shape) > share) / (1 - share))


class Shipped(nn.Module):
    """The network without what only fitting needs."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *arguments: Tensor) -> tuple[Tensor, ...]:
        return self.network(*arguments)[:3]


def _closeness(near: Tensor) -> Tensor:
    """Of each token to all that is said of the input, to its name, to its other words and to its options."""
    groups = (near[:, :, start:end] for start, end in pairwise((0, 1, 1 + NAME_PROBES, PROBES, None)))
    return torch.cat([group.amax(2) for group in groups], -1)


def _softest_of_others(scores: Tensor, counts: Tensor) -> Tensor:
    """A smooth maximum of zero and the other inputs' scores."""
    weights = scores.exp() * counts
    return torch.log(torch.relu(weights.sum(1, keepdim=True) - weights) + 1)


def _of_others(claims: Tensor) -> Tensor:
    """What the other inputs claim together, which levels off however many they are."""
    return torch.tanh(claims.sum(1, keepdim=True) - claims)


def _runs(start: Tensor, end: Tensor, inside: Tensor) -> Tensor:
    """A run scores by its first token, its last, and all that it holds."""
    inside = inside * INSIDE_SHARE
    total = inside.cumsum(-1)
    closing = torch.cat([end + total, 0 * end[..., :1] + NEVER], -1)
    count = start.shape[2]
    last = (torch.arange(count)[:, None] + torch.arange(LONGEST_VALUE)).clamp(max=count)
    return ((start - total + inside - 3)[..., None] + closing[:, :, last]).flatten(2)


def _options(scores: Tensor, near: Tensor, named: Tensor, exists: Tensor, is_boolean: Tensor) -> Tensor:
    """Each token says how far to trust its closeness to an option, and the rules' reading of it."""
    base, by_meaning, by_lead, by_rule, by_whole = (scores[:, :, None, :, at] for at in range(3, 8))
    lead = near - (near + NEVER * (~exists)[..., None]).amax(2, keepdim=True).clamp(min=-4)
    each = base + by_meaning * near + (functional.softplus(by_lead) + 1) * lead + by_rule * named
    chosen = each + by_whole * near.mean(-1, keepdim=True) + NEVER * (~exists)[..., None]
    yes_no = torch.cat([scores[..., 8:].transpose(2, 3), 0 * chosen[:, :, 2:] + NEVER], 2)
    return is_boolean * yes_no + (1 - is_boolean) * chosen
