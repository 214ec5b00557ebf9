"""The default's addition to stage 1: is an item on topic, and which side does it take?"""

import torch
from torch import Tensor, nn

from detectors.ecfend.batch import ENTAILMENT_WIDTH, Batch
from detectors.ecfend.config import Config
from detectors.ecfend.features import Cues
from detectors.ecfend.outputs import Opinions

# How much of the learnt correction still applies where the entailment model is sure of a side.
OVERRULING = 0.25
STATE_DROPOUT = 0.3
# Keeps a step of the optimiser on some 1,500 inputs as small as one on a handful.
STATE_SCALE = 0.1


class StanceHead(nn.Module):
    """Starts as the entailment model's own answer, and learns corrections to it."""

    state_mean: Tensor
    state_spread: Tensor

    def __init__(self, config: Config, text_width: int) -> None:
        super().__init__()
        self.has_reader = bool(config.entailment_model)
        self.relevance = nn.Linear(3, 1)
        self.relevance.weight.data = torch.tensor([[1.5, 0.7, 0.0]])
        self.relevance.bias.data.fill_(-0.5)
        self.reader_weight = nn.Parameter(torch.tensor(0.8))
        self.from_cues = nn.Sequential(nn.Linear(3 + len(Cues._fields), 32), nn.GELU(), nn.Linear(32, 4))
        self.from_text = nn.Linear(text_width, 4)
        self.from_states = nn.Sequential(nn.Dropout(STATE_DROPOUT), nn.Linear(ENTAILMENT_WIDTH - 3, 4, bias=False))
        nn.init.zeros_(self.from_states[1].weight)  # type: ignore[arg-type]
        self.register_buffer("state_mean", torch.zeros(ENTAILMENT_WIDTH - 3))
        self.register_buffer("state_spread", torch.ones(ENTAILMENT_WIDTH - 3))

    def standardise(self, entailment: Tensor) -> None:
        self.state_mean.copy_(entailment[:, 3:].mean(dim=0))
        self.state_spread.copy_(entailment[:, 3:].std(dim=0).nan_to_num(1).clamp(min=1e-2))

    def forward(self, text: Tensor, batch: Batch) -> Opinions:
        """`text` is [items, text width], from the graph encoder."""
        relevance = 10 * self.relevance(batch.cue("similarity", "rest_coverage", "names_missing"))[:, 0]
        logits = self._with_reader(text, batch) if self.has_reader else self.from_text(text)
        return Opinions(*map(batch.by_claim, (relevance, logits[:, :3], logits[:, 3].tanh())))

    def _with_reader(self, text: Tensor, batch: Batch) -> Tensor:
        answer, states = batch.entailment[:, :3], batch.entailment[:, 3:]
        was_read = states.any(dim=-1, keepdim=True)
        belief = answer.softmax(dim=-1)
        room = 1 - (1 - OVERRULING) * belief[:, :2].max(dim=-1, keepdim=True).values
        learnt = STATE_SCALE * self.from_states((states - self.state_mean) / self.state_spread) * room
        learnt = learnt + self.from_cues(torch.cat([belief, batch.cues], dim=-1))
        stance = self.reader_weight * answer + learnt[:, :3]
        # That a claim is being passed around never supports it.
        bare_rumour = batch.tensor([reading.bare_rumour for reading in batch.readings])
        supports = torch.where(bare_rumour, stance[:, 0].minimum(stance[:, 2] - 2), stance[:, 0])
        stance = torch.cat([supports[:, None], stance[:, 1:]], dim=-1)
        stance = torch.where(was_read, stance, stance.new_tensor([-4.0, -4.0, 0.0]))
        # Single words may tilt an item that states no finding; they never decide a stance.
        hint = was_read * (learnt[:, 3:] + STATE_SCALE * self.from_text(text)[:, 3:])
        return torch.cat([stance, hint], dim=-1)
