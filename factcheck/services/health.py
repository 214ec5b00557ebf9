"""Checks of the set-up, each with its remedy. `doctor` runs them all, and the status page the quick ones."""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from detectors.roefnd.errors import LlmError
from factcheck import logs
from factcheck.broker import redis_client
from factcheck.services import liveness, llm, workload
from factcheck.services.jobs import Postponed

OLDEST_PGVECTOR = (0, 8)
LOW_DISK_BYTES = 2e9
FULL_DISK_BYTES = 2e8


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    detail: str
    remedy: str = ""


Check = Callable[[], Finding]


def run(checks: Iterable[tuple[str, Check]]) -> list[tuple[str, Finding]]:
    return [(name, _safely(check)) for name, check in checks]


def _safely(check: Check) -> Finding:
    try:
        finding = check()
    except DatabaseError:
        finding = Finding("problem", "Not checked, because it needs the database.", "Fix the database first.")
    return Finding(finding.level, logs.redact(finding.detail, settings.SECRETS), finding.remedy)


def database() -> Finding:
    try:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT current_setting('server_version'), pg_size_pretty(pg_database_size(current_database())),"
                " (SELECT coalesce(installed_version, default_version) FROM pg_available_extensions"
                "  WHERE name = 'vector')"
            )
            version, size, pgvector = cursor.fetchone()
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        return Finding(
            "problem", f"Postgres does not answer: {reason}", "Check DATABASE_URL, and that the server runs."
        )
    if not pgvector or tuple(map(int, pgvector.split(".")[:2])) < OLDEST_PGVECTOR:
        remedy = "Install pgvector 0.8 or newer on the server; after an upgrade, run ALTER EXTENSION vector UPDATE."
        return Finding("problem", f"pgvector is {pgvector or 'missing'}.", remedy)
    executor = MigrationExecutor(connection)
    if pending := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return Finding("problem", f"Migrations not applied: {len(pending)}.", "Run `factcheck migrate`.")
    return Finding("ok", f"PostgreSQL {version} with pgvector {pgvector}, holding {size}.")


def broker() -> Finding:
    try:
        version = redis_client().info("server")["redis_version"]
    except RedisError as error:
        remedy = "Check REDIS_URL, and that the server runs. No work is lost meanwhile."
        return Finding("problem", f"Redis does not answer: {error}", remedy)
    return Finding("ok", f"Redis {version}.")


def workers() -> Finding:
    if silent := liveness.silent_roles():
        remedy = (
            "Start the desk with `factcheck up`, or each of these with `factcheck serve NAME`. Work waits for them."
        )
        return Finding("problem", f"Not running: {', '.join(silent)}.", remedy)
    return Finding("ok", "Every queue has a worker, and the sweeper runs.")


def language_model() -> Finding:
    """Judges by the latest analysis, and asks the model nothing."""
    if settings.LLM_MODE == "off":
        remedy = "Run `factcheck up` without --no-llm for the local model, or set OPENAI_BASE_URL."
        return Finding("warning", "None is running, so claims get only the evidence check.", remedy)
    try:
        llm.check_available()
    except Postponed as waiting:
        return Finding("warning", str(waiting), "Analyses go on by themselves afterwards.")
    except LlmError as error:
        return llm_problem(str(error))
    if failure := workload.latest_llm_error():
        return Finding("warning", f"The latest analysis failed. {failure}", "`factcheck doctor` tries the model now.")
    return Finding("ok", llm_summary())


def llm_summary() -> str:
    small = " It is a small model, so read its reasoning with care." if llm.is_small() else ""
    return f"{', '.join(llm.chain_models())} ({settings.LLM_MODE}), {llm.tokens_today():,} tokens today.{small}"


def llm_problem(detail: str) -> Finding:
    if settings.LLM_MODE == "local":
        return Finding(
            "problem", detail, "Restart the desk to try again, or set OPENAI_BASE_URL to use another server."
        )
    return Finding("problem", detail, "Check OPENAI_BASE_URL, OPENAI_API_KEY and FACTCHECK_LLM_MODEL.")


def disk() -> Finding:
    folder = next(path for path in (settings.HOME, *settings.HOME.parents) if path.exists())
    free = shutil.disk_usage(folder).free
    detail = f"{free / 1e9:,.1f} GB free for {settings.HOME}."
    if free >= LOW_DISK_BYTES:
        return Finding("ok", detail)
    remedy = "Free some space, or stop the desk and move FACTCHECK_HOME. Postgres stops when its disk is full."
    return Finding("problem" if free < FULL_DISK_BYTES else "warning", detail, remedy)


QUICK_CHECKS: dict[str, Check] = {
    "Database": database,
    "Broker": broker,
    "Workers": workers,
    "Language model": language_model,
    "Disk": disk,
}
