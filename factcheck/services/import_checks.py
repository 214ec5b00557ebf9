"""What is known of a row before it is stored: whether it is sound, and whether it came before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from factcheck.models import Submission
from factcheck.outbound.urls import find_urls
from factcheck.services import claims, triage
from factcheck.services.evidence_intake import NewEvidence
from factcheck.services.import_verdicts import ImportedVerdict, Verdicts
from factcheck.text import repeat_key
from factcheck.transfer.claim_rows import ClaimRow, EvidenceItem

# Beside links, this many characters are a caption; more are a text of their own.
CAPTION_CHARACTERS = 100
BARE_ADDRESS = re.compile(r"[\w-]+[.:][!-~]+", re.ASCII)


@dataclass(frozen=True)
class CheckedRow:
    """A row as it would be stored, or its `error`."""

    place: str
    error: str = ""
    new: claims.NewClaim = field(default_factory=lambda: claims.NewClaim(""))
    tags: Sequence[str] = ()
    verdict: ImportedVerdict | None = None
    archived: bool = False


def check(row: ClaimRow, verdicts: Verdicts, *, archive: bool) -> CheckedRow:
    """Reads nothing from the database."""
    if row.error:
        return CheckedRow(row.place, row.error)
    evidence = [item for written in row.evidence for item in _evidence(written)]
    try:
        return CheckedRow(
            row.place,
            new=claims.clean(claims.NewClaim(row.claim, row.claimant, row.claim_date, row.external_id, evidence)),
            tags=triage.clean_tags(row.tags),
            verdict=verdicts.check(row),
            archived=archive or row.archived,
        )
    except ValidationError as error:
        return CheckedRow(row.place, explain(error))


class Arrivals:
    """Tells a row that came before from a repeat of its claim that should be counted.

    A row came before if its claim has a submission with its external id; or, for a row with none, with its
    claimant and date.
    """

    def __init__(self, rows: Sequence[CheckedRow]) -> None:
        self._claim_of: dict[tuple[object, ...], UUID | None] = {}
        self._standing: dict[UUID, list[Any]] = {}
        keys = {repeat_key(row.new.text) for row in rows if not row.error}
        known = Submission.objects.filter(claim__repeat_key__in=keys).values_list(
            *("claim__repeat_key", "external_id", "claimant", "claim_date", "claim_id"),
            *("claim__tags", "claim__decision__rating", "claim__decision__explanation"),
        )
        for key, external_id, claimant, claim_date, claim_id, *standing in known:
            self._remember(key, claims.NewClaim("", claimant, claim_date, external_id), claim_id)
            self._standing[claim_id] = standing

    def add(self, new: claims.NewClaim, claim_id: UUID | None) -> None:
        self._remember(repeat_key(new.text), new, claim_id)

    def claim_of(self, new: claims.NewClaim) -> UUID | None:
        marks = _marks(repeat_key(new.text), new)
        wanted = marks[-1:] if new.external_id else marks
        return self._claim_of[wanted[0]] if all(mark in self._claim_of for mark in wanted) else None

    def may_bring_more(self, claim_id: UUID, row: CheckedRow) -> bool:
        """False if it is plain, without a further query, that the claim has all that the row has."""
        tags, rating_id, explanation = self._standing.get(claim_id, [[], None, None])
        verdict = row.verdict
        has_verdict = (
            verdict and verdict.rating and (verdict.rating.pk, verdict.explanation) == (rating_id, explanation)
        )
        return bool(row.new.evidence or not set(row.tags) <= set(tags) or (verdict and not has_verdict))

    def _remember(self, key: str, new: claims.NewClaim, claim_id: UUID | None) -> None:
        self._claim_of |= dict.fromkeys(_marks(key, new), claim_id)


def _marks(key: str, new: claims.NewClaim) -> list[tuple[object, ...]]:
    details = {"claimant": new.claimant, "date": new.claim_date, "external_id": new.external_id}
    return [(key,), *((key, name, value) for name, value in details.items() if value)]


def _evidence(written: EvidenceItem | str) -> list[NewEvidence]:
    if isinstance(written, EvidenceItem):
        return [NewEvidence(url=written.url, text=written.text, source=written.source)]
    links = find_urls(written)
    if not links:
        # A mistyped link must be refused as one, not scored as a text.
        return [NewEvidence(url=written) if BARE_ADDRESS.fullmatch(written) else NewEvidence(text=written)]
    prose = "".join(word for word in written.split() if "://" not in word and "www." not in word)
    text = [NewEvidence(text=written)] if len(prose) > CAPTION_CHARACTERS else []
    return [*(NewEvidence(url=link) for link in links), *text]


def explain(error: ValidationError) -> str:
    name, messages = next(iter(error.message_dict.items()))
    return f"{'claim' if name == 'text' else name}: {messages[0]}"
