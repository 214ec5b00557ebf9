"""Look for pages about a claim with SearXNG, Brave or Wikipedia. Each is off until it is configured."""

import json
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any
from urllib.parse import quote, urlencode

import httpx2

from factcheck.outbound import client, limits
from factcheck.outbound.failures import FetchError
from factcheck.outbound.guard import Allowed, parse_allow
from factcheck.outbound.reading.document import clean_title
from factcheck.outbound.urls import normalise_url

logger = logging.getLogger(__name__)

_ANY_ADDRESS = parse_allow("0.0.0.0/0, ::/0")
_SEARXNG_COMMAND = re.compile(r"(?<!\S)[!:<]+")
_WIKIPEDIA_SYNTAX = re.compile(r"[\"*?~:!\\/()\[\]|&]|(?<!\S)-+")


@dataclass(frozen=True)
class SearchSettings:
    searxng_url: str = field(default="", repr=False)  # may hold a password
    brave_key: str = field(default="", repr=False)
    wikipedia_contact: str = ""
    wikipedia_language: str = "en"
    brave_url: str = "https://api.search.brave.com"
    wikipedia_url: str = "https://{language}.wikipedia.org"

    @property
    def enabled(self) -> bool:
        return bool(_providers(self))


@dataclass(frozen=True)
class Hit:
    url: str
    title: str
    provider: str


class SearchError(Exception):
    """Its text is a sentence for a moderator, and never holds a key."""


# A provider yields each result's URL and title as they came; `_ask` checks them.
_Results = Iterator[tuple[Any, Any]]
_Provider = Callable[[str, SearchSettings, Allowed, int], _Results]


def search(query: str, settings: SearchSettings, *, allowed: Allowed, limit: int) -> list[Hit]:
    """Ask all configured providers at once, and take their hits in turns. One working provider is enough."""
    providers = _providers(settings)
    if not providers:
        raise SearchError("No search provider is configured.")
    query = _shorten(query)
    limit = min(limit, limits.MAX_SEARCH_HITS)
    if limit < 1 or not any(character.isalnum() for character in query):
        return []
    with ThreadPoolExecutor(len(providers)) as pool:
        outcomes = list(pool.map(lambda name: _ask(name, providers[name], query, settings, allowed, limit), providers))
    rankings = [outcome for outcome in outcomes if isinstance(outcome, list)]
    if not rankings:
        raise SearchError(" ".join(map(str, outcomes)))
    hits: dict[str, Hit] = {}
    for hit in filter(None, chain.from_iterable(zip_longest(*rankings))):
        hits.setdefault(hit.url, hit)
    return list(hits.values())[:limit]


def _providers(settings: SearchSettings) -> dict[str, _Provider]:
    known = (
        ("SearXNG", _searxng, settings.searxng_url),
        ("Brave", _brave, settings.brave_key),
        ("Wikipedia", _wikipedia, settings.wikipedia_contact),
    )
    return {name: provider for name, provider, setting in known if setting}


def _shorten(query: str) -> str:
    return " ".join(clean_title(query).split()[: limits.MAX_QUERY_WORDS])[: limits.MAX_QUERY_CHARACTERS]


def _ask(
    name: str, provider: _Provider, query: str, settings: SearchSettings, allowed: Allowed, limit: int
) -> list[Hit] | SearchError:
    hits = []
    try:
        for url, title in provider(query, settings, allowed, limit):
            with suppress(ValueError):
                hits.append(Hit(normalise_url(str(url)), clean_title(str(title or "")), name))
    except (FetchError, SearchError) as error:
        reason = str(error)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        reason = "Its answer was not a list of search results."
    else:
        return hits
    logger.warning("%s search failed. %s", name, reason)
    return SearchError(f"{name} search failed. {reason}")


def _get_json(
    url: str, parameters: Mapping[str, object], headers: Mapping[str, str], allowed: Allowed, advice: Mapping[int, str]
) -> Any:
    """`advice` explains this provider's statuses. No redirect is followed: it would carry the key elsewhere."""
    _, reply = client.get(
        f"{url}?{urlencode(parameters)}",
        {"Accept": "application/json", **headers},
        allowed=allowed,
        timeout=limits.SEARCH_SECONDS,
        max_bytes=limits.MAX_SEARCH_BYTES,
        follow_redirects=False,
    )
    if reply.status != 200:
        hint = "Its rate limit was reached; try again later." if reply.status == 429 else advice.get(reply.status, "")
        raise SearchError(f"It answered HTTP {reply.status}. {hint}".strip())
    return json.loads(reply.body)


def _searxng(query: str, settings: SearchSettings, allowed: Allowed, limit: int) -> _Results:
    answer = _get_json(
        settings.searxng_url.rstrip("/").removesuffix("/search") + "/search",
        {"q": _SEARXNG_COMMAND.sub("", query), "format": "json"},
        {},
        _ANY_ADDRESS,  # the operator chose this host, and it is usually a private one
        {403: "Add json to search.formats in its settings."},
    )
    if not answer["results"] and answer.get("unresponsive_engines"):
        raise SearchError("Its engines are not answering.")
    for result in answer["results"]:
        yield result.get("url"), result.get("title")


def _brave(query: str, settings: SearchSettings, allowed: Allowed, limit: int) -> _Results:
    answer = _get_json(
        settings.brave_url.rstrip("/") + "/res/v1/web/search",
        {"q": query, "count": limit, "text_decorations": "false"},
        {"X-Subscription-Token": settings.brave_key.strip()},
        allowed,
        dict.fromkeys((401, 403, 422), "Check the API key."),
    )
    for result in (answer.get("web") or {}).get("results", []):
        yield result.get("url"), result.get("title")


def _wikipedia(query: str, settings: SearchSettings, allowed: Allowed, limit: int) -> _Results:
    site = settings.wikipedia_url.replace("{language}", settings.wikipedia_language).rstrip("/")
    contact = quote(settings.wikipedia_contact, safe=" @:/+;,")
    # Every word must match, so a whole sentence finds nothing: fall back to its most telling words.
    words = _WIKIPEDIA_SYNTAX.sub(" ", query).split()
    for keywords in dict.fromkeys(_keywords(words, count) for count in limits.WIKIPEDIA_KEYWORDS):
        answer = _get_json(
            f"{site}/w/api.php",
            {"action": "query", "list": "search", "format": "json", "srsearch": keywords, "srlimit": limit},
            {"User-Agent": f"FactcheckDesk/1 ({contact}) httpx2/{httpx2.__version__}"},
            allowed,
            {403: "Check the contact address, which Wikimedia requires."},
        )
        if "error" in answer:
            raise SearchError("It refused the query.")
        if titles := [result["title"] for result in answer["query"]["search"]]:
            yield from ((f"{site}/wiki/{quote(title.replace(' ', '_'), safe='/:(),')}", title) for title in titles)
            return


def _keywords(words: list[str], count: int) -> str:
    """Names first, then long words, which needs no stop list for each language. Lower case disarms AND, OR and NOT."""
    words = list(dict.fromkeys(word.strip(".,;'“”‘’") for word in words))
    chosen = sorted(words, key=lambda word: (word[:1].isupper() and len(word) > 3, len(word)), reverse=True)[:count]
    return " ".join(word.lower() for word in words if word and word in chosen)
