import json
import re

import pytest

from factcheck.models import Claim, DeskSettings, Rating, Submission
from factcheck.services import evidence, publishing, triage
from factcheck.services.evidence_intake import NewEvidence
from factcheck.web.integrations import public
from tests.support.desk import decide, person, submit

FEED = "/decisions/feed.json"


@pytest.fixture
def desk_settings(scale):
    return DeskSettings.objects.update_or_create(pk=1, defaults={"public_pages": True, "organisation": "Elm Checks"})[0]


def link(name):
    return NewEvidence(url=f"https://{name}.example/", text="It opened.", title=f"From {name}")


def markup(page):
    return json.loads(re.search(r'<script type="application/ld\+json">(.*?)</script>', page, re.DOTALL)[1])


def test_public_pages_are_off_at_first(client, scale):
    decide(claim := submit())
    assert [client.get(path).status_code for path in (f"/decisions/{claim.pk}/", FEED)] == [404, 404]


def test_a_page_shows_the_decision_with_sources_and_corrections_and_nothing_internal(client, desk_settings):
    author = person(username="secret-author")
    items = [link("council"), link("secret-excluded"), NewEvidence(text="secret tip", source="secret informant")]
    claim = submit(evidence=items, claimant="The mayor", external_id="secret-id")
    evidence.exclude(author, claim.evidence.get(number=2), "secret reason")
    triage.comment(author, claim, "secret comment")
    decide(claim, "false", by=author, explanation="secret old explanation")
    review = decide(claim, "true", by=author, explanation="It did open.", correction_note="Wrong bridge.")
    evidence.add(author, claim, [link("secret-later")])
    DeskSettings.objects.update(require_sign_off=True)
    decide(claim, "satire", explanation="secret proposal", correction_note="secret note")

    page = client.get(f"/decisions/{claim.pk}/").text

    assert "secret" not in page
    for words in ("It did open.", "From council", "Wrong bridge.", "first published as “<bdi>False", "Elm Checks"):
        assert words in page
    found = markup(page)
    assert found == publishing.claim_review(review) == client.get(FEED).json()["dataFeedElement"][0]["item"][0]
    assert (found["claimReviewed"], found["reviewRating"]["alternateName"]) == (claim.text, "True")
    assert (found["citation"], found["itemReviewed"]["author"]["name"]) == (["https://council.example/"], "The mayor")
    assert found["url"].endswith(f"/decisions/{claim.pk}/")


def test_a_claim_cannot_break_out_of_its_markup(client, desk_settings):
    text = "</script><script>alert(1)</script><!-- & more"
    decide(claim := submit(text), explanation=text)

    page = client.get(f"/decisions/{claim.pk}/").text

    assert page.count("<script") == 1
    assert markup(page)["claimReviewed"] == text


def test_undecided_unsigned_imported_and_sample_claims_stay_private(client, desk_settings):
    submit("Undecided.")
    decide(submit("A sample.", channel=Submission.Channel.SAMPLE))
    imported = submit("Imported.").reviews.create(version=1, rating=Rating.objects.first(), is_imported=True)
    Claim.objects.filter(text="Imported.").update(decision=imported)
    DeskSettings.objects.update(require_sign_off=True)
    decide(submit("Unsigned."))

    assert [client.get(f"/decisions/{claim.pk}/").status_code for claim in Claim.objects.all()] == [404] * 4
    assert client.get(FEED).json()["dataFeedElement"] == []


def test_the_feed_links_to_its_next_page(client, desk_settings, monkeypatch):
    monkeypatch.setattr(public, "DECISIONS_PER_PAGE", 1)
    decide(submit("Older."))
    decide(submit("Newer."))

    first = client.get(FEED)
    second = client.get(re.match("<(.*)>", first["Link"])[1])

    assert [page.json()["dataFeedElement"][0]["item"][0]["claimReviewed"] for page in (first, second)] == [
        "Newer.",
        "Older.",
    ]
    assert "Link" not in second
    assert client.get(FEED, {"page": "3"}).status_code == 404
