from factcheck.models import Job
from worker import runner
from worker.handlers import HANDLERS, Handler


def test_jobs_that_crashed_together_are_retried_apart(db, monkeypatch):
    def add(subject, crashes):
        return Job.objects.create(kind="reason", queue="reason", urgency=0, subject=subject, crashes=crashes)

    ran = []

    def run(job):
        ran.append(job.subject)
        if job.subject == "first suspect":
            while runner.run_next("reason"):  # As the worker's other threads do meanwhile.
                pass

    monkeypatch.setitem(HANDLERS, "reason", Handler(run, 60))
    add("first suspect", runner.SUSPECT_CRASHES)
    second = add("second suspect", runner.SUSPECT_CRASHES)
    add("newcomer", 0)

    runner.run_next("reason")

    second.refresh_from_db()
    assert ran == ["first suspect", "newcomer"]
    assert (second.state, second.crashes) == (Job.State.QUEUED, runner.SUSPECT_CRASHES)
