import psycopg
from django.conf import settings


def test_postgres_has_pgvector_and_speaks_utf8(servers):
    with psycopg.connect(settings.DATABASE_URL) as connection:
        assert connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchone()
        assert connection.execute("SELECT lower('ÉΣЖ')").fetchone() == ("éσж",)


def test_neither_server_listens_on_the_network(broker):
    assert broker.config_get("port") == {"port": "0"}
    with psycopg.connect(settings.DATABASE_URL) as connection:
        assert connection.execute("SHOW listen_addresses").fetchone() == ("",)
