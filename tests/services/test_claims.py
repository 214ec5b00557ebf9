import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from factcheck import limits
from factcheck.models import AuditEntry, Claim, Evidence, Job, Review, Role, Run, Snapshot, Submission
from factcheck.models.integrations import Webhook
from factcheck.services import claims, evidence, publishing, samples
from factcheck.services.evidence_intake import NewEvidence
from tests.support.desk import CLAIM, SUPPORTING, decide, person, submit, work

pytestmark = pytest.mark.django_db


@pytest.mark.django_db(transaction=True)
def test_three_parallel_submissions_make_one_claim_and_one_run():
    together = Barrier(3)

    def submit_together(_):
        together.wait()
        try:
            return submit("Tap water in Elmford is unsafe.").pk
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(submit_together, range(3)))) == 1
    assert (Claim.objects.get().times_submitted, Submission.objects.count(), Run.objects.count()) == (3, 3, 1)
    assert Evidence.objects.count() == len(SUPPORTING)


@pytest.mark.parametrize(
    ("first", "second", "is_repeat"),
    [
        (CLAIM, "  the elmford  BRIDGE opened\nin May ", True),
        ("The mayor’s café shut.", "The mayor's cafe\u0301 shut.", True),
        ("Fares rose 5%.", "Fares rose 50%.", False),
        ("Fares rose 1.5%.", "Fares rose 15%.", False),
        ("It was -5 degrees.", "It was 5 degrees.", False),
        ("The plot is 10² m.", "The plot is 102 m.", False),
        ("The mayor signed.", "The mayor signed?", False),
    ],
)
def test_only_exact_repeats_merge(first, second, is_repeat):
    assert (submit(first) == submit(second)) == is_repeat


def test_a_repeat_brings_its_new_evidence_and_keeps_its_own_details():
    submit(evidence=[NewEvidence(url="https://a.example/x")], external_id="one")
    again = [NewEvidence(url="https://a.example/x?utm_source=mail#top"), NewEvidence(url="https://b.example/")]
    claim = submit(evidence=again, external_id="two", claimant="A leaflet", claim_date=date(2026, 5, 1))
    assert [(item.number, item.source) for item in claim.evidence.all()] == [(1, "a.example"), (2, "b.example")]
    assert (claim.external_id, claim.claimant) == ("one", "A leaflet")
    assert sorted(claim.submissions.values_list("external_id", flat=True)) == ["one", "two"]
    assert claim.jobs.filter(kind=Job.Kind.FETCH).count() == 2


@pytest.mark.parametrize(
    ("new", "field", "cause"),
    [
        ({"text": "The\x00bridge"}, "text", "NUL"),
        ({"text": "The \ud800 bridge"}, "text", "surrogate"),
        ({"text": " \n"}, "text", "empty"),
        ({"text": "?!"}, "text", "one word"),
        ({"text": "x" * (limits.CLAIM_CHARACTERS + 1)}, "text", "2,001"),
        ({"claimant": "a\x00"}, "claimant", "NUL"),
        ({"evidence": [*SUPPORTING, NewEvidence(url="javascript:alert(1)")]}, "evidence", "Item 3"),
        ({"evidence": [NewEvidence()]}, "evidence", "empty"),
        ({"evidence": [NewEvidence(text=str(n)) for n in range(101)]}, "evidence", "at most 100"),
    ],
)
def test_bad_input_names_its_field_and_cause(new, field, cause):
    with pytest.raises(ValidationError) as refusal:
        submit(**new)
    assert cause in refusal.value.message_dict[field][0]
    assert not Claim.objects.exists()


def test_a_repeat_that_would_overfill_the_claim_changes_nothing():
    claim = submit(evidence=[NewEvidence(text=str(n)) for n in range(99)])
    with pytest.raises(ValidationError, match="would make 101"):
        submit()
    claim.refresh_from_db()
    assert (claim.times_submitted, claim.evidence.count()) == (1, 99)


def test_an_archived_claim_is_analysed_once_somebody_submits_it():
    claim, _ = claims.submit(None, claims.NewClaim(CLAIM), Submission.Channel.IMPORT, archive=True)
    assert (claim.stage, claim.status, claim.runs.count()) == ("archived", "not_analysed", 0)
    claim = submit(evidence=[])
    assert (claim.stage, claim.status) == ("open", "queued")


def test_samples_are_marked_and_load_once():
    assert samples.load(person()) == 12
    assert samples.load(person()) == 0
    assert Claim.objects.filter(is_sample=True, status="queued", times_submitted=1).count() == 12


def test_erasing_leaves_only_an_audit_entry_without_the_text():
    claim, other = submit(), submit("Another claim.")
    decide(claim)
    with pytest.raises(PermissionDenied):
        claims.erase(person(Role.EDITOR), claim, "Legal request")
    claims.erase(person(Role.ADMIN), claim, "Legal request")
    assert list(Claim.objects.all()) == [other]
    assert not Snapshot.objects.exclude(evidence__claim=other).exists()
    assert not Review.objects.exists()
    entry = AuditEntry.objects.exclude(claim=other).get()
    assert (entry.summary, entry.note) == (f"erased claim {claim.pk}", "Legal request")


@pytest.mark.parametrize("model", [AuditEntry, Review, Snapshot])
def test_history_cannot_be_rewritten(model):
    decide(submit())
    for statement in ("UPDATE {} SET created_at = now()", "DELETE FROM {}"):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement.format(model._meta.db_table))


def test_a_repeat_changes_nothing_that_was_published_and_its_details_reach_the_timeline():
    claim = submit(evidence=[NewEvidence(url="https://a.example/", text="It opened.")])
    review = decide(claim)
    published = publishing.claim_review(review)
    submit(
        claimant="The mayor", claim_date=date(2026, 5, 1), evidence=[NewEvidence(url="https://b.example/", text="No.")]
    )
    assert claim.audit_entries.last().note == "Said by The mayor\nSaid on 2026-05-01"
    evidence.exclude(person(), claim.evidence.get(number=1), "Second thoughts")
    assert publishing.claim_review(review) == published
    assert published["citation"] == ["https://a.example/"]


def test_text_sent_for_a_link_that_could_not_be_read_is_kept(pages):
    link = pages.add("/walled", "", status=401)
    submit(evidence=[NewEvidence(url=link)])
    work("fetch")
    item = submit(evidence=[NewEvidence(url=link, text="It opened in May.")]).evidence.get()
    assert (item.status, item.snapshot.text) == ("fetched", "It opened in May.")


def test_a_link_archived_onto_a_claim_that_is_being_fetched_is_fetched_too(pages):
    claim = submit(evidence=[NewEvidence(url=pages.url("/one"))])
    late = claims.NewClaim(CLAIM, evidence=[NewEvidence(url=pages.url("/two"))])
    claims.submit(None, late, Submission.Channel.IMPORT, archive=True)
    work("fetch")
    assert claim.runs.get().stage == "scoring"


@pytest.mark.parametrize("import_first", [True, False])
def test_an_imported_verdict_never_settles_a_claim_that_was_brought_to_the_desk(import_first, tmp_path):
    (tmp_path / "past.csv").write_text(f"claim,verdict\n{CLAIM},false\n")
    steps = [lambda: call_command("import_claims", tmp_path / "past.csv"), submit]
    for step in steps if import_first else reversed(steps):
        step()
    claim = Claim.objects.get()
    assert (claim.stage, claim.own_decision, claim.imported_verdict.rating.slug) == ("open", None, "false")
    assert decide(claim, "true").correction_note == ""


def test_erasing_tells_webhooks_the_id_alone():
    webhook = Webhook.objects.create(url="https://cms.example/", events=["claim.erased"])
    claims.erase(person(Role.ADMIN), claim := submit(), "Legal request")
    assert json.loads(webhook.deliveries.get().body)["data"] == {"id": str(claim.pk)}
