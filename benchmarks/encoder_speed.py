"""The `paper` encoder against its dense transcription: `python -m benchmarks.encoder_speed DATA/declare/snopes`.

Both get the same weights and ready-made graphs. The dense one pads only words, not empty evidence slots.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from detectors.ecfend.config import PAPER_SNOPES
from detectors.ecfend.encoder import GraphEncoder
from detectors.ecfend.features import CLAIM_WORDS, EVIDENCE_WORDS, load_token_vectors
from detectors.ecfend.graph import Graphs, TextGraph
from detectors.ecfend.readers import load_tokenizer
from detectors.evaluation.datasets import read_declare
from tests.support.dense_paper import dense_graphs, encode

TARGET = 1.5
CLAIMS, ROUNDS = 32, 5


def best_cpu_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folds", type=Path)
    claims = read_declare(parser.parse_args().folds / "dev.json")[:CLAIMS]
    torch.set_num_threads(1)
    torch.manual_seed(0)
    config = PAPER_SNOPES.config
    encoder = GraphEncoder(config, load_token_vectors(config.sentence_model)).eval()
    tokenizer = load_tokenizer(config.sentence_model)

    def tokens(text: str, limit: int) -> list[int]:
        return tokenizer.encode(text, add_special_tokens=False).ids[:limit]

    asked = [tokens(claim.claim, CLAIM_WORDS) for claim in claims]
    evidence = [tokens(item.text, EVIDENCE_WORDS) for claim in claims for item in claim.evidence]
    claim_of = torch.tensor([row for row, claim in enumerate(claims) for _ in claim.evidence])
    graphs = [Graphs.join(list(map(TextGraph.of, texts)), torch.device("cpu")) for texts in (asked, evidence)]
    sparse = partial(encoder, *graphs, claim_of)
    dense = partial(encode, encoder, dense_graphs(asked, CLAIM_WORDS), dense_graphs(evidence, EVIDENCE_WORDS), claim_of)

    difference = float((sparse()[1] - dense()[1]).abs().max())
    ours, theirs = (1000 * best_cpu_seconds(work) / len(evidence) for work in (sparse, dense))
    print(f"{len(evidence)} evidence items at width {config.width}; the outputs differ by at most {difference:.1e}")
    print(f"sparse {ours:.2f}, dense {theirs:.2f} core-ms an item: {theirs / ours:.2f} times as fast (target {TARGET})")


if __name__ == "__main__":
    main()
