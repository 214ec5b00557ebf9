import threading

import pytest

from detectors.roefnd.cases import Case
from detectors.roefnd.deployment import MemoryJournal, deliberate, replay
from detectors.roefnd.errors import LlmError, LlmUnavailable
from detectors.suggestion import suggest
from detectors.verdicts import Verdict
from tests.support.cases import CLAIM, LESSON, Knowledge, case, item
from tests.support.llm import ADVICE, RATIONALE, HttpError

LONG_PAGE = "The weather was mild that week. " * 20 + "Engineers shut the crossing on 9 June."


class Paused(Exception):
    pass


class Web:
    def __init__(self, *items, pauses=0):
        self.items, self.pauses, self.asked = items, pauses, []

    def find(self, queries):
        self.asked.append(list(queries))
        if len(self.asked) <= self.pauses:
            raise Paused
        return self.items


@pytest.fixture
def journal():
    return MemoryJournal()


@pytest.fixture
def run(llm, journal):
    return lambda given=None, **options: deliberate(given or case(), llm.cast(), journal, Knowledge(LESSON), **options)


def test_the_chain_argues_both_sides_and_judges_with_advice(llm, run, journal):
    outcome = run()
    assert (outcome.verdict, outcome.rationale, outcome.grounded) == (Verdict.FALSE, RATIONALE, True)
    assert journal.steps["opposing_analyst"].output["verdict"] == "true"
    assert journal.steps["advisor"].output == {"advice": ADVICE, "experiences": ["7"]}
    assert LESSON.lesson in llm.prompt("advisor")
    assert ADVICE in llm.prompt("judger")
    assert 'credibility="90%" stance="refutes"' in llm.prompt("analyst")
    assert (len(outcome.steps), journal.tokens) == (5, 600)


def test_the_judger_reads_both_orders_and_a_split_is_disputed(llm, run):
    llm.verdicts["judger_reversed"] = "true"
    assert run().verdict == Verdict.DISPUTED
    first, second = llm.prompt("judger"), llm.prompt("judger_reversed")
    assert first.index('concludes="false"') < first.index('concludes="true"')
    assert second.index('concludes="true"') < second.index('concludes="false"')


@pytest.mark.parametrize(("parallel", "most"), [(True, 2), (False, 1)])
def test_independent_calls_overlap_unless_told_not_to(llm, run, parallel, most):
    llm.delay = 0.15 * parallel
    run(parallel=parallel)
    assert llm.most_in_flight == most


def test_an_empty_knowledge_base_costs_no_advisor_call(llm, journal):
    deliberate(case(), llm.cast(), journal, Knowledge(), both_orders=False)
    assert journal.steps["advisor"].output == {"advice": "", "experiences": []}
    assert llm.roles == ["analyst", "opposing_analyst", "judger"]


def test_no_evidence_is_not_enough_evidence_and_costs_nothing(llm, run):
    assert run(Case("Elmford elected a new mayor yesterday", ())).verdict == Verdict.NOT_ENOUGH_EVIDENCE
    assert llm.requests == []


def test_an_invented_citation_is_unverified_and_no_suggestion_rests_on_it(llm, run, journal):
    llm.verdict = "true"
    llm.script({"verdict": "true", "citations": [{"item": 7, "quote": "closed in June"}]}, role="analyst")
    outcome = run()
    assert journal.steps["analyst"].output["citations"][0]["verified"] is False
    assert '<quote item="7" check="NOT FOUND in the evidence">closed in June' in llm.prompt("judger")
    suggestion = suggest(None, None, outcome.verdict, grounded=outcome.grounded, small_model=False)
    assert suggestion.verdict == Verdict.NOT_ENOUGH_EVIDENCE


@pytest.mark.parametrize("role", ["analyst", "advisor", "opposing_analyst", "judger", "judger_reversed"])
def test_after_an_outage_only_the_failed_step_is_asked_twice(llm, run, role):
    llm.script(HttpError(503), role=role)
    with pytest.raises(LlmUnavailable):
        run()
    assert run().verdict == Verdict.FALSE
    assert (len(llm.roles), llm.roles.count(role)) == (6, 2)


def test_unusable_replies_are_paid_for_and_not_saved(llm, run, journal):
    llm.script(None, None, None, role="analyst")
    with pytest.raises(LlmError):
        run()
    assert (list(journal.steps), journal.tokens) == (["advisor"], 480)


def test_the_host_pauses_the_chain_between_steps_on_its_own_thread(llm, run, journal):
    threads = set()

    def before_call():
        if "analyst" in journal.steps:
            raise Paused

    journal.before_call = before_call
    journal.spent = lambda *_: threads.add(threading.current_thread())
    with pytest.raises(Paused):
        run()
    assert sorted(journal.steps) == sorted(llm.roles) == ["advisor", "analyst"]
    assert threads == {threading.current_thread()}


def test_the_analyst_searches_the_rest_of_a_snapshot(llm, run, journal):
    llm.script({"searches": ["engineers shut crossing"]}, role="analyst")
    run(case(item(1, "The bridge opened in May.", LONG_PAGE)))
    asked = [body["messages"][1]["content"] for body in llm.requests if "You are the Analyst." in str(body)]
    assert ["on 9 June" in prompt for prompt in asked] == [False, True]
    assert "on 9 June" in llm.prompt("judger")
    assert journal.steps["search_1"].output == {"queries": ["engineers shut crossing"]}


def test_an_analyst_that_never_stops_searching_is_made_to_answer(llm, run):
    web = Web()
    llm.script(*[{"searches": ["a", "b", "c"], "verdict": "true"}] * 9, role="analyst")
    run(web=web)
    assert web.asked == [["a", "b"]] * 2
    assert llm.roles.count("analyst") == 3


def test_a_suspended_web_search_resumes_with_the_same_queries_unpaid(llm, run):
    web = Web(item(4, "Found: the bridge is open."), pauses=1)
    llm.script({"searches": ["bridge open"]}, role="analyst")
    with pytest.raises(Paused):
        run(web=web)
    run(web=web)
    assert web.asked == [["bridge open"]] * 2
    assert (llm.roles.count("analyst"), llm.roles.count("advisor")) == (2, 1)
    assert '<item number="4"' in llm.prompt("judger")


def test_a_claim_without_evidence_is_searched_for_first(llm, run):
    web = Web(item(1, "Found: the bridge is open."))
    assert run(Case(CLAIM, ()), web=web).grounded
    assert web.asked == [[CLAIM]]


def test_a_replay_asks_only_the_advisor_and_the_judger(llm, run, journal):
    run()
    llm.requests.clear()
    llm.verdicts["judger"] = "true"
    analyses = journal.steps["analyst"], journal.steps["opposing_analyst"]
    assert replay(case(), llm.cast(), *analyses, [LESSON], MemoryJournal()).verdict == Verdict.TRUE
    assert llm.roles == ["advisor", "judger"]


def test_what_postgres_cannot_store_is_taken_out_of_replies(llm, run):
    llm.script({"verdict": "false", "rationale": "Op\x00en\ud800."}, role="judger")
    assert run().rationale == "Open."
