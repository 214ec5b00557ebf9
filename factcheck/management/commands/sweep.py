import signal
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand

from worker import sweeper


class Command(BaseCommand):
    help = "Runs the sweeper, which recovers lost and postponed jobs. `up` starts it for you."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        stopped = Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: stopped.set())
        sweeper.run(stopped)
