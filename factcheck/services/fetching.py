"""The fetch job: reads one link or uploaded file into a snapshot."""

from django.conf import settings

from factcheck.models import Evidence, Job, Snapshot
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.guard import parse_allow
from factcheck.outbound.pages import Page, fetch_page, read_upload
from factcheck.services import evidence_intake, jobs, runs


def fetch(job: Job) -> None:
    try:
        page = _read(Evidence.objects.get(pk=job.subject))
    except FetchError as failure:
        _store(job, Snapshot(failure=failure.kind, error=str(failure)))
        return
    snapshot = Snapshot(
        text=page.text,
        title=page.title,
        published=page.published,
        final_url=page.final_url,
        source=page.source,
        is_truncated=page.truncated,
    )
    _store(job, snapshot)


def give_up(job: Job) -> None:
    _store(job, Snapshot(failure=FailureKind.UNSUPPORTED, error="Reading this page failed again and again."))


def _read(evidence: Evidence) -> Page:
    if evidence.kind == Evidence.Kind.FILE:
        return read_upload(bytes(evidence.upload.content), evidence.file_name)
    return fetch_page(evidence.url, allowed=parse_allow(settings.FETCH_ALLOW))


def _store(job: Job, snapshot: Snapshot) -> None:
    with jobs.editing_claim(job) as claim:
        evidence_intake.keep_snapshot(claim.evidence.get(pk=job.subject), snapshot)
        runs.score_if_all_fetched(claim)
        jobs.finish(job)
