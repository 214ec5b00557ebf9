import json

import pytest

from factcheck.models import Job, TokenUse
from factcheck.services import finding, runs
from factcheck.services import llm as llm_service
from tests.support.desk import person, submit, work
from tests.support.llm import RATIONALE, HttpError

pytestmark = pytest.mark.django_db


def reasoned(claim=None, *, skip_waits=False):
    claim = claim or submit()
    work("fetch", "score", "reason", skip_waits=skip_waits)
    claim.refresh_from_db()
    return claim


@pytest.fixture
def searxng(pages, settings):
    story = "The Elmford bridge opened in May after two years of work, and buses now cross it every ten minutes. " * 3
    hits = [{"url": pages.article("/found", "Bridge opens", story), "title": "Bridge opens"}]
    pages.add("/search", json.dumps({"results": hits}), content_type="application/json")
    settings.SEARXNG_URL = pages.url("/")
    return pages


def test_the_chain_saves_each_step_with_its_cost(llm):
    llm.verdict = "true"
    run = reasoned().latest_run
    assert {step.name for step in run.steps.all()} == {
        "analyst",
        "advisor",
        "opposing_analyst",
        "judger",
        "judger_reversed",
    }
    assert (run.roe_verdict, run.roe_rationale, run.llm_model, run.suggestion) == ("true", RATIONALE, llm.model, "true")
    assert TokenUse.objects.get().prompt_tokens == sum(step.prompt_tokens for step in run.steps.all()) == 400


def test_detectors_that_disagree_make_a_disputed_claim_that_needs_a_person_most(llm):
    llm.verdict = "false"
    claim = reasoned()
    assert (claim.suggestion, claim.doubt) == ("disputed", 1)


def test_unusable_replies_fail_the_analysis_and_leave_the_evidence_check(llm):
    llm.always = '{"verdict": "fal'
    claim = reasoned(skip_waits=True)
    assert (claim.status, claim.suggestion, claim.latest_run.roe_verdict) == ("partial", "true", "")
    assert claim.latest_run.roe_error
    assert len(llm.requests) <= 4


def test_an_outage_is_retried_from_the_last_saved_step(llm):
    llm.script(HttpError(503), role="opposing_analyst")
    claim = reasoned()
    assert claim.status == "running"
    assert "Trying again" in claim.latest_run.roe_note
    assert reasoned(claim, skip_waits=True).status == "done"
    assert llm.roles.count("analyst") == 1


def test_a_lasting_outage_ends_and_can_be_resumed_by_hand(llm):
    llm.script(*[HttpError(503)] * (len(llm_service.RETRY_SECONDS) + 1), role="opposing_analyst")
    claim = reasoned(skip_waits=True)
    assert claim.status == "partial"
    runs.resume_reasoning(person(), claim)
    assert (reasoned(claim).status, claim.runs.count(), llm.roles.count("analyst")) == ("done", 1, 1)


def test_the_daily_cap_pauses_the_chain_and_says_so(llm, settings):
    settings.LLM_DAILY_TOKENS = 100
    claim = reasoned()
    assert (claim.status, llm.roles) == ("running", ["analyst"])
    assert "daily cap of 100 tokens" in claim.latest_run.roe_note
    TokenUse.objects.update(day="2000-01-01")
    settings.LLM_DAILY_TOKENS = 1000
    assert reasoned(claim, skip_waits=True).status == "done"


def test_the_chain_waits_for_the_local_model_and_reports_its_failure(llm, settings, tmp_path):
    settings.LLM_MODE, settings.LLM_STATUS_FILE = "local", tmp_path / "status.json"
    settings.LLM_STATUS_FILE.write_text(json.dumps({"state": "preparing", "detail": "Downloading."}))
    claim = reasoned()
    assert (claim.suggestion, claim.latest_run.roe_note) == ("true", "Waiting for the local model. Downloading.")
    settings.LLM_STATUS_FILE.write_text(json.dumps({"state": "failed", "detail": "The disk is full."}))
    assert reasoned(claim, skip_waits=True).latest_run.roe_error == "The disk is full."


def test_pages_that_the_analyst_finds_become_scored_evidence(llm, searxng):
    llm.script({"searches": ["Elmford bridge opening"]}, role="analyst")
    claim = reasoned()
    found = claim.latest_run.scores.get(evidence__found_by="SearXNG")
    assert (claim.status, claim.runs.count(), found.stance) == ("done", 1, "supports")
    assert sum(request.path.startswith("/search") for request in searxng.requests) == 1
    assert "buses now cross it" in json.dumps(llm.requests[-1])


def test_a_claim_without_evidence_gets_some_from_search(llm, searxng):
    claim = reasoned(submit(evidence=[]))
    assert (claim.status, claim.latest_run.ecfend_verdict, claim.evidence.get().status) == ("done", "true", "fetched")


def test_a_moderator_finds_evidence_and_learns_when_search_is_down(searxng):
    claim = reasoned(submit(evidence=[]))
    finding.request_search(person(), claim)
    assert reasoned(claim).suggestion == "true"
    searxng.add("/search", "", status=403)
    finding.request_search(person(), claim)
    assert reasoned(claim).audit_entries.last().action == "search_failed"
    assert not claim.jobs.exclude(kind=Job.Kind.EMBED_CLAIMS).filter(state="queued").exists()


@pytest.mark.parametrize(
    ("model", "is_small"),
    [
        ("SmolLM2-1.7B-Instruct", True),
        ("SmolLM2-135M-Instruct", True),
        ("qwen2.5:3b", True),
        ("llama3.1:70b", False),
        ("Qwen3-30B-A3B", False),
        ("Mixtral-8x7B", False),
        ("gpt-4o-mini", False),
    ],
)
def test_a_small_model_is_known_by_its_name(settings, model, is_small):
    settings.LLM_MODE, settings.LLM_MODEL = "hosted", model
    assert llm_service.is_small() == is_small


def test_a_chain_resumed_with_a_small_model_says_so_and_does_not_count(llm, settings):
    llm.script(HttpError(401), role="opposing_analyst")
    claim = reasoned()
    settings.LLM_MODEL = "tiny-1b"
    runs.resume_reasoning(person(), claim)
    run = reasoned(claim).latest_run
    assert (run.llm_model, run.llm_is_small, run.roe_verdict, run.suggestion) == (
        "test-model, tiny-1b",
        True,
        "false",
        "true",
    )
