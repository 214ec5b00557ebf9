"""Stores a file's rows. Storing a row a second time changes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import connection, transaction

from factcheck.models import Claim, Job, Submission, User
from factcheck.services import audit, claims, evidence_intake, import_archive, import_checks, runs, triage
from factcheck.services.access import lock_claim, require
from factcheck.services.import_checks import Arrivals, CheckedRow
from factcheck.services.import_verdicts import Verdicts
from factcheck.transfer.claim_rows import ClaimRow

# Rows in one transaction: few enough that nobody waits noticeably for a claim's lock.
BATCH_ROWS = 25
IMPORT_LOCK = 0x696D706F7274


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
        return import_checks.check(row, self.verdicts, archive=self.archive)

    @transaction.atomic
    def store(self, batch: Sequence[ClaimRow]) -> list[Result]:
        if self.actor:
            require(self.actor)
        # Batches take turns, so two imports of one file neither deadlock on its claims nor both count a row.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK])
        rows = [self.check(row) for row in batch]
        arrivals = Arrivals(rows)
        results = []
        # In runs, so that claims are made in the file's order.
        for is_archived, alike in groupby(rows, key=lambda row: row.archived):
            run = list(alike)
            made = import_archive.store_new(self.actor, run, self.verdicts) if is_archived else {}
            for at, row in enumerate(run):
                result = self._made(row, made[at]) if at in made else self._try(row, arrivals)
                if result.outcome in (Outcome.NEW, Outcome.REPEAT):
                    arrivals.add(row.new, result.claim_id)
                results.append(result)
        return results

    def _made(self, row: CheckedRow, claim: Claim) -> Result:
        remark = ""
        if row.verdict and not row.verdict.rating:
            _, remark = self.verdicts.record(claim, row.verdict, is_new=True)
        return Result(row.place, Outcome.NEW, remark, claim.pk)

    def _try(self, row: CheckedRow, arrivals: Arrivals) -> Result:
        if row.error:
            return Result(row.place, Outcome.FAILED, row.error)
        try:
            if not (claim_id := arrivals.claim_of(row.new)):
                return self._submit(row)
            if arrivals.may_bring_more(claim_id, row):
                return self._update(claim_id, row)
        except ValidationError as error:
            return Result(row.place, Outcome.FAILED, import_checks.explain(error))
        return Result(row.place, Outcome.UNCHANGED)

    def _submit(self, row: CheckedRow) -> Result:
        claim, created = claims.submit(self.actor, row.new, Submission.Channel.IMPORT, archive=row.archived)
        _, remark = self._annotate(claim, row, is_new=created)
        return Result(row.place, Outcome.NEW if created else Outcome.REPEAT, remark, claim.pk)

    def _update(self, claim_id: UUID, row: CheckedRow) -> Result:
        """A row that came before may since have gained evidence, tags or a verdict."""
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


def batches(rows: Sequence[ClaimRow], start: int = 0) -> Iterator[Sequence[ClaimRow]]:
    return (rows[at : at + BATCH_ROWS] for at in range(start, len(rows), BATCH_ROWS))


def summary(counts: Mapping[str, int]) -> str:
    parts = [f"{label}: {counts[outcome]:,}" for outcome, label in OUTCOME_LABELS.items() if counts.get(outcome)]
    return "; ".join(parts) or "no rows"
