"""The JSON that each role is asked for. Models fill it in from the top, so the order of keys is their order of work.

A large model gets only what OpenAI's strict mode accepts. A small one is held tighter, by limits that local servers
enforce token by token: it picks its quote from the evidence instead of making one up, and it writes whole sentences
about the evidence, where left alone it would either ramble or say "The claim is true." and stop.
"""

from collections.abc import Sequence
from typing import Any

from detectors.roefnd.cases import CaseItem
from detectors.roefnd.quotes import find_quote
from detectors.roefnd.search import sentences
from detectors.verdicts import Verdict

Json = dict[str, Any]

TEXT: Json = {"type": "string"}
_LONGEST_CHOICE = 220


def short_prose(openings: Sequence[str]) -> Json:
    """One sentence for each opening. A full stop ends it unless it follows a capital or a digit, as in "U.S."."""
    rest = r'([^".\\\n]|[A-Z0-9][.]){8,260}[.]'
    return TEXT | {"pattern": f"^{' '.join(f'{opening} {rest}' for opening in openings)}$"}


def one_of(values: Sequence[str]) -> Json:
    return TEXT | {"enum": list(dict.fromkeys(map(str, values)))}


def object_of(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def analysis(cited: Json, prose: Json, verdicts: Sequence[Verdict], searches: Json | None) -> Json:
    fields, verdict = cited | {"analysis": prose}, {"verdict": one_of(verdicts)}
    # An assigned side comes first, so that what follows argues for it.
    fields = verdict | fields if len(verdicts) == 1 else fields | verdict
    return object_of(**fields, **({"searches": searches} if searches else {}))


def free_citations() -> Json:
    return {"citations": {"type": "array", "items": object_of(item={"type": "integer"}, quote=TEXT)}}


def chosen_quote(shown: Sequence[tuple[CaseItem, str]]) -> Json:
    """One statement from the passages. Its item is looked up, not asked for, which saves a slow model tokens."""
    quotes = []
    for item, text in shown:
        pieces = (piece for part in text.split("…") for piece in sentences(part, _LONGEST_CHOICE))
        quotes += [piece for piece in pieces if not piece.endswith("?") and find_quote(piece, item.text)]
    return {"quote": one_of(quotes)} if quotes else {}


def searches(brief: bool) -> Json:
    if brief:
        return {"type": "array", "items": TEXT | {"maxLength": 60}, "maxItems": 1}
    return {"type": "array", "items": TEXT}
