"""All claims as a file, a few hundred in memory at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Case, QuerySet, Value, When
from django.db.models.functions import Coalesce, NullIf, TruncDate

from factcheck.models import Claim, Evidence, User
from factcheck.services import audit, publishing
from factcheck.services.access import require
from factcheck.transfer import claim_export, claim_reviews, documents

CHUNK_CLAIMS = 200


def _or_null(field: str) -> NullIf:
    return NullIf(field, Value(""))


COLUMNS: dict[str, Any] = {
    "claim": "text",
    "external_id": _or_null("external_id"),
    "claimant": _or_null("claimant"),
    "date": "claim_date",
    "verdict": "decision__rating__slug",
    "explanation": "decision__explanation",
    "decided_on": TruncDate(Coalesce("decision__sign_off__created_at", "decision__created_at")),
    "tags": "tags",
    "archived": Case(When(stage=Claim.Stage.ARCHIVED, then=True), default=False),
    "desk_id": "pk",
    "desk_stage": "stage",
    "desk_decided_by": "decision__author__username",
    "desk_verdict_imported": "decision__is_imported",
    "desk_times_submitted": "times_submitted",
    "desk_received_on": TruncDate("created_at"),
    "machine_suggestion": _or_null("suggestion"),
    "machine_evidence_check": _or_null("latest_run__ecfend_verdict"),
    "machine_p_true": "latest_run__p_true",
    "machine_reasoned_analysis": _or_null("latest_run__roe_verdict"),
}


@dataclass(frozen=True)
class Format:
    label: str
    extension: str
    content_type: str
    write: Callable[[QuerySet[Claim]], Iterator[bytes]]


FORMATS = {
    "csv": Format("CSV", "csv", "text/csv; charset=utf-8", lambda claims: claim_export.as_csv(_rows(claims))),
    "xlsx": Format(
        "Excel workbook",
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        lambda claims: claim_export.as_xlsx(_rows(claims)),
    ),
    "jsonl": Format(
        "JSON Lines", "jsonl", "application/jsonl", lambda claims: claim_export.as_json_lines(_rows(claims))
    ),
    "claimreview": Format(
        "ClaimReview", "json", "application/ld+json", lambda claims: documents.write_list(_claim_reviews(claims))
    ),
}


def export(actor: User | None, format_name: str, *, decided_only: bool = False) -> Iterator[bytes]:
    """`actor` is None for a command run on the server. Sample claims are left out."""
    if actor:
        require(actor)
    chosen = FORMATS[format_name]
    claims = Claim.objects.filter(is_sample=False).order_by("created_at", "pk")
    audit.record(actor, "exported", f"exported {'decided' if decided_only else 'all'} claims as {chosen.label}")
    return chosen.write(claims.exclude(decision=None) if decided_only else claims)


def _rows(claims: QuerySet[Claim]) -> Iterator[dict[str, Any]]:
    for chunk in _chunks(claims.values_list(*COLUMNS.values())):
        rows = [dict(zip(COLUMNS, values, strict=True)) for values in chunk]
        evidence = _evidence([row["desk_id"] for row in rows])
        for row in rows:
            yield row | {"evidence": evidence[row["desk_id"]], "desk_id": str(row["desk_id"])}


def _evidence(claim_ids: list[UUID]) -> dict[UUID, list[dict[str, str]]]:
    """Links and pasted texts. What a fetch or an upload gave is a snapshot, which belongs in a backup."""
    items = Evidence.objects.filter(claim__in=claim_ids, exclusion_reason="").exclude(kind=Evidence.Kind.FILE)
    pasted = Case(When(snapshot__is_pasted=True, then="snapshot__text"))
    by_claim = defaultdict(list)
    for claim_id, url, text, source in items.values_list("claim", "url", pasted, "source"):
        fields = {"url": url, "text": text, "source": "" if url else source}
        by_claim[claim_id].append({name: value for name, value in fields.items() if value})
    return by_claim


def _claim_reviews(claims: QuerySet[Claim]) -> Iterator[dict[str, Any]]:
    for chunk in _chunks(publishing.published_claims() & claims):
        for claim, review in zip(chunk, publishing.claim_reviews(chunk), strict=True):
            yield claim_reviews.mark_as_ours(review, claim.external_id)


def _chunks(rows: QuerySet[Claim, Any]) -> Iterator[list[Any]]:
    cursor = rows.iterator(CHUNK_CLAIMS)
    while chunk := list(islice(cursor, CHUNK_CLAIMS)):
        yield chunk
