"""Tokens, scopes, rates, and the errors that any endpoint can give."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError
from django.utils import timezone
from drf_spectacular.generators import EndpointEnumerator
from redis import Redis

from factcheck import broker as desk_broker
from factcheck.api import reading
from factcheck.api.endpoint import Endpoint
from factcheck.models import User
from factcheck.models.integrations import ApiToken, Scope
from factcheck.services import tokens
from tests.support.api import Program, refusal
from tests.support.desk import decide, submit


def operations():
    for path, _, method, callback in EndpointEnumerator().get_api_endpoints():
        if issubclass(callback.cls, Endpoint):
            yield method, path.format(claim_id=uuid4(), number=1, version=1, experience_id=1)


def test_every_endpoint_needs_a_token_and_a_session_is_none(client, api):
    client.force_login(api.user)
    answers = [client.generic(method, path) for method, path in operations()]

    assert len(answers) > 20
    for answer in answers:
        refusal(answer, 401)
        assert answer["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("scope", Scope.values)
def test_a_scope_opens_only_its_own_endpoints(scale, scope):
    program = Program("admin", scopes=[scope])
    for method, path in operations():
        writing = "review" if "/reviews/" in path else "read" if "/similar/" in path else "submit"
        needed = "experiences" if "/experiences/" in path else "read" if method == "GET" else writing
        needs_read_too = method == "POST" and re.search("/claims/[0-9a-f-]{36}/", path) is not None
        is_refused = needed != scope or needs_read_too
        assert (program.send(method, path).status_code == 403) == is_refused, (method, path)


def test_a_token_that_may_only_submit_learns_nothing_from_a_repeat(scale):
    claim = submit(claimant="A confidential source")
    decide(claim)
    answer = Program("admin", scopes=["submit"]).post("claims/", {"text": claim.text}).json()
    assert (answer["id"], answer["evidence"], answer["review"], answer["claimant"]) == (str(claim.pk), [], None, None)


@pytest.mark.parametrize("header", ["Bearer", "Bearer fcd_0", "Bearer \xff\x00", "Basic YTpi"])
def test_an_unknown_token_is_refused(client, db, header):
    refusal(client.get("/api/v1/claims/", HTTP_AUTHORIZATION=header), 401)


@pytest.mark.parametrize(
    ("end_it", "word"),
    [
        (lambda token: tokens.revoke(token.user, token), "revoked"),
        (lambda token: ApiToken.objects.update(expires_at=timezone.now() - timedelta(seconds=1)), "expired"),
        (lambda token: User.objects.update(is_active=False), "deactivated"),
    ],
)
def test_a_token_that_ended_says_why(api, end_it, word):
    assert api.get("claims/").status_code == 200
    assert ApiToken.objects.get().last_used_at

    end_it(ApiToken.objects.get())

    refusal(response := api.get("claims/"), 401)
    assert word in response.json()["detail"]


def test_a_token_over_its_rate_is_told_when_to_return(api, settings):
    settings.API_RATE = "2/min"

    answers = [api.get("ratings/") for _ in range(3)]

    assert [answer.status_code for answer in answers[:2]] == [200, 200]
    refusal(answers[2], 429)
    assert 1 <= int(answers[2]["Retry-After"]) <= 60
    assert Program().get("ratings/").status_code == 200


def test_claims_are_accepted_while_redis_is_down(api, monkeypatch, tmp_path):
    monkeypatch.setattr(desk_broker, "redis_client", lambda: Redis.from_url(f"unix://{tmp_path}/none"))
    assert api.post("claims/", {"text": "The dam failed."}).status_code == 201


@pytest.mark.parametrize("path", ["nothing/", "claims", "claims/7/", f"claims/{uuid4()}/", "claims/%00/", ""])
def test_a_path_that_leads_nowhere_is_a_problem_too(api, path):
    refusal(api.get(path), 404)


def test_a_wrong_method_lists_the_right_ones(api):
    refusal(response := api.send("DELETE", "claims/"), 405)
    assert "POST" in response["Allow"]


@pytest.mark.parametrize(("error", "status"), [(RuntimeError("/secret/path"), 500), (OperationalError("/secret"), 503)])
def test_a_failure_is_logged_and_not_shown(api, monkeypatch, caplog, error, status):
    def fail():
        raise error

    monkeypatch.setattr(reading, "claims", fail)

    refusal(response := api.get("claims/"), status)
    assert b"secret" not in response.content
    assert "secret" in caplog.text
