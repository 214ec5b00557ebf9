"""Finds the few dozen claims that are worth comparing with a text: by rare words in common, and by nearest vector."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from detectors.embedding import Encoding
from detectors.matching import posts, ranking
from factcheck.models import Claim
from factcheck.models.search import SEARCH_CONFIG
from factcheck.services.matching_index import RETRY_SECONDS, EmbedderUnavailable, current_embeddings, encode
from factcheck.text import repeat_key, searchable

PER_SEARCH = 25
MAX_STEMS = 64
# Reading a word's claims stops here, which bounds the cost of common words on a large desk.
MAX_CLAIMS_PER_STEM = 1_000

STEMS = """
SELECT tsvector_to_array(to_tsvector(%s::regconfig, text))
FROM unnest(%s::text[]) WITH ORDINALITY AS texts(text, position) ORDER BY position
"""
CLAIMS_BY_STEM = """
SELECT stem, ARRAY(SELECT id::text FROM factcheck_claim WHERE search_vector @@ quote_literal(stem)::tsquery LIMIT %s)
FROM unnest(%s::text[]) AS stem
"""
CLAIM_COUNT = "SELECT reltuples::bigint FROM pg_class WHERE oid = 'factcheck_claim'::regclass"

_retry_at: dict[str, float] = {}


@dataclass(frozen=True)
class Candidate:
    claim: Claim
    measures: dict[str, float]


def candidates(text: str, at_least: int = 0) -> list[Candidate]:
    """Each with its measures of likeness to the text, in no order."""
    count = max(at_least, PER_SEARCH)
    [wording] = _wordings([text])
    rarity, ids = _by_words(wording, count)
    encoding = _encode_query(posts.signed_body(text))
    ids += _nearest(encoding, count) if encoding else []
    found = Claim.objects.filter(pk__in=ids) | Claim.objects.filter(repeat_key=repeat_key(text))
    claims = list(found.select_related("decision__rating").defer("search_vector", "search_text"))
    meanings = _meanings(claims) if encoding else {}
    query = ranking.Query(wording, rarity, encoding)
    return [
        Candidate(claim, query.measures(theirs, meanings.get(claim.pk)))
        for claim, theirs in zip(claims, _wordings(claim.text for claim in claims), strict=True)
    ]


def _wordings(texts: Iterable[str]) -> list[ranking.Wording]:
    # A claim may be nothing but a link.
    folded = [searchable(posts.signed_body(text)) or searchable(text) for text in texts]
    with connection.cursor() as cursor:
        cursor.execute(STEMS, [SEARCH_CONFIG, folded])
        return [ranking.Wording(text, frozenset(stems)) for text, (stems,) in zip(folded, cursor, strict=True)]


def _by_words(wording: ranking.Wording, count: int) -> tuple[dict[str, float], list[UUID]]:
    """The rarity of each stem, and the claims that share the most of it."""
    longest = sorted(wording.stems, key=lambda stem: (-len(stem), stem))[:MAX_STEMS]
    with connection.cursor() as cursor:
        cursor.execute(CLAIM_COUNT)
        [total] = cursor.fetchone()
        cursor.execute(CLAIMS_BY_STEM, [MAX_CLAIMS_PER_STEM, longest])
        holders: dict[str, list[str]] = dict(cursor.fetchall())
    rarity = {stem: ranking.rarity(len(ids), total) for stem, ids in holders.items()}
    shared: dict[str, float] = defaultdict(float)
    for stem, ids in holders.items():
        for pk in ids:
            shared[pk] += rarity[stem]
    return rarity, [UUID(pk) for pk in sorted(shared, key=shared.__getitem__, reverse=True)[:count]]


def _encode_query(text: str) -> Encoding | None:
    """None where words alone must answer. A failed load is not tried again for every key that a moderator types."""
    if time.monotonic() < _retry_at.get(settings.EMBEDDER, 0) or not current_embeddings().exists():
        return None
    try:
        return encode([text])[0]
    except EmbedderUnavailable:
        _retry_at[settings.EMBEDDER] = time.monotonic() + RETRY_SECONDS
        return None


@transaction.atomic
def _nearest(encoding: Encoding, count: int) -> list[UUID]:
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL hnsw.ef_search = 100; SET LOCAL hnsw.iterative_scan = relaxed_order")
    nearest = current_embeddings().order_by(MaxInnerProduct("vector", HalfVector(encoding.vector)))
    return list(nearest.values_list("pk", flat=True)[:count])


def _meanings(claims: Sequence[Claim]) -> dict[UUID, ranking.Meaning]:
    rows = current_embeddings().filter(claim__in=claims, vector__isnull=False).values_list("pk", "vector", "tokens")
    return {pk: ranking.Meaning(np.array(vector), bytes(tokens)) for pk, vector, tokens in rows}
