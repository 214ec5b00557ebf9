"""Claims that the desk has seen before in other words. A match is only ever shown: no verdict passes through it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from detectors.matching import ranking
from detectors.matching.differences import Difference, differences
from factcheck import limits
from factcheck.models import Claim
from factcheck.services.matching_candidates import candidates
from factcheck.services.matching_index import catch_up, index_all, index_later, index_pending
from factcheck.text import repeat_key, searchable, storable

__all__ = ["Match", "catch_up", "exact_repeat", "index_all", "index_later", "index_pending", "similar"]


@dataclass(frozen=True)
class Match:
    claim: Claim
    score: float
    """Likeness from 0 to 1, where 1 is an exact repeat. It is no probability: a claim's opposite scores high."""
    asked: str

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.asked, self.claim.text)

    @property
    def is_close(self) -> bool:
        return self.score >= ranking.CLOSE

    @property
    def differs(self) -> list[str]:
        return [difference.kind for difference in self.differences]


def similar(text: str, *, limit: int = 10, leave_out: UUID | None = None) -> list[Match]:
    """Related claims, best first; of two that are equally alike, the one that came first."""
    text = storable(text).strip()[: limits.CLAIM_CHARACTERS]
    if not searchable(text):
        return []
    key = repeat_key(text)
    matches = [
        Match(found.claim, 1.0 if found.claim.repeat_key == key else ranking.score(found.measures), text)
        for found in candidates(text, limit + 1)
    ]
    related = [match for match in matches if match.score >= ranking.RELATED and match.claim.pk != leave_out]
    return sorted(related, key=lambda match: (-match.score, match.claim.created_at))[:limit]


def exact_repeat(text: str) -> Claim | None:
    """The claim that this text would merge into."""
    return Claim.objects.select_related("decision__rating").filter(repeat_key=repeat_key(storable(text))).first()
