"""A file's claims as typed rows."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from factcheck.transfer import dates, documents, files
from factcheck.transfer.records import Columns, FileError, Reading, Record, fold, quoted

COLUMNS = Columns(
    {
        "claim": [
            *("claim_text", "claim_reviewed", "claims", "statement", "vclaim", "text"),
            *("behauptung", "aussage", "affirmation", "afirmación", "afirmação", "alegação"),
        ],
        "external_id": ["claim_id", "id", "reference", "ref"],
        "verdict": ["rating", "textual_rating", "label", "decision", "ruling", "bewertung", "veredicto", "veredito"],
        "claimant": ["speaker", "claim_author", "claimed_by", "said_by"],
        "date": ["claim_date", "date_of_claim", "claimed_on", "datum", "fecha"],
        "explanation": ["justification", "rationale"],
        "decided_on": ["decided_at", "review_date", "reviewed_on", "reviewed_at"],
        "reviewer": ["reviewed_by", "fact_checker", "publisher"],
        "review_url": ["fact_check_url", "fact_checking_article"],
        "evidence": ["evidence_url", "evidence_urls", "evidence_links", "sources", "url", "urls", "link", "links"],
        "tags": ["tag", "topic", "topics", "keywords"],
        "archived": [],
    },
    repeatable=frozenset({"evidence", "tags"}),
)
DATE_COLUMNS = ("date", "decided_on")
# What people and programs put in a cell that they have no value for. Free text is never tested against these.
NO_VALUE = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"}
YES, NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0", ""}


@dataclass(frozen=True)
class EvidenceItem:
    url: str = ""
    text: str = ""
    source: str = ""


@dataclass(frozen=True)
class ClaimRow:
    place: str
    error: str = ""
    claim: str = ""
    external_id: str = ""
    verdict: str = ""
    claimant: str = ""
    claim_date: date | None = None
    explanation: str = ""
    decided_on: date | None = None
    reviewer: str = ""
    review_url: str = ""
    evidence: list[EvidenceItem | str] = field(default_factory=list)
    """A string is a cell as written: links, a text, or both."""
    tags: list[str] = field(default_factory=list)
    archived: bool = False


def read(
    content: bytes, *, encoding: str = "", date_order: str = "", unpacked_limit: int | None = None
) -> tuple[Reading, list[ClaimRow]]:
    """Raises `FileError`. A fault in one row is that row's `error`."""
    reading = files.read(content, COLUMNS, encoding, unpacked_limit)
    if reading.records and not any(record.error or "claim" in record.values for record in reading.records):
        raise FileError("No item has a key named “claim”, and none is a ClaimReview.")
    order = dates.Order(date_order) if date_order else dates.order_of(_written_dates(reading.records))
    return reading, [_row(record, order) for record in reading.records]


def _written_dates(records: list[Record]) -> Iterator[tuple[str, str]]:
    for record in records:
        yield from ((record.place, text) for name in DATE_COLUMNS if isinstance(text := record.values.get(name), str))


def _row(record: Record, order: dates.Order) -> ClaimRow:
    if record.error:
        return ClaimRow(record.place, record.error)
    values = record.values
    try:
        return ClaimRow(
            record.place,
            claim=_text(values, "claim"),
            external_id=_text(values, "external_id"),
            verdict=_choice(values, "verdict"),
            claimant=_text(values, "claimant"),
            claim_date=_date(values, "date", order),
            explanation=_text(values, "explanation"),
            decided_on=_date(values, "decided_on", order),
            reviewer=_text(values, "reviewer"),
            review_url=_text(values, "review_url"),
            evidence=[item for cell in _flat(values.get("evidence")) if (item := _evidence(cell))],
            tags=_tags(values.get("tags")),
            archived=_flag(values, "archived"),
        )
    except ValueError as error:
        return ClaimRow(record.place, str(error))


def _text(values: Mapping[str, Any], name: str) -> str:
    value = values.get(name)
    if isinstance(value, list | dict):
        raise ValueError(f"{name}: This must be text, not a list or an object.")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _choice(values: Mapping[str, Any], name: str) -> str:
    text = _text(values, name)
    return "" if text.casefold() in NO_VALUE else text


def _date(values: Mapping[str, Any], name: str, order: dates.Order) -> date | None:
    text = _choice(values, name)
    try:
        return dates.parse(text, order) if text else None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error


def _flag(values: Mapping[str, Any], name: str) -> bool:
    text = _choice(values, name)
    if fold(text) not in YES | NO:
        raise ValueError(f"{name}: Write yes or no, not {quoted(text)}.")
    return fold(text) in YES


def _flat(cells: list[Any] | None) -> Iterator[Any]:
    """The items of cells that hold one item, a list, or a list written as JSON."""
    for cell in cells or ():
        if isinstance(cell, str) and cell.lstrip().startswith("["):
            with suppress(ValueError):
                cell = documents.parse(cell)
        yield from (item for item in (cell if isinstance(cell, list) else [cell]) if item is not None)


def _evidence(item: Any) -> EvidenceItem | str:
    if not isinstance(item, dict):
        return _choice({"evidence": item}, "evidence")
    named = {fold(name): value for name, value in item.items()}
    return EvidenceItem(_text(named, "url"), _text(named, "text"), _text(named, "source"))


def _tags(cells: list[Any] | None) -> list[str]:
    tags = []
    for cell in cells or ():
        items = list(_flat([cell]))
        is_list = items != [cell]
        for item in items:
            # The items of a list are apart already, so only the comma, which no tag holds, divides them.
            tags += re.split("," if is_list else r"[,;|\n]", _text({"tags": item}, "tags"))
    return [tag.strip() for tag in tags if tag.strip()]
