"""Exploration: a claim whose right verdict is known, and that the Analyst got wrong, becomes a draft experience."""

from dataclasses import asdict
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import transaction

from detectors.evaluation.jsonlines import LabelledClaim
from detectors.roefnd.agents import PROMPT_VERSION, Cast
from detectors.roefnd.cases import Case, CaseItem, Step
from detectors.roefnd.errors import LlmError
from detectors.roefnd.exploration import Exploration, explore
from detectors.verdicts import Verdict
from factcheck import limits
from factcheck.models import Experience, Job, Review, Run
from factcheck.services import audit, experiences, jobs, llm
from factcheck.services.cases import case_of, step_of
from factcheck.services.experiences import Analysis, SourceCase, SourceItem
from factcheck.services.labels import LABELS, label_of
from factcheck.services.learning_journal import LearningJournal
from factcheck.text import sha256, storable

PASSAGE_CHARACTERS = 2_000
RUN_WAIT_SECONDS = 10


class Lesson(StrEnum):
    """What came of exploring one claim of a file."""

    DRAFTED = "drafted"
    KNOWN = "drafted before"
    RIGHT = "right already"
    UNCONVINCED = "wrong even when told"
    SKIPPED = "skipped"


def decision_signed(review: Review, previous: Review | None) -> None:
    """Called in the transaction that puts `review` in force, with the claim locked."""
    claim, label = review.claim, label_of(review)
    if previous:
        experiences.suspend(claim)
        jobs.cancel(claim.jobs.filter(kind=Job.Kind.EXPLORE))
    if not label or not review.run or settings.LLM_MODE == "off" or claim.experiences.filter(label=label).exists():
        return
    # The reviewer's copy of the run may be older than its verdicts.
    run = Run.objects.get(pk=review.run.pk)
    if run.is_active or _is_overruled(run, label):
        jobs.enqueue(Job.Kind.EXPLORE, review.pk, claim_id=claim.pk, urgency=Job.Urgency.BULK)


def explore_decision(job: Job) -> None:
    review = Review.objects.get(pk=job.subject)
    run, label = review.run, label_of(review)
    if run and run.is_active:
        raise jobs.Postponed(RUN_WAIT_SECONDS, "The analysis is still running.")
    if not (run and label and _is_overruled(run, label) and (case := case_of(run)).items):
        return
    journal = LearningJournal(f"run {run.pk} {label}", job, claim_id=run.claim_id)
    try:
        with llm.retried_later(job):
            found = explore(case, label, llm.configured_cast(), journal, ordinary=_analysis_to_blame(run, label))
    except LlmError as error:
        with jobs.editing_claim(job) as claim:
            audit.record(None, "exploration_failed", "could not learn from the decision", claim=claim, note=str(error))
            jobs.finish(job)
        return
    if found.lesson:
        _keep_lesson(job, _draft(case, label, found, origin=Experience.Origin.DECISION))


def explore_labelled(claim: LabelledClaim, cast: Cast, journal: LearningJournal) -> Lesson:
    case = _case_from(claim)
    if claim.verdict is None or claim.verdict not in LABELS or not case.items or not case.claim:
        return Lesson.SKIPPED
    found = explore(case, claim.verdict, cast, journal)
    if not found.lesson:
        return Lesson.UNCONVINCED if found.told else Lesson.RIGHT
    draft = _draft(case, claim.verdict, found, origin=Experience.Origin.FILE)
    with transaction.atomic():
        if Experience.objects.filter(repeat_key=draft.repeat_key).exists():
            return Lesson.KNOWN
        experiences.store(draft)
    return Lesson.DRAFTED


def task_of(claim: LabelledClaim, cast: Cast) -> str:
    """Named by content, so that a file resumes wherever it lies, and starts afresh with another model."""
    models = cast.analyst.endpoint.model, cast.reflector.endpoint.model
    return f"file {sha256(ascii((asdict(_case_from(claim)), str(claim.verdict), models, PROMPT_VERSION)))}"


def _is_overruled(run: Run, label: Verdict) -> bool:
    return any(verdict and verdict != label for verdict in (run.suggestion, run.roe_verdict))


def _analysis_to_blame(run: Run, label: Verdict) -> Step | None:
    """The ordinary analysis, unless it was right and the Judger preferred the opposing one."""
    ordinary = step_of(run, "analyst")
    if ordinary and ordinary.output["verdict"] == label and run.roe_verdict not in ("", label):
        return step_of(run, "opposing_analyst")
    return ordinary


def _keep_lesson(job: Job, draft: Experience) -> None:
    # A correction cancels the job, so a lesson is never stored for a decision that no longer stands.
    with jobs.editing_claim(job) as claim:
        draft.source_claim = claim
        summary = f"drafted experience {experiences.store(draft).pk} from the overruled analysis"
        audit.record(None, "experience_drafted", summary, claim=claim)
        jobs.finish(job)


def _case_from(claim: LabelledClaim) -> Case:
    items = [
        CaseItem(number, storable(item.source), text[:PASSAGE_CHARACTERS], text)
        for number, item in enumerate(claim.evidence, 1)
        if (text := storable(item.text)).strip()
    ]
    return Case(storable(claim.claim).strip(), tuple(items), storable(claim.claimant))


def _draft(case: Case, label: Verdict, found: Exploration, **fields: Any) -> Experience:
    assert found.told
    assert found.lesson
    source = SourceCase(
        evidence=[SourceItem(number=item.number, source=item.source, passage=item.passage) for item in case.items],
        mistaken=Analysis.model_validate(found.ordinary.output),
        told=Analysis.model_validate(found.told.output),
        model=found.told.model,
    )
    return experiences.unsaved(
        case.claim[: limits.CLAIM_CHARACTERS],
        found.lesson[: limits.LESSON_CHARACTERS],
        label=label.value,
        source_case=source.model_dump(mode="json"),
        **fields,
    )
