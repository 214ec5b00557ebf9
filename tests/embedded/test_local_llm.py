import json

import psutil
import pytest
from django.conf import settings

from detectors.hub import model_folder
from detectors.roefnd.agents import Cast
from detectors.roefnd.deployment import MemoryJournal, deliberate
from detectors.roefnd.finetune import teach, train_adapter
from detectors.verdicts import Verdict
from factcheck.embedded.llm import MODEL_FILES, weights
from factcheck.environment import SetupError
from tests.support.cases import Knowledge, case, item
from tests.support.local_llm import local_llm

TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_a_tuned_real_model_runs_the_chain_and_stops_with_its_children(llm, tmp_path):
    cases = [case(item(1, f"The {thing} opened in May.")) for thing in ("ferry", "school", "market", "clinic")]
    examples = [teach(llm.cast(brief=True), given, Verdict.FALSE) for given in cases]
    training = train_adapter(examples, TINY, model_folder(TINY, MODEL_FILES), tmp_path / "adapters" / "tuned", 1)
    assert training.loss_after < training.loss_before

    with local_llm(settings.CACHE, tmp_path, f"--model={TINY}", f"--adapters={tmp_path / 'adapters'}") as server:
        assert server.status["state"] == "ready"
        base = server.chat("SmolLM2-135M-Instruct")
        cast = Cast(server.chat("tuned"), base, base, base, brief=True)
        outcome = deliberate(case(), cast, MemoryJournal(), Knowledge(), both_orders=False, parallel=False)
        children = server.children()

    assert [step.model for step in outcome.steps[1:]] == ["tuned", "tuned", "SmolLM2-135M-Instruct"]
    assert outcome.grounded
    assert outcome.rationale.startswith("The evidence ")
    assert server.process.returncode == 0
    assert children
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=2)[1])


def test_a_model_that_cannot_be_prepared_is_reported_in_the_status_file(tmp_path):
    with local_llm(settings.CACHE, tmp_path, f"--model={tmp_path}") as server:
        assert (server.process.returncode, server.status["state"]) == (1, "failed")
        assert "config.json" in server.status["detail"]


def test_a_model_of_another_family_is_refused_and_leaves_no_weights(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    (tmp_path / "tokenizer.json").write_text('{"pre_tokenizer": null}')
    with pytest.raises(SetupError, match="Only SmolLM2"):
        weights.prepare_model(tmp_path / "cache", str(tmp_path), print)
    assert not list(tmp_path.rglob("sha256-*"))


def test_an_interrupted_conversion_is_done_again_and_a_finished_one_never(tmp_path, monkeypatch):
    def convert(source, target):
        target.write_text(contents.pop(0))
        if contents:
            raise KeyboardInterrupt

    contents = ["half", "whole"]
    monkeypatch.setattr(weights, "convert_model", convert)
    with pytest.raises(KeyboardInterrupt):
        weights.prepare_model(tmp_path, str(tmp_path), print)
    assert [weights.prepare_model(tmp_path, str(tmp_path), print).read_text() for _ in range(2)] == ["whole"] * 2


def test_an_adapter_for_another_model_is_not_served(tmp_path, capsys):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "adapter_config.json").write_text(json.dumps({"base_model_name_or_path": "other/model"}))
    assert weights.prepare_adapters(tmp_path, TINY, tmp_path) == {}
    assert "trained on other/model" in capsys.readouterr().err
