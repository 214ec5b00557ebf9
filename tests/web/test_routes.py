"""Every route, for every role. A new route fails here until `LEAST_ROLE` says who may use it."""

import re

import pytest
from django.contrib.admindocs.views import simplify_regex
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from factcheck.models import DeskSettings, Role
from factcheck.models.integrations import Scope
from factcheck.services import experiences, tokens
from tests.support.desk import decide, person, submit

ANYONE = None
# The first pattern that matches a path decides.
LEAST_ROLE = {
    r"/(healthz|sign-in/.*|password/.+|decisions/.*)": ANYONE,
    r"/(admin|people|webhooks|status)/.*|/claims/[^/]+/erase/|/api/v1/experiences/.*": Role.ADMIN,
    r".*/sign-off/": Role.EDITOR,
    r"/|/(queue|claims|related|dashboard|imports|export|tokens|password|sign-out|api/v1)/.*": Role.MODERATOR,
}
# These answer the same to every role, and have tests of their own.
NOT_BY_ROLE = {"/metrics", "/api/v1/", "/admin/login/", "/admin/logout/", "/admin/autocomplete/"}


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [simplify_regex(route)]


def is_refusal(response):
    location = response.headers.get("Location", "")
    return response.status_code in (401, 403) or location.startswith(("/sign-in/?next", "/admin/login/"))


@pytest.mark.django_db
@pytest.mark.parametrize("role", [ANYONE, *Role])
def test_each_route_admits_exactly_the_roles_that_it_should(role):
    DeskSettings.objects.create(pk=1, require_sign_off=True, public_pages=True)
    claim = submit()
    decide(claim)
    values = {
        "claim_id": claim.pk,
        "snapshot_id": claim.evidence.first().snapshot_id,
        "user_id": person().pk,
        "experience_id": experiences.write(person(Role.ADMIN), "A claim", "A lesson").pk,
        "app_label": "factcheck",
    }
    user = role and person(role)
    headers = (
        {"Authorization": f"Bearer {tokens.create_on_server(user.username, 'test', Scope.values)}"} if user else {}
    )

    def fill(match):
        return str(values.get(match["name"], claim.pk if match["type"] == "uuid" else 1))

    wrong = []
    paths = {re.sub(r"<((?P<type>\w+):)?(?P<name>\w+)>", fill, route) for route in routes(get_resolver().url_patterns)}
    assert len(paths) > 100
    for path in sorted(paths - NOT_BY_ROLE):
        least = next(least for pattern, least in LEAST_ROLE.items() if re.fullmatch(pattern, path))
        is_allowed = least is ANYONE or bool(user and user.has_role(least))
        responses = [request(method, path, user, headers) for method in ("get", "post")]
        taken = [response for response in responses if response.status_code != 405]
        if role == Role.ADMIN and path.startswith("/admin/"):
            # The admin also answers 403 to what nobody may do, such as deleting a rating.
            taken = [response for response in taken if response.status_code != 403]
        if any(response.status_code >= 500 or is_refusal(response) == is_allowed for response in taken):
            wrong.append((path, [response.status_code for response in responses]))
    assert wrong == []


def request(method, path, user, headers):
    client = Client(headers=headers, raise_request_exception=False)
    body = (
        {"data": {"approved": True}, "content_type": "application/json"}
        if "/api/" in path
        else {"data": {"answer": "approve"}}
    )
    with transaction.atomic():
        if user:
            client.force_login(user)
        response = client.post(path, **body) if method == "post" else client.get(path)
        transaction.set_rollback(True)
    return response
