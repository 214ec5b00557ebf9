"""All claims as a file, a few hundred in memory at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from typing import Any

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from factcheck.models import Claim, Evidence, Snapshot, User
from factcheck.services import audit, publishing
from factcheck.services.access import require
from factcheck.transfer import claim_export, claim_reviews, documents

CHUNK_CLAIMS = 200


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
    claims = Claim.objects.filter(is_sample=False).order_by("created_at", "pk").defer("search_text", "search_vector")
    audit.record(actor, "exported", f"exported {'decided' if decided_only else 'all'} claims as {chosen.label}")
    return chosen.write(claims.exclude(decision=None) if decided_only else claims)


def _rows(claims: QuerySet[Claim]) -> Iterator[dict[str, Any]]:
    # What a fetch or an upload gave is a snapshot, which belongs in a backup.
    evidence = Evidence.objects.filter(~Q(kind=Evidence.Kind.FILE), exclusion_reason="")
    claims = claims.select_related("decision__rating", "decision__author", "decision__sign_off", "latest_run")
    claims = claims.prefetch_related(
        Prefetch("evidence", evidence, to_attr="exported_evidence"),
        Prefetch("exported_evidence__snapshot", Snapshot.objects.filter(is_pasted=True), to_attr="pasted"),
    )
    return map(_row, claims.iterator(CHUNK_CLAIMS))


def _row(claim: Any) -> dict[str, Any]:
    decision, run = claim.decision, claim.latest_run
    return {
        "claim": claim.text,
        "external_id": claim.external_id or None,
        "claimant": claim.claimant or None,
        "date": claim.claim_date,
        "verdict": decision and decision.rating.slug,
        "explanation": decision and decision.explanation,
        "decided_on": decision and _day(decision.signed_at),
        "tags": claim.tags,
        "evidence": [_evidence(item) for item in claim.exported_evidence],
        "archived": claim.stage == Claim.Stage.ARCHIVED,
        "desk_id": str(claim.pk),
        "desk_stage": claim.stage,
        "desk_decided_by": decision and decision.author and str(decision.author),
        "desk_verdict_imported": decision and decision.is_imported,
        "desk_times_submitted": claim.times_submitted,
        "desk_received_on": _day(claim.created_at),
        "machine_suggestion": claim.suggestion or None,
        "machine_evidence_check": (run and run.ecfend_verdict) or None,
        "machine_p_true": run and run.p_true,
        "machine_reasoned_analysis": (run and run.roe_verdict) or None,
    }


def _evidence(item: Any) -> dict[str, str]:
    fields = {"url": item.url, "text": item.pasted and item.pasted.text, "source": not item.url and item.source}
    return {name: value for name, value in fields.items() if value}


def _claim_reviews(claims: QuerySet[Claim]) -> Iterator[dict[str, Any]]:
    published = (publishing.published_claims() & claims).iterator(CHUNK_CLAIMS)
    while chunk := list(islice(published, CHUNK_CLAIMS)):
        for claim, review in zip(chunk, publishing.claim_reviews(chunk), strict=True):
            yield claim_reviews.mark_as_ours(review, claim.external_id)


def _day(moment: datetime) -> date:
    return timezone.localdate(moment)
