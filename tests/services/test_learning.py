import pytest

from factcheck.models import AuditEntry, DeskSettings, Experience, Job, Rating, Role
from factcheck.models.knowledge import LearningStep
from factcheck.services import claims, experiences, labels, reviews
from factcheck.services import llm as llm_service
from factcheck.services.access import Conflict
from factcheck.services.recall import ApprovedExperiences
from tests.support.desk import CLAIM, decide, person, work
from tests.support.knowledge import admin, analysed, scored, states
from tests.support.llm import LESSON, HttpError

pytestmark = pytest.mark.django_db


@pytest.fixture
def claim(llm):
    """Both detectors say false."""
    claim = analysed()
    llm.requests.clear()
    return claim


@pytest.fixture
def experience(claim):
    decide(claim, "true")
    work("reason")
    return claim.experiences.get()


def explorations():
    return Job.objects.filter(kind=Job.Kind.EXPLORE)


def test_an_overruled_verdict_becomes_a_draft_without_a_second_ordinary_analysis(experience, llm):
    assert llm.roles == ["told_analyst", "reflector"]
    assert (experience.state, experience.claim_text, experience.lesson) == ("draft", CLAIM, LESSON)
    source = experience.source_case
    assert (source["mistaken"]["verdict"], source["told"]["verdict"], len(source["evidence"])) == ("false", "true", 2)
    assert explorations().get().urgency == Job.Urgency.BULK


@pytest.mark.parametrize("rating", ["false", "mostly_false", "misleading"])
def test_agreeing_or_taking_no_side_teaches_nothing(claim, rating):
    decide(claim, rating)
    assert not explorations().exists()


def test_an_imported_decision_is_no_label(claim):
    review = claim.reviews.create(version=1, rating=Rating.objects.get(slug="true"), is_imported=True)
    assert labels.label_of(review) is None


def test_nothing_is_learned_before_sign_off(claim):
    DeskSettings.objects.create(pk=1, require_sign_off=True)
    review = decide(claim, "true")
    assert not explorations().exists()
    reviews.sign_off(person(Role.EDITOR), review, approved=True)
    assert explorations().count() == 1


def test_a_judger_that_chose_the_wrong_side_learns_from_the_analysis_it_chose(llm):
    llm.verdicts["analyst"] = "true"
    claim = analysed()
    decide(claim, "true")
    work("reason")
    assert claim.experiences.get().source_case["mistaken"]["verdict"] == "false"


def test_a_decision_made_before_the_chain_ends_is_explored_after_it(llm):
    claim = scored()
    decide(claim, "true")
    work("reason", skip_waits=True)
    assert claim.experiences.count() == 1
    assert llm.roles.count("analyst") == 1


def test_a_retry_pays_for_no_step_twice(claim, llm):
    llm.script(HttpError(503), role="reflector")
    decide(claim, "true")
    work("reason", skip_waits=True)
    assert llm.roles == ["told_analyst", "reflector", "reflector"]
    assert claim.experiences.count() == 1


def test_the_daily_cap_pauses_exploration(claim, llm, settings):
    settings.LLM_DAILY_TOKENS = llm_service.tokens_today() + 1
    decide(claim, "true")
    work("reason")
    assert (llm.roles, explorations().get().state) == (["told_analyst"], "queued")


def test_a_failed_exploration_says_why_on_the_claim(claim, llm):
    llm.always = HttpError(401)
    decide(claim, "true")
    work("reason")
    assert claim.audit_entries.get(action="exploration_failed").note
    assert not claim.experiences.exists()


def test_a_claim_never_recalls_its_own_lesson(claim, experience):
    experiences.approve(admin(), [experience.pk])
    assert ApprovedExperiences(leave_out_claim_id=claim.pk).recall(CLAIM, 1) == []
    assert len(ApprovedExperiences().recall(CLAIM, 1)) == 1


def test_a_correction_suspends_every_version_for_good(claim, experience):
    experiences.approve(admin(), [experience.pk])
    edited = experiences.revise(admin(), experience, CLAIM, "Look harder.")
    decide(claim, "false", correction_note="It was another bridge.")
    assert states(experience, edited) == ["suspended", "suspended"]
    assert ApprovedExperiences().recall(CLAIM, 1) == []
    with pytest.raises(Conflict, match="no longer says so"):
        experiences.approve(admin(), [edited.pk])


def test_after_a_correction_that_keeps_the_side_an_admin_can_approve_again(claim, experience):
    decide(claim, "mostly_true", correction_note="It opened in late May.")
    assert (states(experience), explorations().count()) == (["suspended"], 1)
    assert experiences.approve(admin(), [experience.pk]) == 1


def test_a_correction_stops_an_exploration_that_is_waiting(claim, llm):
    decide(claim, "true")
    decide(claim, "false", correction_note="Wrong button.")
    work("reason")
    assert (llm.roles, Experience.objects.count()) == ([], 0)


def test_erasing_a_claim_erases_what_was_learned_from_it(claim, experience):
    experiences.revise(admin(), experience, CLAIM, "Elmford has two bridges.")
    claims.erase(admin(), claim, "Asked to.")
    assert (Experience.objects.count(), LearningStep.objects.count()) == (0, 0)
    assert not AuditEntry.objects.filter(summary__contains="Elmford").exists()
