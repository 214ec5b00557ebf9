"""Sharing out the work: owners, priorities, tags, comments, and who is looking at what."""

from collections.abc import Iterable
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from factcheck import limits
from factcheck.models import Claim, Job, Presence, Priority, User
from factcheck.services import audit, runs
from factcheck.services.access import editing, require
from factcheck.services.validation import clean_text

PRESENT_FOR = timedelta(minutes=2)


def assign(actor: User, claim: Claim, owner: User | None) -> None:
    require(actor)
    if owner and not owner.is_active:
        raise ValidationError({"owner": f"The account of {owner} is deactivated."})
    with editing(claim.pk) as claim:
        if claim.owner != owner:
            claim.owner = owner
            summary = "took the claim" if owner == actor else f"assigned the claim to {owner or 'nobody'}"
            audit.record(actor, "assigned", summary, claim=claim)


@transaction.atomic
def take_next(actor: User) -> Claim | None:
    """The most pressing open claim that has no owner. Two people never get the same one."""
    require(actor)
    unowned = Claim.objects.filter(stage=Claim.Stage.OPEN, owner=None).order_by("-priority", "created_at")
    claim = unowned.select_for_update(skip_locked=True, no_key=True).first()
    if claim:
        runs.hurry(claim, Job.Urgency.PERSON)
        assign(actor, claim, actor)
    return claim


def set_priority(actor: User, claim: Claim, priority: Priority) -> None:
    require(actor)
    with editing(claim.pk) as claim:
        if claim.priority != priority:
            claim.priority = priority
            audit.record(actor, "prioritised", f"set the priority to {priority.label.lower()}", claim=claim)


def clean_tags(tags: Iterable[str]) -> list[str]:
    cleaned = {" ".join(clean_text("tags", tag, limits.TAG_CHARACTERS).lower().split()) for tag in tags} - {""}
    if any("," in tag for tag in cleaned):
        raise ValidationError({"tags": "A tag cannot hold a comma."})
    if len(cleaned) > limits.TAGS_PER_CLAIM:
        raise ValidationError({"tags": f"A claim has at most {limits.TAGS_PER_CLAIM} tags."})
    return sorted(cleaned)


def set_tags(actor: User, claim: Claim, tags: Iterable[str], *, keep_existing: bool = False) -> None:
    require(actor)
    with editing(claim.pk) as claim:
        tags = clean_tags([*tags, *claim.tags] if keep_existing else tags)
        if claim.tags != tags:
            claim.tags = tags
            audit.record(actor, "tagged", f"set the tags to {', '.join(tags) or 'none'}", claim=claim)


def set_archived(actor: User, claim: Claim, archived: bool) -> None:
    """An archived claim leaves the queue, and can still be searched and matched."""
    require(actor)
    with editing(claim.pk) as claim:
        if archived != (claim.stage == Claim.Stage.ARCHIVED):
            claim.stage = Claim.Stage.ARCHIVED if archived else claim.working_stage
            action = "archived" if archived else "restored"
            audit.record(actor, action, f"{action} the claim", claim=claim)


def comment(actor: User, claim: Claim, text: str) -> None:
    require(actor)
    text = clean_text("text", text, limits.NOTE_CHARACTERS, required=True)
    with editing(claim.pk) as claim:
        audit.record(actor, "commented", "commented", claim=claim, note=text)


def mark_present(actor: User, claim: Claim) -> list[User]:
    """Returns the others who were active on the claim a moment ago."""
    now = timezone.now()
    Presence.objects.bulk_create(
        [Presence(claim=claim, user=actor, seen_at=now)],
        update_conflicts=True,
        unique_fields=["claim", "user"],
        update_fields=["seen_at"],
    )
    others = Presence.objects.filter(claim=claim, seen_at__gt=now - PRESENT_FOR).exclude(user=actor)
    return [presence.user for presence in others.select_related("user")]
