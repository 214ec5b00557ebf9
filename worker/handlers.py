"""Which service does each kind of job."""

from collections.abc import Callable
from dataclasses import dataclass

from factcheck.models import Job
from factcheck.services import (
    fetching,
    finding,
    imports,
    learning,
    matching,
    reasoning,
    recall,
    scoring,
    trials,
    webhooks,
)
from worker import live_scorer


@dataclass(frozen=True)
class Handler:
    run: Callable[[Job], None]
    deadline_seconds: int
    """After this the lease is no longer renewed, so a job that hangs is taken up by another worker."""
    give_up: Callable[[Job], None] | None = None
    """Tells the job's subject that it crashed too often."""


HANDLERS: dict[str, Handler] = {
    Job.Kind.FETCH: Handler(fetching.fetch, 90, fetching.give_up),
    Job.Kind.FIND_EVIDENCE: Handler(finding.find_evidence, 90, finding.give_up),
    Job.Kind.SCORE: Handler(lambda job: scoring.score(job, live_scorer.current()), 600, scoring.give_up),
    Job.Kind.REASON: Handler(reasoning.reason, 3600, reasoning.give_up),
    Job.Kind.EXPLORE: Handler(learning.explore_decision, 3600),
    Job.Kind.TRY_EXPERIENCE: Handler(trials.run_trial, 3600, trials.give_up),
    Job.Kind.EMBED_EXPERIENCES: Handler(recall.embed_pending, 600),
    Job.Kind.EMBED_CLAIMS: Handler(matching.index_pending, 600),
    Job.Kind.IMPORT_CLAIMS: Handler(imports.run_import, 3600, imports.give_up),
    Job.Kind.DELIVER_WEBHOOK: Handler(webhooks.deliver, 90, webhooks.give_up),
}
