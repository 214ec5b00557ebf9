"""The reference needs nothing from other hosts, and runs under the desk's content security policy."""

from playwright.sync_api import expect


def test_the_reference_lists_the_endpoints_and_tries_one(page, live_server, api, client):
    client.force_login(api.user)
    page.context.add_cookies(
        [{"name": name, "value": cookie.value, "url": live_server.url} for name, cookie in client.cookies.items()]
    )
    requested = []
    page.on("request", lambda request: requested.append(request.url))

    page.goto(f"{live_server.url}/api/v1/docs/")
    page.get_by_role("button", name="Authorize").click()
    page.locator(".auth-container input").fill(api.token)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    page.get_by_text("Read the desk's rating scale").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text("mostly_true", timeout=60_000)
    assert all(url.startswith((live_server.url, "data:", "blob:")) for url in requested)
