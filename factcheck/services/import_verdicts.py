"""Verdicts read from a file. They inform the desk, but are never published, announced or learned from."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time

from django.core.exceptions import ValidationError
from django.utils import timezone

from factcheck import limits
from factcheck.models import AuditEntry, Claim, Rating, Review, Submission, User
from factcheck.services import audit
from factcheck.services.validation import clean_text
from factcheck.transfer.claim_rows import ClaimRow
from factcheck.transfer.ratings import Scale
from factcheck.transfer.records import quoted


@dataclass(frozen=True)
class ImportedVerdict:
    wording: str
    rating: Rating | None
    explanation: str
    decided_on: date | None
    credit: str


class Verdicts:
    def __init__(self, actor: User | None, chosen: Mapping[str, str]) -> None:
        self.actor = actor
        self._ratings = {rating.slug: rating for rating in Rating.objects.all()}
        if missing := set(chosen.values()) - set(self._ratings):
            raise ValidationError(f"The scale has no rating “{min(missing)}”. It has {', '.join(self._ratings)}.")
        self._scale = Scale({slug: rating.label for slug, rating in self._ratings.items()}, chosen)

    def check(self, row: ClaimRow) -> ImportedVerdict | None:
        wording = clean_text("verdict", row.verdict, limits.NOTE_CHARACTERS)
        explanation = clean_text("explanation", row.explanation, limits.NOTE_CHARACTERS)
        if not (wording or explanation):
            return None
        credit = clean_text("reviewer", f"{row.reviewer} {row.review_url}", limits.NOTE_CHARACTERS)
        rating = self._ratings.get(self._scale.slug_of(wording) or "")
        return ImportedVerdict(wording, rating, explanation, row.decided_on, credit)

    def record(self, claim: Claim, verdict: ImportedVerdict, *, is_new: bool) -> tuple[bool, str]:
        """Sets fields of the locked claim, which the caller saves. Returns whether anything was added, and a remark."""
        if verdict.rating is None:
            return self._keep_on_timeline(claim, verdict), _unrated(verdict)
        reviews = [] if is_new else list(claim.reviews.all())
        if any(each.rating_id == verdict.rating.pk and each.explanation == verdict.explanation for each in reviews):
            return False, _disagreement(claim, verdict)
        if not all(review.is_imported for review in reviews):
            return self._keep_on_timeline(claim, verdict), _disagreement(claim, verdict)
        earlier = reviews[-1].rating if reviews else None
        review, entry = self.rows_for(claim, verdict, version=len(reviews) + 1)
        review.save()
        entry.save()
        claim.latest_review = claim.decision = review
        # A claim that a person or a program brought to the desk stays in the queue until the desk decides it.
        was_brought = not is_new and claim.submissions.exclude(channel=Submission.Channel.IMPORT).exists()
        if claim.stage != Claim.Stage.ARCHIVED and not was_brought:
            claim.stage = Claim.Stage.DECIDED
        return True, f"Its verdict replaces the imported “{earlier}”." if earlier not in (None, verdict.rating) else ""

    def rows_for(self, claim: Claim, verdict: ImportedVerdict, version: int) -> tuple[Review, AuditEntry]:
        """A rated verdict's review and its audit entry, unsaved."""
        assert verdict.rating
        review = Review(
            claim=claim,
            version=version,
            rating=verdict.rating,
            explanation=verdict.explanation,
            is_imported=True,
            created_at=_moment(verdict.decided_on),
        )
        summary = f"imported the verdict “{verdict.rating}”"
        note = _note(verdict) if verdict.wording != verdict.rating.slug or verdict.credit else ""
        return review, AuditEntry(claim=claim, actor=self.actor, action="verdict_imported", summary=summary, note=note)

    def _keep_on_timeline(self, claim: Claim, verdict: ImportedVerdict) -> bool:
        note = f"{_note(verdict)}\n{verdict.explanation}".strip()
        if claim.audit_entries.filter(action="verdict_noted", note=note).exists():
            return False
        audit.record(self.actor, "verdict_noted", "noted a file's verdict, without applying it", claim=claim, note=note)
        return True


def _unrated(verdict: ImportedVerdict) -> str:
    if not verdict.wording:
        return "It has an explanation but no verdict. The explanation is kept on the claim's timeline."
    return f"The rating {quoted(verdict.wording)} is not on the desk's scale. It is kept on the claim's timeline."


def _disagreement(claim: Claim, verdict: ImportedVerdict) -> str:
    standing = claim.decision or claim.latest_review
    if not standing or not verdict.rating or standing.rating_id == verdict.rating.pk:
        return ""
    whose = "imported" if standing.is_imported else "desk's own"
    return f"The file says “{verdict.rating}”, but the {whose} “{standing.rating}” stands."


def _note(verdict: ImportedVerdict) -> str:
    lines = {"Rating in the file": verdict.wording, "Checked by": verdict.credit}
    return "\n".join(f"{label}: {text}" for label, text in lines.items() if text)


def _moment(day: date | None) -> datetime:
    # Noon, so that the day is the same in nearly every time zone. A date outside of these years is a placeholder.
    if day and 1900 < day.year < 3000:
        return timezone.make_aware(datetime.combine(day, time(12)))
    return timezone.now()
