import secrets
import time

import psutil
import pytest

from factcheck.embedded.processes import Child, has_mark, stop
from factcheck.embedded.supervisor import LONGEST_PAUSE, STEADY_SECONDS, Watch
from tests.support.instance import wait_for


@pytest.fixture
def shell(tmp_path):
    children = []

    def start(script):
        children.append(Child("shell", ["sh", "-c", script], secrets.token_hex(8), log=tmp_path / "log"))
        children[-1].start()
        return children[-1]

    yield start
    stop(children, patience=0)


def family(child):
    return [process for process in psutil.process_iter() if has_mark(process, child.mark)]


def test_stopping_ends_a_stubborn_child_and_what_it_started(shell):
    child, bystander = shell("trap '' TERM; sleep 100 & sleep 100 & wait"), shell("sleep 100")
    wait_for(lambda: len(family(child)) == 3)

    stop([child], patience=0.1)

    assert family(child) == []
    assert bystander.is_running()


def crash_and_restart(watch, now):
    watch.child.wait()
    watch.check(now)
    pause, crashed = watch.restart_at - now, watch.child.process
    watch.check(now + pause - 0.1)
    assert watch.child.process is crashed
    watch.check(now + pause)
    assert watch.child.process is not crashed
    return pause


def test_a_child_that_keeps_crashing_waits_longer_each_time(shell):
    watch = Watch(shell("exit 1"), started_at=0)
    pauses = [crash_and_restart(watch, watch.started_at + 1) for _ in range(7)]
    assert pauses == [1, 2, 4, 8, 16, LONGEST_PAUSE, LONGEST_PAUSE]
    assert crash_and_restart(watch, watch.started_at + STEADY_SECONDS + 1) == 1


def test_a_running_child_is_left_alone(shell):
    watch = Watch(shell("sleep 100"), started_at=0)
    watch.check(time.monotonic())
    assert watch.restart_at is None
