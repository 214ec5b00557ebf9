"""The real local model server, started as `up` starts it."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from detectors.roefnd.chat import Chat, Endpoint
from factcheck.embedded.llm import CONTEXT_TOKENS


@dataclass
class LocalLlm:
    process: subprocess.Popen
    url: str
    status: dict

    def chat(self, model):
        return Chat(Endpoint(self.url, "", model, CONTEXT_TOKENS, timeout=900))

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def local_llm(cache: Path, folder: Path, *options: str):
    """Yields once the server is ready or has given up."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    status = folder / "status.json"
    places = [f"--port={port}", f"--cache={cache}", f"--status={status}"]
    with subprocess.Popen([sys.executable, "-m", "factcheck.embedded.llm", *places, *options]) as process:
        try:
            while process.poll() is None and _read(status).get("state") != "ready":
                time.sleep(0.1)
            yield LocalLlm(process, f"http://127.0.0.1:{port}/v1", _read(status))
        finally:
            process.terminate()


def _read(status):
    return json.loads(status.read_text()) if status.exists() else {}
