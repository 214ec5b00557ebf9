"""Checks new evidence and attaches it to a claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.core.exceptions import ValidationError

from factcheck import limits
from factcheck.models import Claim, Evidence, Snapshot, Upload, User
from factcheck.outbound.urls import normalise_url, source_of
from factcheck.services.validation import clean_text
from factcheck.text import sha256, storable


@dataclass(frozen=True)
class NewEvidence:
    """A link, a text or a file. A link that comes with its text is not fetched."""

    url: str = ""
    text: str = ""
    source: str = ""
    title: str = ""
    published: date | None = None
    file_name: str = ""
    content: bytes = b""
    found_by: str = ""


def count_items(count: int) -> str:
    return f"{count} item{'' if count == 1 else 's'} of evidence"


def clean(items: Sequence[NewEvidence]) -> list[NewEvidence]:
    _check_count(len(items))
    cleaned = []
    for position, item in enumerate(items, start=1):
        try:
            cleaned.append(_clean_item(item))
        except ValidationError as error:
            raise ValidationError({"evidence": f"Item {position}: {error.messages[0]}"}) from error
    return cleaned


def attach(claim: Claim, items: Sequence[NewEvidence], actor: User | None) -> list[Evidence]:
    """Adds what the locked claim lacks of the cleaned `items`. Links and files wait for a run to read them."""
    known = {row.repeat_key: row for row in claim.evidence.all()} if items else {}
    fresh: dict[str, NewEvidence] = {}
    mended = []
    for item in items:
        row = known.get(key := _repeat_key(item))
        if row is None:
            fresh.setdefault(key, item)
        elif item.text and not row.snapshot_id:
            keep_snapshot(row, _pasted(row, item))
            mended.append(row)
    _check_count(len(known) + len(fresh))
    rows = [
        _unsaved(claim, number, key, item, actor)
        for number, (key, item) in enumerate(fresh.items(), start=len(known) + 1)
    ]
    _store(rows, list(fresh.values()))
    return mended + rows


def keep_snapshot(evidence: Evidence, snapshot: Snapshot) -> None:
    """Stores one reading. After a failed one, the last readable text stays in use."""
    snapshot.evidence = evidence
    snapshot.source = snapshot.source or evidence.source
    snapshot.sha256 = sha256(snapshot.text) if snapshot.text else ""
    snapshot.save()
    evidence.failure, evidence.error = snapshot.failure, snapshot.error
    if not snapshot.failure:
        evidence.snapshot, evidence.source = snapshot, snapshot.source
    evidence.status = Evidence.Status.FETCHED if evidence.snapshot_id else Evidence.Status.FAILED
    evidence.save()


def _check_count(count: int) -> None:
    if count > limits.EVIDENCE_PER_CLAIM:
        message = f"A claim holds at most {count_items(limits.EVIDENCE_PER_CLAIM)}, and this would make {count}."
        raise ValidationError({"evidence": message})


def _clean_item(item: NewEvidence) -> NewEvidence:
    url = clean_text("url", item.url, limits.URL_CHARACTERS)
    text = clean_text("text", item.text, limits.EVIDENCE_CHARACTERS)
    source = clean_text("source", item.source, limits.URL_CHARACTERS)
    if not (url or text or item.content):
        raise ValidationError("It is empty. Give a link, a text or a file.")
    if len(item.content) > limits.UPLOAD_BYTES:
        raise ValidationError(f"A file may have at most {limits.UPLOAD_BYTES // 1_000_000} MB.")
    if url:
        try:
            normalise_url(url)
        except ValueError as error:
            raise ValidationError(str(error)) from error
    return replace(
        item,
        url=url,
        text=text,
        source=source_name(url or source),
        title=clean_text("title", item.title, limits.CLAIM_CHARACTERS),
        file_name=storable(item.file_name)[: limits.NAME_CHARACTERS],
    )


def source_name(source: str) -> str:
    """A link or a host becomes its registered domain; a name such as "Town council minutes" stays as typed."""
    is_address = "." in source.strip(".") and len(source.split()) == 1
    return ((is_address and source_of(source)) or source)[: limits.NAME_CHARACTERS]


def _repeat_key(item: NewEvidence) -> str:
    if item.url:
        return sha256(normalise_url(item.url))
    return sha256(item.content or f"{item.source}\n{' '.join(item.text.split())}")


def _unsaved(claim: Claim, number: int, key: str, item: NewEvidence, actor: User | None) -> Evidence:
    return Evidence(
        claim=claim,
        number=number,
        kind=Evidence.Kind.URL if item.url else Evidence.Kind.FILE if item.content else Evidence.Kind.TEXT,
        repeat_key=key,
        url=item.url,
        file_name=item.file_name,
        source=item.source,
        status=Evidence.Status.FETCHED if item.text else Evidence.Status.PENDING,
        found_by=item.found_by,
        added_by=actor,
    )


def _store(rows: list[Evidence], items: list[NewEvidence]) -> None:
    """In a fixed number of statements, however many items there are."""
    pairs = list(zip(Evidence.objects.bulk_create(rows), items, strict=True))
    Upload.objects.bulk_create(Upload(evidence=row, content=item.content) for row, item in pairs if item.content)
    snapshots = Snapshot.objects.bulk_create(_pasted(row, item) for row, item in pairs if item.text)
    for snapshot in snapshots:
        snapshot.evidence.snapshot = snapshot
    Evidence.objects.bulk_update([snapshot.evidence for snapshot in snapshots], ["snapshot"])


def _pasted(evidence: Evidence, item: NewEvidence) -> Snapshot:
    return Snapshot(
        evidence=evidence,
        text=item.text,
        sha256=sha256(item.text),
        title=item.title,
        published=item.published,
        source=item.source,
        is_pasted=True,
    )
