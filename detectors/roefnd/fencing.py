"""Puts outside text into prompts as data, within a budget of tokens."""

from collections.abc import Sequence

from detectors.roefnd.cases import Case, CaseItem, Step
from detectors.roefnd.tokens import estimate_tokens, shorten

_SHORTEST_PASSAGE = 40
_TAG_TOKENS = 45
_LABEL_TOKENS = 24
_LOOK_ALIKES = str.maketrans("<>＜＞", "‹›‹›")


def inert(text: str, tokens: int) -> str:
    """One line with no angle brackets, so it can neither close its fence nor spell a chat template's token."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return shorten(line.translate(_LOOK_ALIKES), tokens)


def fence(tag: str, text: str, tokens: int, **attributes: object) -> str:
    labels = {key: inert(str(value), _LABEL_TOKENS).replace('"', "'") for key, value in attributes.items() if value}
    opening = " ".join([tag, *(f'{key}="{value}"' for key, value in labels.items())])
    return f"<{opening}>{inert(text, tokens)}</{tag}>"


def fit_items(items: Sequence[CaseItem], tokens: int) -> list[tuple[CaseItem, str]]:
    """The items that fit, each with the part of its passage that does. The least credible are left out first."""
    room = max(tokens // (_SHORTEST_PASSAGE + _TAG_TOKENS), 1)
    kept = sorted(items, key=lambda item: -(0.5 if item.credibility is None else item.credibility))[:room]
    left = max(tokens - _TAG_TOKENS * len(kept), _SHORTEST_PASSAGE)
    fitted = []
    # Short passages go first, and hand what they do not use to the long ones.
    for done, item in enumerate(sorted(kept, key=lambda item: len(item.passage))):
        text = inert(item.passage, left // (len(kept) - done))
        left -= estimate_tokens(text)
        fitted.append((item, text))
    return sorted(fitted, key=lambda pair: pair[0].number)


def fence_item(item: CaseItem, text: str) -> str:
    credibility = None if item.credibility is None else f"{item.credibility:.0%}"
    labels = {"number": str(item.number), "source": item.source, "credibility": credibility, "stance": item.stance}
    return fence("item", text, estimate_tokens(text), **labels)


def fence_claim(case: Case, tokens: int) -> str:
    return fence("claim", case.claim, tokens, by=case.claimant, date=case.date)


def fence_analysis(step: Step, tokens: int, true_quotes: bool) -> str:
    """The analysis and its quotes, each marked with the result of looking it up. Half of `tokens` goes to each.

    Without `true_quotes`, only the failed ones are listed: a slow model need not read the evidence twice.
    """
    citations = [citation for citation in step.output["citations"] if true_quotes or not citation["verified"]]
    citations = citations[: max(tokens // 2 // (_SHORTEST_PASSAGE + _LABEL_TOKENS), 1)]
    lines = [fence("analysis", step.output["analysis"], tokens // 2, concludes=step.output["verdict"])]
    for citation in citations:
        check = "verified" if citation["verified"] else "NOT FOUND in the evidence"
        share = tokens // 2 // len(citations) - _LABEL_TOKENS
        lines.append(fence("quote", citation["quote"], share, item=str(citation["item"]), check=check))
    return "\n".join(lines)
