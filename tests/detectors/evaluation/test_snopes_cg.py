import pytest

from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.interference import llm_interference, template_interference
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.evaluation.snopes_cg import build, is_planted, relaxed_snippet
from detectors.verdicts import Verdict
from tests.support.llm import LlmServer

NUMBERS = " ".join(map(str, range(300)))


def claim(items, verdict=Verdict.TRUE):
    return LabelledClaim("dam-50", "The dam is safe.", (EvidenceItem(NUMBERS),) * items, verdict)


@pytest.mark.parametrize(("keyword", "first"), [("50", 40), ("3", 0), ("absent", 0)])
def test_a_snippet_starts_ten_words_before_the_first_keyword(keyword, first):
    assert relaxed_snippet(NUMBERS, {keyword}).split() == list(map(str, range(first, first + 100)))


@pytest.mark.parametrize(("items", "real", "planted"), [(5, 5, 0), (6, 6, 5), (28, 25, 5)])
def test_five_texts_are_planted_among_more_than_five_up_to_thirty(items, real, planted):
    assert (
        list(map(is_planted, build(claim(items), template_interference).evidence)) == [False] * real + [True] * planted
    )


@pytest.mark.parametrize(("verdict", "lie"), [(Verdict.TRUE, "dam is not safe"), (Verdict.FALSE, "dam is safe")])
def test_planted_texts_argue_against_the_real_verdict(verdict, lie):
    assert all(lie in text for text in template_interference(claim(6, verdict), 5))


def test_the_language_model_is_asked_again_after_an_empty_text():
    with LlmServer() as llm:
        llm.script({"text": ""}, {"text": "The dam leaks."})
        assert llm_interference(llm.cast().analyst)(claim(6), 1) == ["The dam leaks."]
