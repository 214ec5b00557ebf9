"""Archives new claims with a few queries for a whole batch, storing what `claims.submit` would for each."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from factcheck.models import AuditEntry, Claim, Review, Submission, User
from factcheck.services import evidence_intake, matching
from factcheck.services.claims import search_text, submission_summary
from factcheck.services.import_checks import CheckedRow
from factcheck.services.import_verdicts import Verdicts
from factcheck.text import repeat_key


def store_new(actor: User | None, rows: Sequence[CheckedRow], verdicts: Verdicts) -> dict[int, Claim]:
    """Returns the claims made, by the position of their row. Repeats and unrated verdicts are left to the caller."""
    made = _insert_claims(rows)
    submissions, reviews, entries = [], [], []
    for at, claim in made.items():
        new, verdict = rows[at].new, rows[at].verdict
        details = {"claimant": new.claimant, "claim_date": new.claim_date, "external_id": new.external_id}
        submissions.append(Submission(claim=claim, user=actor, channel=Submission.Channel.IMPORT, **details))
        added = evidence_intake.attach(claim, new.evidence, actor)
        summary = submission_summary(True, Submission.Channel.IMPORT, len(added))
        entries.append(AuditEntry(claim=claim, actor=actor, action="submitted", summary=summary))
        if verdict and verdict.rating:
            review, entry = verdicts.rows_for(claim, verdict, version=1)
            reviews.append(review)
            entries.append(entry)
    Submission.objects.bulk_create(submissions)
    AuditEntry.objects.bulk_create(entries)
    _put_in_force(reviews)
    if made:
        # One job indexes all that are pending.
        matching.index_later(next(iter(made.values())))
    return made


def _insert_claims(rows: Sequence[CheckedRow]) -> dict[int, Claim]:
    claims = {
        at: Claim(
            text=row.new.text,
            repeat_key=repeat_key(row.new.text),
            claimant=row.new.claimant,
            claim_date=row.new.claim_date,
            external_id=row.new.external_id,
            search_text=search_text(row.new),
            tags=list(row.tags),
            times_submitted=1,
            stage=Claim.Stage.ARCHIVED,
        )
        for at, row in enumerate(rows)
    }
    # The unique key turns away every repeat: of an earlier row, of a stored claim, or of one arriving this moment.
    Claim.objects.bulk_create(claims.values(), ignore_conflicts=True)
    inserted = set(Claim.objects.filter(pk__in=[claim.pk for claim in claims.values()]).values_list("pk", flat=True))
    return {at: claim for at, claim in claims.items() if claim.pk in inserted}


def _put_in_force(reviews: list[Review]) -> None:
    Review.objects.bulk_create(reviews)
    only_review = Subquery(Review.objects.filter(claim=OuterRef("pk")).values("pk"))
    decided = Claim.objects.filter(pk__in=[review.claim_id for review in reviews])
    decided.update(latest_review=only_review, decision=only_review)
