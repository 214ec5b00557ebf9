"""Fine-tuning (section 4.3.2 of the paper): a small Analyst learns from a teacher that was told each label."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer

from detectors.roefnd import agents
from detectors.roefnd.agents import Cast
from detectors.roefnd.cases import Case
from detectors.roefnd.chat import Usage
from detectors.roefnd.recording import NoAnswer
from detectors.verdicts import Verdict

RANK = 8
LEARNING_RATE = 5e-4
EXAMPLES_PER_STEP = 2
HELD_OUT_SHARE = 0.2
FEWEST_EXAMPLES = 4


@dataclass(frozen=True)
class Example:
    messages: list[Any]
    """What the ordinary Analyst is asked, which does not give the label away."""
    reply: str


@dataclass(frozen=True)
class Training:
    trained_on: int
    held_out: int
    loss_before: float
    loss_after: float
    """Both are means over the tokens of the held-out replies."""


def teach(teacher: Cast, case: Case, label: Verdict) -> Example | None:
    """None unless the teacher reaches the label with quotes that are all real: the student must not learn to invent."""
    call = agents.special_analyst(teacher, case, "told_analyst", label)
    try:
        told = call.chat.ask(call.question, Usage())
    except NoAnswer:
        return None
    if told["verdict"] != label or {citation["verified"] for citation in told["citations"]} != {True}:
        return None
    citations = [{"item": citation["item"], "quote": citation["quote"]} for citation in told["citations"]]
    cited = {"quote": citations[0]["quote"]} if teacher.brief else {"citations": citations}
    reply = {**cited, "analysis": told["analysis"], "verdict": label}
    return Example(agents.analyst(teacher, case).question.messages, json.dumps(reply, ensure_ascii=False))


def train_adapter(examples: Sequence[Example], base: str, source: Path, folder: Path, epochs: int) -> Training:
    """Trains on the model `base`, whose files are in `source`. The adapter is saved only if held-out loss falls."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(source)
    encoded = [_encode(tokenizer, example) for example in examples]
    split = max(round(len(encoded) * HELD_OUT_SHARE), 1)
    held_out, training = encoded[:split], encoded[split:]
    model = _with_adapter(base, source)
    before = _mean_loss(model, held_out)
    _fit(model, training, epochs)
    result = Training(len(training), len(held_out), before, _mean_loss(model, held_out))
    if result.loss_after < result.loss_before:
        model.save_pretrained(str(folder), save_embedding_layers=False)
    return result


def _with_adapter(base: str, source: Path) -> Any:
    device, dtype = ("cuda", torch.bfloat16) if torch.cuda.is_available() else ("cpu", torch.float32)
    pretrained: Any = AutoModelForCausalLM.from_pretrained(source, dtype=dtype)
    config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear", task_type="CAUSAL_LM")
    model = get_peft_model(pretrained.to(device), config)
    # By its name rather than its place in this machine's cache, so that the adapter can be moved.
    config.base_model_name_or_path = base
    return model


def _encode(tokenizer: Any, example: Example) -> tuple[list[int], list[int]]:
    prompt = tokenizer.apply_chat_template(example.messages, add_generation_prompt=True, tokenize=False)
    reply = example.reply + tokenizer.eos_token
    return tokenizer.encode(prompt, add_special_tokens=False), tokenizer.encode(reply, add_special_tokens=False)


def _loss(model: Any, prompt: list[int], reply: list[int]) -> torch.Tensor:
    tokens = torch.tensor([prompt + reply], device=model.device)
    logits = model(input_ids=tokens[:, :-1], logits_to_keep=len(reply), use_cache=False).logits
    return torch.nn.functional.cross_entropy(logits[0].float(), tokens[0, len(prompt) :])


@torch.no_grad()
def _mean_loss(model: Any, examples: list[tuple[list[int], list[int]]]) -> float:
    model.eval()
    total = sum(_loss(model, prompt, reply).item() * len(reply) for prompt, reply in examples)
    return total / sum(len(reply) for _, reply in examples)


def _fit(model: Any, examples: list[tuple[list[int], list[int]]], epochs: int) -> None:
    model.train()
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=LEARNING_RATE)
    order = [example for epoch in range(epochs) for example in random.Random(epoch).sample(examples, len(examples))]
    for start in tqdm(range(0, len(order), EXAMPLES_PER_STEP), "Training", unit="step"):
        for example in order[start : start + EXAMPLES_PER_STEP]:
            (_loss(model, *example) / EXAMPLES_PER_STEP).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
