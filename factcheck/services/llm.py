"""The configured language models: who plays which role, and whether they can be asked right now."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db.models import F, Sum
from django.utils import timezone

from detectors.roefnd.agents import Cast
from detectors.roefnd.chat import Chat, Endpoint
from detectors.roefnd.errors import LlmError, LlmUnavailable
from factcheck import limits
from factcheck.models import Job, TokenUse
from factcheck.services.jobs import Postponed

# The RoE-FND paper finds models below this size markedly weaker.
SMALL_BELOW_PARAMETERS = 7e9
SIZE_IN_NAME = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)
RETRY_SECONDS = (1, 2, 4, 8, 15, 15)
# A server that names its own waiting time is alive, so it gets more patience.
RETRIES_WHEN_TOLD_TO_WAIT = 30
LONGEST_WAIT_SECONDS = 300


def configured_cast() -> Cast:
    if settings.LLM_MODE == "off":
        raise LlmError("No language model is running. Start the desk without --no-llm, or set OPENAI_BASE_URL.")
    return Cast(
        analyst=_chat(settings.LLM_ANALYST_MODEL),
        advisor=_chat(settings.LLM_ADVISOR_MODEL),
        judger=_chat(settings.LLM_JUDGER_MODEL),
        reflector=_chat(settings.LLM_REFLECTOR_MODEL),
        brief=is_small(),
    )


def chain_models() -> list[str]:
    roles = (settings.LLM_ANALYST_MODEL, settings.LLM_ADVISOR_MODEL, settings.LLM_JUDGER_MODEL)
    return list(dict.fromkeys(model or settings.LLM_MODEL for model in roles))


def model_names(earlier: Sequence[str] = ()) -> str:
    return ", ".join(dict.fromkeys([*earlier, *chain_models()]))[: limits.NAME_CHARACTERS]


def is_small() -> bool:
    if settings.LLM_SMALL is not None:
        return bool(settings.LLM_SMALL)
    sizes = [match for model in chain_models() if (match := SIZE_IN_NAME.search(model))]
    counts = [float(size[1]) * (1e9 if size[2].lower() == "b" else 1e6) for size in sizes]
    return min(counts) < SMALL_BELOW_PARAMETERS if counts else settings.LLM_MODE == "local"


def judges_both_orders() -> bool:
    return settings.LLM_MODE == "hosted" if settings.LLM_BOTH_ORDERS is None else bool(settings.LLM_BOTH_ORDERS)


def record_tokens(model: str, prompt_tokens: int, completion_tokens: int) -> None:
    use, _ = TokenUse.objects.get_or_create(day=timezone.localdate(), model=model)
    TokenUse.objects.filter(pk=use.pk).update(
        prompt_tokens=F("prompt_tokens") + prompt_tokens, completion_tokens=F("completion_tokens") + completion_tokens
    )


def tokens_today() -> int:
    today = TokenUse.objects.filter(day=timezone.localdate())
    return today.aggregate(total=Sum(F("prompt_tokens") + F("completion_tokens"), default=0))["total"]


def check_available() -> None:
    """Raises `Postponed` while a call must wait, and `LlmError` when waiting will not help."""
    if settings.LLM_DAILY_TOKENS and tokens_today() >= settings.LLM_DAILY_TOKENS:
        raise Postponed(60, f"Paused until tomorrow: the daily cap of {settings.LLM_DAILY_TOKENS:,} tokens is used up.")
    if settings.LLM_MODE == "local":
        state, detail = _local_model_status()
        if state == "failed":
            raise LlmError(detail)
        if state != "ready":
            raise Postponed(3, f"Waiting for the local model. {detail}")


@contextmanager
def retried_later(job: Job) -> Iterator[None]:
    """Turns an outage of the model's server into a later attempt of the job, a bounded number of times."""
    try:
        yield
    except LlmUnavailable as outage:
        if job.retries >= (RETRIES_WHEN_TOLD_TO_WAIT if outage.retry_after else len(RETRY_SECONDS)):
            raise
        backoff = RETRY_SECONDS[min(job.retries, len(RETRY_SECONDS) - 1)]
        seconds = min(max(outage.retry_after or 0, backoff), LONGEST_WAIT_SECONDS)
        raise Postponed(seconds, f"{outage} Trying again shortly.", is_retry=True) from outage


def _local_model_status() -> tuple[str, str]:
    try:
        status = json.loads(Path(settings.LLM_STATUS_FILE).read_text())
    except (OSError, ValueError):
        return "preparing", "It is starting."
    return status["state"], status["detail"]


def _chat(role_model: str) -> Chat:
    endpoint = Endpoint(
        settings.OPENAI_BASE_URL,
        settings.OPENAI_API_KEY,
        role_model or settings.LLM_MODEL,
        context_tokens=settings.LLM_CONTEXT,
        timeout=settings.LLM_TIMEOUT,
    )
    return _shared_chat(endpoint)


@cache
def _shared_chat(endpoint: Endpoint) -> Chat:
    """One client per endpoint keeps its connections, and what it has learned about the server."""
    return Chat(endpoint)
