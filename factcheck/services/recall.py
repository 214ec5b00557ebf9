"""The knowledge base as the Advisor reads it, and the embeddings that this rests on."""

import logging
from collections.abc import Sequence
from uuid import UUID

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max, Min, QuerySet
from numpy.typing import NDArray
from pgvector.django import CosineDistance

from detectors.roefnd.cases import Recalled
from detectors.roefnd.errors import LlmError
from factcheck.models import Experience, Job
from factcheck.models.knowledge import APPROVED, EMBEDDING_DIMENSIONS
from factcheck.services import embedding, jobs

BATCH = 64
SEARCH_BREADTH = 200

Vector = NDArray[np.float32]

logger = logging.getLogger(__name__)


class UnfitEmbedder(LlmError):
    """An `LlmError`, so that a chain which needed advice stops with this message and can be resumed."""


class ApprovedExperiences:
    def __init__(self, leave_out_claim_id: UUID | None = None) -> None:
        self.leave_out_claim_id = leave_out_claim_id

    def recall(self, claim: str, count: int) -> Sequence[Recalled]:
        if not catch_up():
            return []
        return [as_recalled(found) for found in nearest(embed([claim])[0], approved(self.leave_out_claim_id), count)]


def as_recalled(experience: Experience) -> Recalled:
    return Recalled(str(experience.pk), experience.claim_text, experience.lesson)


def approved(leave_out_claim_id: UUID | None = None) -> QuerySet[Experience]:
    """What can be recalled. A claim's own lesson is left out, since it would give the desk's decision away."""
    current = Experience.objects.filter(APPROVED, embedder=settings.EMBEDDER)
    return current.exclude(source_claim_id=leave_out_claim_id) if leave_out_claim_id else current


@transaction.atomic
def nearest(vector: Vector, among: QuerySet[Experience], count: int) -> list[Experience]:
    """The experiences whose claims are closest in meaning, each with its cosine `distance`."""
    with connection.cursor() as cursor:
        # The scan goes on when filters reject what it found, so few matches never look like none.
        cursor.execute(f"SET LOCAL hnsw.ef_search = {SEARCH_BREADTH}; SET LOCAL hnsw.iterative_scan = strict_order")
    ranked = among.only("claim_text", "lesson").annotate(distance=CosineDistance("embedding", vector))
    return list(ranked.order_by("distance")[:count])


def embed(texts: Sequence[str]) -> Vector:
    try:
        vectors = embedding.embedder().embed(texts)
    except Exception as error:  # The hub, ONNX Runtime and the tokenizer share no class of error.
        logger.warning("Could not load the embedder %s: %s", settings.EMBEDDER, error)
        raise UnfitEmbedder(f"The embedder {settings.EMBEDDER} could not be loaded. The log has the cause.") from error
    if vectors.shape[1] != EMBEDDING_DIMENSIONS:
        raise UnfitEmbedder(
            f"The knowledge base needs vectors of {EMBEDDING_DIMENSIONS} numbers, and {settings.EMBEDDER} makes "
            f"{vectors.shape[1]}. Set FACTCHECK_EMBEDDER to another model."
        )
    return vectors


def unembedded() -> QuerySet[Experience]:
    """New experiences, and those whose vectors came from another embedder."""
    return Experience.objects.exclude(embedder=settings.EMBEDDER)


def catch_up() -> bool:
    """Embeds what was just approved, so that it counts at once. Returns whether anything is approved."""
    # Two probes of an index, however large the table.
    ends = Experience.objects.filter(APPROVED).aggregate(first=Min("embedder"), last=Max("embedder"))
    if ends["first"] is None:
        return False
    is_behind = set(ends.values()) != {settings.EMBEDDER}
    if is_behind and _embed_batch(unembedded().filter(APPROVED)) == BATCH and not is_embedding():
        embed_later()
    return True


def embed_later() -> None:
    jobs.enqueue(Job.Kind.EMBED_EXPERIENCES, urgency=Job.Urgency.BULK)


def is_embedding() -> bool:
    waiting = Job.objects.filter(queue=Job.Queue.CHORES, kind=Job.Kind.EMBED_EXPERIENCES)
    return any(waiting.filter(state=state).exists() for state in jobs.UNFINISHED)


def embed_pending(job: Job) -> None:
    """One batch, the approved first. The job then queues again, so that it holds up no other chore."""
    if _embed_batch(unembedded().filter(APPROVED)) or _embed_batch(unembedded()):
        raise jobs.Postponed(0, "More experiences may be waiting to be embedded.")


def lock(experiences: QuerySet[Experience]) -> QuerySet[Experience]:
    """Whatever changes several experiences locks them in this order, so none can deadlock."""
    return experiences.select_for_update(no_key=True).order_by("-pk")


@transaction.atomic
def _embed_batch(experiences: QuerySet[Experience]) -> int:
    batch = list(lock(experiences).only("claim_text", "lesson")[:BATCH])
    if batch:
        claims, lessons = embed([row.claim_text for row in batch]), embed([row.lesson for row in batch])
        for row, claim, lesson in zip(batch, claims, lessons, strict=True):
            row.embedding, row.lesson_embedding, row.embedder = claim, lesson, settings.EMBEDDER
            row.save(update_fields=["embedding", "lesson_embedding", "embedder"])
    return len(batch)
