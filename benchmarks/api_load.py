"""Submissions a second and read times through the API of a whole desk: `python -m benchmarks.api_load`.

Each claim has two texts as evidence and an Idempotency-Key, and one in ten is sent twice. The clients share the desk's
cores, and each sends its next request as soon as it has an answer. The workers are paused for the first round, which
measures the API alone, and analyse the backlog during the second.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.made_up_claims import article, claim_text
from benchmarks.throughput import cpu_seconds
from tests.support.instance import Desk

WORKERS = ("score", "fetch", "reason", "chores")
SERVERS = ("web", "postgres", "redis")
EVIDENCE_WORDS = 60
RETRY_EVERY = 10


@dataclass(frozen=True)
class Call:
    path: str
    body: bytes | None = None
    key: str = ""


@dataclass(frozen=True)
class Answer:
    call: Call
    body: bytes
    seconds: float


class Clients:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.token = desk, desk.token("load")

    def send(self, calls: Sequence[Call], clients: int) -> list[Answer]:
        waiting = iter(calls)
        with ThreadPoolExecutor(clients) as pool:
            return [answer for answers in pool.map(self._client, [waiting] * clients) for answer in answers]

    def measure(self, title: str, calls: Sequence[Call], clients: int) -> list[Answer]:
        processes = {server: self.desk.processes(server) for server in SERVERS}
        cpu, started = {server: cpu_seconds(processes[server]) for server in SERVERS}, time.perf_counter()
        answers = self.send(calls, clients)
        rate = len(set(calls)) / (time.perf_counter() - started)
        used = {server: cpu_seconds(self.desk.processes(server)) - cpu[server] for server in SERVERS}
        cuts = statistics.quantiles([1000 * answer.seconds for answer in answers], n=20)
        print(f"  {title}, {clients} at once: {rate:.0f} a second; p50 {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms")
        print("    CPU ms a request:", ", ".join(f"{name} {1000 * used[name] / len(calls):.1f}" for name in SERVERS))
        return answers

    def _client(self, waiting: Iterator[Call]) -> list[Answer]:
        answers = []
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.desk.port, timeout=120)) as connection:
            for call in waiting:
                started = time.perf_counter()
                method, key = ("POST", {"Idempotency-Key": call.key}) if call.body else ("GET", {})
                connection.request(method, f"/api/v1/{call.path}", call.body, headers | key)
                response = connection.getresponse()
                answers.append(Answer(call, response.read(), time.perf_counter() - started))
                assert response.status == (201 if call.body else 200), answers[-1]
        return answers


def submissions(numbers: range) -> list[Call]:
    calls = []
    for number in numbers:
        evidence = [{"text": article(number, item, EVIDENCE_WORDS)} for item in range(2)]
        body = json.dumps({"text": claim_text(number), "external_id": str(number), "evidence": evidence})
        calls += [Call("claims/", body.encode(), f"load-{number}")] * (1 if number % RETRY_EVERY else 2)
    return calls


def run_round(clients: Clients, numbers: range, at_once: int) -> None:
    answers = clients.measure("Submit", submissions(numbers), at_once)
    accepted = {json.loads(answer.body)["id"] for answer in answers}
    query = "SELECT claim_id::text FROM factcheck_submission WHERE external_id = ANY(%s)"
    stored = [claim_id for (claim_id,) in clients.desk.sql(query, [list(map(str, numbers))])]
    lost, doubled = len(numbers) - len(accepted & set(stored)), len(stored) - len(set(stored))
    print(f"    Of {len(numbers)} claims, {lost} lost and {doubled} doubled")
    reads = {
        "Read a claim": [Call(f"claims/{claim_id}/") for claim_id in accepted],
        "Look up by external_id": [Call(f"claims/?external_id={number}") for number in numbers],
        "List 50 claims": [Call(f"claims/?limit=50&request={number}") for number in numbers[: len(numbers) // 2]],
    }
    for title, calls in reads.items():
        clients.measure(title, calls, at_once)
        clients.measure(title, calls[: max(20, len(calls) // 5)], 1)


@contextmanager
def workers_paused(desk: Desk) -> Iterator[None]:
    processes = [process for role in WORKERS for process in desk.processes(role)]
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=1000, help="in each round")
    parser.add_argument("--clients", type=int, default=20)
    options = parser.parse_args()
    claims, warm_up = options.claims, 2 * options.clients
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder), FACTCHECK_API_RATE="1000000/s") as desk:
        clients = Clients(desk)
        clients.send(submissions(range(warm_up)), options.clients)
        while desk.sql("SELECT 1 FROM factcheck_job WHERE finished_at IS NULL LIMIT 1"):
            time.sleep(1)
        print("The API alone")
        with workers_paused(desk):
            run_round(clients, range(warm_up, warm_up + claims), options.clients)
        print("While the workers analyse")
        run_round(clients, range(warm_up + claims, warm_up + 2 * claims), options.clients)


if __name__ == "__main__":
    main()
