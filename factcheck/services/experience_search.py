"""Finding experiences, and how each has fared."""

from django.conf import settings
from django.contrib.postgres.search import SearchRank
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Least
from pgvector.django import CosineDistance

from factcheck.models import Experience, Run
from factcheck.models.search import all_words
from factcheck.services import recall
from factcheck.services.labels import LABELS

# Cosine similarities, for all-MiniLM-L6-v2.
RELATED = 0.25
SAME_SUBJECT = 0.6
SAME_LESSON = 0.75

# A reviewer can agree only with a verdict that was on the screen.
SEEN_BY_DECIDER = ~Q(roe_verdict="") & Q(
    claim__decision__run=F("pk"),
    claim__decision__rating__truth__in=LABELS,
    finished_at__lte=F("claim__decision__created_at"),
)
AGREED = Q(roe_verdict=F("claim__decision__rating__truth"))


def listed() -> QuerySet[Experience]:
    return Experience.objects.defer("embedding", "lesson_embedding", "search_text", "search_vector").order_by("-pk")


def by_words(experiences: QuerySet[Experience], text: str) -> QuerySet[Experience]:
    query = all_words(text)
    return experiences.filter(search_vector=query).order_by(SearchRank(F("search_vector"), query).desc(), "-pk")


def by_meaning(experiences: QuerySet[Experience], text: str) -> QuerySet[Experience]:
    """Those whose claim or lesson is related to the text, closest first, each with its `similarity`."""
    vector = recall.embed([text])[0]
    distance = Least(CosineDistance("embedding", vector), CosineDistance("lesson_embedding", vector))
    scored = experiences.filter(embedder=settings.EMBEDDER).annotate(similarity=1 - distance)
    return scored.filter(similarity__gte=RELATED).order_by("-similarity", "-pk")


def near_duplicates(experience: Experience) -> QuerySet[Experience]:
    """Drafts and approved experiences that draw much the same lesson from a claim on the same subject."""
    if not experience.embedder:
        return Experience.objects.none()
    others = listed().filter(embedder=experience.embedder, state__in=["draft", "approved"])
    return (
        others.exclude(family=experience.family)
        .alias(subject=1 - CosineDistance("embedding", experience.embedding))
        .annotate(similarity=1 - CosineDistance("lesson_embedding", experience.lesson_embedding))
        .filter(subject__gte=SAME_SUBJECT, similarity__gte=SAME_LESSON)
        .order_by("-similarity")
    )


def with_usage(experiences: QuerySet[Experience]) -> QuerySet[Experience]:
    """Adds `times_used`, `times_decided` (true or false, by someone who saw that run) and `times_agreed`."""
    return experiences.annotate(
        times_used=_count_runs(Q()),
        times_decided=_count_runs(SEEN_BY_DECIDER),
        times_agreed=_count_runs(SEEN_BY_DECIDER & AGREED),
    )


def runs_that_used(experience: Experience) -> QuerySet[Run]:
    """Newest first, each with `agreed`, which is None where nobody has decided true or false on seeing that run."""
    agreed = Case(When(SEEN_BY_DECIDER & AGREED, then=True), When(SEEN_BY_DECIDER, then=False))
    runs = Run.objects.filter(experiences=experience)
    return runs.annotate(agreed=agreed).select_related("claim__decision__rating").order_by("-pk")


def _count_runs(condition: Q) -> Coalesce:
    runs = Run.objects.filter(condition, experiences=OuterRef("pk")).order_by().values("experiences")
    return Coalesce(Subquery(runs.annotate(count=Count("pk")).values("count")), 0)
