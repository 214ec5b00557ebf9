import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from factcheck.models import Claim, Evidence
from tests.support.pages import text_pdf

pytestmark = pytest.mark.usefixtures("moderator")


def send(client, **fields):
    return client.post("/claims/new/", {"text": "The bridge opened in May.", **fields})


def test_links_text_and_a_pdf_are_submitted_together(client):
    response = send(
        client,
        claimant="A leaflet",
        claim_date="2026-05-04",
        links="來源（https://example.test/a）。見 https://example.test/Dam_(river)\nSee also:\nnews.example/story",
        pasted_text="It opened on 3 May.",
        pasted_source="https://www.council.example/minutes",
        uploads=SimpleUploadedFile("minutes.pdf", text_pdf("It opened.")),
    )
    assert response.url == Claim.objects.get(claimant="A leaflet", claim_date="2026-05-04").get_absolute_url()
    assert [item.url or item.file_name or item.source for item in Evidence.objects.all()] == [
        "https://example.test/a",
        "https://example.test/Dam_(river)",
        "https://news.example/story",
        "council.example",
        "minutes.pdf",
    ]


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"text": "The\x00bridge"}, "text", "Null"),
        ({"text": "word " * 500}, "text", "2,000"),
        ({"links": "https://a.example\nftp://b.example/file"}, "links", "Line 2"),
        ({"links": "The council said so."}, "links", "no link"),
        ({"claim_date": "04/05/2026"}, "claim_date", "valid date"),
        ({"uploads": SimpleUploadedFile("empty.pdf", b"")}, "uploads", "empty"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(client, fields, field, cause):
    response = send(client, pasted_text="A long transcript", **fields)
    assert cause in response.context["form"].errors[field][0]
    assert "A long transcript" in response.text
    assert not Claim.objects.exists()
