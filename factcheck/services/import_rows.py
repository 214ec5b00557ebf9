"""Checks a file's rows and stores them. Storing a row a second time changes nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import connection, transaction

from factcheck.models import Claim, Job, Submission, User
from factcheck.outbound.urls import find_urls
from factcheck.services import audit, claims, evidence_intake, runs, triage
from factcheck.services.access import lock_claim
from factcheck.services.evidence_intake import NewEvidence
from factcheck.services.import_verdicts import ImportedVerdict, Verdicts
from factcheck.text import repeat_key
from factcheck.transfer.claim_rows import ClaimRow, EvidenceItem

# Rows in one transaction: few enough that nobody waits noticeably for a claim's lock.
BATCH_ROWS = 25
IMPORT_LOCK = 0x696D706F7274
# Beside links, this many characters are a caption; more are a text of their own.
CAPTION_CHARACTERS = 100
BARE_ADDRESS = re.compile(r"[\w-]+[.:][!-~]+", re.ASCII)


class Outcome(StrEnum):
    NEW = "new"
    REPEAT = "repeat"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"


OUTCOME_LABELS = {
    Outcome.NEW: "new claims",
    Outcome.REPEAT: "repeats of known claims",
    Outcome.UPDATED: "updated",
    Outcome.UNCHANGED: "already here",
    Outcome.FAILED: "left out",
}


@dataclass(frozen=True)
class CheckedRow:
    """A row as it would be stored, or its `error`."""

    place: str
    error: str = ""
    new: claims.NewClaim = field(default_factory=lambda: claims.NewClaim(""))
    tags: Sequence[str] = ()
    verdict: ImportedVerdict | None = None
    archived: bool = False


@dataclass(frozen=True)
class Result:
    place: str
    outcome: Outcome
    remark: str = ""
    claim_id: UUID | None = None


class Importer:
    """`actor` is None for a command run on the server. `ratings` gives a slug for words that the scale lacks."""

    def __init__(self, actor: User | None, *, archive: bool, ratings: Mapping[str, str]) -> None:
        self.actor = actor
        self.archive = archive
        self.verdicts = Verdicts(actor, ratings)

    def check(self, row: ClaimRow) -> CheckedRow:
        """Reads nothing from the database."""
        if row.error:
            return CheckedRow(row.place, row.error)
        evidence = [item for written in row.evidence for item in _evidence(written)]
        try:
            return CheckedRow(
                row.place,
                new=claims.clean(claims.NewClaim(row.claim, row.claimant, row.claim_date, row.external_id, evidence)),
                tags=triage.clean_tags(row.tags),
                verdict=self.verdicts.check(row),
                archived=self.archive or row.archived,
            )
        except ValidationError as error:
            return CheckedRow(row.place, _explain(error))

    @transaction.atomic
    def store(self, batch: Sequence[ClaimRow]) -> list[Result]:
        # Batches take turns, so two imports of one file neither deadlock on its claims nor both count a row.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK])
        rows = [self.check(row) for row in batch]
        arrivals = Arrivals(rows)
        return [self._try(row, arrivals) for row in rows]

    def _try(self, row: CheckedRow, arrivals: "Arrivals") -> Result:
        if row.error:
            return Result(row.place, Outcome.FAILED, row.error)
        try:
            if claim_id := arrivals.claim_of(row.new):
                return self._update(claim_id, row)
            result = self._submit(row)
        except ValidationError as error:
            return Result(row.place, Outcome.FAILED, _explain(error))
        arrivals.add(row.new, result.claim_id)
        return result

    def _submit(self, row: CheckedRow) -> Result:
        claim, created = claims.submit(self.actor, row.new, Submission.Channel.IMPORT, archive=row.archived)
        _, remark = self._annotate(claim, row, is_new=created)
        return Result(row.place, Outcome.NEW if created else Outcome.REPEAT, remark, claim.pk)

    def _update(self, claim_id: UUID, row: CheckedRow) -> Result:
        """A row that came before may since have gained evidence, tags or a verdict."""
        if not (row.new.evidence or row.tags or row.verdict):
            return Result(row.place, Outcome.UNCHANGED)
        claim = lock_claim(claim_id)
        if added := evidence_intake.attach(claim, row.new.evidence, self.actor):
            summary = f"added {evidence_intake.count_items(len(added))} from a file"
            audit.record(self.actor, "evidence_added", summary, claim=claim)
            if not row.archived and claim.stage != Claim.Stage.ARCHIVED:
                runs.start(claim, Job.Urgency.BULK)
            claim.save()
        changed, remark = self._annotate(claim, row, is_new=False)
        return Result(row.place, Outcome.UPDATED if added or changed else Outcome.UNCHANGED, remark, claim.pk)

    def _annotate(self, claim: Claim, row: CheckedRow, *, is_new: bool) -> tuple[bool, str]:
        """Gives the locked claim the row's tags and verdict. Returns whether that changed it, and any remark."""
        changed, remarks = False, []
        if not set(row.tags) <= set(claim.tags):
            try:
                claim.tags, changed = triage.clean_tags([*claim.tags, *row.tags]), True
            except ValidationError as error:
                remarks.append(f"Its tags were not added. {error.messages[0]}")
            if changed and not is_new:
                audit.record(self.actor, "tagged", f"set the tags to {', '.join(claim.tags)}", claim=claim)
        if row.verdict:
            recorded, remark = self.verdicts.record(claim, row.verdict, is_new=is_new)
            changed |= recorded
            remarks.append(remark)
        if changed:
            claim.save(update_fields=["tags", "stage", "latest_review", "decision", "updated_at"])
        return changed, " ".join(remarks).strip()


class Arrivals:
    """Tells a row that came before from a repeat of its claim that should be counted.

    A row came before if its claim has a submission with its external id; or, for a row with none, with its
    claimant and date.
    """

    def __init__(self, rows: Sequence[CheckedRow]) -> None:
        self._claim_of: dict[tuple[object, ...], UUID | None] = {}
        keys = {repeat_key(row.new.text) for row in rows if not row.error}
        known = Submission.objects.filter(claim__repeat_key__in=keys).values_list(
            "claim__repeat_key", "external_id", "claimant", "claim_date", "claim_id"
        )
        for key, external_id, claimant, claim_date, claim_id in known:
            self._remember(key, claims.NewClaim("", claimant, claim_date, external_id), claim_id)

    def add(self, new: claims.NewClaim, claim_id: UUID | None) -> None:
        self._remember(repeat_key(new.text), new, claim_id)

    def claim_of(self, new: claims.NewClaim) -> UUID | None:
        marks = _marks(repeat_key(new.text), new)
        wanted = marks[-1:] if new.external_id else marks
        return self._claim_of[wanted[0]] if all(mark in self._claim_of for mark in wanted) else None

    def _remember(self, key: str, new: claims.NewClaim, claim_id: UUID | None) -> None:
        self._claim_of |= dict.fromkeys(_marks(key, new), claim_id)


def batches(rows: Sequence[ClaimRow], start: int = 0) -> Iterator[Sequence[ClaimRow]]:
    return (rows[at : at + BATCH_ROWS] for at in range(start, len(rows), BATCH_ROWS))


def summary(counts: Mapping[str, int]) -> str:
    parts = [f"{label}: {counts[outcome]:,}" for outcome, label in OUTCOME_LABELS.items() if counts.get(outcome)]
    return "; ".join(parts) or "no rows"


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


def _explain(error: ValidationError) -> str:
    name, messages = next(iter(error.message_dict.items()))
    return f"{'claim' if name == 'text' else name}: {messages[0]}"
