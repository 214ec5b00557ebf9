"""A program that calls the API in the test's own thread."""

import json

from django.test import Client

from factcheck.models import Role
from factcheck.models.integrations import Scope
from factcheck.services import tokens
from tests.support.desk import person


class Program:
    def __init__(self, role=Role.MODERATOR, scopes=Scope.values, user=None):
        self.user = user or person(role)
        self.token = tokens.create(self.user, "Test", scopes)
        self.http = Client(headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path, **query):
        return self.http.get(_address(path), query)

    def send(self, method, path, body=None, key=None):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        headers = {"Idempotency-Key": key} if key else {}
        return self.http.generic(method, _address(path), content, "application/json", headers=headers)

    def post(self, path, body=None, key=None):
        return self.send("POST", path, body, key)

    def pages(self, path, **query):
        page = self.get(path, **query).json()
        yield page
        while page["next"]:
            yield (page := self.get(page["next"]).json())


def refusal(response, status):
    """The `errors` of a response, which must be a problem of this status."""
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json"), response.content
    problem = response.json()
    assert set(problem) == {"type", "title", "status", "detail", "errors"}
    assert problem["status"] == status
    assert problem["detail"]
    return problem["errors"]


def _address(path):
    return path if path.startswith(("/", "http")) else f"/api/v1/{path}"
