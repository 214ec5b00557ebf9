"""The JSON that each role is asked for. Models fill it in from the top, so the order of keys is their order of work.

A large model gets only what OpenAI's strict mode accepts. A small one is held tighter, by limits that local servers
enforce token by token: it cannot ramble, and it picks its quotes from the evidence instead of making them up.
"""

from collections.abc import Sequence
from typing import Any

from detectors.roefnd.cases import CaseItem
from detectors.roefnd.quotes import find_quote
from detectors.roefnd.search import sentences
from detectors.verdicts import Verdict

Json = dict[str, Any]

BRIEF_CHARACTERS = 320
_TEXT = {"type": "string"}


def prose(key: str, brief: bool) -> Json:
    return _object({key: _TEXT | {"maxLength": BRIEF_CHARACTERS} if brief else _TEXT})


def judgement(verdicts: Sequence[Verdict], brief: bool) -> Json:
    return _object(prose("rationale", brief)["properties"] | {"verdict": _one_of(verdicts)})


def analysis(shown: Sequence[tuple[CaseItem, str]], verdicts: Sequence[Verdict], brief: bool, may_search: bool) -> Json:
    citations = _chosen_citations(shown) if brief else _list(_object({"item": {"type": "integer"}, "quote": _TEXT}))
    fields = {"citations": citations} | prose("analysis", brief)["properties"]
    verdict = {"verdict": _one_of(verdicts)}
    # An assigned side comes first, so that what follows argues for it.
    fields = verdict | fields if len(verdicts) == 1 else fields | verdict
    if may_search:
        fields["searches"] = _list(_TEXT | {"maxLength": 60}, maxItems=1) if brief else _list(_TEXT)
    return _object(fields)


def _chosen_citations(shown: Sequence[tuple[CaseItem, str]]) -> Json:
    choices = []
    for item, text in shown:
        pieces = (sentence for part in text.split("…") for sentence in sentences(part))
        if quotes := [piece for piece in pieces if not piece.endswith("?") and find_quote(piece, item.text)]:
            choices.append(_object({"item": {"type": "integer", "enum": [item.number]}, "quote": _one_of(quotes)}))
    return _list({"anyOf": choices}, minItems=1, maxItems=1) if choices else _list(_TEXT, maxItems=0)


def _object(properties: dict[str, Json]) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _list(items: Json, **limits: int) -> Json:
    return {"type": "array", "items": items, **limits}


def _one_of(values: Sequence[str]) -> Json:
    return {"type": "string", "enum": list(dict.fromkeys(map(str, values)))}
