import sys
from contextlib import closing

import psutil
import pytest

from factcheck.outbound import limits
from factcheck.outbound.failures import FetchError
from factcheck.outbound.reading.sandbox import Sandbox
from tests.support.pages import inflating_pdf


def started_server(sandbox):
    before = set(psutil.Process().children())
    sandbox.read(b"start", "")
    [server] = set(psutil.Process().children()) - before
    return server


def test_a_slow_document_is_stopped_and_the_next_is_read():
    with closing(Sandbox(seconds=1)) as sandbox:
        with pytest.raises(FetchError, match="too much time or memory"):
            sandbox.read(b"<div><a href=x>a</a> b</div>" * 49_000, "text/html")
        assert sandbox.read(b"next", "").text == "next"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_greedy_document_is_stopped_and_the_next_is_read():
    with closing(Sandbox(seconds=60, memory_bytes=300 * limits.MEBIBYTE)) as sandbox:
        with pytest.raises(FetchError, match="too much time or memory"):
            sandbox.read(inflating_pdf(400), "")
        assert sandbox.read(b"next", "").text == "next"


def test_a_killed_server_is_replaced():
    with closing(Sandbox()) as sandbox:
        started_server(sandbox).kill()
        assert sandbox.read(b"next", "").text == "next"


def test_the_server_holds_no_keys_and_ends_with_its_owner(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    with closing(Sandbox()) as sandbox:
        server = started_server(sandbox)
        assert "OPENAI_API_KEY" not in server.environ()
        sandbox._server[1].close()  # all that the server sees of an owner's `kill -9`
        assert server.wait(timeout=10) == 0


def test_a_server_that_cannot_start_is_not_blamed_on_the_document(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nonexistent/python")
    with pytest.raises(FetchError, match="could not start its document reader"):
        Sandbox().read(b"text", "")
