"""A model on disk: a flat folder with `config.json` and `model.safetensors`."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
from pydantic import TypeAdapter
from safetensors import SafetensorError

from detectors.ecfend.config import Config
from detectors.ecfend.features import load_token_vectors
from detectors.ecfend.model import Ecfend
from detectors.ecfend.readers import best_device
from detectors.evaluation.jsonlines import DataError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("weights")
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"


class CheckpointError(DataError):
    """The folder holds no model that this version can use."""


@dataclass(frozen=True)
class Checkpoint:
    model: Ecfend
    name: str
    """The architecture and a digest of the weights."""
    training: dict[str, Any]


def save(model: Ecfend, folder: Path, training: dict[str, Any]) -> None:
    """The config is written last, so its presence marks a finished model."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CONFIG_FILE).unlink(missing_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(model.state_dict()))
    description = {"format_version": FORMAT_VERSION, "config": asdict(model.config), "training": training}
    (folder / CONFIG_FILE).write_text(json.dumps(description, indent=2) + "\n")


def is_finished(folder: Path, fingerprint: str) -> bool:
    """Whether `folder` holds a whole model from the training run with this fingerprint."""
    try:
        return json.loads((folder / CONFIG_FILE).read_bytes())["training"]["fingerprint"] == fingerprint
    except (OSError, ValueError, LookupError, TypeError):
        return False


def load(folder: Path | None = None) -> Checkpoint:
    folder = folder or SHIPPED
    try:
        description = json.loads((folder / CONFIG_FILE).read_bytes())
        if (version := description["format_version"]) != FORMAT_VERSION:
            raise ValueError(f"its format is version {version}, and this release reads version {FORMAT_VERSION}")
        config, training = TypeAdapter(Config).validate_python(description["config"]), description["training"]
        data = (folder / WEIGHTS_FILE).read_bytes()
        weights = safetensors.torch.load(data)
    except (OSError, ValueError, LookupError, TypeError, SafetensorError) as error:
        raise CheckpointError(f"{folder} holds no usable model: {error}") from error
    model = Ecfend(config, load_token_vectors(config.sentence_model))
    try:
        model.load_state_dict(weights)
    except RuntimeError as error:
        raise CheckpointError(f"the weights in {folder} do not fit its {CONFIG_FILE}: {error}") from error
    name = f"ecfend-{config.architecture}-{hashlib.sha256(data).hexdigest()[:8]}"
    return Checkpoint(model.to(best_device()).eval(), name, training)
