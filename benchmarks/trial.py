"""A running desk under a steady load, with the counts that tell whether any of the work went wrong."""

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import httpx2
import psycopg

from benchmarks.made_up_claims import article, claim_text, number_in, serve_evidence
from tests.support.instance import Desk, wait_for
from tests.support.llm import role_of
from tests.support.pages import PageServer

WORDS = 50
PATIENCE_SECONDS = 300


@dataclass
class Trial:
    desk: Desk
    pages: PageServer
    load: int
    """How many claims to keep in flight."""
    lease: int
    claims: dict[str, int] = field(default_factory=dict)
    """The number of each claim that the desk has accepted, by its id."""
    calls: list[tuple[int, str, float]] = field(default_factory=list)
    """The claim's number, the step and the time, for each request to the language model."""
    meant_to_fail: set[str] = field(default_factory=set)

    def note_call(self, body: dict[str, Any]) -> None:
        self.calls.append((number_in(body["messages"][-1]["content"]), role_of(body), time.time()))

    def rows(self, query: str, *parameters: Any) -> list[Any]:
        """Outlasts a restart of Postgres."""

        def attempt() -> list[Any]:
            try:
                return [self.desk.sql(query, parameters)]
            except psycopg.OperationalError:
                return []

        return list(wait_for(attempt, PATIENCE_SECONDS)[0])

    def count(self, tables_and_conditions: str, *parameters: Any) -> int:
        return int(self.rows(f"SELECT count(*) FROM {tables_and_conditions}", *parameters)[0][0])

    def in_flight(self) -> int:
        return self.count("factcheck_claim WHERE status IN ('queued', 'running')")

    def submit(self, evidence: list[dict[str, str]] | None = None) -> str:
        number = len(self.claims)
        claim_id = self.desk.api.submit(claim_text(number), evidence or serve_evidence(self.pages, number, 1, WORDS))
        self.claims[claim_id] = number
        return str(claim_id)

    def submit_as_moderator(self) -> str:
        """Through the form, which puts a claim ahead of those that programs send."""
        number = len(self.claims)
        with httpx2.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
            browser.get(self.desk.link("admin"))
            form = {"text": claim_text(number), "pasted_text": article(number, 0, WORDS)}
            form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            page = browser.post(f"{self.desk.url}/claims/new/", data=form)
        claim_id = page.url.path.split("/")[2]
        self.claims[claim_id] = number
        return claim_id

    def top_up(self) -> None:
        for _ in range(self.load - self.in_flight()):
            self.submit()

    def running(self, queue: str) -> list[int]:
        return [pk for (pk,) in self.rows("SELECT id FROM factcheck_job WHERE state = 'running' AND queue = %s", queue)]

    def busy(self, queue: str) -> list[int]:
        """Waits until jobs of this queue are running, and gives their ids."""

        def under_way() -> list[int]:
            self.top_up()
            return self.running(queue)

        return list(wait_for(under_way, PATIENCE_SECONDS, self.desk.log))

    def seconds_to_resume(self, queue: str, victims: list[int]) -> float:
        """From now until the jobs that a fault hit have ended, and a job started after now has too."""
        started = time.time()

        def has_resumed() -> bool:
            self.top_up()
            if self.count("factcheck_job WHERE id = ANY(%s) AND finished_at IS NULL", victims):
                return False
            since = "factcheck_job WHERE queue = %s AND state = 'done' AND started_at > to_timestamp(%s)"
            return bool(self.count(since, queue, started))

        wait_for(has_resumed, PATIENCE_SECONDS, self.desk.log)
        return time.time() - started

    def drain(self) -> None:
        """Waits for as long as the desk keeps finishing jobs."""
        unfinished = "factcheck_job WHERE finished_at IS NULL"
        lately = "factcheck_job WHERE finished_at > now() - make_interval(secs => %s)"
        while self.count(unfinished) and self.count(lately, PATIENCE_SECONDS):
            time.sleep(1)

    def harm(self) -> dict[str, int]:
        """Each count must be 0."""
        statuses = dict(self.rows("SELECT id::text, status FROM factcheck_claim"))
        ended = Counter(status for claim_id, status in statuses.items() if claim_id not in self.meant_to_fail)
        twice = "(SELECT 1 FROM factcheck_{} GROUP BY {} HAVING count(*) > 1) AS twice"
        results = (
            ("run", "claim_id"),
            ("snapshot", "evidence_id"),
            ("auditentry WHERE action = 'analysed'", "claim_id"),
            ("delivery", "claim_id"),
        )
        announced = "SELECT claim_id FROM factcheck_delivery WHERE state = 'delivered'"
        return {
            "claims lost": len(self.claims.keys() - statuses.keys()),
            "claims stuck": self.in_flight(),
            "claims failed": ended["failed"] + ended["partial"],
            "results stored twice": sum(self.count(twice.format(*result)) for result in results),
            "stored steps paid for again": self._calls_after_storing(),
            "webhooks not delivered": self.count(f"factcheck_claim WHERE id NOT IN ({announced})"),
        }

    def repeated_calls(self) -> int:
        """Calls that were refused, or cut off before their step was stored."""
        return len(self.calls) - len({(number, step) for number, step, _ in self.calls})

    def _calls_after_storing(self) -> int:
        steps = self.rows(
            "SELECT claim_id::text, name, extract(epoch FROM step.created_at)::float"
            " FROM factcheck_agentstep step JOIN factcheck_run run ON run.id = run_id WHERE prompt_tokens > 0"
        )
        stored_at = {(self.claims[claim_id], name): moment for claim_id, name, moment in steps}
        assert stored_at, "No step was stored."
        assert stored_at.keys() <= {call[:2] for call in self.calls}, "Steps and calls do not match up."
        return sum(moment > stored_at.get((number, step), moment) for number, step, moment in self.calls)
