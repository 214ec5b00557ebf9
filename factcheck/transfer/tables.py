"""What CSV and XLSX share: finding the header, and telling rows of data from the rest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from factcheck.transfer.records import Columns, FileError, Reading, Record, name_key, quoted, unmatched

HEADER_WITHIN_ROWS = 30
TOTALS = {"total", "totals", "grandtotal", "sum"}


class Row(NamedTuple):
    place: str
    cells: Sequence[Any]
    error: str = ""


class Header(NamedTuple):
    at: int
    names: Sequence[Any]
    positions: dict[str, list[int]]


def find_header(rows: Iterable[Row], columns: Columns) -> Header | None:
    """Of the first rows, the one that names most columns: a title or notes may stand above it."""
    start = islice(rows, HEADER_WITHIN_ROWS)
    headers = [Header(at, row.cells, columns.match(row.cells)) for at, row in enumerate(start)]
    headers = [header for header in headers if columns.required in header.positions]
    return max(headers, key=lambda header: len(header.positions), default=None)


def no_header(rows: Iterable[Row], columns: Columns) -> FileError:
    first = next((row for row in rows if _filled(row.cells)), None)
    if first is None:
        return FileError("The file is empty.")
    found = quoted(", ".join(map(str, _filled(first.cells))), 120)
    return FileError(f"No column is named “{columns.required}”. Put a row of column names on top; now it has {found}.")


def add_rows(reading: Reading, rows: Iterable[Row], header: Header, columns: Columns) -> None:
    for column, positions in header.positions.items():
        if len(positions) > 1 and column not in columns.repeatable:
            raise FileError(f"Two columns are named {quoted(header.names[positions[0]])}. Rename one of them.")
    reading.ignored_columns |= unmatched(header.names, header.positions)
    records = list(_records(islice(rows, header.at + 1, None), header, columns))
    if records and _is_total(records[-1], columns):
        records.pop()
    reading.records += records


def _records(rows: Iterable[Row], header: Header, columns: Columns) -> Iterator[Record]:
    names = _filled(header.names)
    for row in rows:
        filled = _filled(row.cells)
        is_rule = all(not str(cell).strip("-=_* ") for cell in filled)
        if row.error:
            yield Record(row.place, error=row.error)
        elif not is_rule and filled != names:
            yield Record(row.place, columns.pick(header.positions, row.cells))


def _is_total(record: Record, columns: Columns) -> bool:
    has_other_words = any(
        character.isalpha()
        for name, value in record.values.items()
        if name != columns.required
        for character in str(value)
    )
    return name_key(str(record.values.get(columns.required))) in TOTALS and not has_other_words


def _filled(cells: Sequence[Any]) -> list[Any]:
    return [cell for cell in cells if str(cell).strip()]
