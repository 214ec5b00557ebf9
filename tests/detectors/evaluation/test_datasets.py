import json

import pytest

from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.datasets import read_averitec_split, read_claims
from detectors.evaluation.jsonlines import DataError


def averitec(claim):
    answer = {
        "answer": "No",
        "boolean_explanation": "It is shut.",
        "source_url": "https://web.archive.org/web/2020/https://news.example.co.uk/a",
    }
    questions = [{"question": "Is it open", "answers": [answer]}]
    return {"claim": claim, "required_reannotation": False, "label": "Refuted", "questions": questions}


def test_averitec_answers_become_items_from_the_original_site(tmp_path):
    (tmp_path / "dev.json").write_text(json.dumps([averitec("It is open.")]))
    (claim,) = read_claims(tmp_path / "dev.json")
    assert (claim.verdict, claim.evidence) == ("false", (EvidenceItem("Is it open? No. It is shut.", "example.co.uk"),))


def test_no_averitec_claim_is_in_two_parts(tmp_path):
    (tmp_path / "dev.json").write_text(json.dumps([averitec("0")]))
    (tmp_path / "train.json").write_text(json.dumps([averitec(text) for text in "01234566"]))
    split = read_averitec_split(tmp_path)
    assert ["".join(one.claim for one in part) for part in (split.train, split.dev, split.test)] == ["12345", "66", "0"]


def test_chef_label_zero_means_supported(tmp_path):
    (tmp_path / "chef").write_text(json.dumps({"id": "a", "claim": "桥", "label": 0, "gold_evidence": ["开"]}))
    assert read_claims(tmp_path / "chef")[0].verdict == "true"


def test_an_unlabelled_record_names_its_file_and_line(tmp_path):
    (tmp_path / "claims.jsonl").write_text('\n{"claim": "x", "evidence": []}')
    with pytest.raises(DataError, match=r'claims\.jsonl: line 2: "verdict" is missing'):
        read_claims(tmp_path / "claims.jsonl")
