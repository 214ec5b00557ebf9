from datetime import timedelta

import pytest
from django.db.models.functions import Now

from factcheck.models import Job, Snapshot, Submission
from factcheck.services import fetching, jobs
from factcheck.services.evidence_intake import NewEvidence
from tests.support.desk import submit
from worker import runner, sweeper

pytestmark = pytest.mark.django_db


def go_silent():
    Job.objects.filter(state="running").update(lease_until=Now() - timedelta(seconds=1))
    return jobs.requeue_expired()


def test_a_person_overtakes_an_import():
    imported = [submit(f"Claim {number}", channel=Submission.Channel.IMPORT) for number in range(3)]
    own = submit("My own claim")
    submit("Claim 2")
    assert [jobs.take("score").claim for _ in range(4)] == [imported[2], own, imported[0], imported[1]]
    assert jobs.take("score") is None


def test_a_live_lease_is_left_alone():
    submit()
    jobs.take("score")
    assert jobs.requeue_expired() == 0


def test_a_worker_that_lost_its_lease_stores_nothing(pages):
    submit(evidence=[NewEvidence(url=pages.add("/gone", "", status=404))])
    frozen = jobs.take("fetch")
    assert go_silent() == 1
    assert runner.run_next("fetch")
    with pytest.raises(jobs.LeaseLost):
        fetching.fetch(frozen)
    assert Snapshot.objects.count() == 1


def test_a_job_that_always_kills_its_worker_fails_and_lets_the_claim_go_on(pages):
    claim = submit(evidence=[NewEvidence(url=pages.url("/poison"))])
    for _ in range(runner.MAX_CRASHES):
        jobs.take("fetch")
        go_silent()
    runner.run_next("fetch")
    assert (claim.jobs.get(kind="fetch").state, claim.evidence.get().status) == ("failed", "failed")
    assert claim.runs.get().stage == "scoring"
    assert pages.requests == []


def test_the_sweeper_replaces_lost_messages_without_flooding(broker):
    for number in range(3):
        submit(f"Claim {number}")
    for _ in range(3):
        sweeper.wake_workers()
    assert broker.llen("score") == 3


def test_workers_are_woken_only_after_the_commit(broker, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        submit()
        assert broker.llen("score") == 0
    assert broker.llen("score") == 1
