"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from factcheck.transfer import tables
from factcheck.transfer.records import Columns, FileError, Reading
from factcheck.transfer.tables import Row

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
# With a single column there is nothing to separate, so an unquoted comma is part of the text.
NO_SEPARATOR = "\x1f"
# A spreadsheet runs such a cell as a formula. Text that starts with apostrophes gets one more, so that none is lost.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r]")
HEADER_WITHIN_LINES = 200
# Each stray quote may have the rest of the file read in vain, which must not go on for ever.
REREADS = 3

csv.field_size_limit(2**31 - 1)


def read(text: str, columns: Columns) -> Reading:
    lines = io.StringIO(text, newline="").readlines()
    top = lines[:HEADER_WITHIN_LINES]
    headers = {separator: tables.find_header(_rows(top, separator), columns) for separator in SEPARATORS}
    found = [(separator, header) for separator, header in headers.items() if header]
    if not found:
        raise tables.no_header(_rows(lines, NO_SEPARATOR), columns)
    separator, header = max(found, key=lambda pair: (len(pair[1].positions), len(pair[1].names)))
    width = len(header.names)
    reading = Reading("TSV" if separator == "\t" else "CSV")
    rows = _rows(lines, separator if width > 1 else NO_SEPARATOR)
    tables.add_rows(reading, (_within(row, width, SEPARATORS[separator]) for row in rows), header, columns)
    return reading


def write(names: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    # Excel reads UTF-8 only after a byte order mark.
    yield "\ufeff".encode()
    for cells in chain([names], rows):
        line = io.StringIO()
        # All in quotes, or a spreadsheet that splits at semicolons would find a formula in "a;=b".
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_defused, cells))
        yield line.getvalue().encode()


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _within(row: Row, width: int, separator_name: str) -> Row:
    if not any(cell.strip() for cell in row.cells[width:]):
        return row
    advice = f"Put text that holds a {separator_name} in double quotes."
    return row._replace(error=f"It has {len(row.cells)} cells, but the header has {width}. {advice}")


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """A stray quote costs its own line and no other."""
    start, lines_to_waste = 0, REREADS * max(len(lines), HEADER_WITHIN_LINES**2)
    while start < len(lines):
        cells, length = _quoted_row(lines, start, separator)
        error = ""
        if cells is None:
            if (lines_to_waste := lines_to_waste - length) < 0:
                raise FileError(f"Line {start + 1} and many before it open a double quote that is not closed.")
            # Many programs write `"Never," he said` without quoting the cell.
            cells, length = lines[start].rstrip("\r\n").split(separator), 1
            if any(cell.count('"') % 2 for cell in cells):
                cells, error = [], "A double quote opens here and is not closed."
        yield Row(f"Line {start + 1}", [_restored(cell) for cell in cells], error)
        start += length


def _quoted_row(lines: list[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells, if the quotes follow the rules, and the number of lines that were read."""
    padding = re.compile(rf'(?<=") +(?=[{re.escape(separator)}\r\n]|$)')
    for tidy in (str, lambda line: padding.sub("", line)):
        rest = (tidy(lines[at]) for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            return next(reader), reader.line_num
    return None, reader.line_num
