"""Claims arriving at the desk, and leaving it for good."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import ValidationError
from django.db import connection, transaction

from factcheck import limits
from factcheck.models import Claim, Job, Role, Submission, User
from factcheck.services import audit, evidence_intake, matching, runs, webhooks
from factcheck.services.access import lock_claim, require
from factcheck.services.evidence_intake import NewEvidence
from factcheck.services.validation import clean_text
from factcheck.text import repeat_key, searchable

URGENCY_OF = {
    Submission.Channel.WEB: Job.Urgency.PERSON,
    Submission.Channel.API: Job.Urgency.PROGRAM,
    Submission.Channel.SAMPLE: Job.Urgency.PROGRAM,
    Submission.Channel.IMPORT: Job.Urgency.BULK,
}


@dataclass(frozen=True)
class NewClaim:
    text: str
    claimant: str = ""
    claim_date: date | None = None
    external_id: str = ""
    evidence: Sequence[NewEvidence] = ()


def clean(new: NewClaim) -> NewClaim:
    """The claim as it would be stored, or a `ValidationError`. It reads nothing from the database."""
    text = clean_text("text", new.text, limits.CLAIM_CHARACTERS, required=True)
    if not searchable(text):
        raise ValidationError({"text": "A claim needs at least one word."})
    return NewClaim(
        text=text,
        claimant=clean_text("claimant", new.claimant, limits.NAME_CHARACTERS),
        claim_date=new.claim_date,
        external_id=clean_text("external_id", new.external_id, limits.NAME_CHARACTERS),
        evidence=evidence_intake.clean(new.evidence),
    )


@transaction.atomic
def submit(
    actor: User | None, new: NewClaim, channel: Submission.Channel, *, archive: bool = False
) -> tuple[Claim, bool]:
    """Returns the claim and whether it is new: an exact repeat is counted, and its new evidence joins the first.

    `actor` is None for a command run on the server. With `archive`, the claim is stored for matching, unanalysed.
    """
    if actor:
        require(actor)
    new = clean(new)
    claim, created = _find_or_create(new, channel)
    claim.times_submitted += 1
    # These are published with a decision, so a later repeat must not change them.
    if not claim.latest_review or claim.latest_review.is_imported:
        claim.claimant = claim.claimant or new.claimant
        claim.claim_date = claim.claim_date or new.claim_date
    claim.external_id = claim.external_id or new.external_id
    claim.search_text = search_text(claim)
    Submission.objects.create(
        claim=claim,
        user=actor,
        channel=channel,
        claimant=new.claimant,
        claim_date=new.claim_date,
        external_id=new.external_id,
    )
    added = evidence_intake.attach(claim, new.evidence, actor)
    audit.record(
        actor,
        "submitted",
        submission_summary(created, channel, len(added)),
        claim=claim,
        note=_other_details(claim, new),
    )
    if not archive:
        _bring_to_desk(claim, channel, has_new_evidence=bool(added))
    elif created:
        claim.stage = Claim.Stage.ARCHIVED
    claim.save()
    if created:
        matching.index_later(claim)
    return claim, created


@transaction.atomic
def erase(actor: User, claim: Claim, reason: str) -> None:
    """Deletes the claim with all that was read, said and decided about it. The audit entry keeps only its id."""
    require(actor, Role.ADMIN)
    reason = clean_text("reason", reason, limits.NOTE_CHARACTERS, required=True)
    audit.record(actor, "erased", f"erased claim {claim.pk}", note=reason)
    with connection.cursor() as cursor:
        # The append-only triggers let a row go under this flag alone.
        cursor.execute("SET LOCAL factcheck.erasing = on")
        lock_claim(claim.pk).delete()
        cursor.execute("SET LOCAL factcheck.erasing = off")
    webhooks.announce_erasure(claim.pk)


def search_text(claim: Claim | NewClaim) -> str:
    return searchable(f"{claim.text} {claim.claimant} {claim.external_id}")


def _find_or_create(new: NewClaim, channel: Submission.Channel) -> tuple[Claim, bool]:
    # The unique key makes a parallel twin wait for this commit, and then find this row.
    return Claim.objects.select_for_update(no_key=True).get_or_create(
        repeat_key=repeat_key(new.text),
        defaults={"text": new.text, "is_sample": channel == Submission.Channel.SAMPLE},
    )


def _bring_to_desk(claim: Claim, channel: Submission.Channel, *, has_new_evidence: bool) -> None:
    urgency = URGENCY_OF[channel]
    if claim.stage == Claim.Stage.ARCHIVED or channel != Submission.Channel.IMPORT:
        claim.stage = claim.working_stage
    if has_new_evidence or claim.status in (Claim.Status.NOT_ANALYSED, Claim.Status.FAILED):
        runs.start(claim, urgency)
    else:
        runs.hurry(claim, urgency)


def submission_summary(created: bool, channel: Submission.Channel, evidence_count: int) -> str:
    how = {"api": " through the API", "import": " from a file", "sample": " as a sample"}.get(channel, "")
    evidence = f", adding {evidence_intake.count_items(evidence_count)}" if evidence_count else ""
    return f"submitted the claim{'' if created else ' again'}{how}{evidence}"


def _other_details(claim: Claim, new: NewClaim) -> str:
    """What a repeat says of itself that the claim does not."""
    details = {"Said by": (new.claimant, claim.claimant), "Said on": (new.claim_date, claim.claim_date)}
    return "\n".join(f"{label} {given}" for label, (given, kept) in details.items() if given and given != kept)
