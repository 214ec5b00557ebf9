"""Stage 2 of the default: items check each other, with no weight tied to a place in the list."""

import torch
from torch import Tensor, nn

from detectors.ecfend.batch import Batch
from detectors.ecfend.outputs import Opinions


class Bounded(nn.Module):
    """A learnt number that stays in a range, so that no training data can turn its meaning around."""

    def __init__(self, low: float, high: float) -> None:
        super().__init__()
        self.low, self.high = low, high
        self.position = nn.Parameter(torch.zeros(()))

    def forward(self) -> Tensor:
        return self.low + (self.high - self.low) * (4 * self.position).sigmoid()


class CrossVerification(nn.Module):
    """c = relevance * sigmoid(base + a log(1 + agreeing) - b log(1 + opposing) - doubt), iterated.

    `agreeing` and `opposing` sum the credibility of independent sources. Doubt falls on an item that takes a side
    which nobody else confirms: more if it only echoes the claim, more if others cover the subject and are silent.
    """

    def __init__(self, iterations: int) -> None:
        super().__init__()
        self.iterations = iterations
        self.base = Bounded(0.9, 1.2)
        self.agreement = Bounded(1.8, 2.8)
        self.opposition = Bounded(2.4, 3.2)
        self.echo = Bounded(0.0, 0.6)
        self.silence = Bounded(0.0, 0.6)
        self.hint_weight = Bounded(0.0, 1.0)

    def forward(self, opinions: Opinions, batch: Batch) -> Tensor:
        """[B, K]"""
        stance, relevance, votes = opinions.stance, opinions.relevance, batch.votes
        hints = torch.stack([opinions.hint, -opinions.hint], dim=-1).relu()
        sides = stance[..., :2] + self.hint_weight() * stance[..., 2:] * hints
        silent = votes.from_others(relevance[..., None] * stance[..., 2:])[..., 0]
        echo = batch.by_claim(batch.cue("echo")[:, 0])
        doubt = (1 - stance[..., 2]) * (self.echo() * echo + self.silence() * silent.log1p())

        credibility = relevance * self.base().sigmoid()
        for _ in range(self.iterations):
            backing = votes.from_others(credibility[..., None] * sides)
            agreeing, opposing = (sides * backing).sum(dim=-1), (sides * backing.flip(-1)).sum(dim=-1)
            standing = self.agreement() * agreeing.log1p() - self.opposition() * opposing.log1p()
            credibility = relevance * (self.base() + standing - doubt / (1 + agreeing)).sigmoid()
        return credibility
