"""What training minimises."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid, softplus

from detectors.ecfend.batch import Batch
from detectors.ecfend.features import Case
from detectors.ecfend.lessons import Exhibit, Role
from detectors.ecfend.outputs import STANCES, Opinions, Output
from detectors.verdicts import Verdict

UNKNOWN = -100
FINDINGS_WEIGHT = 0.5
RANKING_WEIGHT = 0.5


@dataclass(frozen=True)
class Example:
    case: Case
    exhibits: Sequence[Exhibit]
    """One per reading of the case."""
    verdict: Verdict | None


def training_loss(output: Output, batch: Batch, examples: Sequence[Example], *, stances: bool) -> Tensor:
    true, false, undecided = (
        batch.tensor([example.verdict is verdict for example in examples])
        for verdict in (Verdict.TRUE, Verdict.FALSE, Verdict.NOT_ENOUGH_EVIDENCE)
    )
    judged = true | false | undecided
    loss = _mean(binary_cross_entropy_with_logits(output.logit, true + undecided / 2, reduction="none"), judged)
    if (opinions := output.opinions) is None:
        return loss
    exhibits = [exhibit for example in examples for exhibit in example.exhibits]
    own, off_topic, planted = (batch.by_claim(batch.tensor([one.role is role for one in exhibits])) for role in Role)
    loss += _mean(-logsigmoid(opinions.relevance_logit), own) + _mean(softplus(opinions.relevance_logit), off_topic)
    if stances:
        labels = batch.tensor([STANCES.index(one.stance) if one.stance else UNKNOWN for one in exhibits])
        loss += _mean(cross_entropy(opinions.stance_logits[batch.real], labels, reduction="none"), labels != UNKNOWN)
        loss += FINDINGS_WEIGHT * _findings_loss(opinions, own, true, false, judged)
        gaps = output.credibility[:, None, :] - output.credibility[:, :, None]
        loss += RANKING_WEIGHT * _mean(softplus(5 * gaps), own[:, :, None] & planted[:, None, :])
    return loss


def _findings_loss(opinions: Opinions, own: Tensor, true: Tensor, false: Tensor, judged: Tensor) -> Tensor:
    """A verdict says little about any one item, but some item of a true claim supports it, and so on."""
    strongest = (opinions.stance[..., :2] * own[..., None]).amax(dim=1).clamp(1e-5, 1 - 1e-5)
    found = torch.stack([true, false], dim=-1)
    return _mean(-torch.where(found, strongest, 1 - strongest).log().sum(dim=-1), judged)


def _mean(values: Tensor, where: Tensor) -> Tensor:
    return (values * where).sum() / where.sum().clamp(min=1)
