"""JSON, JSON Lines, and the JSON-LD in a saved web page."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import lxml.html
from lxml.etree import LxmlError

from factcheck.transfer import claim_reviews
from factcheck.transfer.records import Columns, FileError, Reading, Record, quoted, unmatched

# The keys under which feeds and APIs wrap their items.
WRAPPERS = ("@graph", "dataFeedElement", "itemListElement", "item", "claims", "results")


def read(text: str, columns: Columns) -> Reading:
    reading = Reading("JSON")
    try:
        document = parse(text)
    except ValueError as error:
        lines = [(number, line) for number, line in enumerate(_lines(text), start=1) if _is_data(line)]
        if lines[0][1] == "[" or not any(_is_object(line) for _, line in lines[:2]):
            raise FileError(f"This is not valid JSON: {error}.") from error
        reading.format = "JSON Lines"
        for number, line in lines:
            _add_line(reading, f"Line {number}", line, columns)
    else:
        for number, item in enumerate(_items(document), start=1):
            _add_item(reading, f"Item {number}", item, columns)
    return reading


def read_page(html: str, columns: Columns) -> Reading:
    try:
        page = lxml.html.fromstring(html.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    except LxmlError as error:
        raise FileError("This web page cannot be read.") from error
    reading = Reading("ClaimReview")
    for number, script in enumerate(page.xpath("//script[@type='application/ld+json']/text()"), start=1):
        if "claimreview" in script.lower():
            _add_line(reading, f"JSON-LD block {number}", script, columns)
    if not reading.records:
        raise FileError("This web page has no ClaimReview markup in JSON-LD.")
    return reading


def write_lines(items: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    for item in items:
        yield f"{dump(item)}\n".encode()


def write_list(items: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    yield b"["
    for count, item in enumerate(items):
        yield f"{',' if count else ''}\n{dump(item)}".encode()
    yield b"\n]\n"


def dump(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    # Some readers of JSON Lines take these for the end of a line.
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def parse(text: str) -> Any:
    """Raises `ValueError`. Raw line breaks in strings are let through: publishers' markup is full of them."""
    try:
        return json.loads(text, strict=False, parse_constant=lambda name: None)
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def _lines(text: str) -> list[str]:
    return [
        line.strip("\ufeff \t").removesuffix(",") for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    ]


def _is_data(line: str) -> bool:
    return bool(line) and not line.startswith(("#", "//"))


def _is_object(line: str) -> bool:
    try:
        return isinstance(parse(line), dict)
    except ValueError:
        return False


def _add_line(reading: Reading, place: str, line: str, columns: Columns) -> None:
    try:
        document = parse(line)
    except ValueError as error:
        cause = f"{error.msg} at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
        reading.records.append(Record(place, error=f"It is not valid JSON: {cause}."))
    else:
        for item in _items(document):
            _add_item(reading, place, item, columns)


def _items(document: Any) -> Iterator[Any]:
    """What lies inside lists and wrappers, in order."""
    waiting = [document]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += reversed(node)
        elif not isinstance(node, dict) or claim_reviews.is_review(node):
            yield node
        elif wrapped := [node[key] for key in WRAPPERS if isinstance(node.get(key), list | dict)]:
            waiting += reversed(wrapped)
        elif "@type" not in node:  # Anything typed is a neighbour in the graph, such as the page or its publisher.
            yield node


def _add_item(reading: Reading, place: str, item: Any, columns: Columns) -> None:
    if not isinstance(item, dict):
        reading.records.append(Record(place, error=f"It is {quoted(dump(item))}, where an object should be."))
    elif claim_reviews.is_review(item):
        reading.format = "ClaimReview"
        reading.records += [Record(place, values) for values in claim_reviews.values_of(item)]
    else:
        positions = columns.match(list(item))
        reading.ignored_columns |= unmatched(list(item), positions)
        reading.records.append(Record(place, columns.pick(positions, list(item.values()))))
