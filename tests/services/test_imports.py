import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models.functions import Now
from django.utils import timezone

from factcheck import limits
from factcheck.models import AuditEntry, Claim, DeskSettings, Evidence, Job, Review, Run, Submission
from factcheck.models.imports import Import, ImportFile
from factcheck.services import import_archive, import_rows, imports, jobs, matching, publishing
from factcheck.services.access import Conflict
from factcheck.services.import_rows import Importer
from factcheck.transfer import claim_rows
from tests.support.desk import CLAIM, decide, person, submit, work

pytestmark = pytest.mark.usefixtures("scale")

FILE = """claim,external_id,verdict,claimant,date,evidence,tags,explanation
Rents fell.,a1,Falso,Ann,2024-03-14,https://a.test/1 https://b.test/2,"Housing, Local",They rose.
Rents fell.,a2,,,,,,
The dam holds.,,Half True,Bo,,,,Only in summer.
The dam holds.,,,Cy,,,,
"""


def store(text, *, archive=False, ratings=None):
    return Importer(None, archive=archive, ratings=ratings or {}).store(claim_rows.read(text.encode())[1])


def outcomes(results):
    return [result.outcome for result in results]


def everything():
    tables = (Claim, Submission, Review, Evidence, Run, Job, AuditEntry)
    return [list(table.objects.order_by("pk").values()) for table in tables]


def test_rows_become_claims_that_wait_behind_peoples_own():
    assert outcomes(store(FILE)) == ["new", "repeat", "new", "repeat"]
    claim = Claim.objects.get(text="Rents fell.")
    assert (claim.claimant, claim.claim_date, claim.tags) == ("Ann", date(2024, 3, 14), ["housing", "local"])
    assert sorted(claim.submissions.values_list("external_id", flat=True)) == ["a1", "a2"]
    assert [item.url for item in claim.evidence.all()] == ["https://a.test/1", "https://b.test/2"]
    assert set(Job.objects.values_list("urgency", flat=True)) == {Job.Urgency.BULK}


@pytest.mark.parametrize("archive", [False, True])
def test_a_second_import_changes_nothing(archive):
    store(FILE, archive=archive)
    before = everything()
    assert outcomes(store(FILE, archive=archive)) == ["unchanged"] * 4
    assert everything() == before


@pytest.mark.parametrize("archive", [False, True])
def test_imports_of_one_file_at_the_same_moment_count_each_row_once(transactional_db, broker, archive):
    def store_in_thread(text):
        with closing(connection):
            return outcomes(store(text, archive=archive))

    with ThreadPoolExecutor(3) as pool:
        assert sorted(found[0] for found in pool.map(store_in_thread, [FILE] * 3)) == ["new", "unchanged", "unchanged"]
    assert (Submission.objects.count(), Review.objects.count()) == (4, 1)


def test_a_row_that_came_before_brings_only_what_it_has_gained():
    store("claim,id\nRents fell.,1\n")
    assert outcomes(store("claim,id,tags,evidence\nrents fell,1,local,https://a.test/1\n")) == ["updated"]
    claim = Claim.objects.get()
    assert (claim.times_submitted, claim.tags, claim.evidence.count()) == (1, ["local"], 1)


def test_an_imported_verdict_is_in_force_but_never_published_or_learned_from():
    DeskSettings(pk=1, require_sign_off=True).save()
    store("claim,verdict,explanation,decided_on\nRents fell.,Faux,They rose.,2020-05-06\n")
    claim = Claim.objects.get()
    review = claim.decision
    assert (review.rating.slug, review.explanation, review.is_imported) == ("false", "They rose.", True)
    assert timezone.localdate(review.created_at) == date(2020, 5, 6)
    assert (claim.stage, claim.latest_review, claim.first_decided_at) == ("decided", review, None)
    assert not publishing.published_claims().exists()
    assert not Job.objects.filter(kind__in=[Job.Kind.EXPLORE, Job.Kind.DELIVER_WEBHOOK]).exists()


@pytest.mark.parametrize("awaits_sign_off", [False, True])
def test_an_import_never_overwrites_the_desks_own_review(awaits_sign_off):
    DeskSettings(pk=1, require_sign_off=awaits_sign_off).save()
    own = decide(claim := submit(), "true")
    (result,) = store(f"claim,verdict\n{CLAIM},false\n")
    claim.refresh_from_db()
    assert list(claim.reviews.all()) == [own] == [claim.latest_review]
    assert result.remark == "The file says “False”, but the desk's own “True” stands."


def test_two_imported_verdicts_on_one_claim_do_not_take_turns():
    both = "claim,verdict\nRents fell.,false\nRents fell.,misleading\n"
    assert store(both)[1].remark == "Its verdict replaces the imported “False”."
    store(both)
    assert [review.rating.slug for review in Claim.objects.get().reviews.all()] == ["false", "misleading"]


def test_an_unknown_rating_is_kept_and_can_be_matched_later():
    assert "“Half True” is not on the desk's scale" in store(FILE)[2].remark
    claim = Claim.objects.get(text="The dam holds.")
    assert claim.decision is None
    assert claim.audit_entries.get(action="verdict_noted").note == "Rating in the file: Half True\nOnly in summer."
    store(FILE, ratings={"half-true": "misleading"})
    claim.refresh_from_db()
    assert (claim.decision.rating.slug, claim.times_submitted) == ("misleading", 2)


def test_bad_rows_name_their_column_and_the_rest_come_in():
    long = "a" * (limits.CLAIM_CHARACTERS + 1)
    results = store(f"claim,evidence\n,https://a.test\n{long},\nNUL\0,\nLink,javascript:alert(1)\nFine,Said on air.\n")
    assert outcomes(results) == ["failed"] * 4 + ["new"]
    assert [result.remark.split(":")[0] for result in results] == ["claim", "claim", "claim", "evidence", ""]
    assert Evidence.objects.get().snapshot.text == "Said on air."


def test_an_archive_takes_no_query_per_row(django_assert_max_num_queries):
    for outcome in ("new", "unchanged"):
        with django_assert_max_num_queries(12):
            results = store(
                "claim,verdict\n" + "".join(f"Claim {number},false\n" for number in range(20)), archive=True
            )
        assert outcomes(results) == [outcome] * 20
    assert set(Claim.objects.values_list("stage", "latest_run")) == {("archived", None)}


def test_archiving_in_bulk_stores_what_submitting_one_by_one_would(monkeypatch):
    def stored():
        with transaction.atomic():
            results = [(result.outcome, result.remark) for result in store(FILE, archive=True)]
            rows = [
                {
                    name: value if name == "external_id" or not name.endswith(("id", "_at")) else bool(value)
                    for name, value in row.items()
                }
                for table in (Claim, Submission, Review, Evidence, AuditEntry)
                for row in table.objects.values()
            ]
            transaction.set_rollback(True)
        return results, sorted(map(str, rows))

    in_bulk = stored()
    monkeypatch.setattr(import_archive, "store_new", lambda *arguments: {})
    assert stored() == in_bulk


def command(tmp_path, text, *arguments):
    (path := tmp_path / "claims.csv").write_text(text, encoding="utf-8")
    call_command("import_claims", path, *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_the_command_archives_and_then_indexes(tmp_path, monkeypatch):
    indexed = []
    monkeypatch.setattr(matching, "index_all", lambda progress: indexed.append(Claim.objects.count()))
    output = command(tmp_path, FILE, "--archive", "--rating", "Half True=misleading")
    assert "new claims: 2; repeats of known claims: 2" in output
    assert indexed == [2]
    assert Claim.objects.filter(stage="archived", decision__is_imported=True).count() == 2


def test_a_dry_run_stores_nothing(tmp_path):
    assert "Sound rows: 4" in command(tmp_path, FILE, "--dry-run")
    assert not Claim.objects.exists()


def test_the_command_fails_after_storing_the_sound_rows(tmp_path, capsys):
    with pytest.raises(CommandError, match="1 of 2 rows have errors"):
        command(tmp_path, "claim,date\nRents fell.,soon\nThe dam holds.,\n")
    assert "Line 2: date: “soon”" in capsys.readouterr().err
    assert Claim.objects.get().text == "The dam holds."


def test_the_command_refuses_a_rating_that_the_scale_lacks(tmp_path):
    with pytest.raises(CommandError, match="no rating “half”"):
        command(tmp_path, FILE, "--rating", "Half True=half")


@pytest.fixture
def started(monkeypatch):
    monkeypatch.setattr(import_rows, "BATCH_ROWS", 2)
    source = imports.upload(user := person(), "claims.csv", FILE.encode() + b",x\n")
    imports.start(user, source)
    return source


def crash_at_batch(monkeypatch, *numbers):
    store_batch, calls = Importer.store, []

    def crashing(importer, batch):
        results = store_batch(importer, batch)
        calls.append(batch)
        if len(calls) in numbers:
            raise MemoryError
        return results

    monkeypatch.setattr(Importer, "store", crashing)


def assert_imported_once(source):
    source.refresh_from_db()
    assert (source.state, source.rows_done, source.counts) == ("done", 5, {"new": 2, "repeat": 2, "failed": 1})
    assert [problem.place for problem in source.problems.all()] == ["Line 4", "Line 6"]
    assert Submission.objects.count() == 4
    assert not ImportFile.objects.exists()


def test_an_import_goes_on_where_a_crashed_worker_stopped(started, monkeypatch):
    crash_at_batch(monkeypatch, 2)
    work("chores", skip_waits=True)
    assert_imported_once(started)


def test_a_worker_that_lost_its_lease_stores_nothing(started):
    frozen = jobs.take("chores")
    Job.objects.update(lease_until=Now() - timedelta(seconds=1))
    jobs.requeue_expired()
    with pytest.raises(jobs.LeaseLost):
        imports.run_import(frozen)
    assert not Claim.objects.exists()
    work("chores", skip_waits=True)
    assert_imported_once(started)


def test_an_import_that_keeps_crashing_fails_and_can_be_tried_again(started, monkeypatch):
    crash_at_batch(monkeypatch, 2, 3, 4, 5)
    work("chores", skip_waits=True)
    started.refresh_from_db()
    assert (started.state, started.rows_done) == ("failed", 2)
    imports.start(person(), started)
    work("chores")
    assert_imported_once(started)


def test_an_import_starts_once_and_can_be_stopped(started):
    with pytest.raises(Conflict, match="running"):
        imports.start(person(), started)
    imports.stop(person(), started)
    work("chores")
    assert (started.state, Claim.objects.count(), ImportFile.objects.count()) == ("stopped", 0, 0)


def test_a_deactivated_users_import_fails_with_the_reason(started):
    started.user.is_active = False
    started.user.save()
    work("chores")
    started.refresh_from_db()
    assert (started.state, started.error) == ("failed", "This account is deactivated.")


def test_an_upload_is_bounded_and_a_forgotten_one_is_deleted(monkeypatch):
    imports.upload(user := person(), "old.csv", b"claim\na\n")
    Import.objects.update(created_at=timezone.now() - timedelta(days=8))
    imports.upload(user, "new.csv", b"claim\na\n")
    assert Import.objects.get().file_name == "new.csv"
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 3)
    with pytest.raises(ValidationError, match="at most"):
        imports.upload(user, "big.csv", b"claim")
