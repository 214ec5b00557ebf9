import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


@pytest.fixture
def sign_in(desk, new_page):
    """A page of its own for a person, signed in by a one-time link."""

    def as_person(username="admin", role=None, **options):
        if role:
            desk.token(username)
            desk.sql("UPDATE factcheck_user SET role = %s WHERE username = %s", [role, username])
        page = new_page(**options)
        page.goto(desk.link(username))
        return page

    return as_person


@pytest.fixture
def audit():
    """Checks the page as it stands: no serious accessibility fault, and no sideways scrolling."""

    def check(page):
        violations = Axe().run(page).response["violations"]
        serious = [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in violations
            if fault["impact"] in ("serious", "critical")
        ]
        assert serious == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    return check
