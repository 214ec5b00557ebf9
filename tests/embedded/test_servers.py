import os

import psycopg
import pytest
from django.conf import settings

from factcheck.embedded import conda
from factcheck.embedded.servers import new_socket_folder, run_postgres
from factcheck.environment import SetupError


def test_postgres_has_pgvector_and_speaks_utf8(servers):
    with psycopg.connect(settings.DATABASE_URL) as connection:
        assert connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchone()
        assert connection.execute("SELECT lower('ÉΣЖ')").fetchone() == ("éσж",)


def test_neither_server_listens_on_the_network(broker):
    assert broker.config_get("port") == {"port": "0"}
    with psycopg.connect(settings.DATABASE_URL) as connection:
        assert connection.execute("SHOW listen_addresses").fetchone() == ("",)


def test_data_of_another_major_version_is_refused(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/PG_VERSION").write_text("16\n")
    with pytest.raises(SetupError, match="made by PostgreSQL 16"), run_postgres(tmp_path, new_socket_folder()):
        pass


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root hands Postgres to another user.")
def test_root_is_told_when_postgres_cannot_reach_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(conda, "install", lambda *_: tmp_path / "bin")
    with pytest.raises(SetupError, match="cannot reach"), run_postgres(tmp_path, new_socket_folder()):
        pass
