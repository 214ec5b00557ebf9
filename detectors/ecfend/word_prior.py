"""Logistic regression on TF-IDF: a baseline in itself, and a part of the default on the lexical benchmarks."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from torch import Tensor, nn

from detectors.ecfend.features import Question

BUCKETS = 2**18
VIEWS: dict[str, tuple[Callable[[Question], str], float]] = {
    "evidence": (lambda case: " ".join(sorted(item.text for item in case.evidence)), 1.0),
    "claim": (lambda case: case.claim, 0.3),
    "sites": (lambda case: " ".join(sorted(_one_word(item.source) for item in case.evidence)), 0.3),
    "claimant": (lambda case: _one_word(case.claimant), 0.3),
}
"""What is read of a case, and how much it weighs."""


class WordPrior(nn.Module):
    rarity: Tensor
    weights: Tensor
    blend: Tensor
    """The weights of the network's log-odds and of this model's, and a bias."""

    def __init__(self, views: Sequence[str] = tuple(VIEWS)) -> None:
        super().__init__()
        self.views = views
        self.register_buffer("rarity", torch.zeros(len(views), BUCKETS))
        self.register_buffer("weights", torch.zeros(len(views) * BUCKETS + 1))
        self.register_buffer("blend", torch.zeros(3))

    @property
    def fitted(self) -> bool:
        return bool(self.blend.any())

    def fit(self, cases: Sequence[Question], is_true: Sequence[bool]) -> None:
        counts = self._counts(cases)
        for row, view in enumerate(counts):
            seen = view.getnnz(axis=0)
            self.rarity[row] = torch.from_numpy((seen > 1) * (1 + np.log(len(cases) / (1 + seen))))
        features = self._features(counts)
        used = np.flatnonzero(features.getnnz(axis=0))
        regression = LogisticRegression(C=4, class_weight="balanced", max_iter=200).fit(features[:, used], is_true)
        self.weights[[*used, -1]] = self.weights.new_tensor([*regression.coef_[0], *regression.intercept_])

    def fit_blend(self, network: Tensor, cases: Sequence[Question], is_true: Sequence[bool]) -> None:
        """`cases` must be new to both models. The rarer class is weighted up halfway, which suits macro-F1."""
        share = float(np.mean(is_true))
        regression = LogisticRegression(class_weight={True: (1 - share) ** 0.5, False: share**0.5})
        regression.fit(np.stack([network.numpy(), self.logits(cases)], axis=1), is_true)
        self.blend.copy_(torch.tensor([*regression.coef_[0], *regression.intercept_]))

    def logits(self, cases: Sequence[Question]) -> Any:
        weights = self.weights.cpu().numpy()
        return self._features(self._counts(cases)) @ weights[:-1] + weights[-1]

    def forward(self, network: Tensor, cases: Sequence[Question]) -> Tensor:
        return self.blend[0] * network + self.blend[1] * network.new_tensor(self.logits(cases)) + self.blend[2]

    def _counts(self, cases: Sequence[Question]) -> list[Any]:
        hasher = HashingVectorizer(n_features=BUCKETS, ngram_range=(1, 2), alternate_sign=False, norm=None)
        return [hasher.transform(map(VIEWS[view][0], cases)).log1p() for view in self.views]

    def _features(self, counts: list[Any]) -> Any:
        parts = zip(self.views, counts, self.rarity.cpu().numpy(), strict=True)
        return sparse.hstack([VIEWS[name][1] * normalize(view.multiply(idf)) for name, view, idf in parts]).tocsr()


def _one_word(name: str) -> str:
    return "".join(filter(str.isalnum, name))
