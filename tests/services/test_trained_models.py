import json
import weakref

import pytest
import torch
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command

from detectors.ecfend import checkpoint
from detectors.ecfend.scorer import Scorer
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.verdicts import Verdict
from factcheck.models import Role
from factcheck.models.trained_models import TrainedModel
from factcheck.services import trained_models, training
from factcheck.services.access import Conflict
from factcheck.text import repeat_key
from tests.support.desk import decide, person, submit
from tests.support.knowledge import FixedScorer, admin
from worker import live_scorer

pytestmark = pytest.mark.django_db

TEXTS = [f"Bridge {number} opened." for number in range(40)]
HELD_OUT = [text for text in TEXTS if repeat_key(text) < "3333"]
TRAINABLE = [text for text in TEXTS if text not in HELD_OUT]


@pytest.fixture
def folder_of(tmp_path, monkeypatch):
    """Folders of stand-in models that always give one verdict. The shipped one says false."""

    def load(folder=None):
        name, verdict = json.loads((folder / "config.json").read_text()) if folder else ("shipped", "false")
        scorer = FixedScorer(Verdict(verdict))
        scorer.name = name
        return scorer

    def make(name, verdict="true"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.json").write_text(json.dumps([name, verdict]))
        return tmp_path / name

    monkeypatch.setattr(Scorer, "load", load)
    monkeypatch.setattr(live_scorer, "_loaded", {})
    return make


def registered(folder, *texts):
    training.register(folder, trained_on=[LabelledClaim(text, text, ()) for text in texts])
    return TrainedModel.objects.get(name=folder.name)


def test_training_gets_true_or_false_decisions_with_evidence_and_never_the_held_out():
    for text, rating in [(TRAINABLE[0], "mostly_true"), (TRAINABLE[1], "satire"), (HELD_OUT[0], "false")]:
        decide(submit(text), rating)
    submit(TRAINABLE[2])
    decide(submit(TRAINABLE[3], evidence=[]))
    [claim] = training.desk_claims()
    assert (claim.claim, claim.verdict, len(claim.evidence)) == (TRAINABLE[0], "true", 2)


def test_both_models_are_measured_on_claims_that_neither_was_trained_on(folder_of):
    for text, rating in zip(HELD_OUT, ["true", "true", "false", "true", "true"], strict=False):
        decide(submit(text), rating)
    decide(submit(TRAINABLE[0]), "true")
    live = registered(folder_of("live", "false"), HELD_OUT[3])
    trained_models.activate(admin(), live)
    result = registered(folder_of("new"), HELD_OUT[4].upper()).comparisons.get()
    assert (result.rival, result.true_claims, result.false_claims, result.fixed, result.broken) == (live, 2, 1, 2, 1)
    assert (result.figures["right"], result.rival_figures["right"], result.p_value) == (2, 1, 1)
    assert result.figures["macro_f1"] == pytest.approx(0.4)


def test_the_sign_test_matches_the_binomial_table():
    assert training._sign_test(9, 1) == pytest.approx(22 / 1024)


def test_a_model_is_activated_only_once_measured_beside_the_live_one(folder_of, capsys):
    early = registered(folder_of("early"))
    with pytest.raises(Conflict, match="not been measured"):
        trained_models.activate(admin(), early)
    decide(submit(HELD_OUT[0]))
    first, second = registered(folder_of("first")), registered(folder_of("second"))
    with pytest.raises(PermissionDenied):
        trained_models.activate(person(Role.EDITOR), first)
    trained_models.activate(admin(), first)
    with pytest.raises(Conflict, match="beside first"):
        trained_models.activate(admin(), second)
    call_command("add_model", "second")
    trained_models.activate(admin(), second)
    assert trained_models.live() == second


def test_a_desk_without_decisions_measures_on_a_file(folder_of, tmp_path, capsys):
    path = tmp_path / "test.jsonl"
    path.write_text(json.dumps({"claim": "Tolls rose.", "verdict": "true", "evidence": ["They rose."]}))
    call_command("add_model", folder_of("new"), "--test", path)
    assert "new: 1 right" in capsys.readouterr().out
    call_command("add_model", folder_of("crammed"), "--test", path, "--trained-on", path)
    assert "cannot be activated" in capsys.readouterr().out


def test_the_worker_follows_activation_and_roll_back_with_one_model_in_memory(folder_of):
    decide(submit(HELD_OUT[0]))
    model = registered(folder_of("new"))
    shipped = weakref.ref(live_scorer.current())
    assert live_scorer.current() is shipped()
    trained_models.activate(admin(), model)
    assert (live_scorer.current().name, shipped()) == ("new", None)
    trained_models.activate(admin(), None)
    assert live_scorer.current().name == "shipped"
    trained_models.activate(admin(), TrainedModel.objects.get())
    assert live_scorer.current().name == "new"


def test_real_weights_come_back_from_postgres_unchanged(tmp_path):
    network = checkpoint.load().model
    with torch.no_grad():
        next(network.parameters()).add_(0.01)
    checkpoint.save(network, tmp_path, {})
    name = checkpoint.load(tmp_path).name
    with trained_models.unpacked(trained_models.store(tmp_path, name, "", set())) as folder:
        assert checkpoint.load(folder).name == name != checkpoint.load().name


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(CommandError, match="no usable model"):
        call_command("add_model", tmp_path)
    assert not TrainedModel.objects.exists()
