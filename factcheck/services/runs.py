"""A run's life: fetching, scoring, reasoning, finished. Functions without an actor expect the claim to be locked."""

from django.utils import timezone

from detectors.suggestion import suggest
from detectors.verdicts import Verdict
from factcheck.models import Claim, Evidence, Job, Run, User
from factcheck.services import audit, jobs, webhooks
from factcheck.services.access import Conflict, editing, require

RUN_JOBS = (Job.Kind.FETCH, Job.Kind.SCORE, Job.Kind.REASON)
DOUBT_OF = {Verdict.DISPUTED.value: 1.0, "": 0.9, Verdict.NOT_ENOUGH_EVIDENCE.value: 0.6}


def run_again(actor: User, claim: Claim, urgency: int = Job.Urgency.PERSON) -> Run:
    require(actor)
    with editing(claim.pk) as claim:
        audit.record(actor, "run_again", "asked for a new analysis", claim=claim)
        return start(claim, urgency)


def resume_reasoning(actor: User, claim: Claim) -> None:
    """Takes a failed chain up again from its last saved step."""
    require(actor)
    with editing(claim.pk) as claim:
        run = claim.latest_run
        if not run or run.is_active or not run.roe_error:
            raise Conflict("There is no failed analysis to resume.")
        run.roe_error, run.finished_at, run.urgency = "", None, Job.Urgency.PERSON
        run.save()
        audit.record(actor, "run_resumed", "resumed the reasoned analysis", claim=claim)
        claim.status = Claim.Status.RUNNING
        enter(run, Run.Stage.REASONING)


def start(claim: Claim, urgency: int) -> Run:
    """A run over the evidence as it now stands. An active run with nothing to show yet is reused."""
    run = claim.latest_run
    if run and run.is_active:
        jobs.cancel(claim.jobs.filter(kind__in=[Job.Kind.SCORE, Job.Kind.REASON]))
        hurry(claim, urgency)
        if run.scored_at:
            run.stage, run.finished_at, run.roe_note = Run.Stage.SUPERSEDED, timezone.now(), ""
            run.save()
    if not (run and run.is_active):
        run = claim.latest_run = claim.runs.create(number=run.number + 1 if run else 1, urgency=urgency)
        claim.status, claim.suggestion, claim.doubt = Claim.Status.QUEUED, "", 0
    fetch_then_score(claim, run)
    return run


def hurry(claim: Claim, urgency: int) -> None:
    """Lets a claim that came in bulk overtake the rest, once a person waits for it."""
    if (run := claim.latest_run) and run.is_active and run.urgency < urgency:
        run.urgency = urgency
        run.save(update_fields=["urgency"])
        claim.jobs.filter(kind__in=RUN_JOBS, state=Job.State.QUEUED).update(urgency=urgency)


def fetch_then_score(claim: Claim, run: Run) -> None:
    unread = claim.evidence.filter(status=Evidence.Status.PENDING, exclusion_reason="")
    pending = list(unread.values_list("pk", flat=True))
    enter(run, Run.Stage.FETCHING if pending else Run.Stage.SCORING)
    if pending:
        fetching = claim.jobs.filter(kind=Job.Kind.FETCH, state__in=jobs.UNFINISHED)
        under_way = set(fetching.values_list("subject", flat=True))
        for evidence_id in pending:
            if str(evidence_id) not in under_way:
                jobs.enqueue(Job.Kind.FETCH, evidence_id, claim_id=claim.pk, urgency=run.urgency)


def score_if_all_fetched(claim: Claim) -> None:
    if (run := claim.latest_run) and run.stage == Run.Stage.FETCHING:
        claim.status = Claim.Status.RUNNING
        fetch_then_score(claim, run)


def enter(run: Run, stage: Run.Stage) -> None:
    """Saves the run's stage, and nothing else of it."""
    if run.stage != stage:
        run.stage = stage
        run.save(update_fields=["stage"])
    if kind := {Run.Stage.SCORING: Job.Kind.SCORE, Run.Stage.REASONING: Job.Kind.REASON}.get(stage):
        jobs.enqueue(kind, run.pk, claim_id=run.claim_id, urgency=run.urgency)


def update_suggestion(claim: Claim, run: Run) -> None:
    if run.ecfend_verdict or run.roe_verdict:
        suggestion = suggest(
            Verdict(run.ecfend_verdict) if run.ecfend_verdict and not run.ecfend_unreadable else None,
            run.p_true,
            Verdict(run.roe_verdict) if run.roe_verdict else None,
            grounded=run.roe_grounded,
            small_model=run.llm_is_small,
        )
        run.suggestion, run.suggestion_reason = suggestion.verdict.value, suggestion.reason
    claim.suggestion = run.suggestion
    closeness_to_even = 0.5 - abs((0.5 if run.p_true is None else run.p_true) - 0.5)
    claim.doubt = DOUBT_OF.get(run.suggestion, closeness_to_even)


def finish(claim: Claim, run: Run) -> None:
    update_suggestion(claim, run)
    run.stage, run.finished_at = Run.Stage.FINISHED, timezone.now()
    run.save()
    if not (run.ecfend_error or run.roe_error):
        claim.status = Claim.Status.DONE
    else:
        claim.status = Claim.Status.PARTIAL if run.suggestion else Claim.Status.FAILED
    outcome = f"suggesting “{run.get_suggestion_display()}”" if run.suggestion else "without a result"
    audit.record(None, "analysed", f"finished run {run.number}, {outcome}", claim=claim)
    webhooks.announce("claim.analysed", claim)
