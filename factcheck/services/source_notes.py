"""The desk's notes on sites. They are shown beside the model's score and never reach a detector."""

import re
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import transaction

from factcheck import limits
from factcheck.models import Role, SourceNote, User
from factcheck.outbound.urls import normalise_url, source_of
from factcheck.services import audit, imports
from factcheck.services.access import require
from factcheck.services.validation import clean_text
from factcheck.transfer import files
from factcheck.transfer.ratings import rating_key
from factcheck.transfer.records import Columns, FileError, Record, quoted

COLUMNS = Columns(
    {
        "source": ["domain", "site", "website", "host", "url"],
        "standing": ["category", "rating", "label", "type"],
        "note": ["notes", "comment", "reason", "description"],
    }
)
# "Mixed" and "biased" are left out: a list that says so has not called the site unreliable.
WORDS = {
    SourceNote.Standing.TRUSTED: ["trusted", "reliable", "credible", "trustworthy"],
    SourceNote.Standing.UNRELIABLE: ["unreliable", "fake", "fake news", "conspiracy", "rumor", "rumour", "hoax"],
    SourceNote.Standing.SATIRE: ["satire", "satirical", "parody"],
}
STANDING_OF = {word: standing for standing, words in WORDS.items() for word in words}


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {**self.counts, "left out": len(self.problems)}
        return "; ".join(f"{outcome}: {count:,}" for outcome, count in counts.items() if count) or "no rows"


def clean_source(written: str) -> str:
    """The site that `written` names. A part of a site is refused: one column's rating is not the whole paper's."""
    address = clean_text("source", written, limits.NAME_CHARACTERS, required=True)
    try:
        parts = urlsplit(normalise_url(address if "://" in address else f"https://{address}"))
    except ValueError:
        parts = urlsplit("")
    host = re.sub(r"^www\d?\.(?=.+\.)", "", parts.hostname or "")
    if "." not in host:
        raise ValidationError({"source": f"{quoted(address)} is not a domain, such as example.org."})
    site = source_of(host)
    if site != host or parts.path.strip("/"):
        message = f"{quoted(address)} is only a part of {site}, and a note covers a whole site."
        raise ValidationError({"source": message})
    return site


@transaction.atomic
def save(actor: User, note: SourceNote) -> None:
    require(actor, Role.ADMIN)
    note.source = clean_source(note.source)
    note.save()
    audit.record(actor, "source_noted", f"marked {note.source} as {note.standing}", note=note.note)


@transaction.atomic
def remove(actor: User, notes: list[SourceNote]) -> None:
    require(actor, Role.ADMIN)
    SourceNote.objects.filter(pk__in=[note.pk for note in notes]).delete()
    sites = ", ".join(note.source for note in notes)
    audit.record(actor, "source_notes_removed", f"removed source notes ({len(notes):,})", note=sites)


@transaction.atomic
def import_file(actor: User, file_name: str, content: bytes, *, credit: str = "", replace: bool = False) -> Report:
    """Without `replace`, a site that has a note keeps it. `credit` names the list in each note."""
    require(actor, Role.ADMIN)
    report = Report()
    listed = _listed(_read(content), credit, report)
    present = {note.source: (note.standing, note.note) for note in SourceNote.objects.all()}
    changed = []
    for note in listed:
        if note.source not in present:
            outcome = "added"
        elif present[note.source] == (note.standing, note.note):
            outcome = "already here"
        else:
            outcome = "replaced" if replace else "kept as they were"
        report.counts[outcome] += 1
        if outcome in ("added", "replaced"):
            changed.append(note)
    SourceNote.objects.bulk_create(
        changed, batch_size=1000, update_conflicts=True, unique_fields=["source"], update_fields=["standing", "note"]
    )
    audit.record(actor, "source_notes_imported", f"imported source notes from {quoted(file_name)} ({report})")
    return report


def _read(content: bytes) -> list[Record]:
    imports.check_size(content)
    try:
        records = files.read(content, COLUMNS, unpacked_limit=imports.UNPACKED_BYTES).records
    except FileError as error:
        raise ValidationError({"file": str(error)}) from error
    if records and not any("standing" in record.values for record in records):
        raise ValidationError({"file": "No column is named “standing” or “category”."})
    return records


def _listed(records: list[Record], credit: str, report: Report) -> list[SourceNote]:
    notes: dict[str, SourceNote] = {}
    for record in records:
        try:
            note = _note(record, credit)
        except ValidationError as error:
            report.problems.append(f"{record.place}: {error.messages[0]}")
            continue
        if (first := notes.setdefault(note.source, note)).standing != note.standing:
            report.problems.append(f"{record.place}: {note.source} is listed as {first.standing} further up.")
    return list(notes.values())


def _note(record: Record, credit: str) -> SourceNote:
    if record.error:
        raise ValidationError(record.error)
    site, wording, note = (str(record.values.get(column) or "").strip() for column in COLUMNS.aliases)
    source = clean_source(site)
    word = rating_key(wording)
    if word not in STANDING_OF:
        raise ValidationError(f"{source} is rated {quoted(wording)}, which is not trusted, unreliable or satire.")
    listing = f"Listed as “{word}”{f' by {credit}' if credit else ''}." if credit or word != STANDING_OF[word] else ""
    note = clean_text("note", f"{note} {listing}", limits.NOTE_CHARACTERS)
    return SourceNote(source=source, standing=STANDING_OF[word], note=note)
