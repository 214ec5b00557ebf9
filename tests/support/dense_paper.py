"""The ECFEND paper written out plainly, with dense padded matrices and loops, on a model's own weights."""

import math

import torch

SLOTS = 30


def dense_graphs(texts, length):
    """Token lists as padded node tokens [n, length], adjacency [n, length, length] and a mask of real nodes."""
    tokens = torch.zeros(len(texts), length, dtype=torch.long)
    adjacency = torch.zeros(len(texts), length, length)
    for row, text in enumerate(texts):
        nodes = sorted(set(text))
        tokens[row, : len(nodes)] = torch.tensor(nodes)
        places = [nodes.index(token) for token in text]
        near = [(place, other) for at, place in enumerate(places) for other in places[max(at - 2, 0) : at + 3]]
        adjacency[row, *torch.tensor(near).T] = 1
    degree = adjacency.sum(dim=-1)
    scale = degree.clamp(min=1) ** -0.5
    return tokens, scale[:, :, None] * adjacency * scale[:, None, :], degree > 0


def gated(layer, x, adjacency):
    a = adjacency @ x
    z = torch.sigmoid(layer.update_gate(torch.cat([a, x], dim=-1)))
    r = torch.sigmoid(layer.reset_gate(torch.cat([a, x], dim=-1)))
    return z * torch.tanh(layer.from_neighbours(a) + layer.from_self(r * x)) + (1 - z) * x


def encode(encoder, claims, evidence, claim_of):
    tokens, adjacency, real = claims
    words = gated(encoder.claim_layer, encoder.claim_input(encoder.token_vectors[tokens]), adjacency)
    claim = (words * real[..., None]).sum(dim=1) / real.sum(dim=1, keepdim=True)

    tokens, adjacency, real = evidence
    words = gated(encoder.first_layer, encoder.first_input(encoder.token_vectors[tokens]), adjacency)
    scores = gated(encoder.pruning_layer, encoder.pruning_input(words), adjacency)[..., 0].masked_fill(~real, -math.inf)
    better = (scores[:, None, :] > scores[:, :, None]).sum(dim=-1)
    kept = better < encoder.kept_words * real.sum(dim=1, keepdim=True)
    words = gated(encoder.second_layer, encoder.second_input(words), adjacency * (kept[:, None] | kept[:, :, None]))
    attention = encoder.word_attention(torch.tanh(encoder.word_key(words) + encoder.claim_query(claim)[claim_of, None]))
    return claim, (attention.masked_fill(~real[..., None], -math.inf).softmax(dim=1).mT @ words).flatten(1)


def equations(stages, h_c, s_c, h_e, s_e):
    """One claim: the probability that it is true, and C_r."""
    count, module = len(h_e), stages.credibility
    h = torch.zeros(SLOTS, h_e.shape[1] + s_e.shape[1])
    h[:count] = torch.cat([h_e, s_e], dim=1)

    def es(q, k):
        return module.scale * (q @ k.T) / math.sqrt(q.shape[1])

    c = torch.ones(SLOTS)
    for step in module.steps:
        m = es(h, torch.diag(c) @ h)  # 1
        c = torch.tanh(torch.exp(m[:, :count].mean(dim=1) @ step.weight.T))  # 2
    m = es(h, torch.diag(c) @ h)  # 3
    c_r = torch.tanh(torch.exp(m @ module.readout.weight.T))[:count]  # 4

    h, claim = h[:count], torch.cat([h_c, s_c])
    w_o1, w_o2 = stages.attention[0].weight.T, stages.attention[2].weight.T
    o = torch.softmax(torch.tanh(torch.cat([h, claim.repeat(count, 1)], dim=1) @ w_o1) @ w_o2, dim=0)  # 5
    x = torch.cat([c_r, o], dim=1) @ stages.gate.weight.T + stages.gate.bias  # 7
    heads = o.shape[1]
    h_evds = (h.T @ (x[:, :heads] * torch.sigmoid(x[:, heads:]))).flatten()  # 8, 6
    p_r, _ = torch.softmax(torch.cat([h_evds, claim]) @ stages.predictor.weight.T + stages.predictor.bias, dim=0)  # 9
    return p_r, c_r
