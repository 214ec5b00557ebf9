import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from factcheck.models import DeskSettings, Rating, Role
from factcheck.services import reviews, triage
from factcheck.services.access import Conflict
from tests.support.desk import decide, person, submit

pytestmark = pytest.mark.django_db


@pytest.fixture
def proposed():
    DeskSettings.objects.create(pk=1, require_sign_off=True)
    return decide(submit(), by=person(Role.EDITOR))


def stage_and_decision(review):
    review.claim.refresh_from_db()
    return review.claim.stage, review.claim.decision


def test_a_decision_is_in_force_at_once_and_names_its_run():
    claim = submit()
    review = decide(claim)
    assert (claim.stage, claim.decision, review.run) == ("decided", review, claim.latest_run)


def test_a_stale_form_never_overwrites_a_decision():
    claim = submit()
    first = decide(claim, by=person(username="first"))
    with pytest.raises(Conflict, match="first saved version 1"):
        reviews.decide(person(), claim, Rating.objects.get(slug="true"), seen_version=0, run=None)
    assert list(claim.reviews.all()) == [first]


def test_a_correction_is_a_new_version_with_a_note():
    claim = submit()
    decide(claim, "false")
    with pytest.raises(ValidationError, match="correction_note"):
        decide(claim, "true")
    decide(claim, "true", correction_note="The council's date was misread.")
    assert [review.rating.slug for review in claim.reviews.all()] == ["false", "true"]
    assert claim.decision.version == 2


def test_only_another_editor_signs_off(proposed):
    assert stage_and_decision(proposed) == ("awaiting_sign_off", None)
    for refused in (proposed.author, person(Role.MODERATOR)):
        with pytest.raises(PermissionDenied):
            reviews.sign_off(refused, proposed, approved=True)
    reviews.sign_off(person(Role.EDITOR), proposed, approved=True)
    assert stage_and_decision(proposed) == ("decided", proposed)
    with pytest.raises(Conflict):
        reviews.sign_off(person(Role.EDITOR), proposed, approved=False, note="Too late")


def test_an_edit_voids_the_request_for_sign_off(proposed):
    decide(proposed.claim, "true")
    with pytest.raises(Conflict, match="version 2"):
        reviews.sign_off(person(Role.EDITOR), proposed, approved=True)


def test_a_signed_decision_stays_in_force_until_its_correction_is_signed(proposed):
    reviews.sign_off(person(Role.EDITOR), proposed, approved=True)
    decide(proposed.claim, "true", correction_note="New figures.")
    assert stage_and_decision(proposed) == ("awaiting_sign_off", proposed)


def test_sending_back_needs_a_note_and_reopens_the_claim(proposed):
    editor = person(Role.EDITOR)
    with pytest.raises(ValidationError, match="note"):
        reviews.sign_off(editor, proposed, approved=False)
    reviews.sign_off(editor, proposed, approved=False, note="Name the source.")
    assert stage_and_decision(proposed) == ("open", None)


def test_a_restored_claim_waits_for_sign_off_again(proposed):
    triage.set_archived(proposed.author, proposed.claim, True)
    triage.set_archived(proposed.author, proposed.claim, False)
    assert stage_and_decision(proposed) == ("awaiting_sign_off", None)


def test_a_retired_rating_is_refused():
    Rating.objects.filter(slug="satire").update(is_active=False)
    with pytest.raises(ValidationError, match="no longer uses"):
        decide(submit(), "satire")


def test_a_correction_that_is_sent_back_leaves_the_claim_decided(proposed):
    reviews.sign_off(person(Role.EDITOR), proposed, approved=True)
    correction = decide(proposed.claim, "true", correction_note="New figures.")
    reviews.sign_off(person(Role.EDITOR), correction, approved=False, note="The old ones stand.")
    assert stage_and_decision(proposed) == ("decided", proposed)
