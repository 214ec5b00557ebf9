"""Claims a minute through a whole desk, and what each costs: `python -m benchmarks.throughput`.

Pages and the language model are loopback stand-ins that answer at once, so this measures the desk's own work.
Each score worker gets one thread, so that a second worker is a second core.
"""

import argparse
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from benchmarks.made_up_claims import claim_text, serve_evidence
from factcheck.embedded.processes import Child, stop
from factcheck.embedded.roles import ROLES
from tests.support.instance import MANAGE, Desk
from tests.support.llm import LlmServer
from tests.support.pages import PageServer

PARTS = (*ROLES, "postgres", "redis")
TABLE_BYTES = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"


def cpu_seconds(processes: list[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])  # Its own, and that of its children that have ended.
    return total


def megabytes(processes: list[psutil.Process]) -> float:
    """Proportional set size, which counts shared pages once. Linux only."""
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss / 1e6
    return total


class Load:
    def __init__(self, desk: Desk, pages: PageServer) -> None:
        self.desk, self.pages = desk, pages
        self.numbers: Iterator[int] = count()

    def run(self, claims: int, items: int, words: int) -> None:
        for number in (next(self.numbers) for _ in range(claims)):
            self.desk.api.submit(claim_text(number), serve_evidence(self.pages, number, items, words))
        # One connection throughout, since making one costs Postgres time that would count as the desk's.
        with psycopg.connect(self.desk.owner.settings["DATABASE_URL"], autocommit=True) as database:
            while database.execute("SELECT 1 FROM factcheck_job WHERE finished_at IS NULL LIMIT 1").fetchone():
                time.sleep(0.2)
        assert self.desk.sql("SELECT DISTINCT status FROM factcheck_claim") == [("done",)], self.desk.log()

    def measure(self, title: str, claims: int, items: int, words: int) -> None:
        desk = self.desk
        cpu = {part: cpu_seconds(desk.processes(part)) for part in PARTS}
        stored, started = desk.sql(TABLE_BYTES)[0][0], time.monotonic()
        self.run(claims, items, words)
        minutes = (time.monotonic() - started) / 60
        cpu = {part: (cpu_seconds(desk.processes(part)) - cpu[part]) / claims for part in PARTS}
        kilobytes = (desk.sql(TABLE_BYTES)[0][0] - stored) / claims / 1000
        print(f"{title}: {claims} claims, each with {items} pages of {words} words")
        print(f"  {claims / minutes:.1f} claims a minute; {kilobytes:.0f} kB in Postgres a claim")
        print(f"  CPU seconds a claim: {sum(cpu.values()):.2f} =", ", ".join(f"{k} {v:.3f}" for k, v in cpu.items()))
        memory = {part: megabytes(desk.processes(part)) for part in PARTS}
        print(f"  MB afterwards: {sum(memory.values()):.0f} =", ", ".join(f"{k} {v:.0f}" for k, v in memory.items()))

    def add_score_worker(self, stack: ExitStack) -> None:
        desk = self.desk
        # Under the desk's own mark, so that it is counted with the first.
        mark = f"{Path(desk.owner.sockets).name}/score-{secrets.token_hex(4)}"
        worker = Child("score", [*MANAGE, "serve", "score"], mark, desk.env | desk.owner.settings)
        worker.start()
        stack.callback(stop, [worker], 10)
        overlap = "a.started_at < b.started_at AND b.started_at < a.finished_at AND queue = 'score'"
        while not desk.sql(f"SELECT 1 FROM factcheck_job a JOIN factcheck_job b USING (queue) WHERE {overlap}"):
            self.run(6, 2, 200)  # Until the new worker has loaded its model and taken part.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=40)
    parser.add_argument("--items", type=int, default=5, help="pages for each claim")
    parser.add_argument("--words", type=int, default=800, help="words on each page")
    options = parser.parse_args()
    claims, items, words = options.claims, options.items, options.words
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        llm, pages = stack.enter_context(LlmServer()), stack.enter_context(PageServer())
        load = Load(stack.enter_context(Desk(folder, llm, OMP_NUM_THREADS="1")), pages)
        load.run(4, items, words)  # Loads the models.
        load.measure("One score worker", claims, items, words)
        load.measure("Ten times the page size", max(2, claims // 5), items, 10 * words)
        load.measure("Ten times the evidence", max(2, claims // 10), 10 * items, words)
        load.add_score_worker(stack)
        load.measure("Two score workers", claims, items, words)


if __name__ == "__main__":
    main()
