"""Curating the knowledge base. Audit entries name experiences by number: their words go when a claim is erased."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from pydantic import BaseModel

from detectors.verdicts import Verdict
from factcheck import limits
from factcheck.models import Claim, Experience, Role, User
from factcheck.services import audit, recall
from factcheck.services.access import Conflict, require
from factcheck.services.validation import clean_text
from factcheck.text import repeat_key, searchable, sha256

State = Experience.State
NUMBERS_IN_AUDIT = 20


class SourceItem(BaseModel):
    number: int
    source: str = ""
    passage: str


class Citation(BaseModel):
    item: int
    quote: str
    verified: bool


class Analysis(BaseModel):
    verdict: Verdict
    analysis: str
    citations: list[Citation] = []


class SourceCase(BaseModel):
    """What the Reflector read."""

    evidence: list[SourceItem] = []
    mistaken: Analysis
    told: Analysis
    model: str = ""


def unsaved(claim_text: str, lesson: str, **fields: Any) -> Experience:
    """Every experience is made here, whether a person, a file or a model wrote it."""
    claim_text = clean_text("claim_text", claim_text, limits.CLAIM_CHARACTERS, required=True)
    lesson = clean_text("lesson", lesson, limits.LESSON_CHARACTERS, required=True)
    return Experience(
        claim_text=claim_text,
        lesson=lesson,
        repeat_key=sha256(repeat_key(claim_text) + repeat_key(lesson)),
        search_text=searchable(f"{claim_text} {lesson}"),
        **fields,
    )


def store(experience: Experience) -> Experience:
    experience.save()
    recall.embed_later()
    return experience


@transaction.atomic
def write(actor: User, claim_text: str, lesson: str) -> Experience:
    require(actor, Role.ADMIN)
    new = unsaved(claim_text, lesson, author=actor)
    in_use = Experience.objects.filter(state__in=[State.DRAFT, State.APPROVED])
    if twin := in_use.filter(repeat_key=new.repeat_key).first():
        raise Conflict(f"{twin} already says this.")
    audit.record(actor, "experience_written", f"wrote experience {store(new).pk}")
    return new


@transaction.atomic
def revise(actor: User, experience: Experience, claim_text: str, lesson: str) -> Experience:
    """Adds a version, as a draft. An approved version stays in use until the new one is approved."""
    require(actor, Role.ADMIN)
    kept = {name: getattr(experience, name) for name in ("family", "origin", "source_claim_id", "label", "source_case")}
    new = unsaved(claim_text, lesson, author=actor, version=experience.version + 1, **kept)
    if (new.claim_text, new.lesson) == (experience.claim_text, experience.lesson):
        raise ValidationError({"lesson": "Nothing was changed."})
    _lock_families([experience.pk])
    versions = Experience.objects.filter(family=experience.family)
    if (newest := versions.aggregate(newest=Max("version"))["newest"]) != experience.version:
        raise Conflict(f"This lesson has a version {newest} by now. Read it first, and edit that one.")
    _set_state(versions.filter(state=State.DRAFT), State.RETIRED, f"Replaced by version {new.version}.")
    audit.record(actor, "experience_revised", f"revised experience {experience.pk} as {store(new).pk}")
    return new


@transaction.atomic
def approve(actor: User, ids: Iterable[int]) -> int:
    """Puts all in use, each in place of its approved version, or none. Returns how many were not in use before."""
    require(actor, Role.ADMIN)
    chosen = _lock_families(ids)
    if len({row.family for row in chosen}) < len(chosen):
        raise Conflict("Only one version of a lesson can be in use, and several were chosen.")
    waiting = [row for row in chosen if row.state != State.APPROVED]
    _refuse_if_contradicted(waiting)
    replaced = Experience.objects.filter(family__in=[row.family for row in waiting], state=State.APPROVED)
    _set_state(replaced, State.RETIRED, "Another version was approved.")
    return _change(actor, waiting, State.APPROVED)


@transaction.atomic
def retire(actor: User, ids: Iterable[int], reason: str = "") -> int:
    """Takes them out of use. They stay on record, and can be approved again."""
    require(actor, Role.ADMIN)
    reason = clean_text("reason", reason, limits.NOTE_CHARACTERS)
    return _change(actor, [row for row in _lock_families(ids) if row.state != State.RETIRED], State.RETIRED, reason)


@transaction.atomic
def merge(actor: User, keep: Experience, ids: Iterable[int]) -> int:
    """Retires the others in favour of `keep`, which is approved if any of them was."""
    require(actor, Role.ADMIN)
    rows = _lock_families([keep.pk, *ids])
    others = [row for row in rows if row.pk != keep.pk]
    if not others:
        raise ValidationError("Choose at least two experiences to merge.")
    is_needed = any(row.state == State.APPROVED for row in others)
    if any(row.state == State.RETIRED for row in rows if row.pk == keep.pk):
        raise Conflict(f"{keep} is retired, so it cannot stand for the others.")
    _set_state(_rows(others), State.RETIRED, f"Merged into experience {keep.pk}.", merged_into=keep)
    audit.record(actor, "experience_merged", f"merged {_numbers(others)} into experience {keep.pk}")
    if is_needed:
        approve(actor, [keep.pk])
    return len(others)


@transaction.atomic
def embed_again(actor: User) -> None:
    require(actor, Role.ADMIN)
    audit.record(actor, "experiences_embedded", "asked for the knowledge base to be embedded")
    recall.embed_later()


def suspend(claim: Claim) -> None:
    """Takes all that was drawn from the claim out of use, until an admin has looked again. The claim is locked."""
    drawn = recall.lock(claim.experiences.only("state", "source_claim"))
    if affected := [row for row in drawn if row.state in (State.DRAFT, State.APPROVED)]:
        _set_state(_rows(affected), State.SUSPENDED, "The decision that it was drawn from was corrected.")
        audit.record(None, "experience_suspended", f"suspended {_numbers(affected)}", claim=claim)


def _lock_families(ids: Iterable[int]) -> list[Experience]:
    """The experiences as they now stand, with all of their versions locked."""
    wanted = set(ids)
    versions = Experience.objects.filter(family__in=Experience.objects.filter(pk__in=wanted).values("family"))
    rows = [row for row in recall.lock(versions.only("family", "state", "source_claim", "label")) if row.pk in wanted]
    if missing := wanted - {row.pk for row in rows}:
        raise Conflict(f"There is no experience {min(missing)}. Its claim may have been erased.")
    return rows


def _refuse_if_contradicted(rows: Sequence[Experience]) -> None:
    sources = Claim.objects.filter(pk__in=[row.source_claim_id for row in rows if row.source_claim_id])
    truth_of = dict(sources.values_list("pk", "decision__rating__truth"))
    for row in rows:
        if row.source_claim_id and truth_of[row.source_claim_id] != row.label:
            raise Conflict(
                f"{row} teaches that its claim is {row.label}, and the desk no longer says so. Nothing was approved. "
                "If a part of the lesson still holds, write it as a new experience."
            )


def _change(actor: User, rows: Sequence[Experience], state: State, reason: str = "") -> int:
    if rows:
        _set_state(_rows(rows), state, reason)
        audit.record(actor, f"experience_{state}", f"{state} {_numbers(rows)}", note=reason)
    return len(rows)


def _set_state(rows: QuerySet[Experience], state: State, reason: str, merged_into: Experience | None = None) -> None:
    rows.update(state=state, state_reason=reason, merged_into=merged_into)


def _rows(rows: Sequence[Experience]) -> QuerySet[Experience]:
    return Experience.objects.filter(pk__in=[row.pk for row in rows])


def _numbers(rows: Sequence[Experience]) -> str:
    numbers = ", ".join(map(str, sorted(row.pk for row in rows)[:NUMBERS_IN_AUDIT]))
    more = f" and {len(rows) - NUMBERS_IN_AUDIT:,} more" if len(rows) > NUMBERS_IN_AUDIT else ""
    return f"experience{'' if len(rows) == 1 else 's'} {numbers}{more}"
