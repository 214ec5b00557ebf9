"""Finds the checked claim that a post repeats: `python -m benchmarks.claim_matching DATA/claim_matching`.

The data is CLEF CheckThat! 2020 task 2. Its claims are stored by their text alone, without their titles, and each post
is put to `matching.similar`. Only the training posts are ever fitted to.
"""

import argparse
import csv
import random
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING
from uuid import UUID

import numpy as np
import psutil
from django.db import connection
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from benchmarks.database import throw_away_database
from detectors.matching import ranking
from factcheck.text import repeat_key, searchable

if TYPE_CHECKING:
    from factcheck.services.matching import Match

TOP = 5
TARGET_MAP, TARGET_MS = 0.87, 300
KEPT_SHARE = 0.99
MEAN_VECTORS = """
INSERT INTO factcheck_claimembedding (claim_id, version, vector, tokens)
SELECT id, a.version, l2_normalize(a.vector + b.vector), a.tokens
FROM unnest(%s::uuid[], %s::uuid[], %s::uuid[]) AS made(id, a_id, b_id) JOIN factcheck_claim USING (id)
JOIN factcheck_claimembedding a ON a.claim_id = a_id JOIN factcheck_claimembedding b ON b.claim_id = b_id
"""


@dataclass(frozen=True)
class Post:
    text: str
    repeats: set[str]
    """The repeat keys of the claims that it is paired with."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "train"], default="dev")
    parser.add_argument("--fit", action="store_true", help="print the constants for detectors/matching/ranking.py")
    parser.add_argument("--claims", type=int, default=0, help="fill the desk to this many with made-up claims")
    options = parser.parse_args()
    claims = {row[0]: row[1] for row in rows(options.data / "verified_claims.docs.tsv")[1:]}
    posts = read_posts(options.data / ("train" if options.fit else options.split), claims)
    with throw_away_database():
        load(list(claims.values()), options.claims)
        (fit if options.fit else measure)(posts)


def rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row for row in csv.reader(file, delimiter="\t") if row]


def read_posts(folder: Path, claims: dict[str, str]) -> list[Post]:
    repeats = defaultdict(set)
    for post, _, claim, _ in rows(folder / "tweet-vclaim-pairs.qrels"):
        repeats[post].add(repeat_key(claims[claim]))
    return [Post(text, repeats[post]) for post, text in rows(folder / "tweets.queries.tsv")[1:]]


def load(texts: list[str], at_least: int) -> None:
    from factcheck.models import Claim
    from factcheck.services import matching

    store(texts)
    matching.index_all()
    if (missing := at_least - Claim.objects.count()) > 0:
        pad(missing)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def store(texts: list[str]) -> list[UUID]:
    from factcheck.models import Claim

    claims = [Claim(text=text, repeat_key=repeat_key(text), search_text=searchable(text)) for text in texts]
    return [claim.pk for claim in Claim.objects.bulk_create(claims, batch_size=1000, ignore_conflicts=True)]


def pad(count: int) -> None:
    """For timing only. Each claim joins halves of two real ones, and takes the mean of their vectors."""
    from factcheck.models.matching import ClaimEmbedding

    real = list(ClaimEmbedding.objects.exclude(vector=None).order_by("claim__text").values_list("pk", "claim__text"))
    chance = random.Random(0)
    starts, ends = chance.choices(real, k=count), chance.choices(real, k=count)
    halves = zip((text.split() for _, text in starts), (text.split() for _, text in ends), strict=True)
    ids = store([" ".join(start[: len(start) // 2] + end[len(end) // 2 :]) for start, end in halves])
    [index] = ClaimEmbedding._meta.indexes
    with connection.schema_editor(atomic=False) as editor:
        editor.remove_index(ClaimEmbedding, index)
        editor.execute(MEAN_VECTORS, [ids, [pk for pk, _ in starts], [pk for pk, _ in ends]])
        editor.add_index(ClaimEmbedding, index)


def measure(posts: list[Post]) -> None:
    from factcheck.models import Claim
    from factcheck.services import matching

    matching.similar(posts[0].text)
    answers, seconds, cpu_before = [], [], cpu_seconds()
    for post in posts:
        start = time.perf_counter()
        answers.append(matching.similar(post.text))
        for match in answers[-1]:
            match.differs  # noqa: B018 (worked out on first use, and part of every answer)
        seconds.append(time.perf_counter() - start)
    cpu = (cpu_seconds() - cpu_before) / len(posts)
    pairs = list(zip(posts, answers, strict=True))
    fair = np.array([precision_over_ties(post, matches) for post, matches in pairs])
    print(f"{Claim.objects.count():,} claims, {len(posts)} posts; torch loaded: {'torch' in sys.modules}")
    margin = 1.96 * fair.std() / len(fair) ** 0.5
    print(f"MAP@5, ties in random order  {fair.mean():.3f} ± {margin:.3f} (target {TARGET_MAP})")
    print(f"MAP@5, in the desk's order   {fmean(average_precision(*pair) for pair in pairs):.3f}")
    print(f"Among the first five         {fmean(average_precision(*pair) > 0 for pair in pairs):.3f}")
    close = [(post, [match for match in matches if match.is_close]) for post, matches in pairs]
    print(f"...and marked as close       {fmean(average_precision(*pair) > 0 for pair in close):.3f}")
    median, slow = np.percentile(seconds, [50, 95]) * 1000
    print(f"Median {median:.0f} ms, p95 {slow:.0f} ms (target {TARGET_MS}); mean CPU with Postgres {cpu * 1000:.0f} ms")


def cpu_seconds() -> float:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return time.process_time() + sum(psutil.Process(cursor.fetchone()[0]).cpu_times()[:2])


def average_precision(post: Post, matches: list["Match"]) -> float:
    ranks = [rank for rank, match in enumerate(matches[:TOP], 1) if match.claim.repeat_key in post.repeats]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(post.repeats)


def precision_over_ties(post: Post, matches: list["Match"]) -> float:
    """The data holds twins that differ in their quotation marks, and only the earlier one counts as right."""
    chance = random.Random(0)
    orders = (sorted(matches, key=lambda match: (-match.score, chance.random())) for _ in range(1000))
    return fmean(average_precision(post, order) for order in orders)


def fit(posts: list[Post]) -> None:
    """Weights that give the right claim the largest share of a softmax over each post's candidates."""
    from factcheck.services.matching_candidates import candidates

    lists = []
    for post in posts:
        found = [each for each in candidates(post.text) if len(each.measures) == len(ranking.WEIGHTS)]
        right = np.array([each.claim.repeat_key in post.repeats for each in found])
        if right.any():
            lists.append((np.array([[each.measures[name] for name in ranking.WEIGHTS] for each in found]), right))

    def loss(weights: np.ndarray) -> float:
        return -sum(log_softmax(measures @ weights)[right].mean() for measures, right in lists)

    fitted = minimize(loss, np.ones(len(ranking.WEIGHTS)), bounds=[(0, None)] * len(ranking.WEIGHTS)).x
    weights = (fitted / fitted.sum()).round(2)
    repeats = np.concatenate([measures[right] for measures, right in lists])
    scores, wording = repeats @ weights, np.average(repeats[:, :2], axis=1, weights=weights[:2])
    power = minimize_scalar(lambda power: np.square(wording**power - scores).sum(), bounds=(0.1, 1)).x
    print(f"The right claim was an embedded candidate for {len(lists)} of {len(posts)} posts.")
    print(f"WEIGHTS = {dict(zip(ranking.WEIGHTS, weights.tolist(), strict=True))}\nWORDING_POWER = {power:.2f}")
    print(f"RELATED = {np.quantile(scores, 1 - KEPT_SHARE):.2f}")
    print("Scores of true repeats at percentiles 5, 25, 50, 75:", np.percentile(scores, [5, 25, 50, 75]).round(2))


if __name__ == "__main__":
    main()
