"""A real browser against a whole running desk: web server, Celery workers, Postgres, Redis and the shipped weights."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.llm import RATIONALE
from tests.support.pages import PageServer, text_pdf

STORY = (
    "The Saltmere ferry resumed service on 2 March, the harbour office said. It had been laid up since the autumn "
    "storms, and now sails four times a day. Fares are unchanged, and season tickets from last year remain valid."
)


@pytest.fixture
def slow_model(desk):
    desk.llm.verdict, desk.llm.delay = "true", 1.5
    yield
    desk.llm.verdict, desk.llm.delay = "false", 0


@pytest.fixture
def sign_off_required(desk, sign_in):
    admin = sign_in()

    def require(on):
        admin.goto(f"{desk.url}/admin/factcheck/desksettings/")
        admin.get_by_label("Require sign-off").set_checked(on)
        admin.get_by_role("button", name="Save", exact=True).click()
        expect(admin.get_by_text("was changed successfully")).to_be_visible()

    require(True)
    yield admin
    require(False)


def test_a_claim_is_submitted_watched_decided_and_corrected(desk, sign_in, audit, slow_model):
    page = sign_in()
    with PageServer() as pages:
        page.keyboard.press("n")
        page.get_by_label("Claim", exact=True).fill("The Saltmere ferry resumed service in March.")
        links = [pages.article("/ferry", "Ferry is back", STORY), pages.add("/gone", "", status=404)]
        page.get_by_label("Links").fill("\n".join(links))
        minutes = text_pdf("The board noted that the Saltmere ferry has been sailing again since March.")
        page.get_by_label("PDF files").set_input_files(
            {"name": "minutes.pdf", "mimeType": "application/pdf", "buffer": minutes}
        )
        audit(page)
        page.get_by_role("button", name="Check this claim").click()
        expect(page.locator(".credibility")).to_have_count(2)
    expect(page.locator("#ecfend")).to_contain_text("likely to be true")
    expect(page.locator("#item-2").get_by_role("button", name="Retry")).to_be_visible()
    expect(page.locator("#judgement")).to_contain_text(RATIONALE)
    expect(page.locator("#live")).to_have_attribute("data-status", "done")
    expect(page.locator("#live")).not_to_have_attribute("hx-get", re.compile("."))
    expect(page.get_by_label("Explanation")).to_have_value(RATIONALE)
    audit(page)

    page.get_by_role("link", name="Found in item").first.click()
    expect(page.locator("mark")).to_contain_text("Saltmere ferry")
    audit(page)
    page.go_back()

    page.keyboard.press("d")
    page.keyboard.press("Space")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#decision")).to_contain_text("Version 1, by admin")

    page.get_by_text("Correct the decision").click()
    page.get_by_label("Mostly true").check()
    page.get_by_label("What changed, and why").fill("Night sailings began later.")
    page.get_by_role("button", name="Record correction").click()
    expect(page.locator("#timeline")).to_contain_text("corrected the decision to “Mostly true”")


def test_typing_survives_live_updates_and_other_actions(desk, sign_in, slow_model):
    page = sign_in()
    claim = desk.api.submit("The Saltmere ferry sails four times a day.", [{"text": STORY}])
    page.goto(f"{desk.url}/claims/{claim}/")
    page.get_by_label("Explanation").fill("My own words")
    page.locator("#add-evidence summary").click()
    page.get_by_label("Links").fill("https://half-typed.example")
    expect(page.locator("#live")).to_have_attribute("data-status", "done")
    expect(page.get_by_label("Explanation")).to_have_value("My own words")
    expect(page.get_by_label("Links")).to_have_value("https://half-typed.example")
    page.get_by_role("textbox", name="Comment").fill("Asked the harbour office.")
    page.get_by_role("button", name="Comment").dblclick()
    expect(page.locator("#entries").get_by_text("Asked the harbour office.")).to_have_count(1)
    expect(page.get_by_label("Explanation")).to_have_value("My own words")


def test_a_decision_is_sent_back_edited_and_signed_off(desk, sign_in, audit, sign_off_required):
    editor, author = sign_off_required, sign_in("day-shift", "moderator")
    address = f"{desk.url}/claims/{desk.api.submit('The Dunmoor library has closed.', [])}/"
    author.goto(address)
    author.get_by_label("Unproven").check()
    author.get_by_role("button", name="Ask for sign-off").click()
    expect(author.get_by_text("An editor other than its author")).to_be_visible()

    editor.goto(address)
    expect(editor.get_by_text("day-shift is also on this claim")).to_be_visible()
    audit(editor)
    editor.get_by_label("Note to the author").fill("Say whom you asked.")
    editor.get_by_role("button", name="Send back").click()
    expect(editor.locator("#decision")).to_contain_text("Sent back by admin")

    author.reload()
    author.get_by_label("Explanation").fill("The library did not answer.")
    author.get_by_role("button", name="Ask for sign-off").click()
    expect(author.locator("#decision")).to_contain_text("Version 2")
    editor.reload()
    editor.get_by_label("Note to the author").press("Control+Enter")
    expect(editor.locator("#decision")).to_contain_text("Signed off by admin")


def test_a_file_is_imported_and_its_claims_are_worked_by_keyboard(desk, sign_in, audit):
    page = sign_in()
    page.get_by_role("link", name="Import and export").click()
    rows = "claim;tags\nThe Northwick quarry reopened.;quarry\nThe Northwick quarry employs 90 people.;quarry\n"
    page.locator("[type=file]").set_input_files(
        {"name": "claims.csv", "mimeType": "text/csv", "buffer": rows.encode("utf-16")}
    )
    page.get_by_role("button", name="Preview").click()
    audit(page)
    page.get_by_role("button", name=re.compile("^Import")).click()
    expect(page.locator("[data-state]")).to_have_attribute("data-state", "done")

    page.goto(f"{desk.url}/?tag=quarry&sort=oldest")
    for key in "jxjx":
        page.keyboard.press(key)
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Updated 2 claims.")).to_be_visible()
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Next", exact=True)).to_be_visible()
    page.keyboard.press("j")
    expect(page.locator("h1")).to_have_text("The Northwick quarry employs 90 people.")
    expect(page.get_by_role("region", name="Related claims")).to_contain_text("quarry reopened")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Next and previous claim")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_pages_are_accessible_and_fit_the_screen(desk, sign_in, audit, width, scheme):
    page = sign_in(viewport={"width": width, "height": 800}, color_scheme=scheme)
    claim = desk.api.submit(
        f"افتتح الجسر في مايو 大桥于五月通车 {'W' * 150}", [{"text": STORY}, {"text": "افتتح الجسر"}]
    )
    desk.api.finished(claim)
    paths = ["", "claims/new/", "dashboard/", "imports/", "people/", "tokens/", "webhooks/", "status/", "password/"]
    paths += [f"claims/{claim}/", f"claims/{claim}/report/", "admin/factcheck/experience/", "sign-in/"]
    for path in paths:
        page.goto(f"{desk.url}/{path}")
        audit(page)
