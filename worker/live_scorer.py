"""The ECFEND model that this process scores with, loaded on first use."""

from functools import cache
from threading import Lock

from factcheck.services.scoring import Scorer

_loading = Lock()


def current() -> Scorer:
    with _loading:
        return _load()


def warm_up() -> None:
    current()


@cache
def _load() -> Scorer:
    from detectors.ecfend.scorer import Scorer  # Only the scoring worker pays for torch.

    return Scorer.load()
