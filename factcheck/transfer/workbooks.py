"""XLSX."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell

from factcheck.transfer import tables
from factcheck.transfer.records import Columns, FileError, Reading
from factcheck.transfer.tables import Row

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767
COLUMNS_READ = 100
CHUNK_BYTES = 65_536
# XML cannot hold some characters, so the format spells them `_x000B_`, and escapes text that looks like that.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")

# It warns of each feature that it would lose on saving, which is never done to an uploaded file.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(content: bytes, columns: Columns, unpacked_limit: int | None) -> Reading:
    """Reads every visible sheet that has the required column."""
    try:
        sheets = _sheets(content, unpacked_limit)
    except FileError:
        raise
    except Exception as error:  # A damaged workbook surfaces as any error of the ZIP and XML parsers.
        raise FileError("This is not a readable XLSX workbook. Open it and save it again as XLSX or CSV.") from error
    headed = [(rows, header) for rows in sheets if (header := tables.find_header(rows, columns))]
    if not headed:
        raise tables.no_header((row for rows in sheets for row in rows), columns)
    reading = Reading("XLSX")
    for rows, header in headed:
        tables.add_rows(reading, rows, header, columns)
    return reading


def write(names: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """Rows pass through a temporary file. Those that one sheet cannot hold go on to the next."""
    workbook = Workbook(write_only=True)
    sheet = _add_sheet(workbook, names)
    for count, cells in enumerate(rows):
        if count and count % (SHEET_ROWS - 1) == 0:
            sheet = _add_sheet(workbook, names)
        sheet.append([_text_cell(sheet, cell) if isinstance(cell, str) else cell for cell in cells])
    with TemporaryFile() as file:
        workbook.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(CHUNK_BYTES), b"")


def fits(text: str) -> bool:
    return len(_escaped(text)) <= CELL_CHARACTERS


def _sheets(content: bytes, unpacked_limit: int | None) -> list[list[Row]]:
    with ZipFile(io.BytesIO(content)) as archive:
        if unpacked_limit and sum(part.file_size for part in archive.infolist()) > unpacked_limit:
            raise FileError(f"The workbook unpacks to more than {unpacked_limit // 1_000_000} MB. Split it up.")
    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    return [list(_rows(sheet, f"{sheet.title[:31]}, row" if len(visible) > 1 else "Row")) for sheet in visible]


def _rows(sheet: Any, label: str) -> Iterator[Row]:
    # Some programs state a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    for number, values in enumerate(islice(sheet.iter_rows(max_col=COLUMNS_READ, values_only=True), SHEET_ROWS), 1):
        if filled := [at for at, value in enumerate(values) if value is not None]:
            yield Row(f"{label} {number}", [_value(value) for value in values[: filled[-1] + 1]])


def _value(value: object) -> object:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
    return "" if value is None else value


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda character: f"_x{ord(character[0]):04X}_", text)


def _add_sheet(workbook: Workbook, names: Sequence[str]) -> Any:
    sheet = workbook.create_sheet("Claims")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["A"].width = 80
    sheet.append(list(names))
    return sheet


def _text_cell(sheet: Any, text: str) -> Any:
    if not text:
        return None
    cell = WriteOnlyCell(sheet, _escaped(text))
    cell.data_type = "s"
    if text[0] in "=+-@":
        # Stays text even after somebody edits the cell.
        cell.quotePrefix = True
    return cell
