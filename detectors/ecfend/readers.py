"""The two frozen transformers: one embeds a text, the other tells whether a passage entails a claim."""

import hashlib
import math
import sqlite3
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer
from tqdm import tqdm

from detectors.ecfend.pretrained import pretrained_folder

Vectors = NDArray[np.float32]
Input = str | tuple[str, str]

MAX_TOKENS = 256
BATCH_TOKENS = 1536
ENTAILMENT_LABELS = ("entailment", "contradiction", "neutral")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def lean_of(entailment: Vectors | None) -> float:
    """From what `EntailmentReader` gives: the chance of entailment less that of contradiction."""
    if entailment is None:
        return 0.0
    odds = np.exp(entailment[:3])
    return float((odds[0] - odds[1]) / odds.sum())


def load_tokenizer(name: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(pretrained_folder(name) / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # "[SEP]" in a page is text.
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


class Reader:
    """Gives one vector per input. With a `cache` file, as in training, no input is read twice."""

    architecture: str

    def __init__(self, name: str, cache: Path | None = None) -> None:
        self.name = name
        self.tokenizer = load_tokenizer(name)
        self._cache = sqlite3.connect(cache, timeout=60) if cache else None
        if self._cache:
            self._cache.execute("CREATE TABLE IF NOT EXISTS vectors_v1 (key BLOB PRIMARY KEY, vector BLOB)")

    @cached_property
    def model(self) -> Any:
        import transformers  # Takes seconds, which a run from the cache is spared.

        transformers.logging.disable_progress_bar()
        device = best_device()
        # bfloat16 is three times as fast on a CPU that has it, and far slower on one that has not.
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
        loader = getattr(transformers, self.architecture)
        model = loader.from_pretrained(pretrained_folder(self.name), dtype=torch.bfloat16 if native else torch.float32)
        return model.to(device).eval()

    def read(self, inputs: Sequence[Input]) -> Vectors:
        # Sorted, so that the batches and their rounding do not depend on the order of the inputs.
        distinct = sorted(set(inputs))
        known = {text: vector for text in distinct if (vector := self._recall(text)) is not None}
        missing = [text for text in distinct if text not in known]
        with tqdm(total=len(missing), desc=self.name, disable=not self._cache, delay=5, mininterval=5) as progress:
            for texts, encodings in self._batches(missing):
                vectors = dict(zip(texts, self._run(encodings), strict=True))
                self._remember(vectors)
                known |= vectors
                progress.update(len(texts))
        return np.array([known[text] for text in inputs], dtype=np.float32)

    def _vectors(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def _batches(self, texts: list[Input]) -> Iterator[tuple[list[Input], list[Encoding]]]:
        """Inputs of like length share a batch, so that little of it is padding."""
        waiting = sorted(((text, self._encode(text)) for text in texts), key=lambda pair: -len(pair[1]))
        while waiting:
            longest = len(waiting[0][1])
            batch = [pair for pair in waiting[: BATCH_TOKENS // longest] if len(pair[1]) > 0.6 * longest]
            del waiting[: len(batch)]
            yield [text for text, _ in batch], [encoding for _, encoding in batch]

    def _encode(self, text: Input) -> Encoding:
        return self.tokenizer.encode(text) if isinstance(text, str) else self.tokenizer.encode(*text)

    def _run(self, encodings: list[Encoding]) -> NDArray[np.float16]:
        for encoding in encodings:
            # The CPU backend builds and keeps a kernel for each shape, so lengths are rounded up.
            encoding.pad(8 * math.ceil(len(encodings[0]) / 8))
        ids = torch.tensor([encoding.ids for encoding in encodings], device=self.model.device)
        mask = torch.tensor([encoding.attention_mask for encoding in encodings], device=self.model.device)
        with torch.inference_mode():
            return self._vectors(ids, mask).half().cpu().numpy()

    def _key(self, text: Input) -> bytes:
        return hashlib.sha256(ascii((self.name, text)).encode()).digest()

    def _recall(self, text: Input) -> NDArray[np.float16] | None:
        query = "SELECT vector FROM vectors_v1 WHERE key = ?"
        row = self._cache.execute(query, [self._key(text)]).fetchone() if self._cache else None
        return np.frombuffer(row[0], dtype=np.float16) if row else None

    def _remember(self, vectors: dict[Input, NDArray[np.float16]]) -> None:
        if self._cache:
            rows = [(self._key(text), vector.tobytes()) for text, vector in vectors.items()]
            with self._cache:
                self._cache.executemany("INSERT OR REPLACE INTO vectors_v1 VALUES (?, ?)", rows)


class SentenceReader(Reader):
    """A text gives its unit vector."""

    architecture = "AutoModel"

    def _vectors(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        return torch.nn.functional.normalize((states * mask[..., None]).sum(dim=1))


class EntailmentReader(Reader):
    """(passage, claim) gives the logits of `ENTAILMENT_LABELS`, followed by two of the model's inner states."""

    architecture = "AutoModelForSequenceClassification"

    def _vectors(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        columns = [self.model.config.label2id[label] for label in ENTAILMENT_LABELS]
        # The last layer has boiled the pair down to three classes; a layer two thirds of the way up keeps more.
        middle = output.hidden_states[len(output.hidden_states) * 2 // 3].float()
        mean = (middle * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        return torch.cat([output.logits[:, columns].float(), output.hidden_states[-1][:, 0].float(), mean], dim=1)
