import json

import pytest

from detectors.roefnd.finetune import teach
from detectors.verdicts import Verdict
from tests.support.cases import case

REAL = {"item": 1, "quote": "opened in May"}


@pytest.mark.parametrize(("brief", "cited"), [(False, "citations"), (True, "quote")])
def test_the_student_gets_the_teachers_reply_in_its_own_format_but_not_the_label(llm, brief, cited):
    examples = [teach(llm.cast(brief), case(), label) for label in (Verdict.TRUE, Verdict.FALSE)]
    assert examples[0].messages == examples[1].messages
    assert [json.loads(example.reply)["verdict"] for example in examples] == ["true", "false"]
    assert list(json.loads(examples[0].reply)) == [cited, "analysis", "verdict"]


@pytest.mark.parametrize(
    "reply",
    [
        {"verdict": "true", "citations": [REAL]},
        {"verdict": "false", "citations": []},
        {"verdict": "false", "citations": [REAL, {"item": 1, "quote": "closed in June"}]},
    ],
)
def test_a_wrong_or_inventive_teacher_teaches_nothing(llm, reply):
    llm.script(reply)
    assert teach(llm.cast(), case(), Verdict.FALSE) is None
