"""How long a warm start and a stop take: `python -m benchmarks.startup`."""

import tempfile
import time
from pathlib import Path

from tests.support.instance import Desk

ROUNDS = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder)) as desk:
        api = desk.api
        for number in range(ROUNDS):
            asked = time.monotonic()
            desk.stop()
            stopped = time.monotonic()
            desk.start()
            ready = time.monotonic()
            api.finished(api.submit(f"Bridge {number} is closed.", [{"text": f"Bridge {number} is open."}]))
            scored = time.monotonic()
            print(
                f"stop {stopped - asked:.1f} s; from the start, sign-in link {ready - stopped:.1f} s"
                f" and first score {scored - stopped:.1f} s"
            )


if __name__ == "__main__":
    main()
