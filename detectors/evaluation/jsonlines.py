"""Claims with their evidence in JSON Lines: the input of `score`, with a label for training and evaluation."""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from detectors.ecfend.results import EvidenceItem
from detectors.verdicts import Verdict

LABELS = {
    **{verdict.value.replace("_", " "): verdict for verdict in Verdict},
    "supported": Verdict.TRUE,
    "refuted": Verdict.FALSE,
    "conflicting evidence/cherrypicking": Verdict.DISPUTED,
}
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff\x1a]*")


class DataError(ValueError):
    """Data that cannot be read. The message names the place and the cause."""


@dataclass(frozen=True)
class LabelledClaim:
    id: Any
    claim: str
    evidence: tuple[EvidenceItem, ...]
    verdict: Verdict | None = None
    claimant: str = ""


@dataclass(frozen=True)
class BadRecord:
    id: Any
    error: str


def parse_claims(data: bytes, *, labelled: bool = False) -> Iterator[LabelledClaim | BadRecord]:
    """One result per record, in order. A record may span lines, and the records may sit in a JSON array."""
    for line, record in parse_records(data):
        try:
            yield _claim(record, line, labelled)
        except DataError as error:
            yield BadRecord(record.get("id") if isinstance(record, dict) else None, f"line {line}: {error}")


def to_json_line(claim: LabelledClaim) -> str:
    evidence = [{"text": item.text, "source": item.source} for item in claim.evidence]
    record = {"id": claim.id, "claim": claim.claim, "claimant": claim.claimant, "verdict": claim.verdict}
    return json.dumps({**record, "evidence": evidence})


def parse_label(label: object) -> Verdict:
    verdict = LABELS.get(str(label).strip().lower().replace("_", " "))
    if verdict is None:
        raise DataError(f"the label {label!r} is not one of {', '.join(Verdict)}")
    return verdict


def _decode(data: bytes) -> str:
    encodings = [name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return re.sub(r"\r\n?", "\n", data.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise DataError("the file is not text in a known encoding: save it as JSON Lines in UTF-8")


def parse_records(data: bytes) -> Iterator[tuple[int, object]]:
    """Each JSON value with its line number; broken JSON comes as a DataError, and reading goes on after it."""
    text = _decode(data)
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
    line, counted, position = 1, 0, 0
    while (gap := BETWEEN_RECORDS.match(text, position)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            record, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            record = DataError(f"not valid JSON ({getattr(error, 'msg', 'too deep or too long')})")
            # The next record opens a line and is indented no further than this one.
            indent = start - text.rfind("\n", 0, start) - 1
            following = re.compile(rf"\n[ \t]{{0,{indent}}}\{{").search(text, start)
            position = following.start() if following else len(text)
        yield line, record


def _claim(record: object, line: int, labelled: bool) -> LabelledClaim:
    if isinstance(record, DataError):
        raise record
    if not isinstance(record, dict):
        raise DataError('expected an object such as {"claim": "...", "evidence": [{"text": "..."}]}')
    fields = _fields(record)
    claim = _text(fields, "claim")
    if not claim.strip():
        raise DataError('"claim" is missing or empty')
    if "evidence" not in fields or not isinstance(fields["evidence"], list | None):
        raise DataError('"evidence" must be a list; write [] when there is none')
    evidence = tuple(_item(item, number) for number, item in enumerate(fields["evidence"] or [], 1))
    label = fields.get("verdict") if fields.get("label") is None else fields["label"]
    if labelled and label is None:
        raise DataError('"verdict" is missing')
    verdict = parse_label(label) if labelled else None
    return LabelledClaim(fields.get("id", line), claim, evidence, verdict, _text(fields, "claimant"))


def _item(item: object, number: int) -> EvidenceItem:
    if isinstance(item, str):
        return EvidenceItem(item)
    if not isinstance(item, dict) or "text" not in (fields := _fields(item)):
        raise DataError(f'evidence {number} has no "text"; links are not fetched here')
    where = f" of evidence {number}"
    return EvidenceItem(_text(fields, "text", where), _text(fields, "source", where) or _text(fields, "url", where))


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in record.items()}


def _text(fields: dict[str, Any], name: str, where: str = "") -> str:
    value = fields.get(name)
    if not isinstance(value, str | None):
        raise DataError(f'"{name}"{where} must be text, not {json.dumps(value)[:40]}')
    return value or ""
