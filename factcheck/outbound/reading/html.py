"""The main text, title and date of a web page."""

from datetime import date

import trafilatura
from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.reading.document import Document, clean_text

# Dates come only from markup. A search of the prose would offer any date that the article mentions.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}


def read_html(markup: str) -> Document:
    tree = _parse(markup)
    if tree is None:
        return Document("")
    asks_password = any(field.get("type", "").lower() == "password" for field in tree.iter("input"))
    metadata = trafilatura.extract_metadata(tree, date_config=dict(_DATE_SEARCH))
    title = metadata.title or tree.findtext(".//title") or ""
    # On a short page trafilatura falls back on all visible text, menus included.
    etree.strip_elements(tree, "nav", with_tail=False)
    text = trafilatura.extract(tree, include_comments=False) or ""
    return Document(text, title, date.fromisoformat(metadata.date) if metadata.date else None, asks_password)


def _parse(markup: str) -> HtmlElement | None:
    if markup.count("<") > limits.MAX_HTML_TAGS:
        raise FetchError(FailureKind.TOO_LARGE, f"The page has more than {limits.MAX_HTML_TAGS:,} tags.")
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False, huge_tree=True)
    tree = etree.fromstring(clean_text(markup).encode(), parser)
    if tree is not None and tree.xpath("/*" * (limits.MAX_HTML_DEPTH + 1)):
        raise FetchError(
            FailureKind.TOO_LARGE, f"The page's markup is nested more than {limits.MAX_HTML_DEPTH} levels deep."
        )
    return tree
