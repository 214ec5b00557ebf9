"""Fetching and scoring, with the shipped weights."""

import pytest

from factcheck.models import Job
from factcheck.services import evidence, runs
from factcheck.services.evidence_intake import NewEvidence
from tests.support.desk import person, submit, work
from tests.support.pages import image_pdf, text_pdf
from worker import live_scorer

pytestmark = pytest.mark.django_db

STORY = (
    "The new Elmford bridge opened to traffic in May, the council said on Monday. Work on the crossing had begun two "
    "years earlier, and it was finished within its budget. A path for cyclists runs along the north side."
)


def analysed(*items, text="The Elmford bridge opened in May.", queues=("fetch", "score", "reason")):
    claim = submit(text, [NewEvidence(url=item) if isinstance(item, str) else item for item in items])
    work(*queues, skip_waits=True)
    claim.refresh_from_db()
    return claim


def test_one_bad_link_never_sinks_a_claim(pages):
    claim = analysed(pages.article("/story", "Bridge opens", STORY), pages.add("/gone", "", status=404))
    good, bad = claim.evidence.all()
    assert (good.status, good.snapshot.title, bad.status, bad.failure) == (
        "fetched",
        "Bridge opens",
        "failed",
        "not_found",
    )
    score = claim.latest_run.scores.get()
    assert good.snapshot.text[score.passage_start :].startswith(score.passage)
    assert (score.stance, claim.suggestion, claim.status) == ("supports", "true", "done")


def test_links_that_lead_to_one_login_page_stay_separate_and_take_pasted_text(pages):
    pages.add("/login", '<title>Sign in</title><form><input name="user"><input type="password"></form>')
    article = pages.article("/story", "Bridge opens", f"{STORY} A sign on the old ford now reads access denied.")
    claim = analysed(pages.redirect("/a", "/login"), pages.redirect("/b", "/login"), article)
    assert [item.failure for item in claim.evidence.all()] == ["login_required", "login_required", ""]
    assert [score.evidence.number for score in claim.latest_run.scores.all()] == [3]
    evidence.paste(person(), claim.evidence.get(number=1), "The Elmford bridge has been open since May.")
    work("score")
    assert [run.scores.count() for run in claim.runs.all()] == [1, 2]


def test_a_nul_in_a_fetched_title_is_cleaned_without_a_retry(pages):
    claim = analysed(pages.article("/story", "Bridge\x00 opens", STORY))
    assert claim.evidence.get().snapshot.title == "Bridge opens"
    assert claim.jobs.get(kind=Job.Kind.FETCH).attempt == 1


def test_pdfs_are_read_from_links_and_uploads(pages):
    claim = analysed(
        pages.add("/download?id=7", text_pdf(STORY), content_type="application/octet-stream"),
        NewEvidence(file_name="minutes.pdf", content=text_pdf("The bridge at Elmford opened in May, as planned.")),
        NewEvidence(file_name="scan.pdf", content=image_pdf()),
    )
    linked, uploaded, scan = claim.evidence.all()
    assert "opened to traffic" in linked.snapshot.text
    assert "as planned" in uploaded.snapshot.text
    assert scan.failure == "no_text"


def test_no_readable_evidence_is_not_enough_evidence_and_costs_no_tokens(pages, llm):
    claim = analysed(pages.add("/gone", "", status=404), text="Elmford elected a new mayor yesterday")
    assert (claim.status, claim.suggestion, claim.latest_run.p_true) == ("done", "not_enough_evidence", None)
    assert llm.requests == []


def test_a_claim_in_another_language_is_left_to_the_language_model(llm):
    story = "El puente de Valdelumbre se abrió al tráfico en mayo, según informó el ayuntamiento este lunes."
    text = "El puente de Valdelumbre sigue cerrado al tráfico desde mayo."
    claim = analysed(NewEvidence(text=story), text=text, queues=["score"])
    assert claim.suggestion == ""
    work("reason")
    claim.refresh_from_db()
    assert (claim.latest_run.ecfend_unreadable, claim.latest_run.scores.get().credibility) == (True, None)
    assert story in llm.prompt("analyst")
    assert claim.suggestion == "false"


def test_a_private_address_is_refused_unless_allowed(pages, settings):
    settings.FETCH_ALLOW = ""
    assert analysed(pages.article("/story", "Bridge opens", STORY)).evidence.get().failure == "refused_address"
    assert pages.requests == []


def test_a_failed_refetch_keeps_the_text_read_before(pages):
    claim = analysed(pages.article("/story", "Bridge opens", STORY))
    pages.add("/story", "", status=404)
    evidence.refetch(person(), claim.evidence.get())
    work("fetch", "score")
    item = claim.evidence.get()
    assert (item.status, item.failure, item.snapshots.count()) == ("fetched", "not_found", 2)
    assert claim.runs.last().scores.get().snapshot == item.snapshots.earliest("pk")


def test_excluded_evidence_leaves_the_next_run_and_stays_in_the_earlier_one():
    claim = analysed(NewEvidence(text=STORY), NewEvidence(text="The Elmford bridge did not open in May."))
    evidence.exclude(person(), claim.evidence.get(number=2), "An anonymous post")
    work("score")
    assert [run.scores.count() for run in claim.runs.all()] == [2, 1]


def test_new_evidence_does_not_wait_for_the_language_model(llm):
    claim = analysed(NewEvidence(text=STORY), queues=["score"])
    assert (claim.latest_run.stage, claim.suggestion) == ("reasoning", "true")
    evidence.add(person(), claim, [NewEvidence(text="The Elmford bridge has been open since May.")])
    work("score")
    assert [(run.stage, run.scores.count()) for run in claim.runs.all()] == [("superseded", 1), ("reasoning", 2)]
    assert claim.jobs.filter(kind=Job.Kind.REASON, state="queued").count() == 1


def test_a_broken_scorer_fails_the_claim_with_a_message_and_a_rerun_mends_it(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(live_scorer, "current", lambda: 1 / 0)
        claim = analysed(NewEvidence(text=STORY))
    assert (claim.status, claim.suggestion) == ("failed", "")
    assert "ZeroDivisionError" in claim.latest_run.ecfend_error
    runs.run_again(person(), claim)
    work("score", "reason")
    claim.refresh_from_db()
    assert claim.status == "done"
