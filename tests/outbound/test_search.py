import json

import pytest

from factcheck.outbound.guard import Allowed
from factcheck.outbound.search import Hit, SearchError, SearchSettings, search
from tests.support.pages import LOOPBACK

SEARXNG, BRAVE, WIKIPEDIA = "/search", "/res/v1/web/search", "/w/api.php"


def results(*names):
    return {"results": [{"url": f"https://{name}.example/", "title": name} for name in names]}


@pytest.fixture
def ask(server):
    """Search with the providers that `answers` names, each served from loopback."""

    def ask(answers, query="Elmford bridge", allowed=LOOPBACK, limit=5, **response):
        for path, answer in answers.items():
            server.add(path, answer if isinstance(answer, str) else json.dumps(answer), **response)
        settings = SearchSettings(
            searxng_url=server.url("/") if SEARXNG in answers else "",
            brave_key="SECRET" if BRAVE in answers else "",
            wikipedia_contact="desk@news.example" if WIKIPEDIA in answers else "",
            brave_url=server.url(),
            wikipedia_url=server.url(),
        )
        return search(query, settings, allowed=allowed, limit=limit)

    return ask


def test_search_is_off_until_configured(ask):
    assert not SearchSettings().enabled
    assert SearchSettings(brave_key="key").enabled
    with pytest.raises(SearchError, match="No search provider"):
        ask({})


def test_searxng_may_be_private_but_the_others_may_not(ask):
    hits = ask({SEARXNG: results("a"), BRAVE: {"web": results("b")}}, allowed=Allowed())
    assert hits == [Hit("https://a.example/", "a", "SearXNG")]


def test_a_claim_cannot_give_searxng_commands(ask, server):
    ask({SEARXNG: results()}, "!!g :fr <3 bridge & 5:1\0\ud800")
    assert server.requests[0].query == {"q": "g fr 3 bridge & 5:1", "format": "json"}


def test_results_without_a_usable_link_are_dropped(ask):
    rows = [{"url": None}, {"url": "javascript:alert(1)"}, {"url": "https://a.example/?utm_source=x", "title": "A\0"}]
    assert ask({SEARXNG: {"results": rows}}) == [Hit("https://a.example/", "A", "SearXNG")]


def test_brave_gets_its_key_and_a_query_within_its_limits(ask, server):
    assert ask({BRAVE: {"web": results("b")}}, "a " * 80, limit=99) == [Hit("https://b.example/", "b", "Brave")]
    [request] = server.requests
    assert request.headers["X-Subscription-Token"] == "SECRET"
    assert request.query == {"q": " ".join("a" * 50), "count": "20", "text_decorations": "false"}


def test_no_results_is_not_a_failure(ask):
    assert ask({BRAVE: {}, SEARXNG: results()}) == []


def test_an_empty_query_asks_nobody(ask, server):
    assert ask({SEARXNG: results("a")}, " !! ") == []
    assert server.requests == []


def test_wikipedia_links_are_built_from_titles(ask, server):
    hits = ask({WIKIPEDIA: {"query": {"search": [{"title": "Dam (river)?"}]}}})
    assert hits == [Hit(server.url("/wiki/Dam_(river)%3F"), "Dam (river)?", "Wikipedia")]
    assert "(desk@news.example)" in server.requests[0].headers["User-Agent"]


def test_wikipedia_gets_keywords_and_then_fewer(ask, server):
    ask({WIKIPEDIA: {"query": {"search": []}}}, 'The new bridge in "Elmford" -cost more than its planners: promised.')
    queries = [request.query["srsearch"] for request in server.requests]
    assert queries == ["bridge elmford cost more planners promised", "elmford planners promised"]


def test_providers_take_turns_without_repeats(ask):
    hits = ask({SEARXNG: results("a", "b", "c", "d"), BRAVE: {"web": results("x", "a")}}, limit=4)
    assert [hit.title for hit in hits] == ["a", "x", "b", "c"]


@pytest.mark.parametrize(
    ("path", "answer", "status", "words"),
    [
        (SEARXNG, "", 403, "search.formats"),
        (SEARXNG, {"results": [], "unresponsive_engines": [["a", "timeout"]]}, 200, "engines are not answering"),
        (SEARXNG, "<html>", 200, "not a list"),
        (SEARXNG, {"results": [7]}, 200, "not a list"),
        pytest.param(SEARXNG, "[" * 100_000, 200, "not a list", id="deep JSON"),
        (BRAVE, "bad key SECRET", 422, "Check the API key"),
        (BRAVE, "", 429, "rate limit"),
        (WIKIPEDIA, {"error": {"code": "busy"}}, 200, "refused the query"),
        (WIKIPEDIA, "null", 200, "not a list"),
    ],
)
def test_a_failure_is_explained_without_the_key(ask, caplog, path, answer, status, words):
    with pytest.raises(SearchError, match=words) as caught:
        ask({path: answer}, status=status)
    assert "SECRET" not in f"{caught.value} {caplog.text} {SearchSettings(brave_key='SECRET')}"


def test_no_provider_can_redirect_us(ask, server):
    with pytest.raises(SearchError, match=r"SearXNG.*302.*Brave.*302"):
        ask({SEARXNG: "", BRAVE: ""}, status=302, headers={"Location": "/elsewhere"})
    assert len(server.requests) == 2
