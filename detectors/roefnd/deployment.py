"""The deployment chain (section 3.2 of the paper): three calls deep, where the paper makes its calls in a row.

Analyst (and its searches) -> opposing Analyst -> Judger
Advisor ---------------------------------------> Judger, with the analyses swapped
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from detectors.roefnd import agents
from detectors.roefnd.agents import Cast
from detectors.roefnd.cases import Case, Outcome, Recalled, Step
from detectors.roefnd.ports import Journal, KnowledgeBase, WebSearch
from detectors.roefnd.runner import MemoryJournal, Runner
from detectors.roefnd.search import has_unread_text, search_snapshots
from detectors.verdicts import Verdict

__all__ = ["MemoryJournal", "deliberate", "replay"]

EXPERIENCES = 1
SEARCH_ROUNDS = 2
BRIEF_SEARCH_ROUNDS = 1
"""After each round the evidence is read afresh, which takes a slow model a minute."""
NO_EVIDENCE = "There is no readable evidence, so the language model was not asked for a verdict."


def deliberate(
    case: Case,
    cast: Cast,
    journal: Journal,
    knowledge: KnowledgeBase,
    *,
    web: WebSearch | None = None,
    both_orders: bool = True,
    parallel: bool = True,
) -> Outcome:
    """Runs the chain, or the part of it that the journal does not hold yet."""
    with Runner(journal, parallel) as runner:
        if web and not case.items:
            first = runner.saved("search_1") or runner.save(Step("search_1", {"queries": [case.claim]}))
            case = _search(case, first, web)
        if not case.items:
            return Outcome(Verdict.NOT_ENOUGH_EVIDENCE, NO_EVIDENCE, False, tuple(runner.steps.values()))
        if not runner.saved("advisor"):
            _start_advisor(runner, cast, case, knowledge.recall(case.claim, EXPERIENCES))
        case, ordinary = _analyse(runner, cast, case, web)
        opposing = runner.run(agents.special_analyst(cast, case, "opposing_analyst", _other_side(ordinary)))
        return _judge(runner, cast, case, [ordinary, opposing], both_orders)


def replay(
    case: Case, cast: Cast, analyst: Step, opposing: Step, experiences: Sequence[Recalled], journal: Journal
) -> Outcome:
    """Judges two finished analyses again, in one order, with advice drawn from these experiences alone."""
    with Runner(journal) as runner:
        if not runner.saved("advisor"):
            _start_advisor(runner, cast, case, experiences)
        return _judge(runner, cast, case, [analyst, opposing], both_orders=False)


def _start_advisor(runner: Runner, cast: Cast, case: Case, experiences: Sequence[Recalled]) -> None:
    if experiences:
        runner.start(agents.advisor(cast, case, experiences))
    else:
        runner.save(Step("advisor", {"advice": "", "experiences": []}))


def _analyse(runner: Runner, cast: Cast, case: Case, web: WebSearch | None) -> tuple[Case, Step]:
    """The ordinary analysis, and the case with all that its searches found."""
    done = len([name for name in runner.steps if name.startswith("search_")])
    rounds = BRIEF_SEARCH_ROUNDS if cast.brief else SEARCH_ROUNDS
    for number in count(done + 1):
        name = f"search_{number}"
        may_search = number <= rounds and (web is not None or has_unread_text(case))
        step = runner.saved(name) or runner.run(agents.analyst(cast, case, may_search), search_name=name)
        if step.name != name:
            break
        case = _search(case, step, web)
    return case, step


def _search(case: Case, step: Step, web: WebSearch | None) -> Case:
    queries = step.output["queries"]
    case = search_snapshots(case, queries)
    found = {item.number: item for item in web.find(queries)} if web else {}
    return replace(case, items=tuple((found | {item.number: item for item in case.items}).values()))


def _other_side(ordinary: Step) -> Verdict:
    """Both "false" and "not enough evidence" withhold belief, so the case for the claim answers either."""
    return Verdict.FALSE if ordinary.output["verdict"] == Verdict.TRUE else Verdict.TRUE


def _judge(runner: Runner, cast: Cast, case: Case, analyses: list[Step], both_orders: bool) -> Outcome:
    advice = runner.finish("advisor").output["advice"]
    orders = {"judger": analyses, "judger_reversed": analyses[::-1]} if both_orders else {"judger": analyses}
    for name, order in orders.items():
        runner.start(agents.judger(cast, case, name, order, advice))
    rulings = [runner.finish(name).output for name in orders]
    verdicts = {Verdict(ruling["verdict"]) for ruling in rulings}
    grounded = all(_is_grounded(verdict, analyses) for verdict in verdicts)
    steps = tuple(runner.steps.values())
    if len(verdicts) == 1:
        return Outcome(verdicts.pop(), rulings[0]["rationale"], grounded, steps)
    # Blank lines and no words of ours, since the rationale is in the claim's language.
    return Outcome(Verdict.DISPUTED, "\n\n".join(ruling["rationale"] for ruling in rulings), grounded, steps)


def _is_grounded(verdict: Verdict, analyses: list[Step]) -> bool:
    chosen = [step.output for step in analyses if step.output["verdict"] == verdict]
    return any(citation["verified"] for analysis in chosen for citation in analysis["citations"])
