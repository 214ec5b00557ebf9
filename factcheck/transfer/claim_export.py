"""Exported claims in each format. Columns may be added, never changed: see docs/import-export.md."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from factcheck.transfer import delimited, documents, workbooks

FORMAT_VERSION = 1
READ_BACK = (
    *("claim", "external_id", "claimant", "date", "verdict", "explanation", "decided_on"),
    *("tags", "evidence", "archived"),
)
FOR_INFORMATION = (
    *("desk_id", "desk_stage", "desk_decided_by", "desk_verdict_imported", "desk_times_submitted", "desk_received_on"),
    *("machine_suggestion", "machine_evidence_check", "machine_p_true", "machine_reasoned_analysis", "format_version"),
)
COLUMNS = (*READ_BACK, *FOR_INFORMATION)
# Ends where a reader of prose would end it.
PLAIN_LINK = re.compile(r"https?://[\w./:?=&%#+~@-]*[\w/]", re.ASCII)

Claims = Iterable[Mapping[str, Any]]


def as_csv(claims: Claims) -> Iterator[bytes]:
    return delimited.write(COLUMNS, (_cells(claim, fits=lambda text: True) for claim in claims))


def as_xlsx(claims: Claims) -> Iterator[bytes]:
    return workbooks.write(COLUMNS, (_cells(claim, workbooks.fits) for claim in claims))


def as_json_lines(claims: Claims) -> Iterator[bytes]:
    return documents.write_lines({**claim, "format_version": FORMAT_VERSION} for claim in claims)


def _cells(claim: Mapping[str, Any], fits: Callable[[str], bool]) -> list[object]:
    cells = {
        **claim,
        "tags": _tags_cell(claim["tags"]),
        "evidence": _evidence_cell(claim["evidence"], fits),
        "format_version": FORMAT_VERSION,
    }
    return [("yes" if cell else "no") if isinstance(cell, bool) else cell for cell in map(cells.get, COLUMNS)]


def _tags_cell(tags: list[str]) -> str:
    plain = ", ".join(tags)
    return documents.dump(tags) if set(plain) & set(";|[") else plain


def _evidence_cell(items: list[dict[str, str]], fits: Callable[[str], bool]) -> str:
    """Links, one a line. With pasted text or an odd link among them, a JSON list."""
    links = [item["url"] for item in items if item.get("url")]
    is_plain = all("text" not in item and PLAIN_LINK.fullmatch(item["url"]) for item in items)
    if not is_plain and fits(whole := documents.dump(items)):
        return whole
    while not fits("\n".join(links)):
        links.pop()
    return "\n".join(links)
