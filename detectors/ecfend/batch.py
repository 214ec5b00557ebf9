"""Cases as tensors. Below, B is the number of claims and K the most evidence items that one of them has."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from detectors.ecfend.features import Case, Cues
from detectors.ecfend.graph import Graphs
from detectors.ecfend.kinship import kinship_of

NAME_BUCKETS = 2**14
ENTAILMENT_WIDTH = 3 + 2 * 768


@dataclass(frozen=True)
class Votes:
    related: Tensor
    """[B, K, K]: 1 where two items cast one vote."""
    portion: Tensor
    """[B, K]: 1 / the number of copies of an item; 0 for padding."""

    def shared(self, weight: Tensor) -> Tensor:
        """Scales `weight` [B, K, n] so that related items together weigh as one.

        Their total becomes their self-weighted mean, which neither more copies nor weightless items can move.
        """
        own = self.portion[..., None] * weight
        total = (self.related @ own).clamp(min=1e-6)
        return own / total * (self.related @ (own * weight)) / total

    def from_others(self, weight: Tensor) -> Tensor:
        """For each item, the sum of `weight` over the sources independent of it."""
        return (1 - self.related) @ self.shared(weight)


class Batch:
    """Every case needs at least one reading. A tensor is built only if the model asks for it."""

    def __init__(self, cases: Sequence[Case], device: torch.device) -> None:
        self.cases, self.device = cases, device
        self.readings = [reading for case in cases for reading in case.readings]
        counts = self.tensor([len(case.readings) for case in cases])
        self.real = torch.arange(int(counts.max()), device=device) < counts[:, None]
        self.claim_of = self.real.nonzero()[:, 0]
        self.claim_graphs = Graphs.join([case.graph for case in cases], device)
        self.evidence_graphs = Graphs.join([reading.graph for reading in self.readings], device)

    def tensor(self, values: object, dtype: type | None = None) -> Tensor:
        return torch.from_numpy(np.asarray(values, dtype=dtype)).to(self.device)

    def by_claim(self, values: Tensor) -> Tensor:
        """[items, ...] as [B, K, ...], padded with zeros."""
        return values.new_zeros(*self.real.shape, *values.shape[1:]).index_put((self.real,), values)

    @cached_property
    def cues(self) -> Tensor:
        return self.tensor([reading.cues for reading in self.readings], np.float32)

    def cue(self, *names: str) -> Tensor:
        return self.cues[:, [Cues._fields.index(name) for name in names]]

    @cached_property
    def entailment(self) -> Tensor:
        """[items, ENTAILMENT_WIDTH]; zeros for a passage that was not read."""
        unread = np.zeros(ENTAILMENT_WIDTH, dtype=np.float32)
        return self.tensor([unread if one.entailment is None else one.entailment for one in self.readings])

    @cached_property
    def sites(self) -> Tensor:
        return self._buckets([reading.site for reading in self.readings])

    @cached_property
    def claimants(self) -> Tensor:
        return self._buckets([case.claimant for case in self.cases])

    @cached_property
    def votes(self) -> Votes:
        claims, slots = self.real.shape
        related, portion = np.zeros((claims, slots, slots)), np.zeros((claims, slots))
        for row, case in enumerate(self.cases):
            kinship, count = kinship_of(case.readings), len(case.readings)
            related[row, :count, :count] = kinship.voices
            portion[row, :count] = 1 / kinship.copies.sum(axis=1)
        return Votes(self.tensor(related, np.float32), self.tensor(portion, np.float32))

    def _buckets(self, names: list[str]) -> Tensor:
        return self.tensor([zlib.crc32(ascii(name).encode()) % NAME_BUCKETS for name in names])
