"""Converted weights on disk. A file gets its final name, which holds its hash, only once it is whole."""

import fcntl
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from detectors.hub import model_folder
from factcheck.embedded.console import say
from factcheck.embedded.llm import MODEL_FILES
from factcheck.embedded.llm.conversion import ADAPTER_FILES, convert_adapter, convert_model

FORMAT_VERSION = 1


def prepare_model(cache: Path, hub_name: str, report: Callable[[str], None]) -> Path:
    folder = cache / f"llm-{FORMAT_VERSION}" / hub_name.strip("/").replace("/", "--")
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if converted := next(folder.glob("sha256-*"), None):
            return converted
        report(f"Fetching {hub_name}. This happens once, and the terminal shows the size and progress of a download.")
        source = model_folder(hub_name, MODEL_FILES)
        report(f"Converting {hub_name} to run on this processor. This happens once and takes a minute or two.")
        convert_model(source, folder / "partial")
        return _name_by_hash(folder / "partial")


def prepare_adapters(adapters: Path, hub_name: str, scratch: Path) -> dict[str, Path]:
    """Each adapter in the folder that was trained on this model, by name. They are small, so none is cached."""
    prepared = {}
    for config in sorted(adapters.glob(f"*/{ADAPTER_FILES[0]}")):
        try:
            if (base := json.loads(config.read_bytes())["base_model_name_or_path"]) != hub_name:
                raise ValueError(f"it was trained on {base}")
            convert_adapter(config.parent, model_folder(hub_name, MODEL_FILES[:1]), scratch / "partial")
        except (OSError, ValueError, KeyError) as error:
            say(f"The adapter {config.parent} is not served: {error}")
        else:
            prepared[config.parent.name] = _name_by_hash(scratch / "partial")
    return prepared


def _name_by_hash(path: Path) -> Path:
    with path.open("rb") as file:
        return path.replace(path.with_name(f"sha256-{hashlib.file_digest(file, 'sha256').hexdigest()}"))
