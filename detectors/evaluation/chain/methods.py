"""The ways of reaching a verdict that are compared. The full chain is the code that the desk runs."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from detectors.evaluation.chain.samples import Sample
from detectors.roefnd import agents
from detectors.roefnd.agents import Cast
from detectors.roefnd.cases import Case, Outcome, Recalled, Step
from detectors.roefnd.deployment import EXPERIENCES, MemoryJournal, deliberate
from detectors.roefnd.exploration import Exploration, explore
from detectors.roefnd.ports import Journal, KnowledgeBase
from detectors.roefnd.recording import NoAnswer
from detectors.roefnd.runner import Runner
from detectors.verdicts import Verdict

Embed = Callable[[Sequence[str]], NDArray[np.float32]]


class NearestCases:
    def __init__(self, lessons: dict[str, str], embed: Embed) -> None:
        self.experiences = [Recalled(str(number), *pair) for number, pair in enumerate(lessons.items())]
        self._embed = embed
        self._vectors = embed(list(lessons)) if lessons else None

    def recall(self, claim: str, count: int) -> Sequence[Recalled]:
        if self._vectors is None:
            return []
        return [self.experiences[index] for index in np.argsort(-self._vectors @ self._embed([claim])[0])[:count]]


@dataclass(frozen=True)
class RandomCases:
    experiences: Sequence[Recalled]

    def recall(self, claim: str, count: int) -> Sequence[Recalled]:
        return random.Random(claim).sample(self.experiences, min(count, len(self.experiences)))


class Methods:
    """Each public method takes a case and a journal. `METHODS` lists them."""

    def __init__(self, cast: Cast, embed: Embed, both_orders: bool, parallel: bool) -> None:
        self.explored: list[tuple[Sample, Exploration]] = []
        self._cast = cast
        self._embed = embed
        self._both_orders = both_orders
        self._parallel = parallel

    def learn_from(self, sample: Sample) -> None:
        """Call it for every sample to explore before any method is used."""
        with suppress(NoAnswer):
            self.explored.append((sample, explore(sample.case, sample.label, self._cast, MemoryJournal())))

    @cached_property
    def lessons(self) -> NearestCases:
        return self._knowledge({sample.case.claim: found.lesson for sample, found in self.explored if found.lesson})

    def direct(self, case: Case, journal: Journal) -> Outcome:
        with Runner(journal) as runner:
            return _outcome(runner.run(agents.direct(self._cast, case)))

    def chain(self, case: Case, journal: Journal) -> Outcome:
        return self._deliberate(case, journal, self.lessons)

    def no_reflector(self, case: Case, journal: Journal) -> Outcome:
        """The Judger is shown a correct analysis of a similar claim as an example, with no lesson drawn from it."""
        return self._without_advisor(case, journal, self._examples)

    def no_advisor(self, case: Case, journal: Journal) -> Outcome:
        """The Judger reads the lesson itself."""
        return self._without_advisor(case, journal, self.lessons)

    def no_dual_channel(self, case: Case, journal: Journal) -> Outcome:
        """One Analyst, in exploration and in deployment. The Judger checks its analysis alone."""
        with Runner(journal) as runner:
            recalled = self._one_sided_lessons.recall(case.claim, EXPERIENCES)
            advice = runner.run(agents.advisor(self._cast, case, recalled)).output["advice"] if recalled else ""
            analysis = runner.run(agents.analyst(self._cast, case))
            return _outcome(runner.run(agents.judger(self._cast, case, "judger", [analysis], advice)))

    def no_case_retrieval(self, case: Case, journal: Journal) -> Outcome:
        """The Advisor is given a random experience."""
        return self._deliberate(case, journal, RandomCases(self.lessons.experiences))

    @cached_property
    def _examples(self) -> NearestCases:
        told = {sample.case.claim: found.told for sample, found in self.explored if found.lesson and found.told}
        return self._knowledge({claim: f"Example: {claim} {step.output['analysis']}" for claim, step in told.items()})

    @cached_property
    def _one_sided_lessons(self) -> NearestCases:
        lessons = {}
        for sample, found in self.explored:
            if found.told:
                with suppress(NoAnswer), Runner(MemoryJournal()) as runner:
                    call = agents.reflector(self._cast, sample.case, sample.label, [found.ordinary])
                    lessons[sample.case.claim] = runner.run(call).output["lesson"]
        return self._knowledge(lessons)

    def _knowledge(self, lessons: dict[str, str]) -> NearestCases:
        return NearestCases(dict(sorted(lessons.items())), self._embed)

    def _without_advisor(self, case: Case, journal: Journal, knowledge: KnowledgeBase) -> Outcome:
        advice = " ".join(past.lesson for past in knowledge.recall(case.claim, EXPERIENCES))
        journal.save(Step("advisor", {"advice": advice, "experiences": []}))
        return self._deliberate(case, journal, knowledge)

    def _deliberate(self, case: Case, journal: Journal, knowledge: KnowledgeBase) -> Outcome:
        return deliberate(case, self._cast, journal, knowledge, both_orders=self._both_orders, parallel=self._parallel)


METHODS = ("direct", "chain", "no_reflector", "no_advisor", "no_dual_channel", "no_case_retrieval")


def _outcome(ruling: Step) -> Outcome:
    return Outcome(Verdict(ruling.output["verdict"]), ruling.output["rationale"], grounded=False)
