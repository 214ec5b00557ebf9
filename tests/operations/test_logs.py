import json
import logging
import sys
from contextvars import copy_context

import pytest

from factcheck import logs

KEY = "sk-a-very-secret-key"


def formatted(message, as_json, claim=None, exc_info=None):
    context = copy_context()
    context.run(logs.claim_id.set, claim)
    record = logging.LogRecord("worker", logging.ERROR, "", 0, "%s", (message,), exc_info)
    return context.run(logs.Formatter(as_json, [KEY, "", "local"]).format, record)


def test_a_record_carries_the_claims_id():
    assert json.loads(formatted("Scored.", True, "c1")).items() >= {"claim": "c1", "message": "Scored."}.items()
    assert formatted("Scored.", False, "c1").endswith(" ERROR worker claim=c1 Scored.")


@pytest.mark.parametrize("as_json", [True, False])
def test_a_key_is_hidden_even_in_a_traceback(as_json):
    try:
        raise ValueError(f"The local server refused {KEY}")
    except ValueError:
        line = formatted("Failed.", as_json, exc_info=sys.exc_info())
    assert "The local server refused [hidden]" in line
    assert KEY not in line


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("postgresql://desk:hunter2@db/desk", "postgresql://desk:[hidden]@db/desk"),
        ("redis://:hunter2@redis:6379/0", "redis://:[hidden]@redis:6379/0"),
        ("Authorization: Bearer abcdefgh12345", "Authorization: Bearer [hidden]"),
        ("signed with whsec_abcdefgh12345=", "signed with whsec_[hidden]"),
        ("https://example.org:8443/@someone", "https://example.org:8443/@someone"),
    ],
)
def test_credentials_are_hidden_by_their_shape(message, expected):
    assert logs.redact(message, []) == expected


@pytest.mark.parametrize("as_json", [True, False])
def test_a_line_break_cannot_forge_a_record(as_json):
    _, *others = formatted("a claim\r\n2026-01-01 ERROR forged", as_json).splitlines()
    assert all(line.startswith(" ") for line in others)
