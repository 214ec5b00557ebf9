"""What every reader yields, and how a file's column names are matched to ours."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


class FileError(Exception):
    """The file as a whole cannot be read. The message names the cause and the fix."""


@dataclass(frozen=True)
class Record:
    """One row's values under our column names, or why it has none. `place` is where a person finds the row."""

    place: str
    values: Mapping[str, Any] = field(default_factory=dict)
    error: str = ""


@dataclass
class Reading:
    format: str
    records: list[Record] = field(default_factory=list)
    ignored_columns: set[str] = field(default_factory=set)
    guessed_encoding: str = ""


@dataclass(frozen=True)
class Columns:
    """`aliases` gives the other names of each column, best first. The first column is the required one."""

    aliases: Mapping[str, Sequence[str]]
    repeatable: frozenset[str] = frozenset()
    """These may be spread over several columns: "Evidence 1", "Evidence 2"."""

    @property
    def required(self) -> str:
        return next(iter(self.aliases))

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        return {column: [name_key(name) for name in (column, *aliases)] for column, aliases in self.aliases.items()}

    def match(self, names: Sequence[object]) -> dict[str, list[int]]:
        """The positions in `names` of each column that is there."""
        keys = [name_key(str(name)) for name in names]
        found = {}
        for column, wanted in self._keys.items():
            if column in self.repeatable:
                positions = [position for position, key in enumerate(keys) if key.rstrip("0123456789") in wanted]
            else:
                best = next((name for name in wanted if name in keys), None)
                positions = [position for position, key in enumerate(keys) if key == best]
            if positions:
                found[column] = positions
        return found

    def pick(self, positions: Mapping[str, list[int]], cells: Sequence[Any]) -> dict[str, Any]:
        """A repeatable column gives a list of cells."""
        values = {column: [cells[at] for at in found if at < len(cells)] for column, found in positions.items()}
        return {column: found if column in self.repeatable else found[0] for column, found in values.items() if found}


def name_key(name: str) -> str:
    """Equal for "External ID", "external_id" and "externalId (optional)"."""
    return re.sub(r"\([^()]*\)|[\W_]", "", fold(name))


def fold(text: str) -> str:
    """Without case, full-width forms or Latin accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


def unmatched(names: Sequence[object], positions: Mapping[str, list[int]]) -> set[str]:
    used = {position for found in positions.values() for position in found}
    return {_short(name, 60) for position, name in enumerate(names) if position not in used} - {""}


def quoted(value: object, length: int = 60) -> str:
    """A value from the file, fit for a message."""
    return f"“{_short(value, length)}”"


def _short(value: object, length: int) -> str:
    text = "".join(character for character in " ".join(str(value).split())[: length + 1] if character.isprintable())
    return f"{text[:length]}…" if len(text) > length else text
