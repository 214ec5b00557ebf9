"""The knowledge base as JSON Lines, to keep or to carry to another desk."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import pydantic
from django.core.exceptions import ValidationError
from django.db import transaction

from detectors.evaluation.jsonlines import DataError, parse_label, parse_records
from factcheck import limits
from factcheck.models import Experience, Role, User
from factcheck.services import audit, experiences, recall
from factcheck.services.access import require
from factcheck.text import storable

FORMAT_VERSION = 1
ERRORS_SHOWN = 10
State = Experience.State


@dataclass(frozen=True)
class Imported:
    added: int
    approved: int
    known: int

    def __str__(self) -> str:
        return f"{self.added:,} added, {self.approved:,} of them approved; {self.known:,} already here"


def export_lines(actor: User, rows: Iterable[Experience]) -> Iterator[str]:
    require(actor, Role.ADMIN)
    audit.record(actor, "experiences_exported", "exported experiences")
    return (json.dumps(_record(row), ensure_ascii=False).translate(_ESCAPED_LINE_BREAKS) + "\n" for row in rows)


@transaction.atomic
def import_lines(actor: User, data: bytes, *, keep_approvals: bool = False) -> Imported:
    """Adds all of the file or none of it. A lesson steers verdicts, so a file approves nothing unless it is let to."""
    require(actor, Role.ADMIN)
    rows = _read(data)
    # Of lines that say the same, the one in use counts.
    by_key = {row.repeat_key: row for row in sorted(rows, key=lambda row: row.state == State.APPROVED)}
    known = set(Experience.objects.filter(repeat_key__in=by_key).values_list("repeat_key", flat=True))
    new = [row for row in rows if by_key[row.repeat_key] is row and row.repeat_key not in known]
    for row in new:
        row.author = actor
        if row.state == State.APPROVED and not keep_approvals:
            row.state = State.DRAFT
    Experience.objects.bulk_create(new, batch_size=500)
    recall.embed_later()
    result = Imported(len(new), sum(row.state == State.APPROVED for row in new), len(rows) - len(new))
    audit.record(actor, "experiences_imported", f"imported experiences: {result}")
    return result


# JSON lets these stand in a string, but many readers of lines split at them.
_ESCAPED_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _record(row: Experience) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "claim": row.claim_text,
        "lesson": row.lesson,
        "state": row.state,
        "label": row.label or None,
        "source_case": row.source_case or None,
    }


def _read(data: bytes) -> list[Experience]:
    if len(data) > limits.UPLOAD_BYTES:
        raise ValidationError({"file": f"A file may hold {limits.UPLOAD_BYTES // 10**6} MB. Split it between lines."})
    try:
        records = list(parse_records(data))
    except DataError as error:
        raise ValidationError({"file": f"Nothing was imported: {error}."}) from error
    rows, errors = [], []
    for line, record in records:
        try:
            rows.append(_experience(record))
        except DataError as error:
            errors.append(f"Line {line}: {error}")
    if errors:
        summary = f"Nothing was imported, since {len(errors):,} of {len(records):,} records cannot be read."
        raise ValidationError({"file": [summary, *errors[:ERRORS_SHOWN]]})
    if not rows:
        raise ValidationError({"file": "The file holds no experiences."})
    return rows


def _experience(record: object) -> Experience:
    if isinstance(record, DataError):
        raise record
    if not isinstance(record, dict):
        raise DataError('expected an object such as {"claim": "...", "lesson": "..."}')
    fields = {key.strip().lower(): value for key, value in record.items() if value not in (None, "")}
    if (version := fields.get("format_version", FORMAT_VERSION)) not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise DataError(f"its format is version {version!r:.20}, and this release reads version {FORMAT_VERSION}")
    if (state := str(fields.get("state", State.DRAFT)).strip().lower()) not in State.values:
        raise DataError(f'"state" is {state!r:.40}, not one of {", ".join(State.values)}')
    for name in ("claim", "lesson"):
        if not isinstance(fields.get(name), str):
            raise DataError(f'"{name}" {"must be text" if name in fields else "is missing or empty"}')
    try:
        return experiences.unsaved(
            fields["claim"],
            fields["lesson"],
            state=state,
            origin=Experience.Origin.IMPORT,
            label=parse_label(fields["label"]).value if "label" in fields else "",
            source_case=_source_case(fields["source_case"]) if fields.get("source_case") else {},
        )
    except ValidationError as error:
        raise DataError(f'"{"lesson" if "lesson" in error.error_dict else "claim"}": {error.messages[0]}') from error


def _source_case(value: object) -> dict[str, Any]:
    try:
        source = experiences.SourceCase.model_validate(value).model_dump()
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        raise DataError(f'"{".".join(map(str, ["source_case", *first["loc"]]))}": {first["msg"]}') from error
    return _storable(source)


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner) for inner in value]
    return storable(value) if isinstance(value, str) else value
