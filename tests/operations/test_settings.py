import os
import re
import runpy
from unittest import mock

import pytest

from factcheck import environment
from factcheck.checks import check_settings
from factcheck.environment import ASSETS, SetupError
from tests.support.instance import clean_env


@pytest.fixture
def load(tmp_path):
    def load_settings(**variables):
        with mock.patch.dict(os.environ, clean_env(tmp_path, **variables), clear=True):
            return runpy.run_path(str(environment.PACKAGE / "settings.py"))

    return load_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FACTCHECK_BASE_URL", "desk.example.org"),
        ("FACTCHECK_PORT", "70000"),
        ("FACTCHECK_LLM_CONTEXT", "8k"),
        ("FACTCHECK_LLM_SMALL", "perhaps"),
        ("FACTCHECK_JOB_LEASE_SECONDS", "0"),
        ("FACTCHECK_TIME_ZONE", "Lisbon"),
        ("FACTCHECK_LOG_FORMAT", "xml"),
        ("FACTCHECK_ENV_FILE", "/no/such/file"),
        ("DATABASE_URL", "mysql://desk:hunter2hunter2@db/desk"),
        ("REDIS_URL", "redis://:hunter2/hunter2@redis"),
        ("OPENAI_BASE_URL", "localhost:11434"),
    ],
)
def test_a_malformed_setting_is_named_without_its_password(load, name, value):
    with pytest.raises(SetupError, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"FETCH_ALLOW": "intranet"}, "FACTCHECK_FETCH_ALLOW"),
        ({"API_RATE": "fast"}, "FACTCHECK_API_RATE"),
        ({"BASE_URL": "https://example.org/desk"}, "FACTCHECK_BASE_URL"),
        ({"SECRET_KEY": "secret"}, "FACTCHECK_SECRET_KEY"),
        ({"LLM_MODE": "hosted"}, "FACTCHECK_LLM_MODEL"),
        ({"OPENAI_BASE_URL": "https://api.openai.com/v1"}, "OPENAI_API_KEY"),
    ],
)
def test_a_setting_that_cannot_work_is_a_check_with_a_hint(settings, changes, named):
    for name, value in changes.items():
        setattr(settings, name, value)
    (error,) = check_settings()
    assert named in error.msg
    assert error.hint


def test_the_secret_key_is_made_once_for_each_desk(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"] != load(FACTCHECK_HOME=str(tmp_path / "other"))["SECRET_KEY"]


def test_the_environment_wins_over_the_env_file(load, tmp_path):
    (tmp_path / "env").write_text('FACTCHECK_TIME_ZONE=Asia/Taipei\nFACTCHECK_BRAVE_KEY="from the file"\n')
    loaded = load(FACTCHECK_ENV_FILE=str(tmp_path / "env"), FACTCHECK_TIME_ZONE="Europe/Lisbon")
    assert (loaded["TIME_ZONE"], loaded["BRAVE_KEY"]) == ("Europe/Lisbon", "from the file")


def test_a_stray_openai_key_sends_no_claim_anywhere(load):
    loaded = load(OPENAI_API_KEY="sk-for-another-program")
    assert (loaded["LLM_MODE"], loaded["OPENAI_BASE_URL"]) == ("off", "")


@pytest.mark.parametrize(
    ("redis_url", "broker_url"),
    [
        ("unix:///run/redis.sock", "redis+socket:///run/redis.sock"),
        ("unix://:pw@/run/redis.sock?db=2", "redis+socket://:pw@/run/redis.sock?virtual_host=2"),
        ("redis://redis/1", "redis://redis/1"),
    ],
)
def test_celery_gets_its_own_spelling_of_the_redis_address(redis_url, broker_url):
    assert environment.broker_url(redis_url) == broker_url


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in environment.PACKAGE.rglob("*.py"))
    read = set(re.findall(r'\w\("((?:FACTCHECK|OPENAI)_[A-Z_]+|[A-Z]+_URL)"', source))
    documented = set(re.findall(r"`([A-Z_]+)`", (ASSETS / "docs/configuration.md").read_text()))
    assert len(read) > 20
    assert read - documented == set()
