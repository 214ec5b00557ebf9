"""Prepares the local language model, then serves the OpenAI API on 127.0.0.1 until it is stopped."""

import argparse
import json
import os
import shutil
import signal
import socket
import sys
from functools import partial
from pathlib import Path

from factcheck.embedded import conda
from factcheck.embedded.console import say
from factcheck.embedded.llm import HUB_NAME
from factcheck.embedded.llm.ollama import SPECS, Ollama
from factcheck.embedded.llm.weights import prepare_adapters, prepare_model
from factcheck.environment import SetupError

NICENESS = 10
"""So that evidence is scored first when cores are short."""


def main() -> int:
    options = _parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.nice(NICENESS)
    try:
        _serve(options)
    except KeyboardInterrupt:
        options.status.unlink(missing_ok=True)
    except Exception as error:  # The hub, the disk and Ollama fail in many ways, and moderators must be told of each.
        _report(options.status, "failed", f"The local language model is not running: {error}")
        return 1
    return 0


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m factcheck.embedded.llm", description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--cache", type=Path, required=True, help="folder for Ollama and the converted model")
    parser.add_argument("--status", type=Path, required=True, help="JSON file that says how far the preparation is")
    parser.add_argument("--model", default=HUB_NAME, help="a SmolLM2 model, by its name on the hub or as a folder")
    parser.add_argument("--adapters", type=Path, help="folder of LoRA adapters; each is served under its own name")
    return parser.parse_args()


def _serve(options: argparse.Namespace) -> None:
    preparing = partial(_report, options.status, "preparing")
    preparing("Starting the local language model.")
    program = conda.install(options.cache.absolute(), "ollama", SPECS) / "ollama"
    model = prepare_model(options.cache, options.model, preparing)
    name = Path(options.model).name
    home = _fresh_folder(options.status.absolute().with_suffix(".ollama"))
    adapters = prepare_adapters(options.adapters, options.model, home) if options.adapters else {}
    # On a port of its own, so that no client is told for a moment that the model does not exist.
    registrar = Ollama(program, home, _free_port(0))
    with registrar.running():
        for served, adapter in {**adapters, name: None}.items():
            registrar.register(served, model, adapter)
    server = Ollama(program, home, _free_port(options.port))
    with server.running():
        server.load(name)
        _report(options.status, "ready", f"The local language model is ready: {', '.join([name, *adapters])}.")
        server.wait()


def _fresh_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(mode=0o700)
    return path


def _free_port(wanted: int) -> int:
    try:
        with socket.create_server(("127.0.0.1", wanted)) as probe:
            return probe.getsockname()[1]
    except OSError as error:
        raise SetupError(f"Port {wanted} is not free.") from error


def _report(path: Path, state: str, detail: str) -> None:
    say(detail)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".partial")
    draft.write_text(json.dumps({"state": state, "detail": detail}))
    draft.replace(path)


if __name__ == "__main__":
    sys.exit(main())
