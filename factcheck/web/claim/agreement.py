"""The picture of who agrees with whom: the items on a circle, with a line for each related pair."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from factcheck.models import EvidenceScore

SIZE = 260
# Every pair of a large set would be a smudge.
MOST_LINES = 60


@dataclass(frozen=True)
class Node:
    number: int
    stance: str
    x: int
    y: int


@dataclass(frozen=True)
class Line:
    first: Node
    second: Node
    tone: str
    relation: str
    width: str


def picture(scores: Sequence[EvidenceScore], agreements: Sequence[dict[str, Any]]) -> dict[str, Any] | None:
    scored = [score for score in scores if score.credibility is not None]
    if not agreements or not scored:
        return None
    radius = min(45 + 6 * len(scored), SIZE // 2 - 14)
    nodes = {}
    for index, score in enumerate(scored):
        angle = math.tau * index / len(scored) - math.pi / 2 * (len(scored) > 2)
        x, y = round(radius * math.cos(angle)), round(radius * math.sin(angle))
        nodes[score.evidence.number] = Node(score.evidence.number, score.stance, x, y)
    strongest = sorted(agreements, key=lambda pair: (pair["is_copy"], abs(pair["strength"])), reverse=True)
    top, bottom = min(node.y for node in nodes.values()) - 16, max(node.y for node in nodes.values()) + 16
    return {
        "view_box": f"{-SIZE // 2} {top} {SIZE} {bottom - top}",
        "nodes": list(nodes.values()),
        "node_radius": 13 if len(nodes) <= 16 else 10,
        "lines": [
            _line(pair, nodes) for pair in strongest[:MOST_LINES] if {pair["first"], pair["second"]} <= set(nodes)
        ],
        "is_cut": len(agreements) > MOST_LINES,
    }


def _line(pair: dict[str, Any], nodes: dict[int, Node]) -> Line:
    first, second = nodes[pair["first"]], nodes[pair["second"]]
    if pair["is_copy"]:
        return Line(first, second, "quiet", "share one vote", "2.5")
    tone, relation = ("good", "agree") if pair["strength"] > 0 else ("bad", "contradict each other")
    return Line(first, second, tone, relation, f"{0.7 + 1.5 * abs(pair['strength']):.1f}")
