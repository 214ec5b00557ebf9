"""How fast the queue, search and claim pages answer as the desk grows: `python -m benchmarks.page_speed`.

One claim goes through the real pipeline. SQL then copies its rows (evidence, snapshots, runs, scores, steps and
audit entries too) under new texts, since analysing 100,000 claims would take a day.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx2

from benchmarks.made_up_claims import SUBJECTS, TOWNS, article, claim_text
from tests.support.instance import Desk
from tests.support.llm import LlmServer

ITEMS = 5
# A copy's integer ids are the original's plus this much for each copy.
STRIDE = 100
COPIED_IDS = ("evidence_id", "snapshot_id", "run_id", "latest_run_id")
TABLES = ("claim", "submission", "evidence", "snapshot", "run", "evidencescore", "agentstep", "auditentry")


def pick(words: tuple[str, ...], seed: str) -> str:
    return f"(ARRAY{list(words)})[1 + abs(hashtext('{seed}' || n)) % {len(words)}]"


def copy_statement(desk: Desk, table: str, first: int, last: int, original: str) -> str:
    text = f"'The ' || {pick(SUBJECTS, 's')} || ' on lot ' || n || ' in ' || {pick(TOWNS, 't')} || ' opened in 2019.'"
    new = {name: f"{name} + n * {STRIDE}" for name in ("id", *COPIED_IDS)} | {"claim_id": "md5(n::text)::uuid"}
    if table == "claim":
        new |= {
            "id": "md5(n::text)::uuid",
            "text": text,
            "search_text": f"lower({text})",
            "repeat_key": "md5(n::text)",
            "stage": pick(("open", "open", "open", "archived"), "g"),
            "suggestion": pick(("true", "false", "false", "not_enough_evidence", "disputed"), "v"),
            "tags": f"ARRAY[{pick(SUBJECTS, 'a')}]",
            "priority": "n % 4",
            "doubt": "random()",
            "created_at": "now() - n * interval '5 minutes'",
        }
    columns = desk.sql(
        "SELECT column_name FROM information_schema.columns WHERE table_name = %s AND is_generated = 'NEVER'",
        [f"factcheck_{table}"],
    )
    names = [name for (name,) in columns]
    which = f"id = '{original}'" if table == "claim" else f"id < {STRIDE}"
    return (
        f"INSERT INTO factcheck_{table} ({', '.join(names)}) SELECT {', '.join(new.get(name, name) for name in names)} "
        f"FROM factcheck_{table}, generate_series({first}, {last}) n WHERE {which}"
        + (" AND claim_id IS NOT NULL" if table == "auditentry" else "")
    )


def grow(desk: Desk, first: int, last: int, original: str) -> None:
    statements = [copy_statement(desk, table, first, last, original) for table in TABLES]
    # The copies point only at each other, so checking millions of foreign keys would prove nothing.
    desk.sql(";".join(["SET LOCAL session_replication_role = replica", *statements, "ANALYZE"]))


def measure(desk: Desk, browser: httpx2.Client, requests: int) -> None:
    chance = random.Random(0)
    ids = [row[0] for row in desk.sql("SELECT id FROM factcheck_claim ORDER BY random() LIMIT %s", [requests])]
    paths: dict[str, Callable[[], str]] = {
        "queue, each order": lambda: f"/?sort={chance.choice(['newest', 'oldest', 'priority', 'repeats', 'doubt'])}",
        "queue, filtered": lambda: f"/?suggestion=disputed&tag={chance.choice(SUBJECTS)}&owner=nobody&sort=doubt",
        "queue, all states, page 100": lambda: "/?stage=all&sort=priority&page=100",
        "search, two common words": lambda: f"/?q={chance.choice(SUBJECTS)} {chance.choice(TOWNS)}",
        "search, a word in every claim": lambda: "/?q=opened",
        "claim": lambda: f"/claims/{chance.choice(ids)}/",
    }
    for name, path in paths.items():
        times = []
        for _ in range(requests):
            started = time.monotonic()
            browser.get(path()).raise_for_status()
            times.append(1000 * (time.monotonic() - started))
        print(f"  {name}: median {statistics.median(times):.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=100, help="for each kind of page")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, LlmServer() as llm, Desk(Path(folder), llm) as desk:
        evidence = [{"text": article(0, item, 60), "source": f"site{item}.example"} for item in range(ITEMS)]
        original = desk.api.finished(desk.api.submit(claim_text(0), evidence))["id"]
        with httpx2.Client(base_url=desk.url, follow_redirects=True, trust_env=False, timeout=60) as browser:
            browser.get(desk.admin_link)
            tenth = options.claims // 10
            for first, last in ((1, tenth - 1), (tenth, options.claims - 1)):
                grow(desk, first, last, original)
                print(f"{last + 1:,} claims")
                measure(desk, browser, options.requests)


if __name__ == "__main__":
    main()
