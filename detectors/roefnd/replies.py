"""Reads each role's JSON into a step's output.

Reading is more lenient than the schemas, since not every server enforces one. A verdict is never guessed.
"""

import re
from typing import Any

from detectors.roefnd.cases import Case
from detectors.roefnd.errors import UnusableReply
from detectors.roefnd.quotes import check_citation, find_quote
from detectors.roefnd.schemas import Json
from detectors.verdicts import Verdict

SIDES = (Verdict.TRUE, Verdict.FALSE)
ANSWERS = (*SIDES, Verdict.NOT_ENOUGH_EVIDENCE)
MAX_CITATIONS = 5
MAX_QUERIES = 2
_LONGEST_QUERY = 200
_LONGEST_QUOTE = 1000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read_analysis(reply: Json, case: Case, may_search: bool = False) -> Json:
    queries = [query[:_LONGEST_QUERY] for query in map(_text, _list(reply.get("searches"))) if query]
    if may_search and queries:
        return {"queries": queries[:MAX_QUERIES]}
    cited = [entry for entry in _list(reply.get("citations")) if isinstance(entry, dict)]
    if quote := _text(reply.get("quote")):
        cited.append({"item": next((it.number for it in case.items if find_quote(quote, it.text)), 0), "quote": quote})
    pairs = dict.fromkeys((_number(entry.get("item")), _text(entry.get("quote"))[:_LONGEST_QUOTE]) for entry in cited)
    citations = [check_citation(case, number, quote) for number, quote in list(pairs)[:MAX_CITATIONS]]
    return {"verdict": _verdict(reply), "analysis": _text(reply.get("analysis")), "citations": citations}


def read_judgement(reply: Json) -> Json:
    return {"verdict": _verdict(reply), "rationale": _text(reply.get("rationale"))}


def read_text(reply: Json, key: str) -> Json:
    if not (text := _text(reply.get(key))):
        raise UnusableReply(f"its reply held no {key}")
    return {key: text}


def _verdict(reply: Json) -> str:
    # str() also reads the JSON booleans true and false.
    word = str(reply.get("verdict")).strip().lower().replace(" ", "_")
    if word not in ANSWERS:
        raise UnusableReply("its reply held no verdict")
    return word


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    return _UNSTORABLE.sub("", value).strip() if isinstance(value, str) else ""


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _number(value: object) -> int:
    """The cited number, or 0, which no item has."""
    digits = re.search(r"\d{1,6}", str(value))
    return int(digits.group()) if digits else 0
