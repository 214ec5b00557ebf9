"""What the network gives for a batch of B claims with up to K items each."""

from dataclasses import dataclass

from torch import Tensor

from detectors.verdicts import Stance

STANCES = (Stance.SUPPORTS, Stance.REFUTES, Stance.NEUTRAL)


@dataclass(frozen=True)
class Opinions:
    """What each item says about its claim, before any is checked against another."""

    relevance_logit: Tensor
    """[B, K]"""
    stance_logits: Tensor
    """[B, K, 3], in the order of `STANCES`, on the assumption that the item is on topic."""
    hint: Tensor
    """[B, K], from -1 to 1: which way an item points when it states no finding."""

    @property
    def relevance(self) -> Tensor:
        """Steeper than the trained odds, so that an item is mostly either in or out."""
        return (2 * self.relevance_logit).sigmoid()

    @property
    def stance(self) -> Tensor:
        return self.stance_logits.softmax(dim=-1)


@dataclass(frozen=True)
class Output:
    logit: Tensor
    """[B]: the log-odds that the claim is true."""
    credibility: Tensor
    """[B, K]"""
    opinions: Opinions | None = None
    """None from the `paper` architecture, which has no notion of stance."""
