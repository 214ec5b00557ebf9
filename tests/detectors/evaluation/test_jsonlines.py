import json

import pytest

from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.jsonlines import BadRecord, LabelledClaim, parse_claims

RECORD = {"id": "a", "claim": "The café\u2028shut.", "evidence": [{"text": "It did.", "source": "example.org"}]}
CLAIM = LabelledClaim("a", "The café\u2028shut.", (EvidenceItem("It did.", "example.org"),))
LINE = json.dumps(RECORD, ensure_ascii=False)


@pytest.mark.parametrize(
    "data",
    [
        f"{LINE}\r\n\r\n{LINE}".encode("utf-8-sig"),
        f"{LINE}\r{LINE}\r".encode("utf-16"),
        f"{LINE}\n{LINE}".encode("utf-16-be"),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"{LINE}\n{LINE}".replace("\u2028", "\\u2028").encode("cp1252"),
        json.dumps([RECORD, RECORD], indent=2).encode(),
    ],
    ids=["windows", "utf-16", "utf-16 unmarked", "two files joined", "cp1252", "array"],
)
def test_files_are_read_as_people_save_them(data):
    assert list(parse_claims(data)) == [CLAIM, CLAIM]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"claim": "cut', "not valid JSON"),
        ('{"claim": "x", "evidence": [', "not valid JSON"),
        ("claim,evidence", "not valid JSON"),
        ('"words"', "expected an object"),
        ('{"claim": " ", "evidence": []}', '"claim" is missing or empty'),
        ('{"claim": "x", "evidences": []}', '"evidence" must be a list'),
        ('{"claim": "x", "evidence": [{"url": "https://example.org"}]}', 'evidence 1 has no "text"'),
        ('{"claim": "x", "evidence": ["y", {"text": 3}]}', '"text" of evidence 2 must be text'),
    ],
)
def test_a_bad_record_names_its_line_and_costs_no_other(line, cause):
    first, bad, last = parse_claims(f"{LINE}\n\n{line}\n{LINE}".encode())
    assert first == last == CLAIM
    assert bad.error.startswith(f"line 3: {cause}")


@pytest.mark.parametrize(
    ("field", "verdict"),
    [({"label": False}, "false"), ({"verdict": "Supported"}, "true"), ({"label": " TRUE"}, "true")],
)
def test_labels_are_read_in_common_spellings(field, verdict):
    assert next(parse_claims(json.dumps(RECORD | field).encode(), labelled=True)).verdict == verdict


def test_a_numeric_label_is_refused_since_data_sets_disagree_on_its_meaning():
    assert isinstance(next(parse_claims(json.dumps(RECORD | {"label": 0}).encode(), labelled=True)), BadRecord)


def test_reading_goes_on_after_a_broken_record_in_an_indented_array():
    bad, good = parse_claims(json.dumps([RECORD, RECORD], indent=2).replace('"a",', '"a"', 1).encode())
    assert (bad.error, good) == ("line 2: not valid JSON (Expecting ',' delimiter)", CLAIM)
