"""Sentence embeddings from all-MiniLM-L6-v2, through ONNX so that the caller needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from detectors.hub import model_file

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
EMBEDDER_FILES = ("tokenizer.json", "onnx/model.onnx")
MAX_TOKENS = 256
BATCH_SIZE = 32


@dataclass(frozen=True)
class Encoding:
    vector: NDArray[np.float32]
    """A unit vector for the whole text."""
    tokens: NDArray[np.float32]
    """A row for each word piece, in its context."""


class Embedder:
    def __init__(self, name: str = EMBEDDER, threads: int = 1) -> None:
        self.name = name
        tokenizer_path, model_path = (str(model_file(name, file)) for file in EMBEDDER_FILES)
        self._tokenizer = Tokenizer.from_file(tokenizer_path)
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.enable_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(model_path, options, providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector per text, in order."""
        return np.array([encoding.vector for encoding in self.encode(texts)], dtype=np.float32)

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        # Texts of like length share a batch, so that little of it is padding.
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        encodings: dict[int, Encoding] = {}
        for start in range(0, len(texts), BATCH_SIZE):
            batch = order[start : start + BATCH_SIZE]
            encodings.update(zip(batch, self._encode_batch([texts[index] for index in batch]), strict=True))
        return [encodings[index] for index in range(len(texts))]

    def _encode_batch(self, texts: list[str]) -> list[Encoding]:
        pieces = self._tokenizer.encode_batch(texts)
        ids = np.array([piece.ids for piece in pieces], dtype=np.int64)
        mask = np.array([piece.attention_mask for piece in pieces], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, inputs)[0]
        return [_encoding(rows[:length]) for rows, length in zip(states, mask.sum(axis=1), strict=True)]


def _encoding(states: NDArray[np.float32]) -> Encoding:
    total = states.sum(axis=0)
    # The first and last rows are the tokenizer's own marks.
    return Encoding(total / np.linalg.norm(total), states[1:-1])
