import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from factcheck.models import AuditEntry, Claim
from factcheck.models.imports import Import
from tests.support.desk import CLAIM, submit, work

FILE = "claim,verdict,date\n<script>alert(1)</script> ran.,Half True,03/04/2024\n,false,\n"


pytestmark = pytest.mark.usefixtures("scale", "moderator")


def upload(client, content=FILE):
    return client.post(reverse("imports"), {"file": SimpleUploadedFile("<b>.csv", content.encode())}, follow=True)


def choose(client, **fields):
    data = {"form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0, **fields}
    return client.post(reverse("import-options", args=[Import.objects.get().pk]), data, follow=True)


def test_the_preview_asks_about_an_ambiguous_date_and_stores_nothing(client):
    page = upload(client).text
    assert "could have the day or the month first" in page
    assert 'name="start"' not in page
    page = choose(client, date_order="month-first").text
    assert all(text in page for text in ("4 Mar 2024", "&lt;script&gt;", "Half True", "Line 3", "Import 1 row<"))
    assert "<b>" not in page
    assert not Claim.objects.exists()


def test_an_import_runs_with_the_chosen_options_and_lists_its_problems(client):
    upload(client)
    rating = {
        "form-TOTAL_FORMS": 1,
        "form-INITIAL_FORMS": 1,
        "form-0-wording": "Half True",
        "form-0-slug": "misleading",
    }
    assert "Waiting for a worker" in choose(client, date_order="day-first", archive="on", start="", **rating).text
    work("chores")
    claim, source = Claim.objects.get(), Import.objects.get()
    assert (claim.stage, claim.decision.rating.slug, claim.claim_date.month) == ("archived", "misleading", 4)
    page = client.get(source.get_absolute_url()).text
    assert "2 of 2 rows read" in page
    assert "hx-trigger" not in page
    problems = client.get(reverse("import-problems", args=[source.pk])).getvalue().decode()
    assert '"Line 3","no","claim: This cannot be empty."' in problems


def test_an_empty_upload_is_refused_on_the_form(client):
    assert "The submitted file is empty" in upload(client, "").text


def test_an_export_streams_and_is_audited(client):
    submit()
    response = client.get(reverse("export"), {"format": "jsonl"})
    assert response.streaming
    assert response["Content-Disposition"].endswith('.jsonl"')
    assert CLAIM in response.getvalue().decode()
    assert AuditEntry.objects.last().summary == "exported all claims as JSON Lines"
    assert "Choose one of the export formats" in client.get(reverse("export"), {"format": "pdf"}, follow=True).text
