"""Reads a request's JSON, within bounds."""

import json
from typing import Any, NoReturn

from django.http import HttpRequest

from factcheck.api.problems import WHOLE_BODY, Problem

MAX_BYTES = 10_000_000
# A client that is still sending when the connection closes sees a broken pipe, and never the refusal.
MAX_DISCARDED_BYTES = 10 * MAX_BYTES
CHUNK_BYTES = 1 << 20


def read_json(request: HttpRequest) -> dict[str, Any]:
    """An empty body is an empty object."""
    content = _read(request)
    if not content:
        return {}
    if request.content_type != "application/json":
        raise Problem(415, "Send JSON, with the header “Content-Type: application/json”.")
    try:
        value = json.loads(content, parse_constant=_refuse_constant)
    except RecursionError:
        raise Problem(400, "The JSON is nested too deeply.", field=WHOLE_BODY) from None
    except ValueError as error:
        raise Problem(400, f"This is not valid JSON in UTF-8 ({error}).", field=WHOLE_BODY) from error
    if not isinstance(value, dict):
        raise Problem(400, "Send a JSON object.", field=WHOLE_BODY)
    return value


def _read(request: HttpRequest) -> bytes:
    # Django reads no chunked body, though the web server has already put its chunks together.
    is_chunked = "HTTP_TRANSFER_ENCODING" in request.META and request.META.get("wsgi.input_terminated")
    stream = request.META["wsgi.input"] if is_chunked else request
    try:
        content: bytes = stream.read(MAX_BYTES + 1)
        if len(content) <= MAX_BYTES:
            return content
        for _ in range(MAX_DISCARDED_BYTES // CHUNK_BYTES):
            if not stream.read(CHUNK_BYTES):
                break
    except OSError as error:
        raise Problem(400, "The body broke off.", field=WHOLE_BODY) from error
    raise Problem(413, f"A request may have at most {MAX_BYTES // 1_000_000} MB.", field=WHOLE_BODY)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")
