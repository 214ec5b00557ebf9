import html
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from factcheck.models import DeskSettings, Role, SourceNote
from factcheck.services import evidence
from factcheck.services.evidence_intake import NewEvidence
from tests.support.desk import SUPPORTING, decide, person, submit, work
from tests.support.llm import RATIONALE, HttpError

pytestmark = pytest.mark.usefixtures("moderator")

MARKUP = '<img src=x onerror="alert(1)">'


def analysed(*args, **fields):
    claim = submit(*args, **fields)
    work("fetch", "score", "reason")
    claim.refresh_from_db()
    return claim


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_page_polls_for_news_and_stops_when_done(client, llm):
    claim = submit()
    live = html.unescape(re.search(r'hx-get="([^"]*/live/[^"]*)"', client.get(claim.get_absolute_url()).text)[1])
    assert client.get(live).status_code == 204
    work("score")
    scored = client.get(live).text
    assert (scored.count('class="credibility"'), "/live/" in scored, RATIONALE in scored) == (2, True, False)
    work("reason")
    done = client.get(live).text
    assert (RATIONALE in done, llm.model in done, "/live/" in done) == (True, True, False)


def test_the_page_says_what_is_missing_without_a_language_model(client):
    assert "No language model was running" in client.get(analysed().get_absolute_url()).text


def test_the_page_says_why_the_language_model_failed(client, llm):
    llm.always = HttpError(401)
    claim = analysed()
    page = html.unescape(client.get(claim.get_absolute_url()).text)
    assert f"The analysis failed.</b> {claim.latest_run.roe_error}" in page


def test_an_invented_quote_is_unverified_and_no_suggestion_rests_on_it(client, llm):
    invented = {"citations": [{"item": 7, "quote": "closed in June"}], "analysis": "It closed [7].", "verdict": "false"}
    llm.script(invented, role="analyst")
    claim = analysed("The bridge opened in May.", [NewEvidence(text="The bridge opened in May.")])
    page = client.get(claim.get_absolute_url()).text
    assert re.search(r"closed in June.*?Unverified.*?not found in item 7", page, re.DOTALL)
    assert (claim.latest_run.roe_verdict, claim.suggestion) == ("false", "true")


def test_a_found_quote_links_to_its_place_in_the_snapshot(client, llm):
    response = client.get(analysed().get_absolute_url())
    citation = response.context["analyses"][0]["citations"][0]
    assert f'<mark id="passage">{citation["quote"].rstrip(".")}</mark>' in client.get(citation["url"]).text


def test_a_split_judger_is_shown_as_split(client, llm):
    llm.verdicts["judger_reversed"] = "true"
    response = client.get(analysed().get_absolute_url())
    assert "depending on which analysis it read first" in response.text
    assert response.context["decision_form"].initial["explanation"] == ""


def test_a_verdict_that_hangs_on_one_source_says_so(client):
    assert "hangs on one source" in client.get(analysed(evidence=SUPPORTING[:1]).get_absolute_url()).text


def test_a_source_note_stands_beside_the_score(client):
    SourceNote.objects.create(source="council.example", standing="satire")
    assert "note: satire" in client.get(analysed().get_absolute_url()).text


def test_an_earlier_run_shows_what_it_read(client, moderator):
    claim = analysed()
    evidence.exclude(moderator, claim.evidence.get(number=2), "Off topic")
    work("score")
    assert client.get(reverse("run", args=[claim.pk, 1])).text.count('class="credibility"') == 2
    assert client.get(claim.get_absolute_url()).text.count('class="credibility"') == 1


def test_the_report_lists_sources_with_their_hashes(client):
    claim = analysed()
    decide(claim, explanation="The council's own record.")
    report = html.unescape(client.get(reverse("report", args=[claim.pk])).text)
    assert "The council's own record." in report
    assert all(item.snapshot.sha256 in report for item in claim.evidence.all())


def test_markup_stays_text_on_every_page_of_a_claim(client, llm):
    reply = {"citations": [{"item": 1, "quote": MARKUP}], "analysis": MARKUP, "rationale": MARKUP, "verdict": "true"}
    llm.always = reply
    items = [NewEvidence(text=MARKUP, title=MARKUP, source=MARKUP), NewEvidence(file_name=MARKUP, content=b"\0")]
    claim = analysed(MARKUP, items, claimant=MARKUP, external_id=MARKUP)
    decide(claim, by=person(first_name=MARKUP), explanation=MARKUP)
    client.post(reverse("comment", args=[claim.pk]), {"text": MARKUP})
    client.post(reverse("triage", args=[claim.pk]), {"tags": MARKUP, "priority": 1})
    base = claim.get_absolute_url()
    snapshot = f"{base}snapshots/{claim.evidence.first().snapshot_id}/?start=1&end=5"
    for url in ("/?stage=all", base, f"{base}live/", f"{base}report/", f"{base}runs/1/", snapshot):
        page = client.get(url).text
        assert "&lt;img" in page
        assert "<img src=x" not in page


def test_a_stale_form_comes_back_with_its_text_and_the_other_decision(client):
    claim = submit()
    decide(claim, "true", by=person(username="quicker"))
    form = {"rating": "false", "explanation": "An hour of work", "seen_version": 0}
    page = client.post(reverse("decide", args=[claim.pk]), form).text
    assert "quicker saved version 1" in page
    assert "An hour of work" in page
    assert claim.reviews.count() == 1


def test_saving_tags_does_not_undo_a_colleague_taking_the_claim(client):
    claim, colleague = submit(), person()
    signed_in(colleague).post("/queue/next/")
    form = {"owner": "", "initial-owner": "", "priority": 1, "initial-priority": 1, "tags": "roads", "initial-tags": ""}
    client.post(reverse("triage", args=[claim.pk]), form)
    claim.refresh_from_db()
    assert (claim.owner, claim.tags) == (colleague, ["roads"])


def test_a_source_is_added_and_another_editor_approves_after_signing_in_afresh():
    DeskSettings.objects.create(pk=1, require_sign_off=True)
    claim, author = submit(), signed_in(person(Role.EDITOR))
    author.post(reverse("add-evidence", args=[claim.pk]), {"pasted_text": "It opened on 3 May."})
    author.post(reverse("decide", args=[claim.pk]), {"rating": "true", "seen_version": 0})
    sign_off = reverse("sign-off", args=[claim.pk, 1])
    assert author.post(sign_off, {"answer": "approve"}).status_code == 403
    assert signed_in(person(Role.EDITOR)).post(sign_off, {"answer": "approve"}).status_code == 302
    claim.refresh_from_db()
    assert (claim.stage, claim.evidence.count()) == ("decided", 3)


def test_two_people_on_one_claim_see_each_other(client, moderator):
    claim = submit()
    assert "also on this claim" not in client.get(claim.get_absolute_url()).text
    assert f"{moderator}</bdi> is also" in signed_in(person(username="other")).get(claim.get_absolute_url()).text
    assert "other</bdi> is also" in client.post(reverse("claim-presence", args=[claim.pk])).text


def test_the_number_of_queries_does_not_grow_with_the_evidence(client, llm):
    def queries(count):
        claim = analysed(
            f"The bridge has {count} lanes.", [NewEvidence(text=f"It has {n} lanes.") for n in range(count)]
        )
        with CaptureQueriesContext(connection) as captured:
            client.get(claim.get_absolute_url())
        return len(captured)

    assert queries(2) >= queries(6)
