"""One network in two architectures, which share the graph encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from detectors.ecfend.batch import Batch
from detectors.ecfend.config import Config
from detectors.ecfend.default import DefaultStages
from detectors.ecfend.encoder import GraphEncoder
from detectors.ecfend.features import Case
from detectors.ecfend.outputs import Output
from detectors.ecfend.paper import PaperStages
from detectors.ecfend.word_prior import WordPrior

INFERENCE_BATCH = 32


class Ecfend(nn.Module):
    def __init__(self, config: Config, token_vectors: Tensor) -> None:
        super().__init__()
        self.config = config
        self.encoder = GraphEncoder(config, token_vectors)
        stages = PaperStages if config.architecture == "paper" else DefaultStages
        self.stages = stages(config, self.encoder.evidence_width)
        self.word_prior = WordPrior() if config.word_prior else None

    def forward(self, batch: Batch) -> Output:
        claim, evidence = self.encoder(batch.claim_graphs, batch.evidence_graphs, batch.claim_of)
        output = self.stages(claim, evidence, batch)
        if self.word_prior and self.word_prior.fitted:
            return replace(output, logit=self.word_prior(output.logit, [case.question for case in batch.cases]))
        return output

    def batch(self, cases: Sequence[Case]) -> Batch:
        return Batch(cases, self.encoder.token_vectors.device)

    def infer(self, cases: Sequence[Case]) -> Iterator[Output]:
        """One output per `INFERENCE_BATCH` cases."""
        self.eval()
        for start in range(0, len(cases), INFERENCE_BATCH):
            with torch.no_grad():
                output = self(self.batch(cases[start : start + INFERENCE_BATCH]))
            yield output

    def logits(self, cases: Sequence[Case]) -> Tensor:
        return torch.cat([output.logit for output in self.infer(cases)]).cpu()
