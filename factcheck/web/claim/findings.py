"""One run's results, arranged for the templates."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.db.models import Prefetch
from django.urls import reverse

from factcheck.models import AgentStep, Claim, Evidence, EvidenceScore, Experience, Run, Snapshot, SourceNote
from factcheck.web.claim import agreement


@dataclass(frozen=True)
class Item:
    evidence: Evidence
    snapshot: Snapshot | None
    score: EvidenceScore | None
    source_note: SourceNote | None
    is_decisive: bool
    """Without this item, the evidence check would give another verdict."""

    @property
    def title(self) -> str:
        title = self.snapshot.title if self.snapshot else ""
        return title or self.evidence.file_name or self.evidence.url or "Pasted text"

    @property
    def snapshot_url(self) -> str:
        if self.score:
            return self.span_url(self.score.passage_start, self.score.passage_start + len(self.score.passage))
        return reverse("snapshot", args=[self.evidence.claim_id, self.snapshot.pk]) if self.snapshot else ""

    def span_url(self, start: int, end: int) -> str:
        assert self.snapshot
        url = reverse("snapshot", args=[self.evidence.claim_id, self.snapshot.pk])
        return f"{url}?{urlencode({'start': start, 'end': end})}#passage"


def findings(claim: Claim, run: Run | None) -> dict[str, Any]:
    items = _items(claim, run)
    steps = {step.name: step for step in run.steps.all()} if run else {}
    judgements = [steps[name] for name in ("judger", "judger_reversed") if name in steps]
    recalled = steps["advisor"].output["experiences"] if "advisor" in steps else []
    return {
        "run": run,
        "items": items,
        "decisive": [item for item in items if item.is_decisive],
        "picture": agreement.picture([item.score for item in items if item.score], run.agreements if run else []),
        "steps": steps,
        "analyses": [_analysis(steps.get(name), items) for name in ("analyst", "opposing_analyst")],
        "judgements": judgements,
        "searches": [query for step in steps.values() for query in step.output.get("queries", [])],
        "experiences": Experience.objects.filter(pk__in=recalled).defer("embedding"),
        "tokens": sum(step.prompt_tokens + step.completion_tokens for step in steps.values()),
    }


def _items(claim: Claim, run: Run | None) -> list[Item]:
    """All of the claim's evidence beside the latest run; beside an earlier one, only what that run read."""
    snapshot = Prefetch("snapshot", Snapshot.objects.defer("text"))
    scores = {score.evidence_id: score for score in run.scores.prefetch_related(snapshot)} if run else {}
    evidence = list(claim.evidence.prefetch_related(snapshot))
    notes = SourceNote.objects.in_bulk([item.source for item in evidence], field_name="source")
    items = []
    for item in evidence:
        score = scores.get(item.pk)
        if score:
            score.evidence = item
        if score or run == claim.latest_run:
            is_decisive = bool(run and score and score.verdict_without not in ("", run.ecfend_verdict))
            items.append(Item(item, (score or item).snapshot, score, notes.get(item.source), is_decisive))
    return items


def _analysis(step: AgentStep | None, items: list[Item]) -> dict[str, Any] | None:
    if step is None:
        return None
    scored = {item.evidence.number: item for item in items if item.score}
    citations = [
        {**cited, "url": scored[cited["item"]].span_url(cited["start"], cited["end"])}
        if cited["verified"] and cited["item"] in scored
        else cited
        for cited in step.output["citations"]
    ]
    return {"step": step, "citations": citations}
