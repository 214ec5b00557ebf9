"""Find links in prose, tell when two name the same page, and name the site behind one."""

import re
import string
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import httpx2
import tldextract

from factcheck.outbound import limits

_PROSE_MARKS = (
    r"\s\x00-\x1f\x7f<>\"`\\«»“”„‘‹›…—،؛؟۔।॥።、。〈-】〔-〟！（），：；？［］｛｝．"
    r"\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\U0001f300-\U0001faff"
)
# Bounded, or a long run of links with no space between them would be scanned again for each one.
_LINK = re.compile(
    rf"(?:https?://|(?<![a-z0-9@./-])www\.(?=\w))(?:(?![,;|]https?://)[^{_PROSE_MARKS}]){{1,{limits.MAX_URL_CHARACTERS}}}",
    re.IGNORECASE,
)
# Thai, Chinese, Japanese and Korean prose may follow a link with no space. Those letters are also legal in a path,
# so they end a link only straight after a host name or a file name.
_UNSPACED_PROSE = re.compile(
    r"(^(?:https?://)?[a-z0-9.-]+\.[a-z]{2,}(?::\d+)?|\.(?:s?html?|php|aspx?|pdf))"
    r"(?=[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af])",
    re.IGNORECASE,
)
_OPENER_OF = {")": "(", "]": "[", "}": "{"}

_TRACKING = re.compile(
    r"utm_\w+|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|twclid|ttclid|igshid|igsh|mibextid"
    r"|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi|ref_src|srsltid",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"%([0-9a-fA-F]{2})?")
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_HOST_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")

_ARCHIVE_LINK = re.compile(
    r"(?:https?://)?(?:(?:web|wayback|www)\.)?archive\.(?:org/web|today|ph|is|md|li|vn|fo)/"
    r"(?:(?:\d[\d.-]*(?:[a-z]{2}_)?\*?|\*|newest|oldest)/(?:https?:/+)?|https?:/+)(?P<original>.+)",
    re.IGNORECASE,
)
_split_host = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def find_urls(text: str) -> list[str]:
    """The well-formed links in `text`, as written and in order, one for each page."""
    found: dict[str, str] = {}
    position = 0
    while match := _LINK.search(text, position):
        link = _without_prose(match[0])
        position = match.start() + len(link)
        if link.lower().startswith("www"):
            link = f"https://{link}"
        with suppress(ValueError):
            found.setdefault(normalise_url(link), link)
    return list(found.values())


def _without_prose(link: str) -> str:
    if prose := _UNSPACED_PROSE.search(link):
        link = link[: prose.end()]
    unclosed = dict.fromkeys(_OPENER_OF.values(), 0)
    for index, character in enumerate(link):
        if character in unclosed:
            unclosed[character] += 1
        elif opener := _OPENER_OF.get(character):
            if not unclosed[opener]:
                link = link[:index]
                break
            unclosed[opener] -= 1
    return link.rstrip(".,;:!?'’*|([{")


def normalise_url(url: str) -> str:
    """One spelling for each page, still fit to fetch. Raises ValueError for anything but a well-formed http(s) URL."""
    parsed = _parse(url.strip())
    host = parsed.raw_host.decode().lower().removesuffix(".")
    if ":" in host:
        host = f"[{host}]"
    elif not _HOST_NAME.fullmatch(host):
        raise ValueError("The link has no valid host name.")
    port = "" if parsed.port in (None, 443 if parsed.scheme == "https" else 80) else f":{parsed.port}"
    path, _, query = _ESCAPE.sub(_plainest_escape, parsed.raw_path.decode()).partition("?")
    query = "&".join(pair for pair in query.split("&") if pair and not _TRACKING.fullmatch(pair.partition("=")[0]))
    # Parsed once more: unescaping may have uncovered a "/../", and resolving that may leave no path at all.
    normal = str(_parse(f"{parsed.scheme}://{host}{port}{path}{'?' if query else ''}{query}"))
    return normal if urlsplit(normal).path else normalise_url(normal)


def _parse(url: str) -> httpx2.URL:
    if len(url) > limits.MAX_URL_CHARACTERS:
        raise ValueError(f"The link is longer than {limits.MAX_URL_CHARACTERS:,} characters.")
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError("A link must start with http:// or https://.")
    try:
        parsed = httpx2.URL(url)
        _ = parsed.host  # malformed Punycode shows only once it is decoded
    except (httpx2.InvalidURL, ValueError):
        raise ValueError("The link is not a well-formed web address.") from None
    if parsed.userinfo:
        raise ValueError("A link must not hold a user name or a password.")
    if parsed.port is not None and not 0 < parsed.port < 65536:
        raise ValueError("The link's port must be between 1 and 65535.")
    return parsed


def _plainest_escape(escape: re.Match[str]) -> str:
    if not escape[1]:
        return quote("%")
    character = chr(int(escape[1], 16))
    return character if character in _UNRESERVED else escape[0].upper()


def source_of(url_or_host: str) -> str:
    """The registered domain, or the original's for an archive link.

    Where the public suffix list has no answer (an IP address, `news.example`), the whole host is the source.
    """
    address = url_or_host.strip()
    while archived := _ARCHIVE_LINK.match(address):
        address = archived["original"]
    with suppress(ValueError):
        return str(ip_address(address))
    try:
        host = (urlsplit(address if "://" in address else f"//{address}").hostname or "").rstrip(".")
        host = host if host.isascii() else httpx2.URL(scheme="https", host=host).raw_host.decode()
    except (httpx2.InvalidURL, ValueError):
        return address.lower()
    return _split_host(host).top_domain_under_public_suffix or host.removeprefix("www.")
