"""Evidence from the configured search providers, for a moderator or for the Analyst."""

from collections.abc import Sequence

from django.conf import settings
from django.core.exceptions import ValidationError

from factcheck import limits
from factcheck.models import Claim, Evidence, Job, User
from factcheck.outbound.guard import parse_allow
from factcheck.outbound.search import SearchError, SearchSettings, search
from factcheck.services import audit, evidence_intake, jobs, runs
from factcheck.services.access import Conflict, editing, require
from factcheck.services.evidence_intake import NewEvidence

HITS_FOR_A_MODERATOR = 6


def is_available() -> bool:
    return _search_settings().enabled


def is_under_way(claim: Claim) -> bool:
    return claim.jobs.filter(kind=Job.Kind.FIND_EVIDENCE, state__in=jobs.UNFINISHED).exists()


def request_search(actor: User, claim: Claim) -> None:
    require(actor)
    if not is_available():
        raise Conflict("No search provider is set up. An admin can add SearXNG, Brave or Wikipedia in the settings.")
    with editing(claim.pk) as claim:
        if not is_under_way(claim):
            audit.record(actor, "search_requested", "asked the desk to find evidence", claim=claim)
            jobs.enqueue(Job.Kind.FIND_EVIDENCE, claim.pk, claim_id=claim.pk, urgency=Job.Urgency.PERSON)


def find_evidence(job: Job) -> None:
    hits, error = look_up([Claim.objects.get(pk=job.subject).text], HITS_FOR_A_MODERATOR)
    with jobs.editing_claim(job) as claim:
        if attach_found(claim, hits, error):
            runs.start(claim, job.urgency)
        jobs.finish(job)


def give_up(job: Job) -> None:
    with jobs.editing_claim(job) as claim:
        attach_found(claim, [], job.error)


def look_up(queries: Sequence[str], hits_per_query: int) -> tuple[list[NewEvidence], str]:
    """The pages found, and what went wrong if a query could not be run."""
    found, error = [], ""
    for query in queries:
        try:
            hits = search(query, _search_settings(), allowed=parse_allow(settings.FETCH_ALLOW), limit=hits_per_query)
        except SearchError as failure:
            error = str(failure)
            continue
        for hit in hits:
            try:
                found += evidence_intake.clean([NewEvidence(url=hit.url, found_by=hit.provider)])
            except ValidationError:
                continue
    return found, error


def attach_found(claim: Claim, hits: Sequence[NewEvidence], error: str) -> list[Evidence]:
    room = limits.EVIDENCE_PER_CLAIM - claim.evidence.count()
    added = evidence_intake.attach(claim, hits[:room], None)
    if error and not added:
        audit.record(None, "search_failed", "could not search for evidence", claim=claim, note=error)
    else:
        found = evidence_intake.count_items(len(added)) if added else "nothing new"
        audit.record(None, "evidence_found", f"searched and found {found}", claim=claim, note=error)
    return added


def _search_settings() -> SearchSettings:
    return SearchSettings(
        searxng_url=settings.SEARXNG_URL,
        brave_key=settings.BRAVE_KEY,
        wikipedia_contact=settings.WIKIPEDIA_CONTACT,
        wikipedia_language=settings.WIKIPEDIA_LANGUAGE,
    )
