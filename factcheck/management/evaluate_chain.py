"""`evaluate chain`: measures RoE-FND on labelled claims with the configured language models."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from detectors.embedding import Embedder
from detectors.evaluation.chain import results, samples
from detectors.evaluation.chain.methods import METHODS, Methods
from detectors.evaluation.datasets import read_claims
from detectors.evaluation.jsonlines import DataError
from detectors.roefnd.agents import PROMPT_VERSION
from factcheck.management.batches import add_batch_arguments, each, open_records, plain_errors, positive, recorded_cast
from factcheck.services import llm


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="labelled claims: Snopes, PolitiFact, AVeriTeC, CHEF or JSON Lines")
    parser.add_argument("--limit", type=positive, help="test this many claims, drawn in a fixed random order")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=["direct", "chain"])
    parser.add_argument("--explore", type=Path, help="labelled claims to draw experiences from, of any data set")
    parser.add_argument("--explore-limit", type=positive, default=100, help="explore this many (default: 100)")
    add_batch_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(options: dict[str, Any]) -> None:
    with plain_errors():
        report = _measure(options)
    if options["json"]:
        print(json.dumps(report, indent=2))
        return
    print(
        f"{report['claims']} claims ({report['true']} true); {report['experiences']} experiences from "
        f"{report['explored']} explored claims; {', '.join(report['models'])} with prompts {PROMPT_VERSION}.\n"
        f"The Analysts saw scores from {', '.join(report['scores_seen'])}; the last rows use {report['ecfend']}.\n"
    )
    print(results.as_table(report["rows"]))


def _measure(options: dict[str, Any]) -> dict[str, Any]:
    from detectors.ecfend.scorer import Scorer

    claims = read_claims(options["file"])
    if not (tested := samples.draw(claims, options["limit"])):
        raise DataError(f"{options['file']} holds no claim that is labelled true or false.")
    held_out = {claim.claim for claim in claims}
    others = read_claims(options["explore"]) if options["explore"] else []
    explored = samples.draw([claim for claim in others if claim.claim not in held_out], options["explore_limit"])

    records = open_records(options["work"])
    cast = recorded_cast(records)
    scorer = Scorer.load()
    to_explore, to_test = (samples.score(part, scorer, records) for part in (explored, tested))
    methods = Methods(cast, Embedder().embed, llm.judges_both_orders(), parallel=not cast.brief)
    each(methods.learn_from, to_explore, "Exploring", options["concurrency"])
    names = options["methods"]
    # All methods on one claim before the next, since a local server still holds that claim's evidence.
    rows = each(partial(_answers, methods, names), to_test, "Testing", options["concurrency"])
    return {
        "claims": len(to_test),
        "true": sum(sample.label == "true" for sample in to_test),
        "explored": len(to_explore),
        "experiences": len(methods.lessons.experiences),
        "models": llm.chain_models(),
        "scores_seen": sorted({sample.scored_by for sample in to_test}),
        "ecfend": scorer.name,
        "rows": results.summarise(to_test, {name: [row[name] for row in rows] for name in names}, llm.is_small()),
    }


def _answers(methods: Methods, names: Sequence[str], sample: samples.Sample) -> dict[str, results.Answer]:
    return {name: results.answer(getattr(methods, name), sample) for name in names}
