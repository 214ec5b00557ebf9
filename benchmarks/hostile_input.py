"""What hostile pages cost before they are refused: `python -m benchmarks.hostile_input`.

Everything is served from loopback, and names are answered by a stand-in resolver. Memory is the most that this
process and its readers together (proportional set size, so Linux only) rose above where they began.
"""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from ipaddress import ip_address
from itertools import chain, repeat
from unittest.mock import patch

import psutil

from factcheck.outbound import limits, transport
from factcheck.outbound.failures import FetchError
from factcheck.outbound.pages import fetch_page
from tests.support.pages import LOOPBACK, PageServer, inflating_pdf, loopback_only, response_head, text_pdf

MEGABYTE = b"a" * limits.MEBIBYTE
ADDRESSES = {"127.0.0.1": [ip_address("127.0.0.1")], "intranet.test": [ip_address("10.0.0.5")]}


def hostile_urls(server: PageServer) -> dict[str, str]:
    return {
        "compression bomb (1 GB)": server.add(
            "/bomb", gzip.compress(MEGABYTE) * 1024, headers={"Content-Encoding": "gzip"}
        ),
        "200 MB page, length not declared": server.raw(
            "/huge", lambda: chain([response_head(200, {})], repeat(MEGABYTE, 200))
        ),
        "5,000-page PDF": server.add("/long", text_pdf("Minutes", pages=5000)),
        "PDF that inflates to 1 GB": server.add("/inflating", inflating_pdf(1024)),
        "HTML nested 100,000 deep": server.add("/deep", "<div>" * 100_000),
        "HTML with a million tags": server.add("/wide", "<p>a" * 1_000_000),
        "HTML just under the tag limit": server.add("/slow", "<div><a href=x>a</a> b</div>" * 49_000),
        "redirect loop": server.redirect("/loop", "/loop"),
        "name with a private address": "http://intranet.test/",
        "redirect to a private address": server.redirect("/inward", "http://intranet.test/"),
        "headers that drip for ever": server.drip("/headers", in_headers=True),
        "body that drips for ever": server.drip("/body"),
    }


def memory_in_use() -> int:
    total, this = 0, psutil.Process()
    for process in (this, *this.children(recursive=True)):
        with suppress(psutil.Error):  # a reader may end while it is measured
            total += process.memory_full_info().pss
    return total


def outcome_of(url: str) -> tuple[str, float]:
    start = time.perf_counter()
    try:
        outcome = f"read {len(fetch_page(url, allowed=LOOPBACK).text):,} characters"
    except FetchError as error:
        outcome = f"{error.kind}: {error}"
    return outcome, time.perf_counter() - start


def measure(name: str, url: str) -> None:
    before = peak = memory_in_use()
    with ThreadPoolExecutor(1) as pool:
        fetch = pool.submit(outcome_of, url)
        while wait([fetch], timeout=0.02).not_done:
            peak = max(peak, memory_in_use())
    outcome, seconds = fetch.result()
    print(f"{name:34}{seconds:6.2f} s{(peak - before) / limits.MEBIBYTE:6.0f} MB  {outcome}")


def main() -> None:
    with PageServer() as server, loopback_only(), patch.object(transport, "resolve", ADDRESSES.get):
        fetch_page(server.article("/warm", "Warm", "The reader has started."), allowed=LOOPBACK)
        for name, url in hostile_urls(server).items():
            measure(name, url)


if __name__ == "__main__":
    main()
