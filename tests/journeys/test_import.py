from pathlib import Path

from playwright.sync_api import expect

FILE = """Checks from Saltmere
Claim;Rating;Date;ID
The Saltmere café closed for good.;Half True;03/04/2024;s1
=The Saltmere ferry is free.;Faux;05/04/2024;s2
;False;;s3
"""


def test_a_moderator_imports_a_spreadsheet_and_exports_it_again(desk, sign_in, audit):
    page = sign_in()
    page.goto(f"{desk.url}/imports/")
    page.get_by_label("File").set_input_files(
        {"name": "saltmere.csv", "mimeType": "text/csv", "buffer": FILE.encode("cp1252")}
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("could have the day or the month first")).to_be_visible()

    page.get_by_label("Date order").select_option("day-first")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_label("Half True").select_option("misleading")
    page.get_by_label("Archive only").check()
    audit(page)
    page.get_by_role("button", name="Import 2 rows").click()
    page.locator("[data-state=done]").wait_for()
    expect(page.get_by_role("listitem").filter(has_text="Line 5")).to_contain_text("Left out")
    audit(page)

    page.get_by_role("link", name="Import another file").click()
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    exported = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert '"The Saltmere café closed for good.","s1","","2024-04-03","misleading"' in exported
    assert '"\'=The Saltmere ferry is free.","s2","","2024-04-05","false"' in exported


def test_the_dashboard_is_usable_on_a_dark_phone(desk, sign_in, audit):
    desk.api.submit("The Saltmere pier was painted blue.", [])
    page = sign_in(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page.get_by_role("link", name="Dashboard").click()
    page.get_by_role("link", name="12 months").click()
    page.get_by_text("Show the numbers").first.click()
    expect(page.get_by_role("table", name="Claims received and decided").get_by_role("row")).to_have_count(13)
    audit(page)


def test_an_admin_imports_source_notes(desk, sign_in):
    page = sign_in()
    page.goto(f"{desk.url}/admin/factcheck/sourcenote/")
    page.get_by_role("link", name="Import a list").click()
    listed = {"name": "list.csv", "mimeType": "text/csv", "buffer": b"domain,category\nsaltmere-jokes.test,satire\n"}
    page.get_by_label("File").set_input_files(listed)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See all source notes").click()
    expect(page.get_by_role("row").filter(has_text="saltmere-jokes.test")).to_contain_text("Satire")
