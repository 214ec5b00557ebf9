"""Stages 2 to 4 as shipped. The claim's own words cannot reach the verdict except through what evidence says."""

import torch
from torch import Tensor, nn

from detectors.ecfend.batch import Batch
from detectors.ecfend.config import Config
from detectors.ecfend.credibility import Bounded, CrossVerification
from detectors.ecfend.outputs import Opinions, Output
from detectors.ecfend.stance import StanceHead


class DefaultStages(nn.Module):
    def __init__(self, config: Config, evidence_width: int) -> None:
        super().__init__()
        text_width = evidence_width + config.width
        self.stance = StanceHead(config, text_width)
        self.credibility = CrossVerification(config.iterations) if config.credibility else None
        self.attention = nn.Sequential(
            nn.Linear(text_width, config.width), nn.Tanh(), nn.Linear(config.width, config.heads), nn.Tanh()
        )
        # With a reader, wording may shift attention only a little: a well-turned phrase must not outvote a source.
        self.attention_range = 0.25 if config.entailment_model else 2.0
        self.side_bonus = Bounded(0.5, 3.0)
        self.no_evidence = Bounded(0.5, 4.0)
        self.confidence = Bounded(3.0, 5.0)

    def forward(self, claim: Tensor, evidence: Tensor, batch: Batch) -> Output:
        text = torch.cat([evidence, claim.index_select(0, batch.claim_of)], dim=-1)
        opinions = self.stance(text, batch)
        credibility = self.credibility(opinions, batch) if self.credibility else batch.real.float()
        attention = self._attention(text, opinions, credibility, batch)
        supports, refutes, neutral = opinions.stance.unbind(-1)
        lean = supports - refutes + neutral * opinions.hint / 2
        logit = self.confidence() * (attention.mean(dim=-1) * lean).sum(dim=-1)
        return Output(logit, credibility, opinions)

    def _attention(self, text: Tensor, opinions: Opinions, credibility: Tensor, batch: Batch) -> Tensor:
        """[B, K, heads]. An empty slot takes its share, so that little credible evidence means little confidence."""
        scores = self.attention_range * batch.by_claim(self.attention(text))
        weights = (scores + self.side_bonus() * (1 - opinions.stance[..., 2:])).exp() * credibility[..., None]
        if self.credibility:
            weights = batch.votes.shared(weights)
        return weights / (self.no_evidence() + weights.sum(dim=1, keepdim=True))
