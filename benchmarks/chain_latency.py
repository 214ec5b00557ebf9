"""The chain's time against a server with a fixed delay, as a share of the paper's five calls in a row.

python -m benchmarks.chain_latency
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from detectors.roefnd.agents import Cast
from detectors.roefnd.deployment import MemoryJournal, deliberate
from tests.support.cases import LESSON, Knowledge, case
from tests.support.llm import LlmServer

TARGET = 0.65
CLAIMS_AT_ONCE = 16


def seconds_for_a_claim(cast: Cast, parallel: bool = True) -> float:
    started = time.perf_counter()
    deliberate(case(), cast, MemoryJournal(), Knowledge(LESSON), parallel=parallel)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=1.0, help="seconds that the server takes for each call")
    delay = parser.parse_args().delay
    with LlmServer() as server:
        cast = server.cast()
        seconds_for_a_claim(cast)
        server.delay = delay
        in_a_row = seconds_for_a_claim(cast, parallel=False)
        ours = median(seconds_for_a_claim(cast) for _ in range(3))
        with ThreadPoolExecutor(CLAIMS_AT_ONCE) as pool:
            slowest = max(pool.map(seconds_for_a_claim, [cast] * CLAIMS_AT_ONCE))
    print(f"Five calls in a row: {in_a_row:.2f} s")
    print(f"The chain: {ours:.2f} s, {ours / in_a_row:.3f} of that (target: at most {TARGET})")
    print(f"{CLAIMS_AT_ONCE} claims together: the slowest took {slowest:.2f} s, {server.most_in_flight} calls at once")


if __name__ == "__main__":
    main()
