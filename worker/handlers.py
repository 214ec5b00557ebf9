"""Which service does each kind of job."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.module_loading import import_string

from factcheck.models import Job
from factcheck.services import fetching, finding, reasoning, scoring
from worker import live_scorer


@dataclass(frozen=True)
class Handler:
    run: Callable[[Job], None]
    deadline_seconds: int
    """After this the lease is no longer renewed, so a job that hangs is taken up by another worker."""
    give_up: Callable[[Job], None] | None = None
    """Tells the job's subject that it crashed too often."""


def _later(name: str) -> Callable[[Job], None]:
    return lambda job: import_string(f"factcheck.services.{name}")(job)


HANDLERS: dict[str, Handler] = {
    Job.Kind.FETCH: Handler(fetching.fetch, 90, fetching.give_up),
    Job.Kind.FIND_EVIDENCE: Handler(finding.find_evidence, 90, finding.give_up),
    Job.Kind.SCORE: Handler(lambda job: scoring.score(job, live_scorer.current()), 600, scoring.give_up),
    Job.Kind.REASON: Handler(reasoning.reason, 3600, reasoning.give_up),
    Job.Kind.EXPLORE: Handler(_later("learning.explore_decision"), 3600),
    Job.Kind.TRY_EXPERIENCE: Handler(_later("trials.run_trial"), 3600, _later("trials.give_up")),
    Job.Kind.EMBED_EXPERIENCES: Handler(_later("recall.embed_pending"), 600),
    Job.Kind.EMBED_CLAIMS: Handler(_later("matching.index_pending"), 600),
    Job.Kind.IMPORT_CLAIMS: Handler(_later("imports.run_import"), 3600, _later("imports.give_up")),
    Job.Kind.DELIVER_WEBHOOK: Handler(_later("webhooks.deliver"), 90, _later("webhooks.give_up")),
}
