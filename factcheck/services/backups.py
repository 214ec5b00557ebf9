"""All of the desk's data in one zip file: a manifest, and each table in Postgres's COPY format.

The manifest lists the migrations that shaped the tables, so a later release can rebuild that shape and migrate it on.
"""

import os
import shutil
import zlib
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from psycopg.sql import SQL, Composed, Identifier
from pydantic import BaseModel, ValidationError

from factcheck import __version__

MANIFEST = "manifest.json"
CHUNK_BYTES = 1 << 20


class BackupError(Exception):
    pass


class Table(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None
    """Ids of erased rows are never given out again."""


class Manifest(BaseModel):
    format: Literal[1]
    version: str
    created: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]

    def __str__(self) -> str:
        claims = self.tables["factcheck_claim"].rows
        return (
            f"{claims:,} claim{'' if claims == 1 else 's'}, {sum(t.rows for t in self.tables.values()):,} rows in all"
        )


def save(path: Path) -> Manifest:
    """One consistent moment, taken while the desk keeps running. The file appears only once it is whole."""
    draft = path.with_name(f"{path.name}.partial")
    try:
        # Private from the start: it holds password hashes and webhook secrets.
        with open(draft, "wb", opener=partial(os.open, mode=0o600)) as file:
            manifest = _save_all(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return manifest


def restore(path: Path) -> Manifest:
    """Replaces all data, in one transaction: a damaged backup changes nothing."""
    try:
        with ZipFile(path) as archive, transaction.atomic():
            manifest = _read_manifest(archive)
            _rebuild_tables(manifest)
            for name, table in manifest.tables.items():
                _load_table(archive, name, table)
            _check_constraints()
    except (BadZipFile, zlib.error, EOFError, KeyError, psycopg.DataError, psycopg.IntegrityError) as error:
        raise BackupError(f"{path} is damaged, or is not a backup of a desk ({error}).") from None
    call_command("migrate", verbosity=0, skip_checks=True)
    return manifest


def has_work() -> bool:
    """Whether anybody has done anything here. All that people do leaves an audit entry."""
    return "factcheck_auditentry" in table_names() and bool(_column("SELECT 1 FROM factcheck_auditentry LIMIT 1"))


def table_names() -> list[str]:
    """By prefix and not by model, since the database may be a release behind the code."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    names = connection.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) and name != "django_migrations"]


@transaction.atomic
def _save_all(file: IO[bytes]) -> Manifest:
    _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    if not (names := table_names()):
        raise BackupError("There is no desk here to back up. Check FACTCHECK_HOME or DATABASE_URL.")
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = Manifest(
            format=1,
            version=__version__,
            created=timezone.now().isoformat(timespec="seconds"),
            migrations=sorted(MigrationRecorder(connection).applied_migrations()),
            tables={name: _save_table(archive, name) for name in names},
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _save_table(archive: ZipFile, name: str) -> Table:
    columns = _column(
        "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass"
        " AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum",
        name,
    )
    with connection.connection.cursor() as cursor, archive.open(f"tables/{name}.tsv", "w", force_zip64=True) as file:
        with cursor.copy(_copy(name, columns, "TO STDOUT")) as copy:
            for chunk in copy:
                file.write(chunk)
        rows = cursor.rowcount
    last_id = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
    return Table(columns=columns, rows=rows, last_id=_column(last_id, name)[0] if "id" in columns else None)


def _read_manifest(archive: ZipFile) -> Manifest:
    try:
        manifest = Manifest.model_validate_json(archive.read(MANIFEST))
    except ValidationError:
        raise BackupError("This is not a backup that this release can read. A newer one may have made it.") from None
    if set(manifest.migrations) - MigrationExecutor(connection).loader.disk_migrations.keys():
        raise BackupError(f"This backup was made by version {manifest.version}. Upgrade the desk, then restore it.")
    return manifest


def _rebuild_tables(manifest: Manifest) -> None:
    """Leaves empty tables of the shape that the backup was made from."""
    old = table_names()
    triggers = "pg_trigger WHERE NOT tgisinternal AND tgrelid = ANY(%s::regclass[])"
    for function in _column(f"SELECT DISTINCT tgfoid::regproc::text FROM {triggers}", old):
        _execute(f"DROP FUNCTION {function} CASCADE")
    _execute(SQL("DROP TABLE IF EXISTS {} CASCADE").format(_names([*old, "django_migrations"])))
    executor = MigrationExecutor(connection)
    graph, wanted = executor.loader.graph, set(manifest.migrations)
    order = dict.fromkeys(key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf))
    executor.migrate([], plan=[(graph.nodes[key], False) for key in order if key in wanted])
    _check_constraints()
    # Migrations add rows of their own, such as the default rating scale.
    _execute(SQL("TRUNCATE {}").format(_names(table_names())))


def _load_table(archive: ZipFile, name: str, table: Table) -> None:
    with connection.connection.cursor() as cursor, archive.open(f"tables/{name}.tsv") as file:
        with cursor.copy(_copy(name, table.columns, "FROM STDIN")) as copy:
            shutil.copyfileobj(file, copy, CHUNK_BYTES)
        if cursor.rowcount != table.rows:
            raise BackupError(f"The backup is damaged: {name} has {cursor.rowcount} of its {table.rows} rows.")
    if table.last_id is not None:
        _column("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", name, table.last_id)


def _check_constraints() -> None:
    _execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")


def _copy(name: str, columns: list[str], direction: str) -> Composed:
    return SQL("COPY {} ({}) {}").format(Identifier(name), _names(columns), SQL(direction))


def _names(names: list[str]) -> Composed:
    return SQL(", ").join(map(Identifier, names))


def _execute(statement: str | Composed) -> None:
    connection.connection.execute(statement)


def _column(query: str, *parameters: Any) -> list[Any]:
    return [row[0] for row in connection.connection.execute(query, parameters)]
