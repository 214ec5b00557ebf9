from datetime import timedelta
from threading import Event, Thread

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from factcheck.api import paging
from factcheck.models import Claim, Run
from factcheck.services import matching, runs, triage
from factcheck.services.access import editing
from tests.support.api import refusal
from tests.support.desk import decide, submit, work
from tests.support.llm import HttpError

LONG_AGO = "2000-01-01T00:00:00Z"


def texts(*pages):
    return [claim["text"] for page in pages for claim in page["results"]]


def test_an_analysed_claim_shows_both_detectors_and_each_score(api, llm):
    claim = submit()
    work("score")
    halfway = api.get(f"claims/{claim.pk}/").json()
    work("reason")

    shown, run = api.get(f"claims/{claim.pk}/").json(), Run.objects.get()

    assert (halfway["status"], halfway["roe_fnd"], halfway["ecfend"]) == ("running", None, shown["ecfend"])
    assert shown["status"] == "done"
    assert shown["suggestion"] == {"verdict": run.suggestion, "reason": run.suggestion_reason}
    assert (shown["ecfend"]["p_true"], shown["ecfend"]["model"]) == (run.p_true, run.ecfend_model)
    assert [shown["roe_fnd"][name] for name in ("rationale", "error", "model")] == [run.roe_rationale, None, llm.model]
    names = ("passage", "credibility", "stance", "reason", "p_true_without")
    stored = list(run.scores.order_by("evidence__number").values(*names))
    assert [{name: item[name] for name in names} for item in shown["evidence"]] == stored
    detail = api.get(f"claims/{claim.pk}/runs/1/").json()
    assert [score["evidence"] for score in detail["scores"]] == [1, 2]
    assert {"analyst", "opposing_analyst", "judger"} <= {step["name"] for step in detail["steps"]}


def test_a_failed_detector_has_an_error_and_no_verdict(api, llm):
    llm.always = HttpError(401)
    claim = submit()
    work("score", "reason", skip_waits=True)

    shown = api.get(f"claims/{claim.pk}/").json()

    assert (shown["status"], shown["roe_fnd"]["verdict"], shown["roe_fnd"]["rationale"]) == ("partial", None, None)
    assert shown["roe_fnd"]["error"] == Run.objects.get().roe_error


def test_without_a_language_model_the_note_says_so_and_a_new_run_hides_old_scores(api):
    claim = submit()
    work("score", "reason")
    shown = api.get(f"claims/{claim.pk}/").json()
    assert shown["roe_fnd"] is None
    assert "No language model" in shown["roe_fnd_note"]

    runs.run_again(api.user, claim)

    shown = api.get(f"claims/{claim.pk}/").json()
    assert (shown["run"], shown["ecfend"], shown["evidence"][0]["credibility"]) == (2, None, None)


def test_filters_narrow_the_list(api):
    decide(submit("The dam failed."), "false")
    triage.set_tags(api.user, submit("Two mayors resigned."), ["Politics"])

    assert texts(api.get("claims/").json()) == ["Two mayors resigned.", "The dam failed."]
    for query in ({"stage": "decided"}, {"rating": "false"}, {"q": "dams"}):
        assert texts(api.get("claims/", **query).json()) == ["The dam failed."]
    assert texts(api.get("claims/", tag="Politics", status="queued").json()) == ["Two mayors resigned."]
    assert texts(api.get("claims/", suggestion="true").json()) == []


@pytest.mark.parametrize(
    "query",
    [
        {"external_id": ""},
        {"external_id": "a\x00"},
        {"status": "finished"},
        {"updated_since": "yesterday"},
        {"updated_since": "0001-01-01T00:00:00+23:00"},
        {"limit": "201"},
        {"cursor": "made-up"},
    ],
)
def test_a_bad_parameter_is_named_and_never_ignored(api, query):
    assert list(refusal(api.get("claims/", **query), 400)) == list(query)


def test_a_list_takes_as_many_queries_for_many_claims_as_for_one(api):
    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert api.get(path).json()["results"]
        return len(queries)

    decide(submit("Claim 0."))
    api.get("ratings/")
    for_one = count("claims/"), count("claim-reviews/")
    for number in range(1, 4):
        decide(submit(f"Claim {number}.", external_id=str(number)))

    assert (count("claims/"), count("claim-reviews/")) == for_one


def test_paging_through_equal_times_skips_nothing_when_a_claim_changes(api):
    for number in range(5):
        submit(f"Claim {number}.", [])
    Claim.objects.update(updated_at=timezone.now() - timedelta(hours=1))
    pages = api.pages("claims/", updated_since=LONG_AGO, limit=2)
    first = next(pages)

    triage.comment(api.user, Claim.objects.get(text=texts(first)[0]), "Moved to the end.")

    rest = list(pages)
    assert sorted(texts(first, *rest)[:5]) == [f"Claim {number}." for number in range(5)]
    assert texts(*rest)[-1] == texts(first)[0]
    assert {page["next_updated_since"] for page in rest} == {first["next_updated_since"]}


def test_a_sync_sees_a_change_that_was_stamped_early_and_committed_late(transactional_db, api, monkeypatch):
    monkeypatch.setattr(paging, "CLOCK_SLACK", timedelta(0))
    submit("Unchanged.", [])
    slow, stamped, may_commit = submit("Slow.", []), Event(), Event()

    def change_slowly():
        with transaction.atomic():
            with editing(slow.pk) as claim:
                claim.tags = ["late"]
            stamped.set()
            may_commit.wait(30)
        connection.close()

    (writer := Thread(target=change_slowly)).start()
    assert stamped.wait(30)
    submit("Quick.", [])
    first = api.get("claims/", updated_since=LONG_AGO).json()
    may_commit.set()
    writer.join()

    second = api.get("claims/", updated_since=first["next_updated_since"]).json()

    assert [claim["tags"] for claim in first["results"]] == [[], [], []]
    assert [(claim["text"], claim["tags"]) for claim in second["results"]] == [("Slow.", ["late"]), ("Quick.", [])]
    assert api.get("claims/", updated_since=second["next_updated_since"]).json()["results"] == []


def test_a_similar_claim_says_how_it_differs(api):
    claim = submit("The Elmford bridge opened in May.", external_id="7")
    matching.index_all()

    (match,) = api.get("claims/similar/", text="The Elmford bridge did not open in May.").json()["results"]

    assert (match["id"], match["external_id"], match["differs"]) == (str(claim.pk), "7", ["negation"])
    assert api.post("claims/similar/", {"text": claim.text, "limit": 1}).json()["results"][0]["score"] == 1
    assert list(refusal(api.get("claims/similar/"), 400)) == ["text"]
