"""Texts as graphs: a node per distinct token, and an edge between tokens that stand close together."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

REACH = 2


@dataclass(frozen=True)
class TextGraph:
    tokens: NDArray[np.int32]
    edges: NDArray[np.int16]
    """[2, edges]: both directions and self-loops, sorted by first node."""

    @classmethod
    def of(cls, token_ids: Sequence[int]) -> "TextGraph":
        # An empty text gets the padding token, so that every graph has a node to pool.
        tokens, nodes = np.unique(np.array(token_ids or [0], dtype=np.int32), return_inverse=True)
        joined = np.eye(len(tokens), dtype=bool)
        for distance in range(1, REACH + 1):
            joined[nodes[:-distance], nodes[distance:]] = True
        return cls(tokens, np.array(np.nonzero(joined | joined.T), dtype=np.int16))


@dataclass(frozen=True)
class Graphs:
    """Many graphs as one, without padding."""

    tokens: Tensor
    graph_of: Tensor
    """[nodes]: the graph that each node belongs to."""
    edges: Tensor
    weights: Tensor
    """[edges]: 1 / sqrt(degree of one end * degree of the other)."""

    @classmethod
    def join(cls, graphs: Sequence[TextGraph], device: torch.device) -> "Graphs":
        sizes = np.array([len(graph.tokens) for graph in graphs])
        offsets = np.repeat(np.cumsum(sizes) - sizes, [graph.edges.shape[1] for graph in graphs])
        edges = np.concatenate([graph.edges for graph in graphs], axis=1) + offsets
        scale = np.bincount(edges[0]).astype(np.float32) ** -0.5
        tokens = np.concatenate([graph.tokens for graph in graphs]).astype(np.int64)
        arrays = tokens, np.repeat(np.arange(len(graphs)), sizes), edges, scale[edges[0]] * scale[edges[1]]
        return cls(*(torch.from_numpy(array).to(device) for array in arrays))

    def adjacency(self, kept: Tensor | None = None) -> Tensor:
        """The sparse, symmetric [nodes, nodes] matrix. With `kept`, edges between two other nodes weigh nothing."""
        first, second = self.edges
        weights = self.weights if kept is None else self.weights * (kept[first] | kept[second])
        row_starts = torch.nn.functional.pad(torch.bincount(first).cumsum(0), (1, 0))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
            return torch.sparse_csr_tensor(
                row_starts.int(), second.int(), weights, (len(self.tokens),) * 2, check_invariants=False
            )
