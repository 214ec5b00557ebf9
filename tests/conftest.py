"""Real Postgres and Redis for the whole run, started when the first test needs one of them."""

import os

import pytest
import redis
from django.conf import settings
from django.db import connection

from factcheck.embedded import servers as embedded

pytest_plugins = ["tests.support.browser", "tests.support.fixtures"]


@pytest.fixture(scope="session")
def servers():
    with (
        embedded.socket_folder(settings.SOCKETS),
        embedded.run_postgres(settings.HOME, settings.SOCKETS, durable=False),
        embedded.run_redis(settings.HOME, settings.SOCKETS),
    ):
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings(servers):
    """pytest-django asks for this just before it makes the test database."""


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole server is thrown away, so a connection that a thread left open cannot fail the run at its end."""
    return True


@pytest.fixture
def broker(servers):
    """A client of the tests' Redis, which is empty."""
    with redis.Redis.from_url(settings.REDIS_URL) as client:
        client.flushall()
        yield client


@pytest.fixture
def service_env(transactional_db, broker):
    """The environment for a worker or command in another process that shares this test's database and Redis."""
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "factcheck.settings",
        "DATABASE_URL": embedded.database_url(settings.SOCKETS, connection.settings_dict["NAME"]),
    }


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """One whole running desk, with `desk.llm` as its model. Tests share it, so each uses claims of its own."""
    from tests.support.instance import Desk
    from tests.support.llm import LlmServer

    with LlmServer() as llm, Desk(tmp_path_factory.mktemp("desk"), llm) as running:
        yield running
