"""Settings that are well-formed but cannot work, reported by `check`, `migrate`, `up` and `doctor`."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import CheckMessage, Error

from factcheck.outbound.guard import parse_allow

SHORTEST_SECRET_KEY = 32


def check_settings(**options: Any) -> list[CheckMessage]:
    return [Error(problem, hint, id=f"factcheck.E{number:03}") for number, problem, hint in _problems()]


def _problems() -> Iterator[tuple[int, str, str]]:
    try:
        parse_allow(settings.FETCH_ALLOW)
    except ValueError as error:
        yield 1, str(error), "Host names are not allowed there, since they can point anywhere."
    if not re.fullmatch(r"[1-9]\d*/(s|sec|second|m|min|minute|h|hour|d|day)", settings.API_RATE):
        yield 2, f"FACTCHECK_API_RATE is {settings.API_RATE!r}.", "Write it like 600/min, with sec, min, hour or day."
    if any(urlsplit(settings.BASE_URL)[2:]):
        yield (
            3,
            "FACTCHECK_BASE_URL has a path.",
            "Give the desk a host name of its own, like https://desk.example.org.",
        )
    if len(settings.SECRET_KEY) < SHORTEST_SECRET_KEY:
        yield 3, "FACTCHECK_SECRET_KEY is too short to be safe.", "Make one with `openssl rand -hex 32`."
    if not re.fullmatch(r"[a-z]+(-[a-z]+)*", settings.WIKIPEDIA_LANGUAGE):
        yield 4, "FACTCHECK_WIKIPEDIA_LANGUAGE is not a language code.", "Use a Wikipedia's own code, like en or pt."
    if settings.LLM_MODE == "hosted" and not settings.LLM_MODEL:
        yield 5, "FACTCHECK_LLM_MODEL is not set.", "Name the model that the server at OPENAI_BASE_URL should use."
    if urlsplit(settings.OPENAI_BASE_URL).hostname == "api.openai.com" and not settings.OPENAI_API_KEY:
        yield 6, "OPENAI_API_KEY is not set.", "Set it, or set OPENAI_BASE_URL to use another server than OpenAI's."
