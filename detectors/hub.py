"""Files of pretrained models, by their name on the model hub or from a folder."""

import sys
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache


def model_file(name: str, file: str) -> Path:
    """The local path of one file. The hub is asked only when the file is not cached, so a warm start works offline."""
    return model_folder(name, [file]) / file


def model_folder(name: str, files: Sequence[str]) -> Path:
    """A folder that holds `files` of the model. What is missing is downloaded, with its size said first."""
    if Path(name).is_dir():
        return Path(name)
    missing = [file for file in files if not isinstance(try_to_load_from_cache(name, file), str)]
    if missing:
        size = sum(get_hf_file_metadata(hf_hub_url(name, file)).size or 0 for file in missing)
        print(f"Downloading {name} ({size / 1e6:,.1f} MB)", file=sys.stderr, flush=True)
        for file in missing:
            hf_hub_download(name, file)
    cached = Path(str(try_to_load_from_cache(name, files[0])))
    return cached.parents[len(Path(files[0]).parts) - 1]
