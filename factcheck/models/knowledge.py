import uuid

from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from pgvector.django import HnswIndex, VectorField

from factcheck.models.search import SEARCH_CONFIG
from factcheck.models.verdicts import VERDICT_CHOICES

EMBEDDING_DIMENSIONS = 384
APPROVED = models.Q(state="approved")


class Experience(models.Model):
    """One version of a lesson. Its words never change, so a run's advice can always be traced to what it read."""

    class State(models.TextChoices):
        DRAFT = "draft"
        APPROVED = "approved"
        SUSPENDED = "suspended"
        RETIRED = "retired"

    class Origin(models.TextChoices):
        DECISION = "decision", "Overruled verdict"
        FILE = "file", "Labelled file"
        HAND = "hand", "Written by hand"
        IMPORT = "import", "Imported"

    family = models.UUIDField(default=uuid.uuid4, editable=False, help_text="Shared by the versions of one lesson.")
    version = models.PositiveIntegerField(default=1)
    claim_text = models.TextField()
    lesson = models.TextField()
    repeat_key = models.CharField(max_length=64, db_index=True, editable=False)
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    state_reason = models.TextField(blank=True)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    author = models.ForeignKey("User", models.PROTECT, null=True, related_name="+", help_text="Empty for a model.")

    origin = models.CharField(max_length=20, choices=Origin, default=Origin.HAND)
    source_claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="experiences")
    label = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True, help_text="The claim's right verdict.")
    # A stored `services.experiences.SourceCase`.
    source_case = models.JSONField(default=dict)

    # The Advisor recalls by the past claim; admins also search by what the lesson says.
    embedding = VectorField(dimensions=EMBEDDING_DIMENSIONS, null=True)
    lesson_embedding = VectorField(dimensions=EMBEDDING_DIMENSIONS, null=True)
    embedder = models.CharField(max_length=200, blank=True)
    search_text = models.TextField(editable=False)
    search_vector = models.GeneratedField(
        expression=SearchVector("search_text", config=SEARCH_CONFIG), output_field=SearchVectorField(), db_persist=True
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["family", "version"], name="experience_version_per_family"),
            models.UniqueConstraint(fields=["family"], condition=APPROVED, name="one_approved_version"),
        ]
        indexes = [
            # Partial, since HNSW filters after it searches: drafts would crowd out the approved.
            HnswIndex(
                fields=["embedding"], opclasses=["vector_cosine_ops"], condition=APPROVED, name="experience_recall"
            ),
            models.Index(fields=["state", "embedder"], name="experience_embedder"),
            GinIndex(fields=["search_vector"], name="experience_search"),
        ]

    def __str__(self) -> str:
        return f"Experience {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("admin:factcheck_experience_change", args=[self.pk])


class Trial(models.Model):
    """The Advisor and Judger replayed on decided claims, with and without one experience."""

    experience = models.ForeignKey(Experience, models.CASCADE, related_name="trials")
    llm_model = models.CharField(max_length=200, blank=True)
    note = models.TextField(blank=True, help_text="Why the trial is waiting.")
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["experience"], condition=models.Q(finished_at=None), name="one_active_trial_per_experience"
            )
        ]


class TrialCase(models.Model):
    class Effect(models.TextChoices):
        FIXED = "fixed"
        BROKEN = "broken"
        STILL_RIGHT = "still_right", "Still right"
        STILL_WRONG = "still_wrong", "Still wrong"

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="cases")
    run = models.ForeignKey("Run", models.CASCADE, related_name="+")
    label = models.CharField(max_length=20, choices=VERDICT_CHOICES, help_text="What the desk's decision counts as.")
    similarity = models.FloatField()
    rival = models.ForeignKey(Experience, models.SET_NULL, null=True, related_name="+", help_text="Recalled without.")
    is_nearest = models.BooleanField(help_text="Once approved, the experience would be the one recalled here.")
    verdict_without = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)
    rationale_without = models.TextField(blank=True)
    verdict_with = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)
    rationale_with = models.TextField(blank=True)
    advice = models.TextField(blank=True)

    class Meta:
        ordering = ["-similarity", "id"]

    @property
    def effect(self) -> Effect | None:
        if not self.verdict_with:
            return None
        if self.verdict_with == self.label:
            return self.Effect.STILL_RIGHT if self.verdict_without == self.label else self.Effect.FIXED
        return self.Effect.BROKEN if self.verdict_without == self.label else self.Effect.STILL_WRONG


class LearningStep(models.Model):
    """A finished step of an exploration or a trial, kept so that a retry pays for none twice."""

    task = models.CharField(max_length=100)
    name = models.CharField(max_length=40)
    # A `detectors.roefnd.cases.Step`.
    step = models.JSONField()
    # Whose words the step holds: it is erased with them.
    claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="+")
    trial_case = models.ForeignKey(TrialCase, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "name"], name="step_once_per_task")]
