import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from detectors.roefnd import replies, schemas
from detectors.roefnd.chat import Question, Usage
from detectors.roefnd.errors import LlmError, LlmUnavailable
from tests.support.llm import HttpError, Reply

FALSE = '{"verdict": "false"}'


def ask(chat, user="Answer in JSON.", usage=None):
    schema = schemas.object_of(verdict=schemas.one_of(replies.SIDES))
    question = Question("judger", "", user, schema, 100, replies.read_judgement)
    return chat.ask(question, usage or Usage())["verdict"]


def refusing(field, message, status=400):
    return lambda body: HttpError(status, message) if field in body else None


def test_null_then_cut_off_json_then_a_thought_reads_as_false_and_all_are_paid_for(llm):
    llm.script(None, '{"verdict": "tr', f"<think>true?</think>{FALSE}")
    usage = Usage()
    assert ask(llm.chat(), usage=usage) == "false"
    assert (usage.prompt_tokens, usage.completion_tokens) == (300, 60)


@pytest.mark.parametrize(
    "reply",
    [
        Reply(None),
        Reply(FALSE, "length"),
        Reply("It is false."),
        Reply('{"verdict": "mostly false"}'),
        Reply('{"verdict": null}'),
        Reply('{"echo": {"verdict": "true"}, "verdict": "fal'),
        Reply('The page says {"verdict": "true"}, but I say {"verdict": "false"}'),
        Reply(f"<think>Perhaps {FALSE}"),
        Reply(None, message={"reasoning_content": FALSE}),
        Reply(None, message={"content": 7}),
    ],
)
def test_an_unusable_reply_is_asked_for_three_times_and_is_never_a_verdict(llm, reply):
    llm.always = reply
    with pytest.raises(LlmError, match="no usable answer in 3 tries"):
        ask(llm.chat())
    assert len(llm.requests) == 3


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{FALSE}\n```",
        f'Perhaps {{"verdict": "true"}}</think>{FALSE}',
        '{"verdict": false}',
        '{"rationale": "A line\nbreak, and </think> too.", "verdict": " False "}',
    ],
)
def test_an_answer_is_found_in_its_wrapping(llm, content):
    llm.script(content)
    assert ask(llm.chat()) == "false"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(FALSE, message={"refusal": "No."}), "refused to analyse"),
        (Reply(FALSE, "content_filter"), "content filter"),
        (HttpError(401), "API key"),
        (HttpError(402), "out of credit"),
        (HttpError(404), "no model named test-model"),
        (HttpError(429, fields={"type": "insufficient_quota"}), "out of credit"),
        (HttpError(429, fields={"code": "credit_balance_exhausted"}), "out of credit"),
        (HttpError(429, fields={"code": "organization_usage_limit_exceeded"}), "spending limit"),
        (HttpError(429, fields={"code": "project_spend_limit_exceeded"}), "spending limit"),
        (HttpError(400, "'max_tokens' is too large: this model's maximum context length is 2048"), "does not fit"),
        (HttpError(400, "the request exceeds the available context size"), "does not fit"),
        (HttpError(422, "Unknown role"), "Unknown role"),
    ],
)
def test_what_cannot_succeed_is_not_tried_again(llm, reply, message):
    llm.always = reply
    with pytest.raises(LlmError, match=message) as raised:
        ask(llm.chat())
    assert not isinstance(raised.value, LlmUnavailable)
    assert len(llm.requests) == 1


@pytest.mark.parametrize(
    ("status", "headers", "wait"),
    [
        (429, {"Retry-After": "7", "retry-after-ms": "1500"}, 1.5),
        (429, {"Retry-After": "7"}, 7),
        (429, {"Retry-After": format_datetime(datetime.now(UTC) - timedelta(hours=1), usegmt=True)}, 0),
        (503, {"Retry-After": "soon"}, None),
        (500, {}, None),
    ],
)
def test_a_busy_server_is_left_to_the_host_to_try_later(llm, status, headers, wait):
    llm.always = HttpError(status, headers=headers)
    with pytest.raises(LlmUnavailable) as raised:
        ask(llm.chat())
    assert (raised.value.retry_after, len(llm.requests)) == (wait, 1)


def test_a_slow_server_is_unavailable(llm):
    llm.delay = 0.3
    with pytest.raises(LlmUnavailable, match="did not answer"):
        ask(llm.chat(timeout=0.05))


def test_a_server_that_is_down_is_unavailable(llm):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(LlmUnavailable, match="could not be reached"):
            ask(llm.chat(base_url=f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1"))


def test_the_key_is_sent_and_shown_nowhere(llm):
    llm.always = HttpError(400, "Bad request with key sk-secret")
    chat = llm.chat(api_key="sk-secret")
    with pytest.raises(LlmError) as raised:
        ask(chat)
    assert llm.keys == ["sk-secret"]
    assert "sk-secret" not in f"{raised.value} {chat.endpoint!r}"


def test_openai_gets_a_strict_schema_no_tools_and_is_told_not_to_store(llm):
    ask(llm.chat())
    body = llm.requests[0]
    assert body["response_format"]["json_schema"]["strict"] is True
    assert body["store"] is False
    assert not {"tools", "tool_choice", "logprobs", "reasoning_effort"} & set(body)


def test_openai_reasoning_models_teach_the_client_their_fields_once(llm):
    cap = refusing("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    temperature = refusing("temperature", "Unsupported value: 'temperature'")
    llm.refuse = lambda body: cap(body) or temperature(body)
    chat = llm.chat()
    assert [ask(chat), ask(chat)] == ["false", "false"]
    assert len(llm.requests) == 4
    assert llm.requests[-1]["max_completion_tokens"] == 100


@pytest.mark.parametrize("message", [{}, {"reasoning": "Hm."}, {"reasoning_content": "Hm."}, {"content": "<think>Hm"}])
def test_a_model_that_spends_its_cap_on_thinking_gets_room_within_the_context(llm, message):
    llm.script(Reply(None, "length", message))
    assert ask(llm.chat(context_tokens=4096)) == "false"
    assert 4000 < llm.requests[1]["max_tokens"] < 4096


@pytest.mark.parametrize("status", [400, 422])
def test_deepseek_gets_json_mode_without_thinking(llm, status):
    error = HttpError(status, "This response_format type is unavailable now")
    llm.refuse = lambda body: error if body["response_format"]["type"] == "json_schema" else None
    llm.script("")
    assert ask(llm.chat(model="deepseek-chat")) == "false"
    assert llm.requests[-1]["response_format"] == {"type": "json_object"}
    assert llm.requests[-1]["thinking"] == {"type": "disabled"}


@pytest.mark.parametrize("field", ["response_format", "store"])
def test_a_field_that_the_server_does_not_know_is_dropped(llm, field):
    llm.refuse = refusing(field, f"Unknown field {field}")
    assert ask(llm.chat()) == "false"
    assert field not in llm.requests[-1]


def test_ollama_gets_the_only_cap_that_it_reads_and_a_low_temperature(llm):
    ask(llm.chat())
    assert (llm.requests[0]["max_tokens"], llm.requests[0]["temperature"]) == (100, 0.2)


def test_a_prompt_that_ollama_cut_silently_gives_no_verdict(llm):
    llm.script(Reply(FALSE, usage={"prompt_tokens": 2048, "completion_tokens": 9}))
    with pytest.raises(LlmError, match="does not fit"):
        ask(llm.chat(), user="word " * 4500)


def test_a_prompt_over_the_stated_context_is_never_sent(llm):
    with pytest.raises(LlmError, match="1024 tokens is too small"):
        ask(llm.chat(context_tokens=1024), user="word " * 1000)
    assert llm.requests == []


def test_tokens_are_estimated_where_the_server_counts_none(llm):
    llm.script(Reply(FALSE, usage=None))
    usage = Usage()
    ask(llm.chat(), "word " * 100, usage)
    assert usage.prompt_tokens > 100
    assert usage.completion_tokens > 5
