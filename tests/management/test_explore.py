import json

import pytest
from django.core.management import CommandError, call_command

from factcheck.models import Experience
from factcheck.services import llm as llm_service
from tests.support.llm import HttpError

pytestmark = pytest.mark.django_db


@pytest.fixture
def explore(llm, tmp_path, capsys):
    """The Analyst says false, so it gets two of the four claims wrong."""
    path = tmp_path / "claims.jsonl"
    records = [
        {"claim": f"Bridge {number} opened.", "verdict": verdict, "evidence": [f"Bridge {number} is open."]}
        for number, verdict in enumerate(["true", "false", "disputed", "true"])
    ]
    path.write_text("\n".join(map(json.dumps, records)))

    def run(*options):
        call_command("explore", path, *options)
        return capsys.readouterr().out

    return run


def test_each_mistake_becomes_a_draft(explore):
    assert "4 of 4 claims, for 840 tokens: 2 drafted, 1 right already, 1 skipped." in explore()
    assert list(Experience.objects.values_list("state", "origin", "label")) == [("draft", "file", "true")] * 2
    assert llm_service.tokens_today() == 840


def test_the_budget_stops_it_and_a_second_run_pays_only_for_the_rest(explore, llm):
    assert "budget of 200 tokens is used up" in explore("--tokens", "200")
    assert llm.roles == ["analyst", "told_analyst"]
    assert "for 600 tokens: 2 drafted" in explore()
    assert "for 0 tokens: 2 drafted before" in explore()
    assert Experience.objects.count() == 2


def test_the_daily_cap_stops_it(explore, settings):
    settings.LLM_DAILY_TOKENS = 100
    with pytest.raises(CommandError, match="daily cap"):
        explore()


def test_a_busy_server_is_asked_again(explore, llm, monkeypatch):
    monkeypatch.setattr(llm_service, "RETRY_SECONDS", (0,))
    llm.script(HttpError(503), role="reflector")
    assert "2 drafted" in explore()


def test_one_failed_claim_does_not_stop_the_rest(explore, llm):
    llm.script(HttpError(401))
    with pytest.raises(CommandError, match="1 of the claims failed"):
        explore()
    assert Experience.objects.get().claim_text == "Bridge 3 opened."


def test_a_missing_file_is_named(llm):
    with pytest.raises(CommandError, match=r"nowhere\.jsonl"):
        call_command("explore", "nowhere.jsonl")
