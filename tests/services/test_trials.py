import pytest

from factcheck.models import Job
from factcheck.services import claims, matching, trials
from factcheck.services.access import Conflict
from tests.support.desk import CLAIM, decide, work
from tests.support.knowledge import admin, analysed, approved, drafted
from tests.support.llm import HttpError

pytestmark = pytest.mark.django_db


def decided(text, rating="false"):
    claim = analysed(text)
    decide(claim, rating)
    work("reason")
    return claim


def tried(experience, llm):
    llm.requests.clear()
    trial = trials.start(admin(), experience)
    work("reason", skip_waits=True)
    trial.refresh_from_db()
    return trial


def judgements(llm, *verdicts):
    llm.script(*({"verdict": verdict, "rationale": "Because."} for verdict in verdicts), role="judger")


def test_a_trial_shows_what_the_draft_fixes_and_breaks_and_changes_no_claim(llm):
    source = decided(CLAIM, "true")
    close, far = decided("The Elmford bridge opened in June.", "true"), decided("Tolls have doubled.")
    analysed("The Elmford bridge is undecided.")
    decided("The Elmford bridge is a joke.", "satire")
    judgements(llm, "false", "true", "false", "true")
    draft = source.experiences.get()
    trial = tried(draft, llm)
    assert [(case.run.claim, case.effect) for case in trial.cases.all()] == [(close, "fixed"), (far, "broken")]
    assert llm.roles == ["judger", "advisor", "judger"] * 2
    close.latest_run.refresh_from_db()
    assert (close.latest_run.roe_verdict, draft.runs.count(), trial.error) == ("false", 0, "")
    assert trial.finished_at


def test_only_the_most_similar_claims_are_replayed(llm, monkeypatch):
    close = decided("A bridge was opened at Elmford.")
    decided("The vaccine causes hair loss.")
    matching.index_all()
    monkeypatch.setattr(trials, "SHORTLIST", 1)
    assert [case.run.claim for case in tried(drafted(), llm).cases.all()] == [close]


def test_the_baseline_is_what_the_advisor_would_read_today(llm):
    decided("Tolls have doubled.")
    rival = approved("Tolls doubled last year.", "Compare like with like.")
    case = tried(drafted(), llm).cases.get()
    assert (case.rival, case.is_nearest) == (rival, False)
    assert llm.roles == ["advisor", "judger"] * 2


def test_a_failed_trial_resumes_without_paying_twice(llm):
    decided("Tolls have doubled.")
    draft = drafted()
    llm.script(HttpError(401), role="advisor")
    failed = tried(draft, llm)
    assert failed.error
    resumed = tried(draft, llm)
    assert (resumed.pk, resumed.error, llm.roles) == (failed.pk, "", ["advisor", "judger"])


def test_a_trial_says_when_the_daily_cap_holds_it_up(llm, settings):
    decided("Tolls have doubled.")
    settings.LLM_DAILY_TOKENS = 1
    trial = trials.start(admin(), drafted())
    work("reason")
    trial.refresh_from_db()
    assert "daily cap" in trial.note


def test_a_trial_that_keeps_crashing_ends(llm):
    trial = trials.start(admin(), drafted())
    Job.objects.update(crashes=9)
    work("reason")
    trial.refresh_from_db()
    assert "failed 9 times" in trial.error


def test_one_trial_runs_at_a_time(llm):
    draft = drafted()
    trials.start(admin(), draft)
    with pytest.raises(Conflict, match="running already"):
        trials.start(admin(), draft)


def test_a_trial_needs_a_language_model():
    with pytest.raises(Conflict, match="No language model"):
        trials.start(admin(), drafted())


def test_erasing_a_claim_takes_it_out_of_trials(llm):
    claim = decided("Tolls have doubled.")
    trial = tried(drafted(), llm)
    claims.erase(admin(), claim, "Asked to.")
    assert not trial.cases.exists()
