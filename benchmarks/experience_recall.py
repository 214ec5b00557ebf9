"""Recall@10 of the Advisor's retrieval against exact search, in a throw-away database of 100,000 experiences.

    python -m benchmarks.experience_recall DATA/averitec/train.json DATA/averitec/dev.json

The first file's claims are embedded, and each becomes the centre of a cluster, with noise shaped like the spread of the
real vectors. The second file's claims are the queries: new claims, which sit in no cluster.
"""

import argparse
import time
import uuid
from pathlib import Path

import numpy as np
import psutil
from django.conf import settings
from django.db import connection
from numpy.typing import NDArray
from pgvector.psycopg import register_vector

from benchmarks.database import throw_away_database
from detectors.embedding import Embedder
from detectors.evaluation.datasets import read_claims

TOP = 10
TARGET = 0.95
# Puts a row at a cosine of about 0.8 from its centre, as a reworded claim would be.
SPREAD = 0.8
COLUMNS = {
    "id": "int8",
    "family": "uuid",
    "state": "varchar",
    "embedder": "varchar",
    "embedding": "vector",
    "lesson_embedding": "vector",
}

Vectors = NDArray[np.float32]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("centres", type=Path)
    parser.add_argument("queries", type=Path)
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    centres, queries = embedded(options.centres), embedded(options.queries)
    vectors = clustered(centres, options.rows)
    print(f"{options.rows:,} rows around {len(centres):,} claims; {len(queries):,} queries; target {TARGET}")
    print(f"{'approved':>9} {'recall@10':>10} {'nearest found':>14} {'median ms':>10} {'Postgres CPU ms':>16}")
    with throw_away_database():
        for approved in (options.rows // 20, options.rows):
            load(vectors, approved)
            measure(vectors[:approved], queries)


def embedded(path: Path) -> Vectors:
    return Embedder().embed(sorted({claim.claim for claim in read_claims(path)}))


def clustered(centres: Vectors, count: int) -> Vectors:
    random = np.random.default_rng(0)
    # Some subjects come up far more often than others.
    weights = random.lognormal(size=len(centres))
    chosen = random.choice(len(centres), count, p=weights / weights.sum())
    noise = random.multivariate_normal(np.zeros(centres.shape[1]), np.cov(centres.T), count)
    vectors = centres[chosen] + SPREAD * noise
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def load(vectors: Vectors, approved: int) -> None:
    """The first rows are approved and the rest are drafts. The index is built afterwards, which is only faster."""
    from factcheck.models import Experience

    index = next(index for index in Experience._meta.indexes if index.name == "experience_recall")
    with connection.schema_editor() as editor:
        editor.execute("TRUNCATE factcheck_experience CASCADE")
        editor.remove_index(Experience, index)
    register_vector(connection.connection)
    fixed = {"version": "1", "created_at": "now()", "source_case": "'{}'", "origin": "'file'"}
    fixed |= dict.fromkeys(("claim_text", "lesson", "repeat_key", "state_reason", "label", "search_text"), "''")
    with connection.connection.cursor() as cursor:
        for column, value in fixed.items():
            cursor.execute(f"ALTER TABLE factcheck_experience ALTER {column} SET DEFAULT {value}")
        with cursor.copy(f"COPY factcheck_experience ({', '.join(COLUMNS)}) FROM STDIN (FORMAT BINARY)") as copy:
            copy.set_types(list(COLUMNS.values()))
            for number, vector in enumerate(vectors):
                state = "approved" if number < approved else "draft"
                copy.write_row((number, uuid.uuid4(), state, settings.EMBEDDER, vector, vector))
        cursor.execute("SET maintenance_work_mem = '1GB'; SET max_parallel_maintenance_workers = 0")
    with connection.schema_editor() as editor:
        editor.add_index(Experience, index)
    connection.connection.execute("VACUUM ANALYZE factcheck_experience")


def measure(approved: Vectors, queries: Vectors) -> None:
    """Times all that a recall asks of the database."""
    from factcheck.services import recall

    exact = [np.argsort(-scores)[:TOP].tolist() for scores in queries @ approved.T]
    backend = psutil.Process(connection.connection.info.backend_pid)
    cpu_before = sum(backend.cpu_times()[:2])
    found, seconds = [], []
    for query in queries:
        started = time.perf_counter()
        recall.catch_up()
        found.append([row.pk for row in recall.nearest(query, recall.approved(uuid.uuid4()), TOP)])
        seconds.append(time.perf_counter() - started)
    cpu = (sum(backend.cpu_times()[:2]) - cpu_before) / len(queries)
    overlap = np.mean([len(set(ours) & set(true)) / TOP for ours, true in zip(found, exact, strict=True)])
    first = np.mean([ours[0] == true[0] for ours, true in zip(found, exact, strict=True)])
    print(f"{len(approved):>9,} {overlap:>10.3f} {first:>14.3f} {np.median(seconds) * 1e3:>10.1f} {cpu * 1e3:>16.1f}")


if __name__ == "__main__":
    main()
