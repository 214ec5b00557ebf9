import pytest

from detectors.roefnd import agents
from detectors.roefnd.chat import Usage
from detectors.roefnd.errors import LlmError
from detectors.roefnd.recording import NoAnswer, RecordedChat, Records
from tests.support.cases import case
from tests.support.llm import HttpError


@pytest.fixture
def ask(llm, tmp_path):
    """Each call opens the file afresh, as a command that is run again does."""

    def ask(usage=None):
        chat = RecordedChat(llm.chat().endpoint, Records(tmp_path / "answers.jsonl"))
        return chat.ask(agents.direct(llm.cast(), case()).question, usage or Usage())["verdict"]

    return ask


def test_an_answer_is_paid_for_once_and_keeps_its_cost_even_after_a_torn_write(llm, ask, tmp_path):
    (tmp_path / "answers.jsonl").write_text('{"format_version": 1, "ke')
    usage = Usage()
    assert [ask(), ask(usage)] == ["false", "false"]
    assert (len(llm.requests), usage.prompt_tokens) == (1, 100)


def test_the_models_own_failure_is_kept(llm, ask):
    llm.script(None, None, None)
    for _ in range(2):
        with pytest.raises(NoAnswer):
            ask()
    assert len(llm.requests) == 3


@pytest.mark.parametrize("status", [401, 503])
def test_the_servers_failure_is_not_held_against_the_model(llm, ask, status):
    llm.script(HttpError(status))
    with pytest.raises(LlmError) as raised:
        ask()
    assert not isinstance(raised.value, NoAnswer)
    assert ask() == "false"
