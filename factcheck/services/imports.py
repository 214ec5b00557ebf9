"""An import in the browser: upload, preview, then a job that any worker can take up where the last one stopped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from factcheck import limits
from factcheck.models import Job, User
from factcheck.models.imports import Import, ImportFile, ImportProblem
from factcheck.services import audit, import_rows, jobs
from factcheck.services.access import Conflict, require
from factcheck.services.import_checks import Arrivals, CheckedRow
from factcheck.services.import_rows import Importer, Result
from factcheck.text import storable
from factcheck.transfer import claim_rows
from factcheck.transfer.claim_rows import ClaimRow
from factcheck.transfer.ratings import rating_key
from factcheck.transfer.records import FileError, Reading

UNPACKED_BYTES = 10 * limits.UPLOAD_BYTES
KEEP_IDLE_FILES = timedelta(days=7)


@dataclass(frozen=True)
class Preview:
    reading: Reading
    rows: list[CheckedRow]
    failed: list[CheckedRow]
    already_here: int
    unknown_ratings: Counter[str]


def check_size(content: bytes) -> None:
    if len(content) > limits.UPLOAD_BYTES:
        raise ValidationError({"file": f"A file may have at most {limits.UPLOAD_BYTES // 1_000_000} MB. Split it up."})


def upload(actor: User, file_name: str, content: bytes) -> Import:
    require(actor)
    check_size(content)
    with transaction.atomic():
        _drop_idle_files()
        source = Import.objects.create(user=actor, file_name=storable(file_name)[: limits.NAME_CHARACTERS])
        ImportFile.objects.create(source=source, content=content)
    return source


def set_options(
    actor: User, source: Import, *, archive: bool, encoding: str, date_order: str, ratings: Mapping[str, str]
) -> None:
    with _changing(actor, source, Import.State.PREVIEW):
        source.archive, source.encoding, source.date_order = archive, encoding, date_order
        source.ratings = dict(ratings)


def preview(source: Import) -> Preview:
    """Raises `FileError`. Ratings that the user has matched still count as unknown, so the choice can be changed."""
    reading, rows = _read(source)
    importer = Importer(source.user, archive=source.archive, ratings={})
    return preview_rows(importer, reading, rows)


def preview_rows(importer: Importer, reading: Reading, rows: Sequence[ClaimRow]) -> Preview:
    checked = [importer.check(row) for row in rows]
    sound = [row for row in checked if not row.error]
    arrivals = Arrivals(sound)
    verdicts = (row.verdict for row in sound if row.verdict)
    return Preview(
        reading,
        rows=sound,
        failed=[row for row in checked if row.error],
        already_here=sum(bool(arrivals.claim_of(row.new)) for row in sound),
        unknown_ratings=_tally(verdict.wording for verdict in verdicts if verdict.wording and not verdict.rating),
    )


def start(actor: User, source: Import) -> None:
    """Starts the import, or takes a failed one up again."""
    with _changing(actor, source, Import.State.PREVIEW, Import.State.FAILED):
        source.state, source.error, source.user = Import.State.RUNNING, "", actor
        audit.record(actor, "import_started", f"started to import “{source.file_name}”")
        jobs.enqueue(Job.Kind.IMPORT_CLAIMS, source.pk, urgency=Job.Urgency.BULK)


def stop(actor: User, source: Import) -> None:
    """Rows that are stored already stay."""
    with _changing(actor, source, Import.State.PREVIEW, Import.State.RUNNING, Import.State.FAILED):
        jobs.cancel(Job.objects.filter(kind=Job.Kind.IMPORT_CLAIMS, subject=str(source.pk)))
        _end(actor, source, Import.State.STOPPED)


def run_import(job: Job) -> None:
    source = Import.objects.get(pk=job.subject)
    try:
        require(source.user)
        importer = Importer(source.user, archive=source.archive, ratings=source.ratings)
        _, rows = _read(source)
    except (FileError, PermissionDenied, ValidationError) as error:
        with _holding(job, source):
            message = error.messages[0] if isinstance(error, ValidationError) else str(error)
            source.state, source.error = Import.State.FAILED, message
            jobs.finish(job)
        return
    for batch in import_rows.batches(rows, source.rows_done):
        with _holding(job, source):
            source.rows_total = len(rows)
            _count(source, importer.store(batch))
    with _holding(job, source):
        _end(source.user, source, Import.State.DONE)
        jobs.finish(job)


def give_up(job: Job) -> None:
    running = Import.objects.filter(pk=job.subject, state=Import.State.RUNNING)
    running.update(state=Import.State.FAILED, error=f"The import was interrupted several times. {job.error}")


def _read(source: Import) -> tuple[Reading, list[ClaimRow]]:
    content = ImportFile.objects.filter(source=source).values_list("content", flat=True).first()
    if content is None:
        raise FileError("The file is no longer kept. Upload it again.")
    return claim_rows.read(
        bytes(content), encoding=source.encoding, date_order=source.date_order, unpacked_limit=UNPACKED_BYTES
    )


@contextmanager
def _locked(source: Import) -> Iterator[None]:
    with transaction.atomic():
        source.refresh_from_db(from_queryset=Import.objects.select_for_update(no_key=True))
        yield
        source.save()


@contextmanager
def _changing(actor: User, source: Import, *states: Import.State) -> Iterator[None]:
    require(actor)
    with _locked(source):
        if source.state not in states:
            raise Conflict(f"This import is {source.get_state_display().lower()} by now.")
        yield


@contextmanager
def _holding(job: Job, source: Import) -> Iterator[None]:
    with _locked(source):
        jobs.confirm(job)
        yield


def _count(source: Import, results: list[Result]) -> None:
    source.rows_done += len(results)
    source.counts = Counter(source.counts) + Counter(result.outcome for result in results)
    ImportProblem.objects.bulk_create(
        ImportProblem(source=source, claim_id=result.claim_id, place=result.place, message=storable(result.remark))
        for result in results
        if result.remark
    )


def _end(actor: User, source: Import, state: Import.State) -> None:
    if source.state != Import.State.PREVIEW:
        verb = "imported" if state == Import.State.DONE else "stopped the import of"
        audit.record(actor, "imported", f"{verb} “{source.file_name}” ({import_rows.summary(source.counts)})")
    source.state = state
    ImportFile.objects.filter(source=source).delete()


def _drop_idle_files() -> None:
    old = Import.objects.filter(created_at__lt=timezone.now() - KEEP_IDLE_FILES)
    old.filter(state=Import.State.PREVIEW).delete()
    ImportFile.objects.filter(source__in=old.filter(state=Import.State.FAILED)).delete()


def _tally(wordings: Iterable[str]) -> Counter[str]:
    """Counts "Half True" and "half-true" together, under the first spelling."""
    first: dict[str, str] = {}
    return Counter(first.setdefault(rating_key(wording), wording) for wording in wordings)
