"""Trying an experience before it is approved: past judgements are made again, with it and without."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone
from pgvector import HalfVector
from pgvector.django import CosineDistance

from detectors.roefnd.cases import Outcome
from detectors.roefnd.deployment import replay
from detectors.roefnd.errors import LlmError
from factcheck.models import AgentStep, Experience, Job, Role, Run, User
from factcheck.models.knowledge import Trial, TrialCase
from factcheck.models.matching import ClaimEmbedding
from factcheck.services import audit, jobs, llm, recall
from factcheck.services.access import Conflict, require
from factcheck.services.cases import case_of, step_of
from factcheck.services.labels import labelled_claims
from factcheck.services.learning_journal import LearningJournal
from factcheck.text import repeat_key

CLAIMS_PER_TRIAL = 8
SHORTLIST = 40


@dataclass(frozen=True)
class Tally:
    total: int
    done: int
    fixed: int
    broken: int

    @classmethod
    def of(cls, cases: Sequence[TrialCase]) -> "Tally":
        effects = Counter(case.effect for case in cases)
        fixed, broken = effects[TrialCase.Effect.FIXED], effects[TrialCase.Effect.BROKEN]
        return cls(len(cases), len(cases) - effects[None], fixed, broken)


@transaction.atomic
def start(actor: User, experience: Experience) -> Trial:
    """A trial that failed goes on from its last saved step; otherwise a new one begins."""
    require(actor, Role.ADMIN)
    try:
        llm.configured_cast()
        last = experience.trials.select_for_update().last()
        is_resumed = last and last.error and last.llm_model == llm.model_names()
        trial = last if last and is_resumed else Trial(experience=experience, llm_model=llm.model_names())
        trial.error, trial.finished_at = "", None
        trial.save()
    except LlmError as error:
        raise Conflict(str(error)) from error
    except IntegrityError as error:
        raise Conflict("A trial of this experience is running already.") from error
    # Below a moderator's own claim, and above bulk work.
    jobs.enqueue(Job.Kind.TRY_EXPERIENCE, trial.pk, urgency=Job.Urgency.PROGRAM)
    audit.record(actor, "experience_tried", f"started a trial of experience {experience.pk}")
    return trial


def run_trial(job: Job) -> None:
    """Replays one claim and queues again, so that a new claim never waits for a whole trial."""
    if not (trial := Trial.objects.filter(pk=job.subject).first()):
        return
    try:
        with llm.retried_later(job):
            if not trial.cases.exists():
                _choose_cases(job, trial)
            if case := trial.cases.filter(verdict_with="").first():
                _replay_case(job, trial, case)
    except jobs.Postponed as waiting:
        Trial.objects.filter(pk=trial.pk).update(note=str(waiting))
        raise
    except LlmError as error:
        with transaction.atomic():
            _close(job, error=str(error))
            jobs.finish(job)
        return
    with transaction.atomic():
        if trial.cases.filter(verdict_with="").exists():
            jobs.enqueue(Job.Kind.TRY_EXPERIENCE, trial.pk, urgency=job.urgency)
        else:
            _close(job)
        jobs.finish(job)


def give_up(job: Job) -> None:
    jobs.confirm(job)
    _close(job, error=f"The trial failed {job.crashes} times. {job.error}")


def _close(job: Job, error: str = "") -> None:
    Trial.objects.filter(pk=job.subject).update(finished_at=timezone.now(), note="", error=error)


def _choose_cases(job: Job, trial: Trial) -> None:
    vector = recall.embed([trial.experience.claim_text])[0]
    runs = _shortlist(trial.experience, vector)
    if not runs:
        return
    recall.catch_up()
    vectors = recall.embed([run.claim.text for run in runs])
    closest = sorted(zip(runs, vectors, strict=True), key=lambda pair: -float(pair[1] @ vector))[:CLAIMS_PER_TRIAL]
    cases = [_case(trial, run, run_vector, float(run_vector @ vector)) for run, run_vector in closest]
    with transaction.atomic():
        jobs.confirm(job)
        TrialCase.objects.bulk_create(cases)


def _shortlist(experience: Experience, vector: recall.Vector) -> list[Run]:
    """For each of the decided claims nearest to the vector, its newest run that has both analyses."""
    analysed = AgentStep.objects.filter(name="opposing_analyst", run__claim=OuterRef("pk")).order_by("-run")
    indexed = ClaimEmbedding.objects.filter(claim=OuterRef("pk"))
    claims = (
        labelled_claims()
        .exclude(pk=experience.source_claim_id)  # type: ignore[misc]
        .exclude(repeat_key=repeat_key(experience.claim_text))
        .annotate(run_id=Subquery(analysed.values("run")[:1]))
        .filter(run_id__isnull=False)
        .alias(distance=Subquery(indexed.values_list(CosineDistance("vector", HalfVector(vector)))))
        .order_by(F("distance").asc(nulls_last=True), "-created_at")
    )
    run_ids = list(claims.values_list("run_id", flat=True)[:SHORTLIST])
    return list(Run.objects.filter(pk__in=run_ids).select_related("claim__decision__rating"))


def _case(trial: Trial, run: Run, vector: recall.Vector, similarity: float) -> TrialCase:
    assert run.claim.decision
    # Without the experience, the Advisor reads whatever else is nearest, which may be its older version.
    in_use = recall.approved(leave_out_claim_id=run.claim_id).exclude(pk=trial.experience_id)
    rivals = recall.nearest(vector, in_use, 1)
    outsiders = recall.nearest(vector, in_use.exclude(family=trial.experience.family), 1)
    return TrialCase(
        trial=trial,
        run=run,
        label=run.claim.decision.rating.truth,
        similarity=similarity,
        rival=rivals[0] if rivals else None,
        is_nearest=all(1 - other.distance <= similarity for other in outsiders),  # type: ignore[attr-defined]
    )


def _replay_case(job: Job, trial: Trial, case: TrialCase) -> None:
    without = _replay(job, case, "without", case.rival)
    tried = _replay(job, case, "with", trial.experience)
    with transaction.atomic():
        jobs.confirm(job)
        trial.cases.filter(pk=case.pk).update(
            verdict_without=without.verdict.value,
            rationale_without=without.rationale,
            verdict_with=tried.verdict.value,
            rationale_with=tried.rationale,
            advice=next(step.output["advice"] for step in tried.steps if step.name == "advisor"),
        )
        Trial.objects.filter(pk=trial.pk).update(note="")


def _replay(job: Job, case: TrialCase, arm: str, experience: Experience | None) -> Outcome:
    analyst, opposing = step_of(case.run, "analyst"), step_of(case.run, "opposing_analyst")
    assert analyst
    assert opposing
    journal = LearningJournal(f"trial case {case.pk} {arm}", job, trial_case_id=case.pk)
    recalled = [recall.as_recalled(experience)] if experience else []
    return replay(case_of(case.run), llm.configured_cast(), analyst, opposing, recalled, journal)
