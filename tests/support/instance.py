"""A whole desk, started by `up` as a user would, on a folder and a port of its own.

with Desk(tmp_path, llm=llm_server) as desk:
    claim = desk.api.finished(desk.api.submit("The dam failed.", [{"text": "The dam holds."}]))
    page.goto(desk.link("admin"))
"""

import os
import re
import secrets
import subprocess
import sys
import time
from functools import cached_property

import httpx2
import psutil
import psycopg

from factcheck.embedded.instance import Owner
from factcheck.embedded.processes import Child, has_mark, stop
from factcheck.embedded.up import free_port
from factcheck.environment import ASSETS

MANAGE = (sys.executable, str(ASSETS / "manage.py"))


def wait_for(condition, seconds=120, failure=lambda: ""):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s. {failure()}")
        time.sleep(0.1)
    return value


def clean_env(home, **settings):
    """The environment of a user who has made no settings but these."""
    ours = ("FACTCHECK_", "OPENAI_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours) or name == "FACTCHECK_CACHE"}
    return {**env, "FACTCHECK_HOME": str(home), "FACTCHECK_ENV_FILE": os.devnull, **settings}


def llm_settings(llm):
    return {"OPENAI_BASE_URL": llm.url, "OPENAI_API_KEY": "sk-not-a-real-key", "FACTCHECK_LLM_MODEL": llm.model}


def run_command(env, *arguments, program=MANAGE, **options):
    command = [*program, *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=1200, **options)


class Client:
    """A program that uses the API."""

    def __init__(self, url, token, log=lambda: ""):
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx2.Client(base_url=f"{url}/api/v1/", headers=headers, timeout=60, trust_env=False)
        self._log = log

    def submit(self, text, evidence, **fields):
        response = self.http.post("claims/", json={"text": text, "evidence": evidence, **fields})
        return response.raise_for_status().json()["id"]

    def claim(self, claim_id):
        return self.http.get(f"claims/{claim_id}/").raise_for_status().json()

    def finished(self, claim_id, seconds=180):
        wait_for(lambda: self.claim(claim_id)["status"] not in ("queued", "running"), seconds, self._log)
        return self.claim(claim_id)


class Desk:
    """Evidence and webhooks may reach 127.0.0.1. Without `llm`, a stand-in server, it runs with --no-llm."""

    owner: Owner

    def __init__(self, folder, llm=None, program=MANAGE, **settings):
        self.llm, self.program, self.port = llm, program, free_port()
        self.home, self.url = folder / "home", f"http://127.0.0.1:{self.port}"
        settings = {"FACTCHECK_FETCH_ALLOW": "127.0.0.1", **(llm_settings(llm) if llm else {}), **settings}
        self.env = clean_env(self.home, **settings)
        command = [*program, "up", f"--port={self.port}", *([] if llm else ["--no-llm"])]
        self.up = Child("up", command, secrets.token_hex(8), self.env, folder / "up.log", cwd=folder)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        earlier = len(self.log())
        self.up.start()
        # The first start on a machine downloads the models.
        wait_for(lambda: "Sign in: " in self.log()[earlier:] or not self.up.is_running(), 900, self.log)
        assert self.up.is_running(), self.log()
        self.admin_link = re.findall(r"Sign in: (\S+)", self.log())[-1]
        self.owner = Owner.read(self.home)

    def stop(self):
        stop([self.up], patience=60)

    def log(self):
        return self.up.log.read_text() if self.up.log.exists() else ""

    def run(self, *arguments):
        """The standard output of a command, which must succeed."""
        result = run_command(self.env, *arguments, program=self.program)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def token(self, user):
        return self.run("token", user).splitlines()[-1]

    def link(self, user):
        """A new one-time sign-in address for a user who exists; `token` makes a moderator."""
        return re.findall(r"http\S+", self.run("link", user))[-1]

    @cached_property
    def api(self):
        return Client(self.url, self.token("cms"), self.log)

    def sql(self, query, parameters=None):
        with psycopg.connect(self.owner.settings["DATABASE_URL"]) as connection:
            cursor = connection.execute(query, parameters)
            return cursor.fetchall() if cursor.description else []

    def processes(self, name=""):
        """The live processes of one role or server; with no name, of all."""
        mark = f"{self.owner.sockets.rpartition('/')[2]}/{name}"
        return [process for process in psutil.process_iter() if has_mark(process, mark)]
