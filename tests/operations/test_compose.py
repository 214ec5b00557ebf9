"""No Docker engine is needed: each service's own command runs here, against external Postgres and Redis."""

import secrets
from contextlib import ExitStack

import httpx2
import pytest
import yaml

from factcheck.embedded.processes import Child, stop
from factcheck.embedded.roles import ROLES
from factcheck.embedded.servers import POSTGRES_MAJOR
from factcheck.embedded.up import free_port
from factcheck.environment import ASSETS
from tests.support.instance import MANAGE, Client, clean_env, llm_settings, run_command, wait_for
from tests.support.llm import RATIONALE, LlmServer
from tests.support.pages import PageServer

SERVICES = yaml.safe_load((ASSETS / "docker-compose.yml").read_text())["services"]
THROUGH_PROXY = {"Host": "desk.example.org", "X-Forwarded-Proto": "https"}


@pytest.fixture
def deployment(tmp_path, empty_database, broker, settings):
    """The environment that the services share. Each has a folder of its own, as on separate machines."""
    with LlmServer() as llm, ExitStack() as stack:
        env = clean_env(
            tmp_path,
            DATABASE_URL=empty_database,
            REDIS_URL=settings.REDIS_URL,
            FACTCHECK_SECRET_KEY=secrets.token_hex(32),
            FACTCHECK_BASE_URL="https://desk.example.org",
            FACTCHECK_PORT=str(free_port()),
            FACTCHECK_FETCH_ALLOW="127.0.0.1",
            **llm_settings(llm),
        )
        assert run_command(env, *SERVICES["migrate"]["command"]).returncode == 0
        for role in ROLES:
            own = env | {"FACTCHECK_HOME": str(tmp_path / role)}
            child = Child(role, [*MANAGE, *SERVICES[role]["command"]], secrets.token_hex(8), own)
            child.start()
            stack.callback(stop, [child], patience=0)
        yield env


def health_check(env, role):
    _, _, *arguments = SERVICES[role]["healthcheck"]["test"]
    return run_command(env, *arguments).returncode == 0


def test_the_services_run_the_main_job_behind_a_tls_proxy(deployment):
    token = run_command(deployment, "token", "cms").stdout.splitlines()[-1]
    wait_for(lambda: health_check(deployment, "web"))
    url = f"http://127.0.0.1:{deployment['FACTCHECK_PORT']}"
    api = Client(url, token)
    api.http.headers.update(THROUGH_PROXY)
    with PageServer() as pages:
        page = pages.article("/dam", "The dam", "Engineers inspected the Elmford dam and found it sound. " * 9)
        claim = api.finished(api.submit("The Elmford dam failed.", [{"url": page}]))
    assert (claim["status"], claim["roe_fnd"]["rationale"]) == ("done", RATIONALE)
    assert all(health_check(deployment, role) for role in ("score", "sweeper"))

    assert httpx2.get(f"{url}/status/", trust_env=False).headers["Location"] == "https://desk.example.org/status/"
    sign_in = httpx2.get(url, headers=THROUGH_PROXY, follow_redirects=True, trust_env=False)
    assert "Secure" in sign_in.headers["Set-Cookie"]
    assert "max-age" in sign_in.headers["Strict-Transport-Security"]
    assert sign_in.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_a_worker_that_is_not_running_is_unhealthy(service_env):
    assert not health_check(service_env, "score")


def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    env = clean_env(tmp_path, FACTCHECK_BASE_URL="https://desk.example.org")
    result = run_command(env, "check", "--deploy", "--fail-level=WARNING")
    assert result.returncode == 0, result.stderr


def test_every_lasting_service_has_a_health_check():
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == ["migrate"]


def test_compose_runs_the_same_postgres_as_the_embedded_desk():
    assert SERVICES["postgres"]["image"].endswith(f":pg{POSTGRES_MAJOR}")
