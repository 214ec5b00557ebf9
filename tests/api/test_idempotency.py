from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.utils import timezone

from factcheck.models import Claim, Role, Submission
from factcheck.models.integrations import RememberedAnswer
from factcheck.services import claims, idempotency
from tests.support.api import Program, refusal
from tests.support.desk import person

CLAIM = {"text": "The dam failed.", "claimant": "A mayor"}


def at_once(requests):
    def send(request):
        program, *arguments = request
        try:
            return program.post(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def test_a_retry_gets_the_first_answer_and_counts_once(api):
    first = api.post("claims/", CLAIM, "k")
    again = api.post("claims/", dict(reversed(CLAIM.items())), "k")

    assert (again.status_code, again.content) == (201, first.content)
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert Submission.objects.count() == 1


def test_a_key_is_refused_for_another_body_or_path(api):
    api.post("claims/", CLAIM, "k")

    assert list(refusal(api.post("claims/", {"text": "The dam holds."}, "k"), 422)) == ["Idempotency-Key"]
    refusal(api.post("claims/batch/", CLAIM, "k"), 422)
    assert Claim.objects.count() == 1


def test_a_key_is_free_for_another_user_after_a_refusal_and_after_a_day(api):
    refusal(api.post("claims/", {"text": ""}, "k"), 400)
    assert api.post("claims/", CLAIM, "k").status_code == 201
    assert Program().post("claims/", {"text": "The dam holds."}, "k").status_code == 201

    RememberedAnswer.objects.update(created_at=timezone.now() - idempotency.KEPT_FOR)
    idempotency.forget_old()

    assert api.post("claims/", {"text": "The dam leaks."}, "k").status_code == 201
    assert RememberedAnswer.objects.count() == 1


def test_a_key_must_be_short_and_plain(api):
    for key in ("k" * 256, "k\x00", "k\xff"):
        assert list(refusal(api.post("claims/", CLAIM, key), 400)) == ["Idempotency-Key"]


def test_no_remembered_answer_outlives_the_claim_that_it_quotes(api):
    claim_id = api.post("claims/", CLAIM, "one").json()["id"]
    api.post(f"claims/{claim_id}/evidence/", {"evidence": [{"text": "The dam holds."}]}, "two")
    api.post("claims/batch/", {"claims": [CLAIM]}, "three")

    claims.erase(person(Role.ADMIN), Claim.objects.get(), "Asked to.")

    assert not RememberedAnswer.objects.filter(body__contains="dam").exists()


def test_parallel_twins_are_one_submission(transactional_db, api):
    answers = at_once([(Program(user=api.user), "claims/", CLAIM, "k") for _ in range(6)])

    assert {(answer.status_code, answer.content) for answer in answers} == {(201, answers[0].content)}
    assert Submission.objects.count() == 1


def test_batches_of_the_same_claims_in_opposite_orders_both_succeed(transactional_db, api):
    items = [{"text": f"Claim {number}."} for number in range(8)]

    answers = at_once([(Program(), "claims/batch/", {"claims": order}, "k") for order in (items, items[::-1])])

    assert [answer.status_code for answer in answers] == [200, 200]
    assert list(Claim.objects.values_list("times_submitted", flat=True)) == [2] * 8
