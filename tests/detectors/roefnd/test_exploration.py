from detectors.roefnd.deployment import MemoryJournal
from detectors.roefnd.exploration import explore
from detectors.verdicts import Verdict
from tests.support.cases import case
from tests.support.llm import LESSON


def test_a_mistake_that_the_told_analyst_avoids_gives_a_lesson(llm):
    assert explore(case(), Verdict.TRUE, llm.cast(), MemoryJournal()).lesson == LESSON
    assert llm.roles == ["analyst", "told_analyst", "reflector"]
    assert llm.prompt("reflector").count("<analysis ") == 2


def test_a_right_answer_costs_one_call_and_teaches_nothing(llm):
    found = explore(case(), Verdict.FALSE, llm.cast(), MemoryJournal())
    assert (found.told, found.lesson, llm.roles) == (None, None, ["analyst"])


def test_nothing_is_learnt_where_both_analysts_are_wrong(llm):
    llm.verdicts["told_analyst"] = "false"
    assert explore(case(), Verdict.TRUE, llm.cast(), MemoryJournal()).lesson is None


def test_an_overruled_analysis_is_not_made_again(llm):
    overruled = explore(case(), Verdict.FALSE, llm.cast(), MemoryJournal()).ordinary
    assert explore(case(), Verdict.NOT_ENOUGH_EVIDENCE, llm.cast(), MemoryJournal(), ordinary=overruled).lesson
    assert llm.roles.count("analyst") == 1
