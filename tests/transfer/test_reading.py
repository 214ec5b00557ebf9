"""Files as people save them give the same rows as clean ones, or a message that names the cause."""

import io
import json
from dataclasses import replace
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from factcheck.transfer import claim_rows
from factcheck.transfer.claim_rows import ClaimRow
from factcheck.transfer.ratings import WORDS, Scale
from factcheck.transfer.records import FileError

CLEAN = 'claim,external_id,date\n"The café, “Le Pont”, closed.",7,2024-03-14\nRents fell.,8,2024-04-02\n'
ROWS = [
    ClaimRow("", claim="The café, “Le Pont”, closed.", external_id="7", claim_date=date(2024, 3, 14)),
    ClaimRow("", claim="Rents fell.", external_id="8", claim_date=date(2024, 4, 2)),
]
ITEMS = [{"Claim": row.claim, "externalId": int(row.external_id), "date": str(row.claim_date)} for row in ROWS]
HEADER, FIRST, SECOND = CLEAN.splitlines()


def read(content, **options):
    return claim_rows.read(content.encode() if isinstance(content, str) else content, **options)[1]


def separated_by(separator):
    return "\n".join(separator.join(map(str, cells)) for cells in [ITEMS[0], *(item.values() for item in ITEMS)])


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": separated_by(";"),
    "tabs": separated_by("\t"),
    "separator line": "sep=;\n" + separated_by(";"),
    "header spelling": CLEAN.replace(HEADER, " Claim Text ,External ID,DATE (optional)"),
    "title rows": f"Claims\nExported by the desk, in May\n\n{CLEAN}",
    "empty rows": f"{HEADER}\n\n{FIRST}\n,,\n   \n---,---,---\n{SECOND}\n\n",
    "two files joined": f"{HEADER}\n{FIRST}\n{HEADER}\n{SECOND}\n",
    "total row": f"{CLEAN}Total,2,\n",
    "padded cells": CLEAN.replace('",7', '" , 7'),
    "trailing separators": CLEAN.replace("4\n", "4,,\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "json lines": "\n\n".join(map(json.dumps, ITEMS)),
    "json list": json.dumps(ITEMS, indent=2),
    "json in a fence": f"```json\n{json.dumps({'claims': ITEMS}, indent=2)}\n```",
    "workbook": workbook(
        [["Notes"]],
        [["Claims of 2024"], [], [None, "Claim", "ID", "Date"], [None, ROWS[0].claim, 7.0, datetime(2024, 3, 14, 9)]],
        [["claim", "id", "date"], [ROWS[1].claim, 8, 45384]],
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_rows(form):
    assert [replace(row, place="") for row in read(SAVED[form])] == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Rents fell.,false\n", "No column is named “claim”.*Rents fell"),
        (b"claim,Claim\na,b\n", "Two columns"),
        ("claim\ncafé naïve\nx".encode() + b"\xe9", "Line 3 is not valid UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        (b"PK\x03\x04 cut short", "not a readable XLSX"),
        (b'[\n{"claim": "a"},\n{"claim": }]', "not valid JSON.*line 3"),
        (b'{"headline": "a"}', "No item has a key named “claim”"),
        (b"claim,id\n" + b'a","b\n' * 50_000, "many before it open a double quote"),
        (b"[" * 100_000, "nested too deeply"),
        (b"<html><p>Rents fell.</p></html>", "no ClaimReview"),
        (b"claim,date\na,03/04/2024\n", r"“03/04/2024” \(line 2\) could have the day or the month first"),
        (b"claim,date\na,13/04/2024\nb,04/13/2024\n", r"\(line 2\) has the day first, but .* \(line 3\)"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread():
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 3_000_000)
    with pytest.raises(FileError, match="more than 2 MB"):
        read(file.getvalue(), unpacked_limit=2_000_000)


def test_a_faulty_row_costs_only_itself():
    rows = read(
        'claim,id,date\n"Open quote,1,\nRents fell, he said,2,,x\nFine,3,30.02.2024\n"Two\nlines",4,\nLast,5,\n'
    )
    assert [(row.place, row.claim, row.error.split(".")[0]) for row in rows] == [
        ("Line 2", "", "A double quote opens here and is not closed"),
        ("Line 3", "", "It has 5 cells, but the header has 3"),
        ("Line 4", "", "date: “30"),
        ("Line 5", "Two\nlines", ""),
        ("Line 7", "Last", ""),
    ]


def test_a_broken_json_line_costs_only_itself():
    rows = read('{"claim": "a"\n{"claim": "b\u2028c"}\n7\n{"claim": ["d"]}\n')
    assert [row.claim for row in rows] == ["", "b\u2028c", "", ""]
    assert [row.place for row in rows if row.error] == ["Line 1", "Line 3", "Line 4"]


def test_a_column_name_that_cannot_be_shown_is_cleaned():
    assert claim_rows.read(rb'{"claim": "a", "own\ud800er\u0000": 1}')[0].ignored_columns == {"owner"}


def test_quotes_in_an_unquoted_cell_are_kept():
    assert read('claim\tid\n"Never," she said.\t1\n')[0].claim == '"Never," she said.'


def test_a_single_column_keeps_its_commas():
    assert read("claim\nRents fell, he said; twice.\n")[0].claim == "Rents fell, he said; twice."


def test_a_legacy_encoding_is_guessed_and_named_or_can_be_chosen():
    russian = "Мэр города подписал запрет на продажу воды в прошлом году."
    reading, rows = claim_rows.read(f"claim\n{russian}\n".encode("cp1251"))
    assert (rows[0].claim, reading.guessed_encoding) == (russian, "cp1251")
    assert read("claim\nŁódź rośnie\n".encode("cp1250"), encoding="cp1250")[0].claim == "Łódź rośnie"


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-04", "2024/3/4", "20240304", "2024-03-04T23:30:00-08:00", "04.03.2024", "4.3.24", "2024年3月4日"),
        *("4 March 2024", "March 4th, 2024", "04-Mar-24", "4. März 2024", "4 de marzo de 2024", "45355", "1709550000"),
    ],
)
def test_date_spellings(written):
    assert read(f"claim;date\na;{written}\n")[0].claim_date == date(2024, 3, 4)


@pytest.mark.parametrize("written", ["2024", "March 2024", "yesterday", "2 days ago", "2024-13-01"])
def test_a_partial_or_relative_date_is_not_completed(written):
    assert "is not a full, valid date" in read(f"claim;date\na;{written}\n")[0].error


def test_the_order_of_day_and_month_comes_from_other_rows_or_the_user():
    assert read("claim,date\na,03/04/2024\nb,12/25/2024\n")[0].claim_date == date(2024, 3, 4)
    assert read("claim,date\na,03/04/2024\n", date_order="day-first")[0].claim_date == date(2024, 4, 3)


def test_evidence_and_tags_may_fill_several_columns():
    reading, (row,) = claim_rows.read(b"claim,Evidence 1,Evidence 2,tags,owner\na,https://a.test,n/a,x; y,Ann\n")
    assert (row.evidence, row.tags, reading.ignored_columns) == (["https://a.test"], ["x", "y"], {"owner"})


REVIEW = {
    "@type": ["Review", "ClaimReview"],
    "url": "https://checks.test/bridge",
    "claimReviewed": "The &quot;new&quot; bridge is <b>closed</b>",
    "author": [{"name": "Checks"}],
    "datePublished": "2024-03-05 20:02",
    "itemReviewed": {"url": "https://post.test/1", "author": {"name": ["A page", "on a forum"]}},
    "reviewRating": {"ratingValue": 5, "ratingExplanation": 5, "alternateName": "Falso \r"},
}
SHAPES = {
    "single": json.dumps(REVIEW),
    "list": json.dumps([REVIEW]),
    "graph": json.dumps({"@graph": [{"@type": "WebPage", "name": "Home"}, REVIEW]}),
    "feed": json.dumps({"@type": "DataFeed", "dataFeedElement": [{"@type": "DataFeedItem", "item": [REVIEW]}]}),
    "page": f'<!DOCTYPE html><script type="application/ld+json">{json.dumps(REVIEW)}</script>',
}


@pytest.mark.parametrize("shape", SHAPES)
def test_claim_review_shapes(shape):
    assert [replace(row, place="") for row in read(SHAPES[shape])] == [
        ClaimRow(
            "",
            claim='The "new" bridge is closed',
            claimant="A page, on a forum",
            verdict="Falso",
            decided_on=date(2024, 3, 5),
            reviewer="Checks",
            review_url="https://checks.test/bridge",
        )
    ]


def test_an_item_of_googles_api_gives_a_row_for_each_review():
    item = {"text": "Rents fell.", "claimReview": [{"textualRating": "False"}, {"textualRating": "Misleading"}]}
    rows = read(json.dumps({"claims": [item]}))
    assert [(row.claim, row.verdict) for row in rows] == [("Rents fell.", "False"), ("Rents fell.", "Misleading")]


@pytest.mark.parametrize(
    ("wording", "slug"),
    [
        *[("MOSTLY-TRUE", "mostly_true"), ("Engañoso", "misleading"), ("Falso.", "false"), ("錯誤", "false")],
        *[("FALSO: a foto é de 2015", "false"), ("YANLIŞ", "false"), ("Not true", "false")],
        *[("Half True", None), ("Not false", None), ("True?", None), ("1", None), ("False, but it was true", None)],
    ],
)
def test_ratings_are_looked_up_and_never_guessed(wording, slug):
    assert Scale({slug: slug for slug in WORDS}, {}).slug_of(wording) == slug


def test_the_users_choice_beats_the_scale_which_beats_the_table():
    scale = Scale({"false": "False", "made_up": "Fake"}, {"Hoax": "made_up"})
    assert [scale.slug_of(word) for word in ("hoax", "fake", "wrong", "true")] == ["made_up", "made_up", "false", None]


def test_no_word_stands_for_two_ratings():
    scale = Scale({slug: slug for slug in WORDS}, {})
    assert all(scale.slug_of(word) == slug for slug, words in WORDS.items() for word in words.split(","))
