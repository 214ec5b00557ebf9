import pytest

from factcheck import limits
from factcheck.api import bodies
from factcheck.models import Claim, Job, Submission
from tests.support.api import refusal

CLAIM = {"text": "The dam failed.", "evidence": [{"url": "https://news.example/dam"}, {"text": "The dam holds."}]}


def test_a_new_claim_is_queued_with_nothing_to_show_yet(api):
    response = api.post("claims/", CLAIM)

    claim = response.json()
    assert response.status_code == 201
    assert (claim["text"], claim["status"], claim["stage"]) == ("The dam failed.", "queued", "open")
    assert [claim[name] for name in ("external_id", "suggestion", "ecfend", "roe_fnd", "review")] == [None] * 5
    shown = ("url", "status", "error", "title", "text", "passage", "credibility", "stance")
    assert [[item[name] for name in shown] for item in claim["evidence"]] == [
        ["https://news.example/dam", "pending", None, None, None, None, None, None],
        [None, "fetched", None, None, "The dam holds.", None, None, None],
    ]
    assert api.get(f"claims/{claim['id']}/").json() == claim
    assert Submission.objects.values_list("user", "channel").get() == (api.user.pk, "api")
    assert Job.objects.get(kind="fetch").urgency == Job.Urgency.PROGRAM


def test_a_repeat_joins_the_first_and_is_found_by_its_own_id(api):
    first = api.post("claims/", CLAIM | {"external_id": "a", "claim_date": "2026-05-04"}).json()
    assert api.get(f"claims/{first['id']}/").json() == first

    response = api.post("claims/", {"text": "the dam  failed", "external_id": 17, "evidence": [{"text": "It broke."}]})

    claim = response.json()
    assert (response.status_code, claim["id"], len(claim["evidence"])) == (200, first["id"], 3)
    assert (claim["external_id"], claim["external_ids"]) == ("a", ["17", "a"])
    assert [found["id"] for found in api.get("claims/", external_id="17").json()["results"]] == [first["id"]]


def test_null_stands_for_an_optional_field(api):
    body = {"text": "A claim.", "claimant": None, "external_id": None, "evidence": [{"text": "a", "url": None}]}
    assert api.post("claims/", body).status_code == 201


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"text": ""}, "text", "empty"),
        ({"text": None}, "text", "null"),
        ({"text": 7}, "text", "string"),
        ({"text": "?!"}, "text", "one word"),
        ({"text": "a\x00b"}, "text", "Null"),
        ({"text": "a\ud800"}, "text", "Surrogate"),
        ({"text": "a" * (limits.CLAIM_CHARACTERS + 1)}, "text", "2000"),
        ({"claimant": ["x"]}, "claimant", "string"),
        ({"external_id": "x" * 201}, "external_id", "200"),
        ({"claim_date": "2026-02-30"}, "claim_date", "YYYY-MM-DD"),
        ({"evidence": "https://news.example"}, "evidence", "list"),
        ({"evidence": ["https://news.example"]}, "evidence", "Item 1"),
        ({"evidence": [{"text": "a"}, {}]}, "evidence", "Item 2: Give a url or a text"),
        ({"evidence": [{"text": "a\x00"}]}, "evidence", "Item 1: text: Null"),
        ({"evidence": [{"url": "ftp://news.example/a"}]}, "evidence", "http"),
        ({"evidence": [{}] * 101}, "evidence", "At most 100"),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_stored(api, change, field, words):
    response = api.post("claims/", CLAIM | change)

    errors = refusal(response, 400)
    assert list(errors) == [field]
    assert words in errors[field][0]
    assert response.json()["detail"].startswith(f"{field}: ")
    assert not Claim.objects.exists()


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b'"text"', b'{"text": NaN}', b'{"text": "\xff"}', b"[" * 100_000, b"9" * 5000],
    ids=lambda body: repr(body[:14]),
)
@pytest.mark.parametrize("key", [None, "k"])
def test_a_body_that_is_no_json_object_is_refused(api, body, key):
    assert list(refusal(api.post("claims/", body, key), 400)) == ["body"]


def test_a_body_over_the_limit_is_refused(api):
    assert "10 MB" in refusal(api.post("claims/", b" " * (bodies.MAX_BYTES + 1)), 413)["body"][0]


def test_a_form_is_refused(api):
    refusal(api.http.post("/api/v1/claims/", {"text": "A claim."}), 415)


def test_a_batch_answers_for_each_claim_in_order(api):
    items = [{"text": "Zebras vote."}, {"text": ""}, {"text": "Ants vote."}, {"text": "zebras vote"}, None, 5]

    results = api.post("claims/batch/", {"claims": items}).json()["results"]

    assert [result["status"] for result in results] == [201, 400, 201, 200, 400, 400]
    assert results[0]["id"] == results[3]["id"] == str(Claim.objects.get(text="Zebras vote.").pk)
    assert list(results[1]["error"]["errors"]) == ["text"]
    assert Claim.objects.count() == 2


@pytest.mark.parametrize("claims", [[], [{"text": "A claim."}] * 101, "text"])
def test_a_batch_of_a_wrong_size_is_refused_whole(api, claims):
    assert list(refusal(api.post("claims/batch/", {"claims": claims}), 400)) == ["claims"]
    assert not Claim.objects.exists()
