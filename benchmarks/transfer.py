"""Time to import an archive, time and memory to export, and the dashboard's time, in a throw-away database.

python -m benchmarks.transfer [--rows 10000] [--claims 100000]
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice

import psutil
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from benchmarks.database import throw_away_database
from benchmarks.made_up_claims import claim_text
from factcheck.transfer import claim_rows, delimited

BATCH = 2_000
DASHBOARD_VISITS = 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=10_000, help="rows to import")
    parser.add_argument("--claims", type=int, default=100_000, help="analysed claims to export and to chart")
    options = parser.parse_args()
    with throw_away_database():
        measure_import(options.rows)
        add_history(options.claims)
        measure_dashboard()
        measure_exports(options.rows + options.claims)


@contextmanager
def timed(label: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{label}: {time.perf_counter() - wall:.1f} s (Python CPU {time.process_time() - cpu:.1f} s)")


def measure_import(count: int) -> None:
    from factcheck.services import import_rows, matching

    lines = ((claim_text(number), number, "false" if number % 2 else "") for number in range(count))
    content = b"".join(delimited.write(("claim", "external_id", "verdict"), lines))
    for label in (f"Archive {count:,} rows, half with a verdict", "Import them again"):
        with timed(label):
            importer = import_rows.Importer(None, archive=True, ratings={})
            for batch in import_rows.batches(claim_rows.read(content)[1]):
                importer.store(batch)
    with timed("Index them for matching"):
        matching.index_all()


def add_history(count: int) -> None:
    """A year of analysed claims, nineteen in twenty of them decided."""
    from factcheck.models import Claim, Rating, Review, Run

    chance, now = random.Random(0), timezone.now()
    ratings = Rating.objects.in_bulk(["true", "false"], field_name="slug")
    numbers = iter(range(count))
    while batch := list(islice(numbers, BATCH)):
        claims, runs, reviews = [], [], []
        for number in batch:
            came = now - timedelta(days=chance.uniform(0, 365))
            went = came + timedelta(hours=chance.expovariate(1 / 9))
            claim = Claim(text=claim_text(number), repeat_key=f"history {number}", created_at=came)
            p_true, key = chance.random(), number + 10**9
            truth, check, analysis = (str(p_true > bar).lower() for bar in (chance.random(), 0.5, chance.random()))
            results = {
                "ecfend_verdict": check,
                "p_true": p_true,
                "roe_verdict": analysis,
                "roe_grounded": number % 4 > 0,
            }
            runs.append(Run(pk=key, claim=claim, number=1, urgency=0, scored_at=came, finished_at=came, **results))
            claim.latest_run_id = key
            if number % 20 and went < now:
                reviews.append(Review(key, claim=claim, version=1, run_id=key, rating=ratings[truth], created_at=went))
                claim.decision_id, claim.latest_review_id = key, key
                claim.stage, claim.first_decided_at = Claim.Stage.DECIDED, went
            claims.append(claim)
        with transaction.atomic():
            Claim.objects.bulk_create(claims)
            Run.objects.bulk_create(runs)
            Review.objects.bulk_create(reviews)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def measure_exports(count: int) -> None:
    from factcheck.services import exports

    process = psutil.Process()
    for name in exports.FORMATS:
        before = peak = process.memory_info().rss
        with timed(f"Export {count:,} claims as {name}"):
            for _ in islice(exports.export(None, name), 0, None, 20):
                peak = max(peak, process.memory_info().rss)
        print(f"  memory grew by {(peak - before) / 1e6:.0f} MB")


def measure_dashboard() -> None:
    from factcheck.models import User
    from factcheck.web.dashboard import PERIODS

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_user("moderator"))
    for period in PERIODS:
        seconds = []
        for _ in range(DASHBOARD_VISITS):
            started = time.perf_counter()
            assert client.get("/dashboard/", {"period": period}).status_code == 200
            seconds.append(time.perf_counter() - started)
        print(f"Dashboard, {period}: median {statistics.median(seconds) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
