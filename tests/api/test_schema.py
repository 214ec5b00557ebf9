import subprocess
import sys
from io import StringIO

from django.core.management import call_command

from factcheck.environment import ASSETS
from factcheck.models import Role
from factcheck.services import experiences
from tests.support.api import Program, refusal
from tests.support.desk import decide, submit, work

COMMITTED = ASSETS / "docs" / "openapi.yaml"
# Valid input may still be refused, since a schema cannot say which ratings, cursors or versions exist.
CHECKS = "checks.positive_data_acceptance.enabled = false\n"
# A batch refuses a bad claim in that claim's result, and still answers 200.
BATCH_EXCEPTION = """
[[operations]]
include-operation-id = "submit_claims"
checks.negative_data_rejection.enabled = false
"""


def test_the_committed_schema_is_current_valid_and_free_of_warnings():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=(schema := StringIO()))
    assert schema.getvalue() == COMMITTED.read_text(), "Run: ./run spectacular --file docs/openapi.yaml"


def test_the_schema_is_served_to_a_token_or_a_session(api, client):
    refusal(client.get("/api/v1/schema/"), 401)
    client.force_login(api.user)
    assert client.get("/api/v1/schema/").content == api.get("schema/").content == COMMITTED.read_bytes()


def test_generated_requests_find_no_crash_and_no_mismatch(live_server, scale, llm, settings, tmp_path):
    """No worker runs meanwhile, so none of the generated links is ever fetched."""
    settings.API_RATE = "1000000/s"
    admin, claim = Program(Role.ADMIN), submit()
    work("score", "reason")
    decide(claim)
    experience = experiences.write(admin.user, "The dam failed.", "Check the date.")
    # With ids that exist, requests get past the 404 to the code that is worth trying.
    known = f'claim_id = "{claim.pk}"\nnumber = 1\nversion = 1\nexperience_id = {experience.pk}\n'
    (tmp_path / "schemathesis.toml").write_text(f"{CHECKS}[parameters]\n{known}{BATCH_EXCEPTION}")

    result = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", COMMITTED, f"--url={live_server.url}", "--seed=1"),
            *(f"--header=Authorization: Bearer {admin.token}", "--max-redirects=0"),
            *("--phases=fuzzing", "--max-examples=12", "--generation-database=none", "--suppress-health-check=all"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stdout + result.stderr
