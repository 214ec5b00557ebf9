"""From pressing submit to scores on screen, in a real browser: `python -m benchmarks.submit_to_scores`.

Each claim is new and has ten pages of its own on a loopback server. The desk is warm.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.made_up_claims import claim_text, serve_evidence
from tests.support.instance import Desk
from tests.support.pages import PageServer

PAGES = 10
WARM_UPS = 2


def seconds_to_scores(page: Page, desk: Desk, pages: PageServer, number: int, words: int) -> float:
    page.goto(f"{desk.url}/claims/new/")
    page.get_by_label("Claim", exact=True).fill(claim_text(number))
    page.get_by_label("Links").fill("\n".join(item["url"] for item in serve_evidence(pages, number, PAGES, words)))
    time.sleep(1)  # A person takes at least this long, and the search for related claims is over by then.
    started = time.monotonic()
    page.get_by_role("button", name="Check this claim").click()
    page.locator(".credibility").nth(PAGES - 1).wait_for(timeout=120_000)
    return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=11)
    parser.add_argument("--words", type=int, default=800, help="words on each page")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, PageServer() as pages, sync_playwright() as playwright:
        with Desk(Path(folder)):
            pass  # The first start makes the database.
        desk = Desk(Path(folder))
        started = time.monotonic()
        with desk:
            print(f"Warm start to the sign-in link: {time.monotonic() - started:.1f} s")
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(desk.admin_link)
            numbers = range(WARM_UPS + options.claims)
            seconds = [seconds_to_scores(page, desk, pages, number, options.words) for number in numbers][WARM_UPS:]
            memory = sum(process.memory_info().rss for process in desk.processes("score"))
    print(f"Submit to scores: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"Scoring worker with its parent process: {memory / 1e6:,.0f} MB resident")


if __name__ == "__main__":
    main()
