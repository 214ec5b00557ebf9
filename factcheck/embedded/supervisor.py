"""Keeps child processes running."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from factcheck.embedded.console import say
from factcheck.embedded.processes import Child

LONGEST_PAUSE = 30
STEADY_SECONDS = 60


@dataclass
class Watch:
    child: Child
    started_at: float
    pause: float = 0.5
    restart_at: float | None = None

    def check(self, now: float) -> None:
        """Restart the child if it has ended, after a pause that doubles for as long as it keeps crashing."""
        if self.child.is_running():
            return
        if self.restart_at is None:
            self.pause = 1 if now - self.started_at > STEADY_SECONDS else min(2 * self.pause, LONGEST_PAUSE)
            self.restart_at = now + self.pause
            where = f" Its log is {self.child.log}" if self.child.log else ""
            say(f"{self.child.name} stopped unexpectedly, and starts again in {self.pause:.0f} s.{where}")
        elif now >= self.restart_at:
            self.child.start()
            self.started_at, self.restart_at = now, None


def supervise(children: Iterable[Child]) -> None:
    """Ends only by an exception, such as the one that a signal raises."""
    watches = [Watch(child, time.monotonic()) for child in children]
    while True:
        for watch in watches:
            watch.check(time.monotonic())
        time.sleep(0.25)
