"""Dates as people write them. The day is taken as written, whatever time and zone follow it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache

from factcheck.transfer.records import FileError, quoted

_TIME = r"(?:(?:,? |T)\d{1,2}:?\d\d.*|Z)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年년] ?(\d{{1,2}})[-/.月월] ?(\d{{1,2}})[日일.]?{_TIME}")
_COMPACT = re.compile(rf"((?:19|20)\d\d)(\d\d)(\d\d){_TIME}")
_YEAR_LAST = re.compile(rf"(\d{{1,2}})([-/.]) ?(\d{{1,2}})\2 ?(\d{{4}}|\d\d){_TIME}")
_SPREADSHEET_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_MONTH_NAMES_IN = ["en", "de", "es", "fr", "it", "nl", "pt"]
_LONGEST_DATE = 60


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def order_of(dates: Iterable[tuple[str, str]]) -> Order:
    """Whether 03/04/2024 is in April or in March, judged by all of a file's (place, date) pairs."""
    proofs: dict[Order, str] = {}
    unclear = ""
    for place, text in dates:
        if match := _YEAR_LAST.fullmatch(_plain(text)):
            first, second, where = int(match[1]), int(match[3]), f"{quoted(text)} ({place.lower()})"
            if first > 12 >= second or (match[2] == "." and second <= 12):
                proofs.setdefault(Order.DAY_FIRST, where)
            elif second > 12 >= first:
                proofs.setdefault(Order.MONTH_FIRST, where)
            elif first != second and first <= 12:
                unclear = unclear or where
    if len(proofs) > 1:
        day_first, month_first = proofs[Order.DAY_FIRST], proofs[Order.MONTH_FIRST]
        raise FileError(f"The date {day_first} has the day first, but {month_first} the month. Choose a date order.")
    if unclear and not proofs:
        raise FileError(f"The date {unclear} could have the day or the month first. Choose a date order.")
    return next(iter(proofs), Order.DAY_FIRST)


def parse(text: str, order: Order) -> date:
    try:
        return _parse(_plain(text), order)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{quoted(text)} is not a full, valid date. Write it as 2024-03-31.") from error


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _parse(text: str, order: Order) -> date:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return date(*map(int, match.groups()))
    if match := _YEAR_LAST.fullmatch(text):
        day, month = (match[1], match[3]) if order == Order.DAY_FIRST else (match[3], match[1])
        year = int(match[4]) if len(match[4]) == 4 else datetime.strptime(match[4], "%y").year
        return date(year, int(month), int(day))
    if match := _SPREADSHEET_SERIAL.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(match[1]))
    if match := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), UTC).date()
    has_month_name = len(text) <= _LONGEST_DATE and re.search(r"[^\W\d]{3}", text) and re.search(r"\d", text)
    if has_month_name and (day_named := _with_month_name(text)):
        return day_named
    raise ValueError(text)


@lru_cache(maxsize=4096)
def _with_month_name(text: str) -> date | None:
    # Slow to import, and few files need it.
    import dateparser

    rules = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": "DMY"}
    moment = dateparser.parse(text, languages=_MONTH_NAMES_IN, settings=rules)
    return moment.date() if moment else None
