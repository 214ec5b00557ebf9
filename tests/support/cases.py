"""A small case for the reasoning chain."""

from detectors.roefnd.cases import Case, CaseItem, Recalled
from detectors.verdicts import Stance

CLAIM = "The Elmford bridge closed in June."
LESSON = Recalled("7", "The Elmford tunnel closed in March.", "Compare the months before trusting a report.")


def item(number, passage, rest="", source="gazette.test", credibility=0.9):
    return CaseItem(number, source, passage, f"{passage}\n{rest}".strip(), credibility, Stance.REFUTES)


def case(*items, claim=CLAIM):
    return Case(claim, items or (item(1, "The bridge opened in May."),))


class Knowledge:
    def __init__(self, *experiences):
        self.experiences = experiences

    def recall(self, claim, count):
        return self.experiences[:count]
