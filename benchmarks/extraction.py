"""How well and how fast pages are read: `python -m benchmarks.extraction DATA/pages`.

The folder holds saved pages with `scrapinghub_gold.jsonl` (whole gold texts) and `trafilatura_gold.jsonl` (snippets
that must and must not be found). Pages are served from loopback with no charset in the header, and really fetched.
"""

import argparse
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from typing import Any
from urllib.parse import quote

from factcheck.outbound.failures import FetchError
from factcheck.outbound.pages import fetch_page
from tests.support.pages import LOOPBACK, PageServer

TARGET_F1 = 0.90
BATCH, THREADS = 10, 8


def word_f1(found: str, gold: str) -> float:
    found_words, gold_words = (Counter(re.findall(r"\w+", text.lower())) for text in (found, gold))
    return 2 * (found_words & gold_words).total() / (found_words.total() + gold_words.total())


def text_at(url: str) -> str:
    """A refused page scores as an empty one."""
    try:
        return " ".join(fetch_page(url, allowed=LOOPBACK).text.split())
    except FetchError as error:
        print(f"refused {url}: {error}")
        return ""


def serve(server: PageServer, gold_file: Path) -> dict[str, dict[str, Any]]:
    rows = map(json.loads, gold_file.read_bytes().splitlines())
    return {
        server.add(
            quote(f"/{row['file']}"), (gold_file.parent / row["file"]).read_bytes(), content_type="text/html"
        ): row
        for row in rows
    }


def report_snippets(pages: dict[str, dict[str, Any]]) -> None:
    texts = {url: text_at(url) for url in pages}
    for key, label in (("with", "wanted"), ("without", "unwanted")):
        found = [" ".join(snippet.split()) in texts[url] for url, row in pages.items() for snippet in row[key]]
        print(f"{label} snippets found in {len(pages)} pages: {sum(found)} of {len(found)}")


def report_speed(urls: list[str]) -> None:
    seconds = []
    with ThreadPoolExecutor(THREADS) as pool:
        for first in range(0, len(urls) - BATCH + 1, BATCH):
            start = time.perf_counter()
            list(pool.map(text_at, urls[first : first + BATCH]))
            seconds.append(time.perf_counter() - start)
    print(f"{BATCH} pages on {THREADS} threads, warm: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with PageServer() as server:
        articles = serve(server, folder / "scrapinghub_gold.jsonl")
        snippets = serve(server, folder / "trafilatura_gold.jsonl")
        scores = [word_f1(text_at(url), row["articleBody"]) for url, row in articles.items()]
        print(f"word-overlap F1 on {len(scores)} pages: mean {mean(scores):.3f}, lowest {min(scores):.3f}")
        report_snippets(snippets)
        report_speed([*articles, *snippets])
    return int(mean(scores) < TARGET_F1)


if __name__ == "__main__":
    raise SystemExit(main())
