"""Exploration (section 3.1 of the paper): draws a lesson from a claim whose true label is known."""

from dataclasses import dataclass

from detectors.roefnd import agents
from detectors.roefnd.agents import Cast
from detectors.roefnd.cases import Case, Step
from detectors.roefnd.ports import Journal
from detectors.roefnd.runner import Runner
from detectors.verdicts import Verdict


@dataclass(frozen=True)
class Exploration:
    ordinary: Step
    told: Step | None
    """None when there was nothing to learn: the ordinary Analyst was right, or the label takes no side."""
    lesson: str | None
    """Set only where the ordinary Analyst was wrong and the one that was told the label was right."""


def explore(case: Case, label: Verdict, cast: Cast, journal: Journal, *, ordinary: Step | None = None) -> Exploration:
    """`ordinary` is an analysis that was already made, such as the one that a reviewer overruled."""
    with Runner(journal) as runner:
        ordinary = ordinary or runner.run(agents.analyst(cast, case))
        if label in (ordinary.output["verdict"], Verdict.DISPUTED):
            return Exploration(ordinary, None, None)
        told = runner.run(agents.special_analyst(cast, case, "told_analyst", label))
        if told.output["verdict"] != label:
            return Exploration(ordinary, told, None)
        reflection = runner.run(agents.reflector(cast, case, label, [ordinary, told]))
        return Exploration(ordinary, told, reflection.output["lesson"])
