import uuid

import psycopg
import pytest
from django.conf import settings

from factcheck.embedded.servers import database_url


@pytest.fixture
def empty_database(servers):
    """The address of a database that nothing has touched."""
    name = f"empty_{uuid.uuid4().hex}"
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return database_url(settings.SOCKETS, name)
