import signal
import socket
from pathlib import Path

import httpx2
import psutil

from tests.support.instance import Desk, clean_env, run_command, wait_for


def test_a_new_desk_has_secrets_of_its_own_and_asks_for_a_sign_in(desk):
    assert desk.admin_link.startswith(desk.url)
    assert (desk.home / "secret-key").stat().st_mode & 0o077 == 0
    assert (desk.home / "instance.json").stat().st_mode & 0o077 == 0
    assert httpx2.get(desk.url, trust_env=False).status_code == 302


def test_a_second_start_says_where_the_first_is(desk):
    result = run_command(desk.env, "up")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Factcheck Desk is already running at {desk.url}")


def test_a_command_uses_the_running_desk_and_its_settings(desk):
    script = "from django.conf import settings as s; print(s.DATABASE_URL, s.LLM_MODEL)"
    result = run_command(clean_env(desk.home), "shell", "--no-imports", "-c", script)
    assert result.stdout.split() == [desk.owner.settings["DATABASE_URL"], desk.llm.model]


def test_a_busy_port_gets_a_plain_message(tmp_path, service_env):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run_command(service_env | {"FACTCHECK_HOME": str(tmp_path)}, "--port", port)
    assert result.returncode == 1
    assert result.stderr == f"Port {port} is in use by another program. Choose another with `up --port N`.\n"


def test_a_desk_survives_kill_9_and_ctrl_c_leaves_nothing(tmp_path):
    folder = tmp_path / ("a long path with spaces and é " * 4)
    folder.mkdir(mode=0o700)
    with Desk(folder) as desk:
        claim = desk.api.submit("The Elmford dam failed.", [{"text": "The Elmford dam holds, engineers said."}])
        leftovers = desk.processes()
        for process in leftovers:
            process.suspend()  # So that none can notice its parent's death and end by itself.
        desk.up.process.kill()
        desk.up.wait()

        desk.start()
        assert not any(process.is_running() and process.status() != psutil.STATUS_ZOMBIE for process in leftovers)
        assert desk.api.finished(claim)["status"] == "done"

        desk.up.process.send_signal(signal.SIGINT)
        wait_for(lambda: not desk.up.is_running(), 60)
        assert desk.up.process.returncode == 0
        assert desk.processes() == []
        assert not Path(desk.owner.sockets).exists()
        assert "Traceback" not in desk.log()
