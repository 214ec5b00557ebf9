import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from factcheck.admin import experiences_list
from factcheck.models import Experience
from factcheck.services import trained_models
from tests.support.desk import CLAIM, decide, work
from tests.support.knowledge import admin, analysed, approved, drafted, states

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(autouse=True)
def signed_in(client, db):
    client.force_login(admin())


def url(name, *args, **query):
    return reverse(f"admin:factcheck_experience_{name}", args=args, query=query)


@pytest.mark.parametrize("path", ["/admin/", "/admin/factcheck/", "/admin/factcheck/rating/"])
def test_the_admin_leads_back_to_the_queue_without_inline_style(client, path):
    text = client.get(path).text
    assert f'href="{reverse("queue")}">Queue<' in text
    assert "<style" not in text


def test_an_empty_base_says_how_to_fill_it(client):
    assert "explore FILE" in client.get(url("changelist")).text


def test_writing_editing_and_approving(client):
    client.post(url("add"), {"claim_text": CLAIM, "lesson": "First words."})
    first = Experience.objects.get()
    page = client.post(url("revise", first.pk), {"claim_text": CLAIM, "lesson": "Better words."}, follow=True)
    second = page.context["experience"]
    assert "Version 2" in page.text
    client.post(url("approve", second.pk))
    assert states(first, second) == ["retired", "approved"]
    stale = client.post(url("revise", first.pk), {"claim_text": CLAIM, "lesson": "Late words."}).text
    assert "version 2 by now" in stale
    assert "Late words." in stale


@pytest.mark.parametrize("query", [{"q": "bridge"}, {"q": "river crossing", "by": "meaning"}, {"state": "approved"}])
def test_the_list_and_the_export_follow_the_search(client, query):
    wanted = approved()
    drafted("The vaccine causes hair loss.", "Ask a doctor.")
    work("chores")
    assert [row for row, _ in client.get(url("changelist", **query)).context["rows"]] == [wanted]
    assert json.loads(client.get(url("export", **query)).getvalue())["claim"] == CLAIM


@pytest.mark.parametrize("query", [{"q": "\x00'&|!"}, {"state": "x", "origin": "\x00", "page": "-1"}])
def test_an_odd_address_is_no_error(client, query):
    drafted()
    assert client.get(url("changelist", **query)).status_code == 200


def test_approving_all_that_match_spares_what_arrived_since(client, monkeypatch):
    monkeypatch.setattr(experiences_list, "PER_PAGE", 1)
    seen = [drafted(), drafted("Tolls rose.")]
    assert f'name="all_up_to" value="{seen[1].pk}"' in client.get(url("changelist", state="draft")).text
    late = drafted("Fares fell.")
    client.post(url("bulk", state="draft"), {"action": "approve", "id": seen[1].pk, "all_up_to": seen[1].pk})
    assert states(*seen, late) == ["approved", "approved", "draft"]


def test_merging_from_the_list(client):
    keep, other = drafted(), drafted(lesson="Which bridge?")
    address = client.post(url("bulk"), {"action": "merge", "id": [keep.pk, other.pk]}).url
    assert "Choose the experience to keep" in client.post(address).text
    client.post(address, {"keep": keep.pk})
    assert states(keep, other) == ["draft", "retired"]


def test_imported_markup_stays_text_on_every_page(client):
    analysis = {"verdict": "true", "analysis": MARKUP, "citations": [{"item": 1, "quote": MARKUP, "verified": True}]}
    evidence = [{"number": 1, "source": MARKUP, "passage": MARKUP}]
    source = {"mistaken": analysis, "told": analysis, "evidence": evidence}
    record = json.dumps({"claim": MARKUP, "lesson": MARKUP, "source_case": source}).encode()
    client.post(url("import"), {"file": SimpleUploadedFile("lessons.jsonl", record)})
    pk = Experience.objects.get().pk
    for address in (url("changelist"), url("change", pk), url("revise", pk), url("merge", id=[pk, drafted().pk])):
        text = client.get(address).text
        assert "&lt;script&gt;" in text
        assert MARKUP not in text


def test_a_changed_embedder_is_announced_and_put_right(client):
    drafted()
    work("chores")
    Experience.objects.update(embedder="another")
    assert "Embed now" in client.get(url("changelist")).text
    client.post(url("embed"))
    work("chores")
    assert "embedded with" not in client.get(url("changelist")).text


def test_a_trial_is_polled_until_it_has_a_result(client, llm):
    decide(analysed("Tolls have doubled."))
    draft = drafted()
    assert "hx-get" in client.post(url("try", draft.pk), follow=True).text
    work("reason")
    fragment = client.get(url("trial", draft.pk)).text
    assert "It fixes 0 and breaks 0" in fragment
    assert "hx-get" not in fragment


def test_activating_a_model_and_rolling_back(client, tmp_path):
    model = trained_models.store(tmp_path, "candidate", "", set())
    overview = reverse("admin:factcheck_trainedmodel_changelist")
    assert "add_model candidate" in client.get(overview).text
    ours, theirs = ({"right": right, "undecided": 0, "macro_f1": 0.5, "calibration_error": None} for right in (9, 7))
    model.comparisons.create(
        true_claims=4, false_claims=8, figures=ours, rival_figures=theirs, fixed=2, broken=0, p_value=0.5
    )
    text = client.get(overview).text
    assert all(words in text for words in ("9 of 12", "7 of 12", "luck could explain it", "fewer than 100 claims"))
    client.post(reverse("admin:factcheck_trainedmodel_activate", args=[model.pk]))
    assert trained_models.live() == model
    client.post(reverse("admin:factcheck_trainedmodel_use_shipped"))
    assert trained_models.live() is None
