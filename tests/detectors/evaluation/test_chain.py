import json
from argparse import ArgumentParser

import pytest
from django.core.management import CommandError

from detectors.evaluation.chain.methods import METHODS
from factcheck.management import evaluate_chain
from tests.support.llm import ADVICE, LESSON, HttpError


@pytest.fixture
def evaluate(llm, tmp_path, capsys):
    def write(name, labels):
        rows = [
            {"claim": f"The {thing} is closed.", "evidence": [{"text": f"The {thing} is open."}], "verdict": label}
            for thing, label in labels.items()
        ]
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
        return str(tmp_path / name)

    test = write("test.jsonl", {"bridge": "false", "ferry": "false", "school": "true", "zoo": "not_enough_evidence"})
    explore = write("explore.jsonl", {"tunnel": "true", "market": "false", "school": "true"})
    parser = ArgumentParser()
    evaluate_chain.add_arguments(parser)

    def evaluate(*more):
        options = parser.parse_args([test, "--explore", explore, "--work", str(tmp_path), "--json", *more])
        evaluate_chain.run(vars(options))
        return json.loads(capsys.readouterr().out)

    return evaluate


def test_every_method_is_measured_and_a_stopped_run_pays_for_nothing_twice(llm, evaluate):
    llm.verdicts["direct"] = "true"
    llm.script(HttpError(503), role="judger")
    with pytest.raises(CommandError, match="Answers so far are kept"):
        evaluate("--methods", *METHODS)
    report = evaluate("--methods", *METHODS)

    assert (report["claims"], report["explored"], report["experiences"]) == (3, 2, 1)
    assert list(report["rows"]) == [*METHODS, "ecfend", "joined"]
    assert [report["rows"][name]["right"] for name in METHODS] == [1, 2, 2, 2, 2, 2]
    assert [report["rows"][name]["tokens"] for name in ("direct", "chain", "no_advisor")] == [120, 600, 480]
    prompts = [body["messages"][1]["content"] for body in llm.requests]
    assert len(prompts) - len(set(prompts)) == 1
    judged = [prompt for prompt in prompts if "You are the Judger" in prompt]
    assert all(any(f"<advice>{text}" in prompt for prompt in judged) for text in (ADVICE, LESSON, "Example: "))
    assert {prompt.count("<analysis ") for prompt in judged} == {1, 2}
