"""Scores for predictions, each from 0 to 1."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

Metric = Callable[[Sequence[Any], Sequence[Any]], float]


def accuracy(truth: Sequence[Any], predicted: Sequence[Any]) -> float:
    return float(np.mean([right == given for right, given in zip(truth, predicted, strict=True)]))


def f1(truth: Sequence[Any], predicted: Sequence[Any], label: object) -> float:
    hits = sum(right == given == label for right, given in zip(truth, predicted, strict=True))
    mentions = sum(value == label for value in (*truth, *predicted))
    return float(2 * hits / mentions) if mentions else 0.0


def macro_f1(truth: Sequence[Any], predicted: Sequence[Any]) -> float:
    """Mean F1 over the labels in `truth`. Any other answer, such as None for a failure, counts as a miss."""
    return float(np.mean([f1(truth, predicted, label) for label in dict.fromkeys(truth)]))


def auc(is_positive: Sequence[bool], scores: Sequence[float]) -> float:
    """The chance that a positive outscores a negative; NaN when either kind is missing."""
    return float(roc_auc_score(is_positive, scores)) if len(set(is_positive)) == 2 else float("nan")


def expected_calibration_error(is_true: Sequence[bool], p_true: Sequence[float], bins: int = 10) -> float:
    """The mean gap between `p_true` and the share of true claims, over bins of equal width."""
    probabilities = np.asarray(p_true, dtype=float)
    bin_of = np.minimum((probabilities * bins).astype(int), bins - 1)
    gaps = np.bincount(bin_of, weights=probabilities - np.asarray(is_true, dtype=float))
    return float(np.abs(gaps).sum() / len(probabilities))


def bootstrap_interval(
    metric: Metric, truth: Sequence[Any], predicted: Sequence[Any], rounds: int = 1000, seed: int = 0
) -> tuple[float, float]:
    """The 95% percentile interval of `metric(truth, predicted)`."""
    draws = np.random.default_rng(seed).integers(len(truth), size=(rounds, len(truth))).tolist()
    values = [metric([truth[index] for index in draw], [predicted[index] for index in draw]) for draw in draws]
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)
