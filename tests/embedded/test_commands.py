import shutil
import subprocess
import sys

import pytest

from factcheck.cli import needs_database
from factcheck.embedded.instance import running_owner
from factcheck.environment import ASSETS
from tests.support.instance import MANAGE, clean_env, run_command, wait_for


@pytest.mark.parametrize(
    ("words", "needed"),
    [
        ("link admin", True),
        ("link --help", False),
        ("migrate", True),
        ("score claims.jsonl", False),
        ("train claims.jsonl", False),
        ("train --desk", True),
        ("makemigrations --check", False),
        ("a_typo", False),
    ],
)
def test_which_commands_start_the_database(words, needed):
    command, *arguments = words.split()
    assert needs_database(command, arguments) == needed


def test_help_lists_the_commands_and_starts_no_database(tmp_path):
    listed = [line.split()[0] for line in run_command(clean_env(tmp_path), "help").stdout.splitlines() if line]
    assert {"up", "test", "doctor", "backup", "restore"} <= set(listed)
    assert not (tmp_path / "postgres").exists()


def test_commands_without_a_running_desk_take_turns_with_its_database(tmp_path):
    env = clean_env(tmp_path)
    script = "User.objects.create(username='first'); input()"
    with subprocess.Popen([*MANAGE, "shell", "-v0", "-c", script], env=env, stdin=subprocess.PIPE) as first:
        wait_for(lambda: running_owner(tmp_path))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*MANAGE, "link", "first"], env=env, **pipes) as second:
            waiting = second.stderr.readline()
            first.communicate(b"\n")
            link, _ = second.communicate()
    assert waiting.startswith(f"Waiting for `shell` (process {first.pid})")
    assert link.startswith("http://127.0.0.1:8000/")
    assert not (tmp_path / "postgres/postmaster.pid").exists()


def test_an_unreachable_database_gets_a_plain_message(tmp_path):
    env = clean_env(tmp_path, DATABASE_URL=f"postgresql:///desk?host={tmp_path}", REDIS_URL=f"unix://{tmp_path}/redis")
    result = run_command(env, "link")
    assert result.stderr.startswith("The database did not answer")


def test_run_installs_only_when_the_requirements_change(tmp_path):
    shutil.copy(ASSETS / "run", tmp_path)
    (tmp_path / "manage.py").write_text("import sys; print(sys.argv[1:])")
    # An environment that borrows this one's pip, since making a real one takes seconds.
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/pip").touch()
    (tmp_path / ".venv/bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (tmp_path / ".venv/bin/python").chmod(0o755)

    def run(requirements):
        (tmp_path / "requirements.txt").write_text(requirements)
        result = run_command(None, "score", "a file", program=[tmp_path / "run"])
        assert result.stdout == "['score', 'a file']\n"
        return "Installing" in result.stderr

    assert [run("# one"), run("# one"), run("# two")] == [True, False, True]
