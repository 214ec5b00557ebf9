from functools import cache

from django.conf import settings

from detectors.embedding import Embedder


def embedder() -> Embedder:
    """The configured embedder, loaded once per process."""
    return _load(settings.EMBEDDER)


@cache
def _load(name: str) -> Embedder:
    return Embedder(name)
