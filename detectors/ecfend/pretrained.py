"""The pretrained models that ECFEND reads with. Importing this loads no torch."""

from pathlib import Path

from detectors.hub import model_folder

SENTENCE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
FILES = ("config.json", "tokenizer.json", "model.safetensors")


def pretrained_folder(name: str) -> Path:
    return model_folder(name, FILES)


def download() -> None:
    """Fetch what the shipped model needs, unless it is cached."""
    for name in (SENTENCE_MODEL, ENTAILMENT_MODEL):
        pretrained_folder(name)
