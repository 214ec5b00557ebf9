import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from random import Random

import pytest

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.pages import Page, fetch_page, read_upload
from tests.support.pages import HTML, LOOPBACK, article_html, image_pdf, text_pdf

STORY = "The Elmford bridge opened in May, two months later than the council had planned."
LONG_STORY = "\n".join(f"On day {day}, engineers checked another span of the bridge for cracks." for day in range(40))
FORM = '<form><input name="user"><input type="password"><button>Go</button></form>'


def fetch(url):
    return fetch_page(url, allowed=LOOPBACK)


def failure_of(url):
    with pytest.raises(FetchError) as caught:
        fetch(url)
    return caught.value


def test_an_article_gives_its_text_title_date_and_final_address(server):
    head = '<meta property="article:published_time" content="2021-05-04T10:00:00Z">'
    url = server.add("/story", article_html("Bridge opens", LONG_STORY, head))
    assert fetch(server.redirect("/s", url)) == Page(LONG_STORY, "Bridge opens", date(2021, 5, 4), url, "127.0.0.1")


def test_a_date_in_the_prose_is_not_the_publication_date(server):
    assert fetch(server.article("/a", "Bridge", "The bridge opened on 4 May 2021. " + STORY)).published is None


def test_no_field_holds_what_postgres_refuses(server):
    record = {"@context": "https://schema.org", "@type": "NewsArticle", "headline": "Bri\ud800dge\0"}
    head = f'<script type="application/ld+json">{json.dumps(record)}</script>'
    assert fetch(server.add("/json", article_html("", STORY, head))).title == "Bridge"
    page = fetch(server.article("/nul", "Bri\0dge", "The bri\0dge opened."))
    assert (page.title, page.text) == ("Bridge", "The bridge opened.")
    page = read_upload(b"The bri\0dge opened.", "no\0te\udc80s.txt")
    assert (page.title, page.text) == ("notes.txt", "The bridge opened.")
    assert read_upload(text_pdf(STORY, "Bri\ud800dge"), "a.pdf").text == STORY


@pytest.mark.parametrize("content_type", ["application/pdf", "application/octet-stream", HTML, None])
def test_a_pdf_is_known_by_its_content(server, content_type):
    page = fetch(server.add("/download?id=7", text_pdf("Café minutes\nPage one", "Minutes"), content_type=content_type))
    assert (page.title, page.text) == ("Minutes", "Café minutes\nPage one")


def test_a_web_page_is_known_by_its_content(server):
    url = server.add("/report.pdf", article_html("Bridge", STORY), content_type="application/pdf")
    assert fetch(url).text == STORY


def test_plain_text_stays_as_written(server):
    text = "If a <b and c> d, then\n  &amp; stays."
    assert fetch(server.add("/notes", text, content_type="text/plain")).text == text


def test_long_text_is_cut_and_says_so():
    exact = b"a" * limits.MAX_TEXT_CHARACTERS
    assert not read_upload(exact, "a.txt").truncated
    page = read_upload(exact + b"b", "a.txt")
    assert (page.truncated, page.text) == (True, exact.decode())


def test_an_upload_has_no_address_and_is_never_taken_for_a_wall():
    assert read_upload(text_pdf("Page not found"), "scan.pdf") == Page("Page not found", "scan.pdf", None, "", "")


UNREADABLE = {
    "scan": (image_pdf(), FailureKind.NO_TEXT, "no readable text"),
    "empty": (b"", FailureKind.NO_TEXT, "no readable text"),
    "empty page": (b"<html><body><script>go()</script></body></html>", FailureKind.NO_TEXT, "no readable text"),
    "damaged PDF": (b"%PDF-1.7\nrubbish", FailureKind.UNREADABLE, "damaged"),
    "picture": (b"\x89PNG\r\n\x1a\n", FailureKind.UNSUPPORTED, "Only web pages"),
    "noise": (Random(0).randbytes(5000), FailureKind.UNSUPPORTED, "Only web pages"),
    "long PDF": (text_pdf("Minutes", pages=5000), FailureKind.TOO_LARGE, "5,000 pages"),
    "deep": (b"<div>" * 50_000 + b"text", FailureKind.TOO_LARGE, "nested"),
    "wide": (b"<p>" * (limits.MAX_HTML_TAGS + 1), FailureKind.TOO_LARGE, "tags"),
}


@pytest.mark.parametrize(("content", "kind", "words"), UNREADABLE.values(), ids=UNREADABLE)
def test_what_cannot_be_read_says_why(server, content, kind, words):
    failure = failure_of(server.add("/download", content))
    assert failure.kind == kind
    assert words in failure.message


def test_an_oversized_upload_is_refused():
    with pytest.raises(FetchError, match="larger than 20 MB"):
        read_upload(bytes(limits.MAX_BODY_BYTES + 1), "big.pdf")


def test_markup_just_within_the_depth_limit_is_read(server):
    assert fetch(server.add("/deep", "<div>" * (limits.MAX_HTML_DEPTH - 3) + f"<p>{STORY}")).text == STORY


def test_threads_get_their_own_documents(server):
    texts = [f"Report number {number}." for number in range(16)]
    urls = [server.add(f"/{n}", text_pdf(text) if n % 2 else article_html("A", text)) for n, text in enumerate(texts)]
    with ThreadPoolExecutor(8) as pool:
        assert [page.text for page in pool.map(fetch, urls)] == texts


@pytest.mark.parametrize(
    ("status", "kind"),
    [(401, "login_required"), (403, "blocked"), (404, "not_found"), (410, "not_found"), (429, "blocked")]
    + [(status, "http_error") for status in (302, 500, 503)],
)
def test_an_error_status_is_never_evidence(server, status, kind):
    assert failure_of(server.add("/a", article_html("Bridge", LONG_STORY), status=status)).kind == kind


@pytest.mark.parametrize("form", [FORM, "<p>Welcome back.</p>", article_html("Terms", LONG_STORY) + FORM])
def test_links_that_redirect_to_a_login_each_say_so(server, form):
    server.add("/login", form.replace("</body></html>", ""))
    for path in ("/one", "/two"):
        assert failure_of(server.redirect(path, f"/login?next={path}")).kind == FailureKind.LOGIN_REQUIRED


def test_a_long_article_about_logins_is_read_even_after_a_redirect(server):
    assert fetch(server.redirect("/s", server.article("/wiki/Login", "Login", LONG_STORY))).text == LONG_STORY


def test_a_deep_link_sent_to_the_front_page_is_not_found(server):
    server.article("/", "Elmford Gazette", LONG_STORY)
    for path in ("/news/2021", "/bridge-opens-late"):
        assert failure_of(server.redirect(path, "/")).kind == FailureKind.NOT_FOUND
    for path in ("/home", "/en/", "/en/index.html"):
        assert fetch(server.redirect(path, "/")).text == LONG_STORY


@pytest.mark.parametrize(
    ("title", "text", "kind"),
    [
        ("Sign in | Gazette", "Welcome back.", "login_required"),
        ("Bridge opens", "Subscribe to continue reading.", "login_required"),
        ("Bridge opens", "This article is only available to subscribers.", "login_required"),
        ("Just a moment...", "gazette.example\nEnable JavaScript and cookies to continue", "blocked"),
        ("Access Denied", "You don't have permission to access this server.\nReference #18.4", "blocked"),
        ("Gazette", "Please verify you are a human.", "blocked"),
        ("Page not found - Gazette", "Try the search box, or have a look at our latest stories.", "not_found"),
        ("Gazette", "Sorry, the page you're looking for doesn't exist.", "not_found"),
        ("Gazette", "404\nNothing here.", "not_found"),
        ("页面不存在", "返回首页", "not_found"),
        ("Gazette", "You need to enable JavaScript to run this app.", "no_text"),
    ],
)
def test_a_wall_with_status_200_is_recognised(server, title, text, kind):
    assert failure_of(server.article("/a", title, text)).kind == kind


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Bridge", "The bridge opened in May."),
        ("Access denied", "Walkers found the river path closed on Monday, with access denied until June."),
        ("Access denied: residents locked out of park", "Access denied, read the sign."),
        ("Portal fails", "Residents saw 'access denied' and 'page not found', and had to log in to continue."),
        ("404 homes lose power", "404 homes lost power on Monday."),
        ("Missing hiker not found", "The search ended at dusk."),
        ("Ruling", "The article was not found to breach the code."),
        ("Takedown", "The page has been removed by its owner, the council said."),
        ("Page not found", "Please verify you are a human.\n" + LONG_STORY),
    ],
)
def test_a_real_page_is_not_taken_for_a_wall(server, title, text):
    with_login_box = article_html(title, text).replace("</nav>", f"{FORM}</nav>")
    assert fetch(server.add("/a", with_login_box)).text == text
