import json
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection

from factcheck.models import AuditEntry, Claim, Role, Snapshot, User
from factcheck.services import backups, liveness
from tests.support.instance import clean_env, run_command, wait_for
from tests.support.pages import text_pdf

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.zip"))
AWKWARD = "Tabs\tand\nlines, \\N, \\. and “é” 水 🌊 all survive."

pytestmark = pytest.mark.usefixtures("broker")


def contents(url):
    """Every row of every table and the state of every sequence, read without the backup's own code."""
    with psycopg.connect(url) as database:
        tables = [name for (name,) in database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
        tables.remove("django_migrations")
        rows = {name: sorted(database.execute(f"SELECT t::text FROM {name} t")) for name in tables}
        sequences = "SELECT sequencename, last_value FROM pg_sequences WHERE sequencename !~ '^django_migrations'"
        return rows, dict(database.execute(sequences).fetchall())


def test_a_backup_of_a_running_desk_restores_every_table(desk, empty_database, tmp_path):
    claim = desk.api.finished(desk.api.submit(AWKWARD, [{"text": AWKWARD}]))
    upload = "INSERT INTO factcheck_upload SELECT id, %s FROM factcheck_evidence WHERE claim_id = %s"
    desk.sql(upload, [text_pdf("Any bytes.", "A file") + bytes(range(256)), claim["id"]])

    def backup_at_rest():
        before = contents(desk.owner.settings["DATABASE_URL"])
        file = Path(desk.run("backup", tmp_path).splitlines()[-1])
        return before == contents(desk.owner.settings["DATABASE_URL"]) and (file, before)

    file, saved = wait_for(backup_at_rest)
    env = clean_env(tmp_path, DATABASE_URL=empty_database, REDIS_URL=settings.REDIS_URL)
    result = run_command(env, "restore", file)

    assert result.returncode == 0, result.stderr
    assert contents(empty_database) == saved
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_releases_data_migrates_and_opens_whole(db, client, release):
    manifest = backups.restore(release)

    for name in set(manifest.tables) & set(backups.table_names()):
        assert connection.connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] >= manifest.tables[name].rows
    client.force_login(User.objects.filter(role=Role.ADMIN).first())
    assert Claim.objects.count() >= 10
    assert Claim.objects.exclude(decision=None).exists()
    for claim in Claim.objects.all():
        page = client.get(claim.get_absolute_url())
        assert page.status_code == 200
        assert claim.latest_run.roe_rationale in page.text
    with pytest.raises(IntegrityError, match="append-only"):
        Snapshot.objects.update(text="")


def altered(tmp_path, name, change):
    with ZipFile(RELEASES[-1]) as original, ZipFile(tmp_path / "altered.zip", "w") as copy:
        for entry in original.namelist():
            copy.writestr(entry, change(original.read(entry)) if entry == name else original.read(entry))
    return tmp_path / "altered.zip"


def from_the_future(manifest):
    fields = json.loads(manifest)
    return json.dumps(fields | {"version": "99.0", "migrations": [*fields["migrations"], ["factcheck", "9999_later"]]})


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("tables/factcheck_run.tsv", lambda rows: rows.partition(b"\n")[2], "damaged"),
        ("tables/factcheck_claim.tsv", lambda rows: rows[: len(rows) // 2], "damaged"),
        ("manifest.json", from_the_future, "made by version 99.0"),
        ("manifest.json", lambda _: '{"format": 2}', "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(db, tmp_path, name, change, message):
    User.objects.create(username="still-here")
    connection.check_constraints()
    with pytest.raises(CommandError, match=message):
        call_command("restore", altered(tmp_path, name, change))
    assert [user.username for user in User.objects.all()] == ["still-here"]


@pytest.mark.parametrize(("file", "message"), [(__file__, "not a backup"), ("missing.zip", "No such file")])
def test_another_kind_of_file_is_refused(db, file, message):
    with pytest.raises(CommandError, match=message):
        call_command("restore", file)


def test_a_desk_with_work_in_it_is_replaced_only_on_request(db):
    AuditEntry.objects.create(action="erased", summary="did some work")
    connection.check_constraints()
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", RELEASES[-1])
    call_command("restore", RELEASES[-1], "--replace")
    assert not AuditEntry.objects.filter(summary="did some work").exists()


def test_a_running_desk_is_not_restored_over(db):
    liveness.beat(["score"])
    with pytest.raises(CommandError, match="is running"):
        call_command("restore", RELEASES[-1], "--replace")


def test_a_backup_never_overwrites_a_file():
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", __file__)
