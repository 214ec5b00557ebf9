"""schema.org's ClaimReview, and the items of Google's Fact Check API. Any value may be missing, single or a list."""

import html
import re
from typing import Any

ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z]+);", re.IGNORECASE)
LINE_BREAK = re.compile(r"<br ?/?>(?:\r?\n)?", re.IGNORECASE)
TAG = re.compile(r"</?(?:a|b|div|em|i|p|span|strong|u)(?: [^<>=]*=[^<>]*)?>", re.IGNORECASE)


def is_review(node: dict[str, Any]) -> bool:
    types = [str(name).rsplit("/", 1)[-1].removeprefix("schema:") for name in _many(node.get("@type"))]
    return "ClaimReview" in types or ("reviewRating" in node and "claimReviewed" in node) or "claimReview" in node


def values_of(node: dict[str, Any]) -> list[dict[str, Any]]:
    if "claimReview" in node:
        return [_from_google(node, _one(review)) for review in _many(node["claimReview"]) or [{}]]
    claim, rating = _one(node.get("itemReviewed")), _one(node.get("reviewRating"))
    values = {
        "claim": _text(node.get("claimReviewed"), claim.get("text")),
        "external_id": _text(claim.get("identifier")),
        "claimant": _names(claim.get("author")),
        "date": _text(claim.get("datePublished")),
        # Never `ratingValue`: publishers' numbers run both ways, on scales of their own.
        "verdict": _text(rating.get("alternateName"), rating.get("name")),
        "explanation": _text(node.get("reviewBody"), rating.get("ratingExplanation"), node.get("description")),
        "decided_on": _text(node.get("datePublished")),
        "reviewer": _names(node.get("author")),
        "review_url": _text(node.get("url")),
        # Not `itemReviewed.url`: the post that made the claim is no evidence for it.
        "evidence": [link for cited in _many(node.get("citation")) if (link := _link(cited))],
    }
    # Our own exports are plain text already. Publishers' templates leave HTML in theirs.
    if not _is_ours(node):
        values |= {name: _plain(str(values[name])) for name in ("claim", "claimant", "verdict", "explanation")}
    return [values]


def mark_as_ours(review: dict[str, Any], external_id: str) -> dict[str, Any]:
    """Adds what a later import needs to read the review back unchanged."""
    claim = review.get("itemReviewed", {}) | ({"identifier": external_id} if external_id else {})
    return {**review, "itemReviewed": claim, "encodingFormat": "text/plain"}


def _is_ours(node: dict[str, Any]) -> bool:
    return node.get("encodingFormat") == "text/plain"


def _from_google(claim: dict[str, Any], review: dict[str, Any]) -> dict[str, Any]:
    publisher = _one(review.get("publisher"))
    return {
        "claim": _text(claim.get("text")),
        "claimant": _text(claim.get("claimant")),
        "date": _text(claim.get("claimDate")),
        "verdict": _text(review.get("textualRating")),
        "explanation": _text(review.get("title")),
        "decided_on": _text(review.get("reviewDate")),
        "reviewer": _text(publisher.get("name"), publisher.get("site")),
        "review_url": _text(review.get("url")),
    }


def _many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _one(value: Any) -> dict[str, Any]:
    return next((item for item in _many(value) if isinstance(item, dict)), {})


def _text(*choices: Any) -> str:
    items = (item.get("@value") if isinstance(item, dict) else item for choice in choices for item in _many(choice))
    return next((item for item in items if isinstance(item, str) and item.strip()), "")


def _names(authors: Any) -> str:
    names = [author.get("name") if isinstance(author, dict) else author for author in _many(authors)]
    return ", ".join(text for name in names for part in _many(name) if (text := _text(part).strip()))


def _link(cited: Any) -> str:
    link = _text(cited.get("url") if isinstance(cited, dict) else cited)
    return link if link.startswith(("http://", "https://")) else ""


def _plain(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), TAG.sub("", LINE_BREAK.sub("\n", text)))
