"""What docs/api.md tells a reader to run."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from factcheck.embedded.up import free_port
from factcheck.environment import ASSETS
from factcheck.models import Claim, Role
from factcheck.models.integrations import Event
from factcheck.services import webhooks_setup
from tests.support.desk import decide, person, work

DOCS = ASSETS / "docs"


@pytest.fixture
def env(live_server, api):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"PATH": path, "DESK": live_server.url, "TOKEN": api.token}


def run_beside_workers(command, env, meanwhile=lambda: None):
    deadline = time.monotonic() + 180
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as program:
        try:
            while program.poll() is None and time.monotonic() < deadline:
                work()
                meanwhile()
                time.sleep(0.1)
        finally:
            program.kill()
        output = program.stdout.read()
    assert program.returncode == 0, output
    return output


def test_the_curl_examples_lead_to_a_corrected_decision(env, llm):
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (DOCS / "api.md").read_text(), re.DOTALL))

    output = run_beside_workers(["bash", "-euo", "pipefail", "-c", script], env)

    claim = Claim.objects.get(external_id="1042")
    assert (claim.status, claim.decision.version, claim.decision.rating.slug) == ("done", 2, "mostly_true")
    assert '"@type":"ClaimReview"' in output
    assert "judger" in output


def test_the_example_cms_submits_a_claim_and_prints_its_markup(env, settings):
    port = free_port()
    settings.FETCH_ALLOW = "127.0.0.1"
    webhook = webhooks_setup.add(person(Role.ADMIN), "CMS", f"http://127.0.0.1:{port}/", Event.values)
    command = [sys.executable, DOCS / "examples" / "cms.py", f"--port={port}", "The dam failed.", "It holds."]

    def decide_once_analysed():
        for claim in Claim.objects.filter(status="done", decision=None):
            decide(claim, "false")

    output = run_beside_workers(command, env | {"WEBHOOK_SECRET": webhook.secret}, decide_once_analysed)

    assert re.findall(r"^claim\.\w+", output, re.MULTILINE) == ["claim.analysed", "claim.decided"]
    assert json.loads(re.search(r"<script.*?>(.*)</script>", output)[1])["reviewRating"]["alternateName"] == "False"
