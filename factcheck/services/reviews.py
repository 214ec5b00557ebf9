"""A person's decision, its sign-off and its corrections."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from factcheck import limits
from factcheck.models import Claim, DeskSettings, Rating, Review, Role, Run, SignOff, User
from factcheck.services import audit, learning, publishing, webhooks
from factcheck.services.access import Conflict, editing, require
from factcheck.services.validation import clean_text


def decide(
    actor: User,
    claim: Claim,
    rating: Rating,
    *,
    seen_version: int,
    run: Run | None,
    explanation: str = "",
    correction_note: str = "",
) -> Review:
    """Adds a version. `seen_version` is the newest one that the author saw, or 0: a stale form overwrites nothing."""
    require(actor)
    explanation = clean_text("explanation", explanation, limits.NOTE_CHARACTERS)
    correction_note = clean_text("correction_note", correction_note, limits.NOTE_CHARACTERS)
    if not rating.is_active:
        raise ValidationError({"rating": f"The desk no longer uses the rating “{rating}”."})
    if run and run.claim_id != claim.pk:
        raise ValidationError({"run": "That run belongs to another claim."})
    with editing(claim.pk) as claim:
        _refuse_if_stale(claim, seen_version)
        if claim.own_decision and not correction_note:
            raise ValidationError({"correction_note": "This claim is decided already. Say what changed, and why."})
        review = claim.latest_review = claim.reviews.create(
            version=seen_version + 1,
            run=run,
            author=actor,
            rating=rating,
            explanation=explanation,
            correction_note=correction_note if claim.own_decision else "",
            source_numbers=list(publishing.citable(claim).values_list("number", flat=True)),
            needs_sign_off=DeskSettings.load().require_sign_off,
        )
        if review.needs_sign_off:
            action, summary = "sign_off_requested", f"proposed “{rating}” and asked for sign-off"
        elif claim.own_decision:
            action, summary = "corrected", f"corrected the decision to “{rating}”"
        else:
            action, summary = "decided", f"decided “{rating}”"
        audit.record(actor, action, summary, claim=claim, note=review.correction_note)
        if review.needs_sign_off:
            claim.stage = Claim.Stage.AWAITING_SIGN_OFF
        else:
            _put_in_force(claim, review)
    return review


def sign_off(actor: User, review: Review, *, approved: bool, note: str = "") -> SignOff:
    """Approves the version, or sends it back with a note."""
    require(actor, Role.EDITOR)
    if review.author_id == actor.pk:
        raise PermissionDenied("You wrote this version, so another editor must sign it off.")
    note = clean_text("note", note, limits.NOTE_CHARACTERS, required=not approved)
    with editing(review.claim_id) as claim:
        _refuse_if_stale(claim, review.version)
        if claim.stage != Claim.Stage.AWAITING_SIGN_OFF:
            raise Conflict("This version is not waiting for sign-off any more.")
        answer = SignOff.objects.create(review=review, editor=actor, approved=approved, note=note)
        if approved:
            audit.record(actor, "signed_off", f"signed off “{review.rating}”", claim=claim, note=note)
            _put_in_force(claim, review)
        else:
            audit.record(actor, "sent_back", f"sent “{review.rating}” back", claim=claim, note=note)
            claim.stage = claim.working_stage
    return answer


def _refuse_if_stale(claim: Claim, seen_version: int) -> None:
    latest = claim.latest_review
    if latest and latest.version != seen_version:
        author = latest.author or "An import"
        raise Conflict(f"{author} saved version {latest.version} (“{latest.rating}”) meanwhile. Read it first.")
    if not latest and seen_version:
        raise Conflict(f"This claim has no version {seen_version}.")


def _put_in_force(claim: Claim, review: Review) -> None:
    previous = claim.decision
    claim.decision, claim.stage = review, Claim.Stage.DECIDED
    claim.first_decided_at = claim.first_decided_at or timezone.now()
    learning.decision_signed(review, previous)
    webhooks.announce("claim.corrected" if previous and not previous.is_imported else "claim.decided", claim)
