import csv
import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from factcheck.models import Claim, DeskSettings, Rating, Review, Submission
from factcheck.services import claims, evidence, exports, triage
from factcheck.services.evidence_intake import NewEvidence
from factcheck.services.import_rows import Importer
from factcheck.transfer import claim_export, claim_rows
from tests.support.desk import decide, person, submit

pytestmark = pytest.mark.usefixtures("scale")

AWKWARD = 'Le café, "Chez Zoé",\nclosed &amp; reopened.'
EVIDENCE = [
    NewEvidence(url="https://a.test/Dam_(river)"),
    NewEvidence(text="=It closed, then reopened.", source="Town minutes"),
    NewEvidence(url="https://walled.test/1", text="Pasted from behind a login."),
]


def exported(name, **options):
    return b"".join(exports.export(None, name, **options))


def records():
    return [json.loads(line) for line in exported("jsonl").splitlines()]


def import_again(content):
    return [result.outcome for result in Importer(None, archive=False, ratings={}).store(claim_rows.read(content)[1])]


@pytest.fixture
def admin():
    admin = person("admin")
    claim = submit(AWKWARD, EVIDENCE, claimant="@zoé", external_id="007", claim_date=date(2024, 3, 4))
    triage.set_tags(admin, claim, ["food", "a;b"])
    decide(claim, "mostly_false", explanation="- It closed,\nfor a day.")
    triage.set_archived(admin, submit("=1+1 is 3", [NewEvidence(url="https://a.test/sum")]), True)
    submit("-5% growth", [])
    return admin


@pytest.mark.parametrize("name", exports.FORMATS)
def test_an_export_imported_into_the_same_desk_changes_nothing(admin, name):
    before = records()
    assert set(import_again(exported(name))) == {"unchanged"}
    assert records() == before


@pytest.mark.parametrize("name", ["csv", "xlsx", "jsonl"])
def test_an_export_imported_into_an_empty_desk_gives_the_same_claims(admin, name):
    def read_back():
        return [{column: record[column] for column in claim_export.READ_BACK} for record in records()]

    before, content = read_back(), exported(name)
    for claim in Claim.objects.all():
        claims.erase(admin, claim, "A new desk")
    assert import_again(content) == ["new"] * 3
    assert read_back() == before
    assert (before[0]["claim"], len(before[0]["evidence"])) == (AWKWARD, 3)


def test_csv_starts_with_a_byte_order_mark(admin):
    assert exported("csv").startswith(b'\xef\xbb\xbf"claim","external_id"')


def test_only_a_decision_in_force_is_the_verdict():
    DeskSettings(pk=1, require_sign_off=True).save()
    decide(submit(), "true")
    Claim.objects.update(suggestion="false")
    (record,) = records()
    assert (record["verdict"], record["desk_stage"]) == (None, "awaiting_sign_off")
    assert record["machine_suggestion"] == "false"
    assert exported("jsonl", decided_only=True) == b""
    assert json.loads(exported("claimreview")) == []


def test_claim_review_holds_only_the_desks_own_decisions(admin):
    import_again(b"claim,verdict\nRents fell.,false\n")
    decide(submit("A sample.", channel=Submission.Channel.SAMPLE))
    (review,) = json.loads(exported("claimreview"))
    assert (review["claimReviewed"], review["reviewRating"]["alternateName"]) == (AWKWARD, "Mostly false")


def test_excluded_evidence_stays_behind():
    claim = submit()
    evidence.exclude(person(), claim.evidence.first(), "Off topic")
    assert [item["source"] for item in records()[0]["evidence"]] == ["n.example"]


def test_10_001_decisions_are_10_001_rows(django_assert_max_num_queries):
    made = Claim.objects.bulk_create(Claim(text=f"Claim {number}", repeat_key=number) for number in range(10_001))
    rating = Rating.objects.get(slug="false")
    Review.objects.bulk_create(Review(claim=claim, version=1, rating=rating) for claim in made)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE factcheck_claim, factcheck_review")
        cursor.execute("UPDATE factcheck_claim c SET decision_id = r.id FROM factcheck_review r WHERE claim_id = c.id")
    with django_assert_max_num_queries(110):
        rows = list(csv.DictReader(io.StringIO(exported("csv").decode("utf-8-sig"))))
    assert len(rows) == len({row["claim"] for row in rows if row["verdict"] == "false"}) == 10_001


def test_the_command_writes_to_standard_output_or_by_extension(admin, tmp_path, capsysbinary):
    call_command("export_claims", "--format", "jsonl")
    assert capsysbinary.readouterr().out == exported("jsonl")
    call_command("export_claims", str(tmp_path / "all.XLSX"))
    assert [claim_rows.read(path.read_bytes())[0].format for path in tmp_path.iterdir()] == ["XLSX"]
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export_claims", str(tmp_path / "missing" / "all.csv"))
