"""Stage 1: the graph-based text encoder."""

from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric.nn import MessagePassing, global_add_pool, global_mean_pool
from torch_geometric.utils import softmax, to_dense_batch

from detectors.ecfend.config import Config
from detectors.ecfend.graph import Graphs


class _SymmetricProduct(torch.autograd.Function):
    """A @ X for a symmetric sparse A. Torch's own backward pass transposes A, which costs more than the product."""

    @staticmethod
    def forward(context: Any, adjacency: Tensor, x: Tensor) -> Tensor:
        context.adjacency = adjacency
        return adjacency @ x

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor]:
        return None, context.adjacency @ gradients[0]


class GatedLayer(MessagePassing):
    """One GGNN step on projected inputs x [nodes, width], with a = A @ x:

    z, r = sigmoid([a; x] W),  x' = z * tanh(a U + (r * x) V) + (1 - z) * x
    """

    def __init__(self, width: int) -> None:
        super().__init__(aggr="add")
        self.update_gate = nn.Linear(2 * width, width)
        self.reset_gate = nn.Linear(2 * width, width)
        self.from_neighbours = nn.Linear(width, width)
        self.from_self = nn.Linear(width, width, bias=False)

    def forward(self, x: Tensor, adjacency: Tensor) -> Tensor:
        neighbours = self.propagate(adjacency, x=x)
        both = torch.cat([neighbours, x], dim=1)
        candidate = self.from_neighbours(neighbours) + self.from_self(self.reset_gate(both).sigmoid() * x)
        return torch.lerp(x, candidate.tanh(), self.update_gate(both).sigmoid())

    def message_and_aggregate(self, adj_t: Tensor, x: Tensor) -> Tensor:
        return _SymmetricProduct.apply(adj_t, x)


class GraphEncoder(nn.Module):
    """A claim passes one layer and is averaged. Evidence passes two, and is pooled by attention from its claim."""

    token_vectors: Tensor

    def __init__(self, config: Config, token_vectors: Tensor) -> None:
        super().__init__()
        width = config.width
        self.kept_words = config.kept_words
        self.evidence_width = width * config.word_heads
        self.register_buffer("token_vectors", token_vectors, persistent=False)
        self.dropout = nn.Dropout(config.dropout)
        self.claim_input = nn.Linear(token_vectors.shape[1], width, bias=False)
        self.claim_layer = GatedLayer(width)
        self.first_input = nn.Linear(token_vectors.shape[1], width, bias=False)
        self.first_layer = GatedLayer(width)
        self.pruning_input = nn.Linear(width, 1, bias=False)
        self.pruning_layer = GatedLayer(1)
        self.second_input = nn.Linear(width, width, bias=False)
        self.second_layer = GatedLayer(width)
        self.word_key = nn.Linear(width, width, bias=False)
        self.claim_query = nn.Linear(width, width, bias=False)
        self.word_attention = nn.Linear(width, config.word_heads, bias=False)

    def forward(self, claims: Graphs, evidence: Graphs, claim_of: Tensor) -> tuple[Tensor, Tensor]:
        """[claims, width] and [evidence, word heads * width]. `claim_of` gives each evidence's claim."""
        claim_words = self.claim_layer(self._embed(claims, self.claim_input), claims.adjacency())
        claim = global_mean_pool(claim_words, claims.graph_of)
        adjacency = evidence.adjacency()
        words = self.first_layer(self._embed(evidence, self.first_input), adjacency)
        if self.kept_words < 1:
            adjacency = evidence.adjacency(self._best_words(words, adjacency, evidence.graph_of))
        words = self.second_layer(self.second_input(words), adjacency)
        query = self.claim_query(claim).index_select(0, claim_of[evidence.graph_of])
        attention = softmax(self.word_attention((self.word_key(words) + query).tanh()), evidence.graph_of)
        pooled = global_add_pool((attention[:, :, None] * words[:, None, :]).flatten(1), evidence.graph_of)
        return self.dropout(claim), self.dropout(pooled)

    def _embed(self, graphs: Graphs, projection: nn.Linear) -> Tensor:
        """A token is projected once, however many texts of the batch hold it."""
        distinct, place = graphs.tokens.unique(return_inverse=True)
        return self.dropout(projection(self.token_vectors[distinct])).index_select(0, place)

    @torch.no_grad()
    def _best_words(self, words: Tensor, adjacency: Tensor, graph_of: Tensor) -> Tensor:
        """As in the authors' code, the choice passes no gradient to its scorer."""
        scores = self.pruning_layer(self.pruning_input(words), adjacency)[:, 0]
        padded, real = to_dense_batch(scores, graph_of, fill_value=-torch.inf)
        rank = padded.argsort(dim=1, descending=True, stable=True).argsort(dim=1)
        return (rank < self.kept_words * real.sum(dim=1, keepdim=True))[real]
