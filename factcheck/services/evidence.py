"""A moderator's work on a claim's evidence. Each change starts a new run, so the scores always match the list."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from factcheck import limits
from factcheck.models import Claim, Evidence, Job, Snapshot, User
from factcheck.services import audit, evidence_intake, jobs, runs
from factcheck.services.access import Conflict, editing, require
from factcheck.services.evidence_intake import NewEvidence
from factcheck.services.validation import clean_text


def add(actor: User, claim: Claim, items: Sequence[NewEvidence], urgency: int = Job.Urgency.PERSON) -> list[Evidence]:
    """Returns the items that the claim did not have yet."""
    require(actor)
    items = evidence_intake.clean(items)
    with editing(claim.pk) as claim:
        if added := evidence_intake.attach(claim, items, actor):
            audit.record(actor, "evidence_added", f"added {evidence_intake.count_items(len(added))}", claim=claim)
            runs.start(claim, urgency)
    return added


def exclude(actor: User, evidence: Evidence, reason: str) -> None:
    reason = clean_text("reason", reason, limits.NOTE_CHARACTERS, required=True)
    with _changing(actor, evidence, "evidence_excluded", "excluded", note=reason):
        evidence.exclusion_reason = reason


def include(actor: User, evidence: Evidence) -> None:
    with _changing(actor, evidence, "evidence_included", "put back"):
        if not evidence.is_excluded:
            raise Conflict(f"Item {evidence.number} is not excluded.")
        evidence.exclusion_reason = ""


def refetch(actor: User, evidence: Evidence) -> None:
    if evidence.kind == Evidence.Kind.TEXT:
        raise Conflict(f"Item {evidence.number} is pasted text, so there is nothing to fetch.")
    with _changing(actor, evidence, "evidence_refetched", "asked to refetch"):
        evidence.status = Evidence.Status.PENDING


def paste(actor: User, evidence: Evidence, text: str) -> None:
    """Stands in for a page that the desk cannot read, such as one behind a login."""
    text = clean_text("text", text, limits.EVIDENCE_CHARACTERS, required=True)
    with _changing(actor, evidence, "evidence_pasted", "pasted the text of"):
        jobs.cancel(evidence.claim.jobs.filter(kind=Job.Kind.FETCH, subject=str(evidence.pk)))
        title = evidence.snapshot.title if evidence.snapshot else ""
        evidence_intake.keep_snapshot(evidence, Snapshot(text=text, title=title, is_pasted=True))


@contextmanager
def _changing(actor: User, evidence: Evidence, action: str, verb: str, note: str = "") -> Iterator[None]:
    require(actor)
    with editing(evidence.claim_id) as claim:
        evidence.refresh_from_db()
        yield
        evidence.save()
        audit.record(actor, action, f"{verb} item {evidence.number}", claim=claim, note=note)
        runs.start(claim, Job.Urgency.PERSON)
