from factcheck.management.commands import doctor
from factcheck.services import llm as llm_service
from tests.support.instance import clean_env, run_command
from tests.support.llm import HttpError, LlmServer


def levels(report):
    return {line[9:25].strip(): line[:9].strip() for line in report.splitlines() if not line.startswith(" ")}


def test_a_running_desk_is_found_healthy(desk):
    found = levels(desk.run("doctor"))
    assert found.pop("Disk")
    assert found == dict.fromkeys(["Settings", "Database", "Broker", "Workers", "Language model", "Models"], "ok")


def test_each_problem_comes_with_its_remedy(tmp_path):
    env = clean_env(
        tmp_path,
        DATABASE_URL=f"postgresql://desk:hunter2hunter2@/desk?host={tmp_path}",
        REDIS_URL=f"unix://{tmp_path}/redis",
        FACTCHECK_FETCH_ALLOW="intranet",
        FACTCHECK_EMBEDDER=str(tmp_path),
    )
    result = run_command(env, "doctor")
    assert result.returncode == 1
    assert "To fix: settings, database, broker, workers, models." in result.stderr
    for remedy in ("Check DATABASE_URL", "Check REDIS_URL", "factcheck up", "FACTCHECK_EMBEDDER"):
        assert remedy in result.stdout
    assert "hunter2" not in result.stdout + result.stderr


def test_a_refused_key_is_reported_and_not_shown(db, settings):
    with LlmServer() as llm:
        settings.LLM_MODE, settings.LLM_MODEL, settings.OPENAI_BASE_URL = "hosted", llm.model, llm.url
        settings.OPENAI_API_KEY = "sk-the-wrong-key"
        llm.always = HttpError(401, "Incorrect API key: sk-the-wrong-key")
        finding = doctor.ask_llm()
    assert finding.level == "problem"
    assert "OPENAI_API_KEY" in finding.remedy
    assert "sk-the-wrong-key" not in finding.detail
    assert llm_service.tokens_today() == 0
