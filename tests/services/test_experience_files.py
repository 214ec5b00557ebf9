import json

import pytest
from django.core.exceptions import ValidationError

from factcheck.models import Experience
from factcheck.services import experience_files, experiences
from tests.support.desk import decide, work
from tests.support.knowledge import admin, analysed, approved, drafted

pytestmark = pytest.mark.django_db

GOOD = {"claim": "Tolls rose.", "lesson": "Compare like with like."}


def exported():
    return "".join(experience_files.export_lines(admin(), Experience.objects.order_by("pk")))


def imported(*records, **options):
    lines = [record if isinstance(record, str) else json.dumps(record) for record in records]
    return experience_files.import_lines(admin(), "\n".join(lines).encode(), **options)


def test_an_export_imports_unchanged(llm):
    decide(analysed(), "true")
    work("reason")
    approved('Café, "市长"\nand\u2028more', "=1+1 <b>stays</b> text")
    experiences.retire(admin(), [drafted("Tolls rose.").pk])
    text = exported()
    assert [json.loads(line)["format_version"] for line in text.splitlines()] == [1, 1, 1]
    Experience.objects.all().delete()
    assert imported(text, keep_approvals=True) == experience_files.Imported(added=3, approved=1, known=0)
    assert exported() == text


def test_a_file_approves_nothing_by_default():
    imported(GOOD | {"state": "approved"})
    assert Experience.objects.get().state == "draft"


def test_importing_again_adds_nothing_and_revives_nothing():
    assert imported(GOOD, GOOD).added == 1
    experiences.retire(admin(), [Experience.objects.get().pk])
    assert imported(GOOD | {"state": "approved"}, keep_approvals=True).known == 1
    assert Experience.objects.get().state == "retired"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_windows_are_read(encoding):
    experience_files.import_lines(admin(), '{"Claim": "Café shut.", "Lesson": "Ask."}\r\n\r\n'.encode(encoding))
    assert Experience.objects.get().claim_text == "Café shut."


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"claim": "cut', "not valid JSON"),
        ("7", "expected an object"),
        ({"claim": "Tolls fell."}, '"lesson" is missing'),
        (GOOD | {"claim": 5}, '"claim" must be text'),
        (GOOD | {"lesson": "a\x00"}, '"lesson": The text holds a NUL'),
        (GOOD | {"format_version": 2}, "version 2"),
        (GOOD | {"state": "live"}, "not one of draft"),
        (GOOD | {"label": "maybe"}, "the label 'maybe'"),
        (GOOD | {"source_case": {"told": 1}}, "source_case.mistaken"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(bad, cause):
    with pytest.raises(ValidationError) as refusal:
        imported(GOOD, bad)
    assert refusal.value.messages[1].startswith("Line 2: ")
    assert cause in refusal.value.messages[1]
    assert not Experience.objects.exists()
