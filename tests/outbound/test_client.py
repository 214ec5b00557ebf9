import gzip
import logging
import ssl
import subprocess
import threading
import tracemalloc
from ipaddress import ip_address
from itertools import chain, repeat

import pytest

from factcheck.outbound import client, limits, transport
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.guard import Allowed, parse_allow
from factcheck.outbound.transport import resolve as system_resolve
from tests.support.pages import LOOPBACK, PageServer, response_head

MEGABYTE = b"a" * limits.MEBIBYTE


def body_of(url, allowed=LOOPBACK, **options):
    return client.get(url, {}, allowed=allowed, **options)[1].body


def failure_of(url, **options):
    with pytest.raises(FetchError) as caught:
        body_of(url, **options)
    return caught.value


def endless(status, headers):
    return lambda: chain([response_head(status, headers)], repeat(MEGABYTE))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    pem = tmp_path_factory.mktemp("tls") / "news.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=news.test"
    options = ["-addext", "subjectAltName=DNS:news.test", "-keyout", pem.with_suffix(".key"), "-out", pem]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    return pem


@pytest.fixture
def tls_server(certificate, monkeypatch, dns):
    dns["news.test"] = dns["other.test"] = ["127.0.0.1"]
    monkeypatch.setattr(transport, "_trust", lambda: ssl.create_default_context(cafile=certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    with PageServer(tls=context) as pages:
        pages.add("/", "secure")
        yield pages


@pytest.mark.parametrize("host", ["127.0.0.1", "2130706433", "0x7f.1", "127.1", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_in_any_spelling(server, dialled, monkeypatch, host):
    monkeypatch.setattr(transport, "resolve", system_resolve)
    failure = failure_of(f"http://{host}:{server.port}/", allowed=Allowed())
    assert (failure.kind, dialled) == (FailureKind.REFUSED_ADDRESS, [])
    assert "FACTCHECK_FETCH_ALLOW" in failure.message


def test_a_redirect_to_a_private_address_is_refused(server, dns, dialled):
    dns["intranet.test"] = ["10.0.0.5"]
    assert failure_of(server.redirect("/out", "http://intranet.test/")).kind == FailureKind.REFUSED_ADDRESS
    assert dialled == [("127.0.0.1", server.port)]


def test_only_the_vetted_address_is_dialled_under_the_hosts_name(server, dns, dialled):
    dns["news.test"] = ["10.0.0.5", "127.0.0.1"]
    server.add("/", "hello")
    assert body_of(f"http://news.test:{server.port}/") == b"hello"
    assert dialled == [("127.0.0.1", server.port)]
    assert server.requests[0].headers["Host"] == f"news.test:{server.port}"


def test_a_name_that_changes_its_answer_is_judged_again(server, monkeypatch, dialled):
    answers = iter(["127.0.0.1", "10.0.0.5"])
    monkeypatch.setattr(transport, "resolve", lambda host: [ip_address(next(answers))])
    server.redirect("/first", "/second")
    assert failure_of(f"http://news.test:{server.port}/first").kind == FailureKind.REFUSED_ADDRESS
    assert dialled == [("127.0.0.1", server.port)]


def test_a_dead_address_gives_way_to_the_next(server, dns):
    dns["news.test"] = ["192.0.2.1", "127.0.0.1"]
    server.add("/", "hello")
    assert body_of(f"http://news.test:{server.port}/", parse_allow("192.0.2.1,127.0.0.1")) == b"hello"


def test_the_certificate_is_checked_against_the_name(tls_server):
    assert body_of(f"https://news.test:{tls_server.port}/") == b"secure"
    assert "certificate" in failure_of(f"https://other.test:{tls_server.port}/").message


def test_the_deadline_holds_under_tls(tls_server):
    tls_server.drip("/slow")
    assert failure_of(f"https://news.test:{tls_server.port}/slow", timeout=0.3).kind == FailureKind.TIMED_OUT


def test_proxy_variables_are_ignored(server, monkeypatch):
    with PageServer() as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url())
        assert body_of(server.add("/", "direct")) == b"direct"
    assert proxy.requests == []


def test_cookies_last_for_one_fetch(server):
    url = server.add("/start", status=302, headers={"Location": "/end#part", "Set-Cookie": "seen=1"})
    end = server.add("/end", "done")
    assert client.get(url, {}, allowed=LOOPBACK)[0] == end
    body_of(end)
    assert [request.headers["Cookie"] for request in server.requests] == [None, "seen=1", None]


def test_a_redirect_loop_ends(server):
    assert failure_of(server.redirect("/loop", "/loop")).kind == FailureKind.TOO_MANY_REDIRECTS
    assert len(server.requests) == limits.MAX_REDIRECTS + 1


@pytest.mark.parametrize(
    "target", ["file:///notes.txt", "ftp://news.test/", "http://news.test:99999/", "/" + "a" * 9000]
)
def test_a_redirect_to_something_else_than_a_page_is_refused(server, dialled, target):
    assert failure_of(server.redirect("/out", target)).kind == FailureKind.INVALID_URL
    assert len(dialled) == 1


def test_a_redirects_body_is_never_read(server):
    assert body_of(server.raw("/out", endless(302, {"Location": server.add("/end", "done")}))) == b"done"


@pytest.mark.parametrize("in_headers", [True, False])
def test_dripping_runs_out_of_time(server, in_headers):
    assert failure_of(server.drip("/", 0.01, in_headers), timeout=0.2).kind == FailureKind.TIMED_OUT


def test_redirects_share_one_deadline(server):
    url = server.add("/loop", status=302, headers={"Location": "/loop"}, delay=0.1)
    assert failure_of(url, timeout=0.25).kind == FailureKind.TIMED_OUT


def test_a_slow_look_up_runs_out_of_time(monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(transport, "resolve", lambda host: answered.wait())
    assert failure_of("http://news.test/", timeout=0.1).kind == FailureKind.TIMED_OUT
    answered.set()


def test_an_oversized_body_is_refused_whether_declared_or_not(server):
    declared = server.add("/declared", headers={"Content-Length": 200 * limits.MEBIBYTE})
    assert failure_of(declared).kind == FailureKind.TOO_LARGE
    assert failure_of(server.raw("/endless", endless(200, {}))).kind == FailureKind.TOO_LARGE


def test_a_compression_bomb_is_never_unpacked(server):
    url = server.add("/", gzip.compress(MEGABYTE * 64), headers={"Content-Encoding": "gzip"})
    tracemalloc.start()
    try:
        assert failure_of(url, max_bytes=limits.MEBIBYTE).kind == FailureKind.TOO_LARGE
        assert tracemalloc.get_traced_memory()[1] < 16 * limits.MEBIBYTE
    finally:
        tracemalloc.stop()


def test_one_sound_layer_of_compression_is_unpacked(server):
    packed = gzip.compress(b"hello")
    assert body_of(server.add("/", packed, headers={"Content-Encoding": "gzip"})) == b"hello"
    for body, encoding in ((gzip.compress(packed), "gzip, gzip"), (b"not gzip", "gzip")):
        assert failure_of(server.add("/", body, headers={"Content-Encoding": encoding})).kind == FailureKind.UNREADABLE


def test_a_broken_site_is_unreachable(server):
    cut_short = server.add("/cut", "half", headers={"Content-Length": 100})
    garbled = server.raw("/garbled", lambda: [b"not http\r\n\r\n"])
    for url in (cut_short, garbled, "http://missing.test/"):
        assert failure_of(url).kind == FailureKind.UNREACHABLE


def test_post_sends_the_exact_bytes_and_follows_no_redirect(server):
    url = server.add("/hook", "moved", status=307, headers={"Location": "/other", "Retry-After": "5"})
    reply = client.post(url, b'{"a": 1}', {"webhook-id": "7"}, allowed=LOOPBACK, timeout=5)
    assert (reply.status, reply.headers["retry-after"], reply.body) == (307, "5", b"moved")
    [request] = server.requests
    assert (request.method, request.body, request.headers["webhook-id"]) == ("POST", b'{"a": 1}', "7")


def test_post_is_guarded(server):
    with pytest.raises(FetchError, match="loopback"):
        client.post(server.add("/hook"), b"", {}, allowed=Allowed(), timeout=5)
    assert server.requests == []


def test_a_delivery_counts_even_if_its_answer_never_ends(server):
    flood = client.post(server.raw("/flood", endless(200, {})), b"", {}, allowed=LOOPBACK, timeout=5)
    assert (flood.status, len(flood.body)) == (200, limits.MAX_REPLY_BYTES)
    assert client.post(server.drip("/drip", 0.01), b"", {}, allowed=LOOPBACK, timeout=1).status == 200


def test_keys_reach_neither_logs_nor_errors(server, caplog):
    caplog.set_level(logging.INFO)
    client.post(server.add("/hook/SECRET"), b"", {}, allowed=LOOPBACK, timeout=5)
    with pytest.raises(FetchError) as caught:
        client.post(server.url("/hook/SECRET"), b"", {"Key": "SECRET\n"}, allowed=LOOPBACK, timeout=5)
    assert "SECRET" not in caplog.text + repr(caught.value)
