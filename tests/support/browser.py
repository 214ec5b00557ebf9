"""Fixtures for a real browser: the Chromium on PATH."""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django would take for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def console_errors():
    """What the browser has complained of. A test that expects a complaint checks it and clears the list."""
    return []


@pytest.fixture
def new_page(browser, console_errors):
    """Opens a page with cookies of its own, for each person in a test. Takes Playwright's context options."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert console_errors == []


@pytest.fixture
def page(new_page):
    return new_page()
