"""A private Ollama server. Its conda-forge build picks AVX2 or AVX-512 code at run time, so nothing is compiled."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx2
import psutil

from factcheck.embedded.llm import CONTEXT_TOKENS
from factcheck.embedded.processes import MARK_VARIABLE, Child, stop
from factcheck.environment import SetupError

SPECS = ("ollama ==0.24.0 cpu*",)
START_SECONDS = 120
LOAD_SECONDS = 600
STOP_SECONDS = 3
MOST_THREADS = 8


def threads() -> int:
    """All cores but one. The threads wait for each other by spinning, so one that is pre-empted stalls them all."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else MOST_THREADS + 1
    return max(min(psutil.cpu_count(logical=False) or 1, usable, MOST_THREADS + 1) - 1, 1)


class Ollama:
    def __init__(self, program: Path, home: Path, port: int) -> None:
        self._blobs = home / "models" / "blobs"
        self._url = f"http://127.0.0.1:{port}"
        environment = {
            "HOME": str(home),
            "OLLAMA_HOST": self._url,
            "OLLAMA_MODELS": str(self._blobs.parent),
            "OLLAMA_CONTEXT_LENGTH": str(CONTEXT_TOKENS),
            "OLLAMA_KEEP_ALIVE": "1h",
            "OLLAMA_MAX_LOADED_MODELS": "2",
            "OLLAMA_NO_CLOUD": "1",
        }
        # The mark extends our own, so whoever supervises this process can find these children too.
        mark = f"{os.environ.get(MARK_VARIABLE, '')}ollama:{os.getpid()}:"
        self._child = Child("ollama", [program, "serve"], mark, environment, log=home / "ollama.log")

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            self._child.start()
            self._wait_until_it_answers()
            yield
        finally:
            stop([self._child], STOP_SECONDS)

    def register(self, name: str, model: Path, adapter: Path | None = None) -> None:
        # Ollama would otherwise read a repeated word as a fault, and quoting is all repetition.
        parameters = {"num_thread": threads(), "repeat_penalty": 1.0}
        files = {"files": self._link(model)} | ({"adapters": self._link(adapter)} if adapter else {})
        self._post("/api/create", {"model": name, "parameters": parameters, **files})

    def load(self, name: str) -> None:
        self._post("/api/generate", {"model": name})

    def wait(self) -> None:
        """Returns only by raising, when the server has died."""
        while self._child.is_running():
            time.sleep(1)
        raise self._failure("stopped")

    def _link(self, weights: Path) -> dict[str, str]:
        """A link where Ollama keeps uploads saves a second copy of the weights."""
        if not (link := self._blobs / weights.name).exists():
            link.symlink_to(weights.resolve())
        return {"weights.gguf": weights.name.replace("-", ":")}

    def _post(self, path: str, body: dict[str, Any]) -> None:
        reply = httpx2.post(self._url + path, json=body | {"stream": False}, timeout=LOAD_SECONDS, trust_env=False)
        if reply.is_error:
            raise self._failure(f"could not load {body['model']} ({reply.text[:200]})")

    def _wait_until_it_answers(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self._child.is_running() and time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                httpx2.get(self._url, trust_env=False)
                return
            time.sleep(0.1)
        raise self._failure("did not start")

    def _failure(self, what: str) -> SetupError:
        return SetupError(f"Ollama {what}. Its log is {self._child.log}.")
