"""Evidence, runs, reviews and sign-off."""

import pytest

from factcheck.models import DeskSettings, Role
from factcheck.services.evidence_intake import NewEvidence
from tests.support.api import Program, refusal
from tests.support.desk import submit


@pytest.fixture
def path(api):
    return f"claims/{submit(evidence=[NewEvidence(url='https://news.example/bridge')]).pk}/"


def test_adding_evidence_answers_with_what_was_new(api, path):
    body = {"evidence": [{"url": "https://news.example/bridge"}, {"text": "It opened.", "source": "Minutes"}]}

    first, again = api.post(f"{path}evidence/", body), api.post(f"{path}evidence/", body)

    assert (first.status_code, again.status_code, again.json()) == (201, 200, {"results": []})
    assert [(item["number"], item["source"]) for item in first.json()["results"]] == [(2, "Minutes")]
    assert api.get(f"{path}evidence/").json()["results"][1] == api.get(f"{path}evidence/2/").json()


def test_an_item_is_pasted_excluded_put_back_and_refetched(api, path):
    item = f"{path}evidence/1/"

    assert api.post(f"{item}paste/", {"text": "It opened."}).json()["text"] == "It opened."
    assert list(refusal(api.post(f"{item}exclude/"), 400)) == ["reason"]
    assert api.post(f"{item}exclude/", {"reason": "Satire."}).json()["exclusion_reason"] == "Satire."
    assert api.post(f"{item}include/").json()["exclusion_reason"] is None
    refusal(api.post(f"{item}include/"), 409)
    assert api.post(f"{item}refetch/").json()["status"] == "pending"


@pytest.mark.parametrize("part", ["evidence/2/", f"evidence/{10**30}/", "runs/2/", f"runs/{10**30}/", "claim-review/"])
def test_a_missing_part_is_not_found(api, path, part):
    refusal(api.get(path + part), 404)


def test_running_again_reuses_a_run_with_nothing_to_show(api, path):
    response = api.post(f"{path}runs/")

    assert (response.status_code, response.json()["number"], response.json()["ecfend"]) == (202, 1, None)
    assert api.get(f"{path}runs/").json() == {"next": None, "results": [response.json()]}


def test_a_decision_is_in_force_and_a_correction_needs_its_version_and_a_note(api, path):
    review = api.post(f"{path}reviews/", {"rating": "false", "explanation": "It is closed."}).json()
    claim = api.get(path).json()
    assert (claim["review"], claim["stage"], claim["latest_review_version"]) == (review, "decided", 1)
    assert (review["author"], review["signed_at"]) == (api.user.username, review["created_at"])

    refusal(api.post(f"{path}reviews/", {"rating": "true", "correction_note": "Wrong bridge."}), 409)
    correction = {"rating": "true", "seen_version": 1}
    assert list(refusal(api.post(f"{path}reviews/", correction), 400)) == ["correction_note"]
    api.post(f"{path}reviews/", correction | {"correction_note": "Wrong bridge."})

    assert [page["results"][0]["rating"] for page in api.pages(f"{path}reviews/", limit=1)] == ["true", "false"]
    assert api.get(f"{path}claim-review/").json() == api.get("claim-reviews/").json()["results"][0]


def test_an_unknown_rating_or_run_is_named(api, path):
    assert "mostly_true" in refusal(api.post(f"{path}reviews/", {"rating": "fake"}), 400)["rating"][0]
    assert list(refusal(api.post(f"{path}reviews/", {"rating": "true", "run": 10**30}), 400)) == ["run"]
    assert api.get("ratings/").json()["results"][0] == {
        "slug": "true",
        "label": "True",
        "truth": "true",
        "is_active": True,
    }


def test_only_another_editor_puts_a_proposal_in_force(api, path):
    DeskSettings(pk=1, require_sign_off=True).save()
    author, sign_off = Program(Role.EDITOR), f"{path}reviews/1/sign-off/"
    author.post(f"{path}reviews/", {"rating": "false"})
    assert api.get(path).json()["review"] is None
    refusal(api.get(f"{path}claim-review/"), 404)

    refusal(api.post(sign_off, {"approved": True}), 403)
    refusal(author.post(sign_off, {"approved": True}), 403)
    editor = Program(Role.EDITOR)
    assert list(refusal(editor.post(sign_off, {"approved": "false"}), 400)) == ["approved"]
    review = editor.post(sign_off, {"approved": True}).json()

    assert review["sign_off"]["editor"] == editor.user.username
    assert api.get(path).json()["review"] == review
    refusal(editor.post(sign_off, {"approved": True}), 409)
