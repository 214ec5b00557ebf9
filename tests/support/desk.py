"""People, claims and a worker in the test's own thread."""

from itertools import count

from django.db.models.functions import Now

from factcheck.models import Job, Rating, Role, Submission, User
from factcheck.services import claims, reviews
from factcheck.services.evidence_intake import NewEvidence
from worker import runner

CLAIM = "The Elmford bridge opened in May."
SUPPORTING = [
    NewEvidence(text="The new Elmford bridge opened to traffic in May, the council said.", source="council.example"),
    NewEvidence(
        text="Drivers crossed the Elmford bridge for the first time when it opened in May.", source="n.example"
    ),
]
_numbers = count(1)


def person(role=Role.MODERATOR, **fields):
    return User.objects.create_user(fields.pop("username", f"{role}{next(_numbers)}"), role=role, **fields)


def submit(text=CLAIM, evidence=SUPPORTING, *, by=None, channel=Submission.Channel.WEB, **fields):
    return claims.submit(by, claims.NewClaim(text, evidence=evidence, **fields), channel)[0]


def decide(claim, rating="false", *, by=None, **fields):
    claim.refresh_from_db()
    seen_version = claim.latest_review.version if claim.latest_review else 0
    review = reviews.decide(
        by or person(),
        claim,
        Rating.objects.get(slug=rating),
        seen_version=seen_version,
        run=claim.latest_run,
        **fields,
    )
    claim.refresh_from_db()
    return review


def work(*queues, skip_waits=False):
    """Runs the jobs that are due, as real workers would, until none is left."""
    for _ in range(500):
        if skip_waits:
            Job.objects.filter(state=Job.State.QUEUED).update(due_at=Now())
        if not any([runner.run_next(queue) for queue in queues or Job.Queue.values]):  # noqa: C419
            return
    raise AssertionError("The jobs never ran out.")
