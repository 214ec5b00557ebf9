"""Stored runs and steps in the form that RoE-FND reads."""

from detectors.roefnd.cases import Case, CaseItem, Step
from detectors.verdicts import Stance
from factcheck.models import AgentStep, Run


def case_of(run: Run) -> Case:
    scores = run.scores.select_related("evidence", "snapshot").order_by("evidence__number")
    items = tuple(
        CaseItem(
            number=score.evidence.number,
            source=score.snapshot.source,
            passage=score.passage,
            text=score.snapshot.text,
            credibility=score.credibility,
            stance=Stance(score.stance) if score.stance else None,
        )
        for score in scores
    )
    claim = run.claim
    return Case(claim.text, items, claim.claimant, claim.claim_date.isoformat() if claim.claim_date else "")


def step_of(run: Run, name: str) -> Step | None:
    step: AgentStep | None = run.steps.filter(name=name).first()
    if step is None:
        return None
    return Step(step.name, step.output, step.model, step.prompt_tokens, step.completion_tokens, step.seconds)
