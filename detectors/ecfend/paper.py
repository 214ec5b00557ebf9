"""Stages 2 to 4 as published: equations 1-10 of Wu et al., "Enhancing Fake News Detection by Incorporating Evidence
Credibility". Evidence sits in k = 30 slots, and W_t and W_r have a row per slot, so the order of a list matters."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import glu, pad

from detectors.ecfend.batch import NAME_BUCKETS, Batch
from detectors.ecfend.config import MAX_EVIDENCE, Config
from detectors.ecfend.outputs import Output

# tanh(exp(3)) is 1 in single precision already; a larger input only overflows the backward pass.
LARGEST_EXPONENT = 3.0


class SlotCredibility(nn.Module):
    """Equations 1-4: H [B, k, d], with zeros in empty slots, gives C_r [B, k, heads]."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        k = MAX_EVIDENCE
        self.scale = nn.Parameter(torch.tensor(math.log2(k * k - k)))
        self.steps = nn.ModuleList(nn.Linear(k, k, bias=False) for _ in range(config.iterations))
        self.readout = nn.Linear(k, config.heads, bias=False)

    def forward(self, evidence: Tensor, real: Tensor) -> Tensor:
        # ES(H, C H) is ES(H, H) with its columns scaled by C, so the product is taken once.
        similarity = self.scale * evidence @ evidence.mT / math.sqrt(evidence.shape[-1])
        credibility = torch.ones_like(real, dtype=evidence.dtype)
        for step in self.steps:
            mean = (similarity * credibility[:, None]).sum(dim=-1) / real.sum(dim=-1, keepdim=True)
            credibility = _mapping(step(mean))
        return _mapping(self.readout(similarity * credibility[:, None]))


class PaperStages(nn.Module):
    def __init__(self, config: Config, evidence_width: int) -> None:
        super().__init__()
        evidence_width += config.source_width
        claim_width = config.width + config.source_width
        self.sites = nn.Embedding(NAME_BUCKETS, config.source_width)
        self.claimants = nn.Embedding(NAME_BUCKETS, config.source_width)
        for table in (self.sites, self.claimants):
            nn.init.normal_(table.weight, std=0.01)
        self.credibility = SlotCredibility(config) if config.credibility else None
        self.attention = nn.Sequential(
            nn.Linear(evidence_width + claim_width, config.width, bias=False),
            nn.Tanh(),
            nn.Linear(config.width, config.heads, bias=False),
        )
        self.gate = nn.Linear(2 * config.heads, 2 * config.heads)
        self.predictor = nn.Linear(config.heads * evidence_width + claim_width, 2)

    def forward(self, claim: Tensor, evidence: Tensor, batch: Batch) -> Output:
        used = batch.real.shape[1]
        real = pad(batch.real, (0, MAX_EVIDENCE - used))
        evidence = batch.by_claim(torch.cat([evidence, self.sites(batch.sites)], dim=-1))
        evidence = pad(evidence, (0, 0, 0, MAX_EVIDENCE - used))
        claim = torch.cat([claim, self.claimants(batch.claimants)], dim=-1)

        scores = self.attention(torch.cat([evidence, claim[:, None].expand(-1, MAX_EVIDENCE, -1)], dim=-1))
        weights = scores.masked_fill(~real[..., None], -torch.inf).softmax(dim=1)  # 5
        credibility = torch.ones_like(weights)
        if self.credibility:
            credibility = self.credibility(evidence, real)
            weights = glu(self.gate(torch.cat([credibility, weights], dim=-1)))  # 7, 8
        pooled = (evidence.mT @ weights).flatten(1)  # 6
        true, false = self.predictor(torch.cat([pooled, claim], dim=-1)).unbind(-1)  # 9
        return Output(true - false, credibility[:, :used].mean(dim=-1))


def _mapping(x: Tensor) -> Tensor:
    return x.clamp(max=LARGEST_EXPONENT).exp().tanh()
