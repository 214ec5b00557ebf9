import random
from dataclasses import replace

import pytest
import torch

from detectors.ecfend.config import RECIPES
from detectors.ecfend.features import Case, Reading
from detectors.ecfend.graph import Graphs, TextGraph
from detectors.ecfend.model import Ecfend
from detectors.ecfend.passages import Passage
from tests.support.dense_paper import dense_graphs, encode, equations

CONFIG = replace(RECIPES["paper"].config, width=8, source_width=4)
COUNTS = (1, 4, 30)
rng = random.Random(0)
CLAIMS = [rng.choices(range(60), k=6) for _ in COUNTS]
EVIDENCE = [[rng.choices(range(60), k=rng.randint(1, 25)) for _ in range(count)] for count in COUNTS]


def build(config=CONFIG):
    torch.manual_seed(0)
    model = Ecfend(config, torch.randn(60, 12)).eval()
    cases = [
        Case("", "ann", TextGraph.of(claim), tuple(reading(text) for text in texts))
        for claim, texts in zip(CLAIMS, EVIDENCE, strict=True)
    ]
    return model, model.batch(cases)


def reading(tokens):
    return Reading(Passage(""), f"site{tokens[0]}", TextGraph.of(tokens), None, frozenset())


def transcribed(model, batch):
    texts = [text for texts in EVIDENCE for text in texts]
    h_c, h_e = encode(model.encoder, dense_graphs(CLAIMS, 30), dense_graphs(texts, 100), batch.claim_of)
    s_c, s_e = model.stages.claimants(batch.claimants), model.stages.sites(batch.sites)
    parts = zip(h_c, s_c, h_e.split(COUNTS), s_e.split(COUNTS), strict=True)
    return [equations(model.stages, *part) for part in parts]


def test_a_graph_joins_tokens_up_to_two_apart_and_merges_repeats():
    adjacency = Graphs.join([TextGraph.of([7, 8, 9, 10, 10])], torch.device("cpu")).adjacency().to_dense()
    assert (adjacency > 0).int().tolist() == [[1, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 1]]
    assert adjacency[0, 1] == pytest.approx(12**-0.5)


def test_the_paper_architecture_equals_the_dense_equations():
    model, batch = build()
    output = model(batch)
    for row, (p_true, credibility) in enumerate(transcribed(model, batch)):
        torch.testing.assert_close(output.logit[row].sigmoid(), p_true)
        torch.testing.assert_close(output.credibility[row, : COUNTS[row]], credibility.mean(dim=1))


def test_its_gradients_equal_those_of_the_dense_equations():
    model, batch = build()
    weights = [model.encoder.first_input.weight, model.stages.credibility.steps[0].weight]
    ours = torch.autograd.grad(model(batch).logit.sigmoid().sum(), weights)
    dense = torch.autograd.grad(sum(p_true for p_true, _ in transcribed(model, batch)), weights)
    torch.testing.assert_close(ours, dense)


def test_large_similarities_leave_gradients_finite():
    model, batch = build()
    model.stages.credibility.scale.data.fill_(1e6)
    model(batch).logit.sum().backward()
    assert model.encoder.first_input.weight.grad.isfinite().all()


def test_without_the_credibility_module_every_item_is_trusted():
    model, batch = build(replace(CONFIG, credibility=False))
    assert (model(batch).credibility == 1).all()
