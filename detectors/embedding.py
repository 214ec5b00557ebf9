"""Sentence embeddings from all-MiniLM-L6-v2, through ONNX so that the caller needs no torch."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from detectors.hub import model_file

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
EMBEDDER_FILES = ("tokenizer.json", "onnx/model.onnx")
MAX_TOKENS = 256
BATCH_SIZE = 32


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
        # Texts of like length share a batch, so that little of it is padding.
        order = np.argsort([len(text) for text in texts])
        batches = [order[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE)]
        vectors = np.concatenate([self._embed_batch([texts[index] for index in batch]) for batch in batches])
        return vectors[np.argsort(order)]

    def _embed_batch(self, texts: list[str]) -> NDArray[np.float32]:
        encodings = self._tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings], dtype=np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        summed = (self._session.run(None, inputs)[0] * mask[..., None]).sum(axis=1)
        return (summed / np.linalg.norm(summed, axis=1, keepdims=True)).astype(np.float32)
