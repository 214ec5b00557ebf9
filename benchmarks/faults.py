"""Breaks a running desk in every way that we know, and counts the harm: `python -m benchmarks.faults`.

Postgres, Redis, the workers and ECFEND are real. Pages, the language model and the webhook's receiver are loopback
stand-ins. The exit status is 1 if anything is lost, stuck, doubled or slow to resume.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from redis import Redis

from benchmarks.made_up_claims import article, claim_text, number_in
from benchmarks.trial import PATIENCE_SECONDS, WORDS, Trial
from tests.support.instance import Desk, wait_for
from tests.support.llm import HttpError, LlmServer
from tests.support.pages import PageServer

RESUME_SECONDS = 60
LLM_SECONDS = 0.3
LLM_TIMEOUT = 3
ADD_WEBHOOK = "Webhook.objects.create(name='CMS', url={url!r}, events=['claim.analysed'], secret='whsec_' + 32 * 'A')"


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kill_worker_child(trial: Trial) -> float:
    victims = trial.busy("score")
    kill([process for process in trial.desk.processes("score") if process.ppid() != trial.desk.owner.pid])
    return trial.seconds_to_resume("score", victims)


def kill_role(role: str, queue: str, trial: Trial) -> float:
    victims = trial.busy(queue)
    kill(trial.desk.processes(role))
    return trial.seconds_to_resume(queue, victims)


def freeze_worker(trial: Trial) -> float:
    victims, frozen = trial.busy("reason"), trial.desk.processes("reason")
    for process in frozen:
        process.suspend()
    time.sleep(trial.lease + 3)
    for process in frozen:
        process.resume()
    return trial.seconds_to_resume("reason", victims)


def empty_redis(trial: Trial) -> float:
    victims = trial.busy("score")
    Redis.from_url(trial.desk.owner.settings["REDIS_URL"]).flushall()
    return trial.seconds_to_resume("score", victims)


def restart_postgres(trial: Trial) -> float:
    victims, started = trial.busy("reason") + trial.running("score"), time.monotonic()
    kill(trial.desk.processes("postgres"))
    trial.seconds_to_resume("reason", victims)
    return time.monotonic() - started


def upset_llm(trial: Trial, **behaviour: Any) -> float:
    llm = trial.desk.llm
    trial.busy("reason")
    vars(llm).update(behaviour)
    postponed = "SELECT id FROM factcheck_job WHERE queue = 'reason' AND retries > 0 AND finished_at IS NULL"
    wait_for(lambda: trial.busy("reason") and trial.rows(postponed), PATIENCE_SECONDS)
    time.sleep(trial.lease / 2)
    victims = [pk for (pk,) in trial.rows(postponed)]
    llm.delay, llm.always = LLM_SECONDS, None
    return trial.seconds_to_resume("reason", victims)


def drip_page(trial: Trial) -> float:
    claim_id = trial.submit([{"url": trial.pages.drip("/drip")}, {"text": article(0, 1, WORDS)}])
    # Timed from when the dripping begins, and not from when the page joins the backlog.
    begun = "SELECT id FROM factcheck_job WHERE claim_id = %s AND kind = 'fetch' AND started_at IS NOT NULL"
    fetches = wait_for(lambda: trial.rows(begun, claim_id), PATIENCE_SECONDS)
    return trial.seconds_to_resume("fetch", [pk for (pk,) in fetches])


def break_webhook(trial: Trial) -> float:
    trial.pages.add("/webhook", status=503)
    refused = "SELECT delivery_id FROM factcheck_deliveryattempt WHERE status = 503"
    wait_for(lambda: trial.busy("score") and trial.rows(refused), PATIENCE_SECONDS)
    trial.pages.add("/webhook")
    waiting = trial.rows("SELECT id FROM factcheck_job WHERE kind = 'deliver_webhook' AND finished_at IS NULL")
    return trial.seconds_to_resume("chores", [pk for (pk,) in waiting])


def poison_claim(trial: Trial) -> float:
    """Each analysis of it kills the whole worker, with whatever else that was doing."""
    poison = len(trial.claims)

    def note_and_kill(body: dict[str, Any]) -> None:
        trial.note_call(body)
        if number_in(body["messages"][-1]["content"]) == poison:
            kill(trial.desk.processes("reason"))

    # Slow enough that other claims are in the worker's hands each time.
    trial.desk.llm.refuse, trial.desk.llm.delay = note_and_kill, 1
    claim_id = trial.submit_as_moderator()
    trial.meant_to_fail.add(claim_id)
    given_up = "factcheck_claim WHERE id = %s AND status IN ('partial', 'failed')"
    wait_for(lambda: trial.busy("score") and trial.count(given_up, claim_id), PATIENCE_SECONDS, trial.desk.log)
    trial.desk.llm.delay = LLM_SECONDS
    return trial.seconds_to_resume("reason", trial.running("reason"))


FAULTS: dict[str, Callable[[Trial], float]] = {
    "the fetch worker is killed": partial(kill_role, "fetch", "fetch"),
    "a page drips for ever": drip_page,
    "the score worker's child is killed": kill_worker_child,
    "the reason worker is killed": partial(kill_role, "reason", "reason"),
    "the reason worker is frozen and resumed": freeze_worker,
    "Redis is emptied": empty_redis,
    "Redis is killed": partial(kill_role, "redis", "score"),
    "Postgres is killed": restart_postgres,
    "the language model hangs": partial(upset_llm, delay=10 * LLM_TIMEOUT),
    "the language model answers 429": partial(upset_llm, always=HttpError(429, headers={"Retry-After": "2"})),
    "the webhook's receiver is down": break_webhook,
    "a claim always kills its worker": poison_claim,
}


def jobs_ahead_of_a_moderator(trial: Trial, rows: int, folder: Path) -> int:
    """How many other claims were scored between a moderator's submission and its own turn, behind a large import."""
    with (folder / "import.jsonl").open("w") as file:
        for number in range(10**6, 10**6 + rows):
            row = {"claim": claim_text(number), "evidence": [{"text": article(number, 0, WORDS)}]}
            print(json.dumps(row), file=file)
    trial.desk.run("import_claims", folder / "import.jsonl")
    claim_id = trial.submit_as_moderator()
    assert trial.desk.api.finished(claim_id)["status"] == "done"
    assert trial.in_flight(), "The import was too small to be in anybody's way."
    return trial.count(
        "factcheck_job own JOIN factcheck_job other USING (queue) WHERE own.claim_id = %s AND queue = 'score'"
        " AND other.started_at < own.started_at AND other.finished_at > own.created_at",
        claim_id,
    )


def run(trial: Trial, import_rows: int, folder: Path) -> bool:
    trial.desk.llm.refuse = trial.note_call
    trial.desk.run("shell", "-c", ADD_WEBHOOK.format(url=trial.pages.add("/webhook")))
    slowest = 0.0
    print(f"With {trial.load} claims in flight and a lease of {trial.lease} s, work resumed after")
    for name, fault in FAULTS.items():
        trial.top_up()
        seconds = fault(trial)
        slowest = max(slowest, seconds)
        print(f"{seconds:8.1f} s  {name}", flush=True)
    trial.drain()
    harm = trial.harm()
    print(f"Of {len(trial.claims)} claims and {len(trial.calls)} calls to the language model")
    for name, count in {**harm, "calls repeated after a refusal or a cut": trial.repeated_calls()}.items():
        print(f"{count:10}  {name}", flush=True)
    ahead = jobs_ahead_of_a_moderator(trial, import_rows, folder)
    print(f"{ahead:10}  jobs ahead of a moderator's, behind an import of {import_rows}")
    return slowest <= RESUME_SECONDS and not any(harm.values()) and ahead <= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=500, help="how many to keep in flight")
    parser.add_argument("--lease", type=int, default=20, help="FACTCHECK_JOB_LEASE_SECONDS")
    parser.add_argument("--import-rows", type=int, default=10_000)
    options = parser.parse_args()
    settings = {"FACTCHECK_JOB_LEASE_SECONDS": str(options.lease), "FACTCHECK_LLM_TIMEOUT": str(LLM_TIMEOUT)}
    with (
        tempfile.TemporaryDirectory() as folder,
        LlmServer(delay=LLM_SECONDS) as llm,
        PageServer() as pages,
        Desk(Path(folder), llm, **settings) as desk,
    ):
        if not run(Trial(desk, pages, options.claims, options.lease), options.import_rows, Path(folder)):
            sys.exit(f"The desk's log:\n{desk.log()}\nA requirement was missed.")


if __name__ == "__main__":
    main()
