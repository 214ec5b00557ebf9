"""Which of the desk's decisions the detectors may learn from, and be measured against."""

from django.db.models import QuerySet

from detectors.verdicts import Verdict
from factcheck.models import Claim, Rating, Review

LABELS = (Rating.Truth.TRUE, Rating.Truth.FALSE)


def label_of(decision: Review | None) -> Verdict | None:
    if decision and not decision.is_imported and decision.rating.truth in LABELS:
        return Verdict(decision.rating.truth)
    return None


def labelled_claims() -> QuerySet[Claim]:
    """The claims for whose decision `label_of` gives a verdict."""
    return Claim.objects.filter(decision__is_imported=False, decision__rating__truth__in=LABELS)
