"""The settings of a model and of its training, with the named configurations."""

from dataclasses import dataclass, replace
from typing import Literal

from detectors.ecfend.pretrained import ENTAILMENT_MODEL, SENTENCE_MODEL

MAX_EVIDENCE = 30


@dataclass(frozen=True)
class Config:
    architecture: Literal["paper", "default"] = "default"
    width: int = 16
    source_width: int = 0
    word_heads: int = 2
    kept_words: float = 1.0
    """The share of an evidence's words that stay joined in its second graph layer."""
    heads: int = 2
    iterations: int = 3
    credibility: bool = True
    dropout: float = 0.2
    sentence_model: str = SENTENCE_MODEL
    entailment_model: str = ENTAILMENT_MODEL
    """Empty for a model that runs no transformer. Such a model serves benchmarks only."""
    word_prior: bool = False
    """Also judge by which words, sites and claimants tend to go with true claims. Fits one data set, not the world."""

    @property
    def reads_stance(self) -> bool:
        return self.architecture == "default" and bool(self.entailment_model)


@dataclass(frozen=True)
class Schedule:
    learning_rate: float = 3e-3
    batch_size: int = 32
    epochs: int = 6
    patience: int = 2
    weight_decay: float = 0.05
    averaging: float = 0.98
    """The decay of the moving average of the weights that is kept; 0 keeps the latest."""
    seed: int = 0


@dataclass(frozen=True)
class Recipe:
    config: Config = Config()
    schedule: Schedule = Schedule()


def _published(word_heads: int, heads: int, iterations: int, learning_rate: float, batch_size: int) -> Recipe:
    return Recipe(
        Config("paper", 300, 128, word_heads, 0.6, heads, iterations, entailment_model=""),
        Schedule(learning_rate, batch_size, epochs=100, patience=10, weight_decay=0, averaging=0),
    )


FINE_TUNING = Schedule(learning_rate=5e-4, batch_size=8, epochs=6, weight_decay=0, averaging=0.8)
PAPER_SNOPES = _published(word_heads=5, heads=2, iterations=4, learning_rate=1e-4, batch_size=32)
RECIPES = {
    "default": Recipe(),
    "default-lexical": Recipe(
        Config(width=32, word_heads=4, entailment_model="", word_prior=True), Schedule(epochs=6, patience=1)
    ),
    "paper": Recipe(
        replace(PAPER_SNOPES.config, width=32, source_width=16),
        replace(PAPER_SNOPES.schedule, learning_rate=2e-3, epochs=8, patience=2),
    ),
    "paper-snopes": PAPER_SNOPES,
    "paper-politifact": _published(word_heads=3, heads=1, iterations=5, learning_rate=2.5e-5, batch_size=16),
}
