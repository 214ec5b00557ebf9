"""What an HTTP error from a model server means, and whether waiting can cure it."""

import math
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

from detectors.roefnd.errors import LlmError, LlmUnavailable

if TYPE_CHECKING:
    import openai

TOO_LONG = (
    "The prompt does not fit the language model's context. Raise the context size on its server, "
    "or lower the size that is configured here."
)
_BILLING = re.compile(r"insufficient_quota|credit_balance_exhausted|_(usage|spend)_limit_exceeded")
_OVERFLOW = re.compile(r"context[ _](length|size|window)|maximum model length|prompt is too long", re.IGNORECASE)
_MAX_DETAIL = 200


def is_about_a_field(error: "openai.APIStatusError") -> bool:
    return error.status_code in (400, 422) and not _OVERFLOW.search(str(error.body))


def explain(error: "openai.APIStatusError", model: str, api_key: str) -> LlmError:
    status, body = error.status_code, str(error.body)
    if status == 402 or _BILLING.search(body):
        return LlmError("The language model's account is out of credit or over its spending limit.")
    if status in (401, 403):
        return LlmError(f"The language model's server refused the API key (HTTP {status}).")
    if status == 404:
        return LlmError(f"The server has no model named {model}, or its address is wrong (HTTP 404).")
    if status != 429 and _OVERFLOW.search(body):
        return LlmError(TOO_LONG)
    if status in (408, 409, 429) or status >= 500:
        state = "is limiting our requests" if status == 429 else "is busy or failing"
        message = f"The language model's server {state} (HTTP {status})."
        return LlmUnavailable(message, _retry_after(error.response.headers))
    return LlmError(f"The language model's server refused the request (HTTP {status}): {_detail(error.body, api_key)}")


def _detail(body: object, api_key: str) -> str:
    text = str(body.get("message", body) if isinstance(body, dict) else body)
    if api_key:
        text = text.replace(api_key, "[key]")
    return "".join(filter(str.isprintable, " ".join(text.split())))[:_MAX_DETAIL]


def _retry_after(headers: Mapping[str, str]) -> float | None:
    try:
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        elif (value := headers.get("retry-after", ""))[:1].isalpha():
            seconds = (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        else:
            seconds = float(value)
    except (TypeError, ValueError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
