"""Whatever text is written in a format is read back the same, and is never a formula."""

import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from factcheck.transfer import claim_export, claim_rows, workbooks
from factcheck.transfer.claim_rows import EvidenceItem

WRITERS = [claim_export.as_csv, claim_export.as_xlsx, claim_export.as_json_lines]
AWKWARD = [
    *"=+-@'\",;|\t\r\n\\[]{}#<&\x0b\x1f\x85\u2028\ufeff\uffffé漢א😀",
    "_x000D_",
    "x005F_",
    "claim",
    "Total",
    "007",
]
pieces = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))
texts = st.lists(pieces, min_size=1, max_size=5).map("".join).map(str.strip).filter(bool)
tags = texts.map(lambda text: " ".join(text.replace(",", "").split())).filter(bool)
claims = st.fixed_dictionaries(
    {
        "claim": texts,
        "external_id": texts,
        "claimant": texts,
        "explanation": texts,
        "date": st.none() | st.dates(),
        "tags": st.lists(tags, max_size=2),
        "evidence": st.lists(st.fixed_dictionaries({"text": texts, "source": texts}), max_size=2),
        "archived": st.booleans(),
    }
)


def plain(text):
    details = {"external_id": "1", "claimant": "", "explanation": "", "date": None, "archived": False}
    return {"claim": text, "tags": [], "evidence": [], **details}


def written(write, exported):
    return b"".join(write(exported))


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(exported=st.lists(claims, min_size=1, max_size=3))
@example(exported=[plain(text) for text in ("'=1", "''-2", "'a", "=A1", "#N/A", "_x000D_", "a\rb", "Total")])
def test_export_then_import_changes_nothing(write, exported):
    _, rows = claim_rows.read(written(write, exported))
    assert [
        (row.error, row.claim, row.external_id, row.claimant, row.explanation, row.claim_date, row.tags, row.archived)
        for row in rows
    ] == [
        ("", *(claim[name] for name in ("claim", "external_id", "claimant", "explanation", "date", "tags", "archived")))
        for claim in exported
    ]
    assert [row.evidence for row in rows] == [
        [EvidenceItem(**item) for item in claim["evidence"]] for claim in exported
    ]


FORMULAS = ['=HYPERLINK("https://a.test")', "+1 is the rate", "-5% growth", "@mayor said so"]


def test_csv_keeps_formulas_as_text():
    rows = csv.DictReader(io.StringIO(written(claim_export.as_csv, map(plain, FORMULAS)).decode("utf-8-sig")))
    assert [row["claim"] for row in rows] == [f"'{text}" for text in FORMULAS]


def test_xlsx_keeps_formulas_as_text():
    sheet = load_workbook(io.BytesIO(written(claim_export.as_xlsx, map(plain, FORMULAS)))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(text, "s") for text in FORMULAS]


def test_rows_that_overflow_a_sheet_go_on_to_the_next(monkeypatch):
    monkeypatch.setattr(workbooks, "SHEET_ROWS", 3)
    _, rows = claim_rows.read(written(claim_export.as_xlsx, map(plain, "abcde")))
    assert [row.claim for row in rows] == list("abcde")


def test_pasted_text_too_long_for_a_cell_gives_way_to_the_links():
    claim = plain("a") | {"evidence": [{"text": "word " * 10_000}, {"url": "https://a.test/1"}]}
    assert claim_rows.read(written(claim_export.as_xlsx, [claim]))[1][0].evidence == ["https://a.test/1"]
