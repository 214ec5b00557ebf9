"""The reason job: RoE-FND's chain over a scored run, each step saved as it finishes."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.conf import settings

from detectors.roefnd.agents import PROMPT_VERSION
from detectors.roefnd.cases import CaseItem, Outcome, Step
from detectors.roefnd.deployment import deliberate
from detectors.roefnd.errors import LlmError
from factcheck.models import Experience, Job, Run
from factcheck.services import finding, jobs, llm, runs
from factcheck.services.cases import case_of, step_of
from factcheck.services.outages import outlasting_database_outage
from factcheck.services.recall import ApprovedExperiences

HITS_PER_QUERY = 3


class Suspended(Exception):
    """The run went back to fetching what the Analyst found; a new job resumes the chain."""


class RunJournal:
    def __init__(self, job: Job, run: Run) -> None:
        self.job = job
        self.run = run

    def load(self, name: str) -> Step | None:
        return step_of(self.run, name)

    @outlasting_database_outage
    def save(self, step: Step) -> None:
        with jobs.editing_claim(self.job):
            self.run.steps.get_or_create(name=step.name, defaults=asdict(step))
            self.run.experiences.add(*Experience.objects.filter(pk__in=step.output.get("experiences", [])))

    def before_call(self) -> None:
        jobs.confirm(self.job)
        llm.check_available()
        # A chain may resume under other settings, and then its earlier steps count towards who wrote it.
        earlier = list(self.run.steps.exclude(model="").values_list("model", flat=True))
        _update(
            self.job,
            roe_note="",
            llm_model=llm.model_names(earlier),
            llm_is_small=llm.is_small() or bool(earlier and self.run.llm_is_small),
            prompt_version=PROMPT_VERSION,
        )

    @outlasting_database_outage
    def spent(self, model: str, prompt_tokens: int, completion_tokens: int) -> None:
        llm.record_tokens(model, prompt_tokens, completion_tokens)


class RunSearch:
    """The Analyst's web search. Found pages take the same road as any evidence: fetched, then scored."""

    def __init__(self, job: Job, run: Run, items: Sequence[CaseItem]) -> None:
        self.job = job
        self.run = run
        self.items = items

    def find(self, queries: Sequence[str]) -> Sequence[CaseItem]:
        for search in self.run.searches:
            if search["queries"] == list(queries):
                return [item for item in self.items if item.number in search["found"]]
        hits, error = finding.look_up(queries, HITS_PER_QUERY)
        with jobs.editing_claim(self.job) as claim:
            found = [evidence.number for evidence in finding.attach_found(claim, hits, error)]
            self.run.refresh_from_db()
            self.run.searches.append({"queries": list(queries), "found": found, "error": error})
            self.run.save(update_fields=["searches"])
            runs.fetch_then_score(claim, self.run)
            jobs.finish(self.job)
        raise Suspended


def reason(job: Job) -> None:
    run = Run.objects.get(pk=job.subject)
    if why_not := _why_not_reason(run):
        _finish(job, roe_note=why_not)
        return
    try:
        with llm.retried_later(job):
            outcome = _deliberate(job, run)
    except Suspended:
        return
    except jobs.Postponed as waiting:
        _update(job, roe_note=str(waiting))
        raise
    except LlmError as error:
        _finish(job, roe_error=str(error))
    else:
        _finish(job, roe_verdict=outcome.verdict.value, roe_rationale=outcome.rationale, roe_grounded=outcome.grounded)


def give_up(job: Job) -> None:
    _finish(job, roe_error=f"The analysis failed {job.crashes} times. {job.error}")


def _why_not_reason(run: Run) -> str:
    if settings.LLM_MODE == "off":
        return "No language model was running, so the suggestion rests on the evidence check alone."
    if not run.scores.exists() and (run.searches or not finding.is_available()):
        return "There was no readable evidence to reason about."
    return ""


def _deliberate(job: Job, run: Run) -> Outcome:
    case = case_of(run)
    # A resumed chain starts from the same case, and gets the found items when it repeats its search.
    found = {number for search in run.searches for number in search["found"]}
    return deliberate(
        replace(case, items=tuple(item for item in case.items if item.number not in found)),
        llm.configured_cast(),
        RunJournal(job, run),
        ApprovedExperiences(leave_out_claim_id=run.claim_id),
        web=RunSearch(job, run, case.items) if finding.is_available() else None,
        both_orders=llm.judges_both_orders(),
        parallel=settings.LLM_MODE == "hosted",
    )


def _update(job: Job, **changes: Any) -> None:
    run = Run.objects.filter(pk=job.subject)
    # An unchanged note must not look like news to open pages and API syncs.
    if not run.filter(**changes).exists():
        with jobs.editing_claim(job):
            run.update(**changes)


def _finish(job: Job, **results: Any) -> None:
    with jobs.editing_claim(job) as claim:
        claim.runs.filter(pk=job.subject).update(**{"roe_note": "", **results})
        runs.finish(claim, claim.runs.get(pk=job.subject))
        jobs.finish(job)
