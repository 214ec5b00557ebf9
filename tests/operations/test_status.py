from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

from factcheck.models import Job, Role, TokenUse, User
from factcheck.services import health, liveness

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("broker")]

TOKEN = "a-token-for-prometheus"


@pytest.fixture
def admin(client):
    client.force_login(User.objects.create(username="ada", role=Role.ADMIN))
    return client


def add_job(**fields):
    Job.objects.create(kind="score", queue="score", urgency=Job.Urgency.PROGRAM, **fields)


def test_pages_warn_until_every_queue_has_a_worker(admin):
    liveness.beat(set(liveness.ROLES) - {"score"})
    page = admin.get("/status/").text
    assert "No worker is running for score jobs" in page
    assert "Not running: score." in page

    liveness.beat(["score"])
    assert "No worker is running" not in admin.get("/status/").text


def test_the_status_page_outlives_redis(admin, monkeypatch, tmp_path):
    for module in (health, liveness):
        monkeypatch.setattr(module, "redis_client", lambda: Redis.from_url(f"unix://{tmp_path}/gone"))
    assert "Redis does not answer" in admin.get("/status/").text


def test_only_admins_see_the_status_page(client):
    client.force_login(User.objects.create(username="eve", role=Role.EDITOR))
    assert client.get("/status/").status_code == 403


@pytest.mark.parametrize(("free", "level"), [(50e9, "ok"), (1e9, "warning"), (1e6, "problem")])
def test_a_filling_disk_is_noticed(monkeypatch, free, level):
    monkeypatch.setattr(health.shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert health.disk().level == level


def test_metrics_are_off_without_a_token_and_closed_to_a_wrong_one(admin, settings):
    assert admin.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    assert admin.get("/metrics").status_code == 401
    assert admin.get("/metrics", headers={"Authorization": "Bearer é"}).status_code == 401


def test_metrics_count_queues_times_failures_and_tokens(client, settings):
    settings.METRICS_TOKEN = TOKEN
    now, minute = timezone.now(), timedelta(minutes=1)
    add_job(due_at=now - 2 * minute)
    add_job(due_at=now + minute)
    for seconds in (1, 2, 9):
        add_job(state="done", started_at=now - timedelta(seconds=seconds), finished_at=now)
    add_job(state="failed", crashes=4, started_at=now - minute, finished_at=now)
    add_job(state="failed", finished_at=now - 60 * minute)
    for day in (now, now - timedelta(days=1)):
        TokenUse.objects.create(day=day.date(), model='a "model"', prompt_tokens=100, completion_tokens=7)
    liveness.beat(["fetch"])

    text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text

    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    value = {(sample.name.removeprefix("factcheck_"), *sample.labels.values()): sample.value for sample in samples}
    assert [value["queue_jobs", "score", state] for state in ("waiting", "postponed", "running")] == [1, 1, 0]
    assert 120 <= value["queue_oldest_seconds", "score"] < 180
    assert value["recent_job_seconds", "score", "median"] == 2
    assert [value["recent_jobs", "score", outcome] for outcome in ("done", "failed", "crashed")] == [3, 1, 4]
    assert value["llm_tokens_total", "prompt", 'a "model"'] == 200
    assert (value["worker_up", "fetch"], value["worker_up", "score"]) == (1, 0)
