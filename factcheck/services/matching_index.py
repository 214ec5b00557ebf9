"""Keeps an embedding of every claim, made by the configured embedder."""

import logging
from collections.abc import Callable, Sequence
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from detectors.embedding import Encoding
from detectors.matching import posts, ranking
from detectors.matching.english import encode_english
from factcheck.models import Claim, Job
from factcheck.models.knowledge import EMBEDDING_DIMENSIONS
from factcheck.models.matching import ClaimEmbedding
from factcheck.services import embedding, jobs

FORMAT = 1
"""Raise it when the cleaning of posts or the stored form changes: every claim is then embedded again."""
BATCH_SIZE = 128
CLAIMS_PER_TURN = 2_048
RETRY_SECONDS = 60

logger = logging.getLogger(__name__)


class EmbedderUnavailable(Exception):
    pass


def index_later(claim: Claim) -> None:
    """Called in the transaction that creates the claim."""
    # After the commit, or a job that is running now could end without having seen the claim.
    transaction.on_commit(_ensure_job)


def catch_up() -> None:
    """Starts on what is left over: after a change of embedder, that is every claim."""
    if _pending().exists():
        _ensure_job()


def index_pending(job: Job) -> None:
    """Works in turns, so that other chores get in between."""
    try:
        _index(_pending()[:CLAIMS_PER_TURN])
    except EmbedderUnavailable as error:
        raise jobs.Postponed(RETRY_SECONDS, str(error), is_retry=True) from error
    if _pending().exists():
        raise jobs.Postponed(0, "More claims wait to be embedded.")
    jobs.finish(job)
    catch_up()


def index_all(progress: Callable[[int, int], object] | None = None) -> None:
    """Calls `progress(done, total)` after each batch. What cannot be embedded now is left to a job."""
    try:
        _index(_pending(), progress)
    except EmbedderUnavailable:
        logger.warning("Claims are matched by their words alone until the embedder loads.")
    catch_up()


def current_embeddings() -> QuerySet[ClaimEmbedding]:
    return ClaimEmbedding.objects.filter(version=_version())


def encode(texts: Sequence[str]) -> list[Encoding | None]:
    try:
        embedder = embedding.embedder()
        if (dimensions := len(embedder.embed(["A"])[0])) != EMBEDDING_DIMENSIONS:
            raise ValueError(f"it gives {dimensions} dimensions, and the desk stores {EMBEDDING_DIMENSIONS}")
    except Exception as error:  # The hub, ONNX Runtime and the tokenizer share no class of error.
        logger.warning("Could not load the embedder %s: %s", settings.EMBEDDER, error)
        raise EmbedderUnavailable("The embedder could not be loaded. The log has the cause.") from error
    return encode_english(embedder, texts)


def _version() -> str:
    return f"{FORMAT}:{settings.EMBEDDER}"


def _pending() -> QuerySet[Claim]:
    return Claim.objects.filter(~Exists(current_embeddings().filter(claim=OuterRef("pk"))))


def _ensure_job() -> None:
    of_kind = Job.objects.filter(kind=Job.Kind.EMBED_CLAIMS)
    # Asked apart, since each state has an index of its own.
    if not any(of_kind.filter(state=state).exists() for state in jobs.UNFINISHED):
        jobs.enqueue(Job.Kind.EMBED_CLAIMS, urgency=Job.Urgency.BULK)


def _index(claims: QuerySet[Claim], progress: Callable[[int, int], object] | None = None) -> None:
    ids = list(claims.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH_SIZE):
        _store(_embed(ids[start : start + BATCH_SIZE]))
        if progress:
            progress(min(start + BATCH_SIZE, len(ids)), len(ids))


def _embed(ids: Sequence[UUID]) -> dict[UUID, ClaimEmbedding]:
    # A worker and a command may both be at it.
    texts = {pk: posts.signed_body(text) for pk, text in _pending().filter(pk__in=ids).values_list("pk", "text")}
    rows = {pk: ClaimEmbedding(claim_id=pk, version=_version(), tokens=b"") for pk in texts}
    for row, encoding in zip(rows.values(), encode(list(texts.values())), strict=True):
        if encoding:
            meaning = ranking.Meaning.of(encoding)
            row.vector, row.tokens = meaning.vector, meaning.token_signs
    return rows


@transaction.atomic
def _store(rows: dict[UUID, ClaimEmbedding]) -> None:
    # A claim that is locked may be about to be erased. If it stays, it is still pending.
    kept = Claim.objects.filter(pk__in=rows).select_for_update(no_key=True, skip_locked=True)
    ClaimEmbedding.objects.bulk_create(
        [rows[pk] for pk in kept.values_list("pk", flat=True)],
        update_conflicts=True,
        unique_fields=["claim"],
        update_fields=["version", "vector", "tokens"],
    )
