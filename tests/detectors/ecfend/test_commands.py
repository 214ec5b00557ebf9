import json

import pytest
from django.core.management import CommandError, call_command

from detectors.ecfend import checkpoint
from detectors.ecfend.scorer import Scorer
from detectors.evaluation.jsonlines import to_json_line
from tests.support.ecfend import CLAIM, CONTRARY, labelled_claims, shipped_scorer


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "labelled.jsonl"
    path.write_text("\n".join(map(to_json_line, labelled_claims())))
    return path


def test_score_answers_every_record_in_order_and_names_the_bad_one(tmp_path, capsys, monkeypatch):
    scorer = shipped_scorer()
    monkeypatch.setattr(Scorer, "load", lambda folder: scorer)
    records = [
        {"id": "a", "claim": 7, "evidence": []},
        {"id": "b", "claim": CLAIM, "evidence": [{"text": CONTRARY, "source": "example.org"}]},
    ]
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, records)))
    with pytest.raises(CommandError, match="1 of 2 records"):
        call_command("score", tmp_path / "claims.jsonl")
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert bad == {"id": "a", "error": 'line 1: "claim" must be text, not 7'}
    assert (good["id"], good["verdict"], good["evidence"][0]["stance"]) == ("b", "false", "refutes")


def test_score_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.jsonl"):
        call_command("score", tmp_path / "absent.jsonl")


def test_training_on_a_file_fine_tunes_the_shipped_model_and_evaluate_measures_it(labelled, tmp_path, capsys):
    cache = f"--cache={tmp_path / 'cache'}"
    call_command("train", labelled, f"--out={tmp_path / 'model'}", "--epochs=1", cache)
    capsys.readouterr()
    call_command("evaluate", "ecfend", labelled, f"--model={tmp_path / 'model'}", "--json", cache)
    ((title, figures),) = json.loads(capsys.readouterr().out).items()
    assert shipped_scorer().name not in title
    assert (figures["claims"], figures["macro_f1"]) == (8, 1)


def test_folds_are_trained_with_ablations_and_averaged(tmp_path, capsys):
    rows = {
        claim.id: {"claim_text": claim.claim, "cred_label": claim.verdict, "evidences": [[1, item.text, item.source]]}
        for claim in labelled_claims()
        for item in claim.evidence
    }
    for name in ("dev", *(f"test_{fold}" for fold in range(5))):
        (tmp_path / f"{name}.json").write_text(json.dumps(rows))
    models, cache = tmp_path / "models", f"--cache={tmp_path / 'cache'}"
    ablated = ["--recipe=paper", "--no-credibility", "--iterations=0", "--epochs=1"]
    call_command("train", tmp_path, f"--out={models}", cache, *ablated, "--folds", "0", "3")
    config = checkpoint.load(models / "fold_3").model.config
    assert (config.credibility, config.iterations) == (False, 0)
    capsys.readouterr()
    call_command("evaluate", "ecfend", tmp_path, f"--model={models}", "--json", "--robustness", "--baselines", cache)
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["fold 0", "fold 3", "mean of 2 folds"]
    assert report["mean of 2 folds"]["off_topic_auc"] == 0.5
    assert report["mean of 2 folds"]["baseline_evidence_only_macro_f1"] == 1


def test_build_snopes_cg_writes_claims_that_can_be_read_back(labelled, capsys):
    call_command("build_snopes_cg", labelled, "--limit=3")
    assert capsys.readouterr().out.splitlines() == labelled.read_text().splitlines()[:3]
