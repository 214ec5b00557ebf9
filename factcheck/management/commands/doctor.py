import time
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.management.base import BaseCommand, CommandError

from detectors.ecfend.results import EvidenceItem
from detectors.embedding import Embedder
from detectors.roefnd.chat import Question, Usage
from detectors.roefnd.errors import LlmError
from factcheck.services import health, llm
from factcheck.services.health import Finding
from factcheck.services.jobs import Postponed
from worker import live_scorer

PING = Question(
    name="ping",
    system="Answer in JSON.",
    user='Reply with {"ready": true}.',
    schema={
        "type": "object",
        "properties": {"ready": {"type": "boolean"}},
        "required": ["ready"],
        "additionalProperties": False,
    },
    max_tokens=20,
    read=dict,
)


class Command(BaseCommand):
    help = "Checks the settings, database, broker, workers, models and disk, and says how to fix each."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        thorough = {"Settings": check_settings, **health.QUICK_CHECKS, "Language model": ask_llm, "Models": try_models}
        findings = health.run(thorough.items())
        for name, finding in findings:
            self.stdout.write(f"{finding.level:<9}{name:<16}{finding.detail}")
            if finding.remedy:
                self.stdout.write(f"{'':<25}{finding.remedy}")
        if problems := [name for name, finding in findings if finding.level == "problem"]:
            raise CommandError(f"To fix: {', '.join(problems).lower()}.")


def check_settings() -> Finding:
    found = checks.run_checks(include_deployment_checks=settings.BEHIND_TLS_PROXY)
    messages = [message for message in found if not message.is_silenced()]
    if not messages:
        return Finding("ok", f"The desk's address is {settings.BASE_URL}.")
    return Finding(
        "problem" if any(message.is_serious() for message in messages) else "warning",
        " ".join(message.msg for message in messages),
        " ".join(message.hint for message in messages if message.hint),
    )


def ask_llm() -> Finding:
    """Asks each configured model one tiny question."""
    try:
        llm.check_available()
        cast = llm.configured_cast()
    except (LlmError, Postponed):
        return health.language_model()
    for chat in {cast.analyst, cast.advisor, cast.judger, cast.reflector}:
        usage = Usage()
        try:
            chat.ask(PING, usage)
        except LlmError as error:
            return health.llm_problem(str(error))
        finally:
            llm.record_tokens(chat.endpoint.model, usage.prompt_tokens, usage.completion_tokens)
    return Finding("ok", f"It answers: {health.llm_summary()}")


def try_models() -> Finding:
    """Loads what the workers load, and scores one claim."""
    sentence = "The bridge opened in May."
    try:
        Embedder(settings.EMBEDDER).embed([sentence])
        scorer = live_scorer.current()
        started = time.monotonic()
        assessment = scorer.score(sentence, [EvidenceItem(sentence)])
    except Exception as error:  # The hub, ONNX and torch each have errors of their own.
        remedy = "Check that huggingface.co is in reach and HF_HOME is writable, and any value of FACTCHECK_EMBEDDER."
        return Finding("problem", f"A model could not be used: {error}", remedy)
    return Finding(
        "ok", f"{assessment.model} scored a claim in {time.monotonic() - started:.1f} s; the embedder works."
    )
