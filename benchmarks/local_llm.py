"""The local model's time and memory on one made-up claim with five full-length passages and an experience.

python -m benchmarks.local_llm --cache FOLDER
"""

import argparse
import tempfile
import time
from pathlib import Path

from detectors.roefnd.agents import Cast
from detectors.roefnd.cases import Case, CaseItem
from detectors.roefnd.deployment import MemoryJournal, deliberate
from detectors.verdicts import Stance
from factcheck.embedded.llm import MODEL_NAME
from factcheck.embedded.llm.ollama import threads
from tests.support.cases import CLAIM, LESSON, Knowledge
from tests.support.local_llm import local_llm

TARGET_SECONDS = 180
FINDINGS = (
    ("The Elmford bridge stayed open all through June, the county roads office said.", 0.92, Stance.REFUTES),
    ("Traffic counters on the Elmford bridge recorded cars on every day of June.", 0.88, Stance.REFUTES),
    ("A post shared widely says that the Elmford bridge closed in June.", 0.21, Stance.SUPPORTS),
    ("Repairs to the Elmford bridge are planned for the autumn.", 0.64, Stance.NEUTRAL),
    ("It was the footbridge at Ashby, not the Elmford bridge, that closed in June.", 0.85, Stance.REFUTES),
)
BACKGROUND = (
    "The crossing was built after the great flood and carries the main road between the market square and the station. "
    "Shopkeepers on both banks have long complained that the queues at the morning peak keep customers away. "
    "The council has discussed a second crossing several times, but has never found the money for one. "
    "A survey of the piers last winter found some wear in the stonework, which engineers described as ordinary. "
    "Residents can follow planned roadworks on the notice board outside the town hall."
)


def five_items() -> Case:
    items = (
        CaseItem(number, f"site{number}.test", f"{text} {BACKGROUND}", f"{text} {BACKGROUND} " * 2, credibility, stance)
        for number, (text, credibility, stance) in enumerate(FINDINGS, 1)
    )
    return Case(CLAIM, tuple(items))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, required=True, help="the desk's download cache")
    with tempfile.TemporaryDirectory() as folder, local_llm(parser.parse_args().cache, Path(folder)) as server:
        chat = server.chat(MODEL_NAME)
        cast = Cast(chat, chat, chat, chat, brief=True)
        cpu_before = sum(sum(child.cpu_times()[:2]) for child in server.children())
        started = time.perf_counter()
        outcome = deliberate(five_items(), cast, MemoryJournal(), Knowledge(LESSON), both_orders=False, parallel=False)
        seconds = time.perf_counter() - started
        cpu = sum(sum(child.cpu_times()[:2]) for child in server.children()) - cpu_before
        memory = sum(child.memory_info().rss for child in server.children())
    for step in outcome.steps:
        print(f"{step.name}: {step.prompt_tokens}+{step.completion_tokens} tokens, {step.seconds:.0f} s: {step.output}")
    print(f"{seconds:.0f} s (target: under {TARGET_SECONDS}); {cpu:.0f} CPU seconds on {threads()} thread(s)")
    print(f"Memory: {memory / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
