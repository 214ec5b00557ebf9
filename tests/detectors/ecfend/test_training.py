import json
from dataclasses import replace

import pytest

from detectors.ecfend import checkpoint
from detectors.ecfend.config import RECIPES, Recipe
from detectors.ecfend.features import Featuriser
from detectors.ecfend.scorer import Scorer
from detectors.ecfend.training import Trainer
from detectors.evaluation.datasets import Corpus
from detectors.evaluation.jsonlines import DataError
from detectors.evaluation.verdicts import Examiner
from tests.support.ecfend import labelled_claims

CLAIMS = labelled_claims()


def train(folder, name="paper", claims=CLAIMS, **schedule):
    recipe = Recipe(RECIPES[name].config, replace(RECIPES[name].schedule, batch_size=2, **schedule))
    messages = []
    Trainer(recipe, Featuriser(recipe.config), messages.append).train(Corpus(claims), folder)
    return messages


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(folder, epochs=1)
    return folder


@pytest.mark.parametrize("name", ["paper", "default-lexical"])
def test_a_saved_model_has_learnt_its_claims(tmp_path, name):
    train(tmp_path, name, averaging=0, learning_rate=0.01)
    answers = Examiner.load(tmp_path).answers(CLAIMS)
    assert [answer.verdict for answer in answers] == [claim.verdict for claim in CLAIMS]


def test_the_same_seed_gives_the_same_weights(tmp_path, trained):
    train(tmp_path, epochs=1)
    assert checkpoint.load(tmp_path).name == checkpoint.load(trained).name


def test_a_finished_run_is_skipped_until_its_data_changes(tmp_path):
    train(tmp_path, epochs=1)
    assert train(tmp_path, epochs=1) == [f"{tmp_path} is already trained"]
    assert "epoch 1" in train(tmp_path, claims=CLAIMS[:6], epochs=1)[-1]


def test_claims_of_one_verdict_are_refused(tmp_path):
    with pytest.raises(DataError, match="found 4 true and 0 false"):
        train(tmp_path, claims=CLAIMS[::2])


def test_a_model_that_reads_no_stance_cannot_score_for_a_desk(trained):
    with pytest.raises(checkpoint.CheckpointError, match="benchmarks only"):
        Scorer.load(trained)


@pytest.mark.parametrize(
    ("change", "weights", "message"),
    [
        ({"format_version": 2}, None, "version 2"),
        ({"config": {"width": 5}}, None, "do not fit"),
        ({"config": {"width": "wide"}}, None, "no usable model"),
        ({}, b"cut off", "no usable model"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, trained, change, weights, message):
    (tmp_path / "config.json").write_text(json.dumps(json.loads((trained / "config.json").read_text()) | change))
    (tmp_path / "model.safetensors").write_bytes(weights or (trained / "model.safetensors").read_bytes())
    with pytest.raises(checkpoint.CheckpointError, match=message):
        checkpoint.load(tmp_path)
