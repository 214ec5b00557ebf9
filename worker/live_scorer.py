"""The ECFEND model that this process scores with: whichever an admin put live, loaded on first use."""

import gc
from threading import Lock

from django.db import connection

from factcheck.services import trained_models
from factcheck.services.scoring import Scorer

_loading = Lock()
# By the model's name, and None for the shipped one. It never holds more than one.
_loaded: dict[str | None, Scorer] = {}


def current() -> Scorer:
    with _loading:
        model = trained_models.live()
        name = model.name if model else None
        if name not in _loaded:
            from detectors.ecfend import scorer  # Only the scoring worker pays for torch.

            _loaded.clear()
            gc.collect()
            with trained_models.unpacked(model) as folder:
                _loaded[name] = scorer.Scorer.load(folder)
        return _loaded[name]


def warm_up() -> None:
    """Runs on a thread of its own, whose connection nothing else would close."""
    try:
        current()
    finally:
        connection.close()
