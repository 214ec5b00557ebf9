from ipaddress import ip_address

import pytest

from factcheck.outbound import transport
from tests.support.pages import PageServer, loopback_only


@pytest.fixture
def server():
    with PageServer() as pages:
        yield pages


@pytest.fixture(autouse=True)
def dialled():
    with loopback_only() as addresses:
        yield addresses


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The stand-in resolver's records: a test adds names, and no other name exists."""
    records = {"127.0.0.1": ["127.0.0.1"]}
    monkeypatch.setattr(transport, "resolve", lambda host: [ip_address(answer) for answer in records.get(host, [])])
    return records
