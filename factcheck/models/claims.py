import uuid

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from factcheck import limits
from factcheck.models.reviews import Review
from factcheck.models.search import SEARCH_CONFIG
from factcheck.models.verdicts import VERDICT_CHOICES


class Priority(models.IntegerChoices):
    LOW = 0
    NORMAL = 1
    HIGH = 2
    URGENT = 3


class Claim(models.Model):
    class Status(models.TextChoices):
        """The machines' progress."""

        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        PARTIAL = "partial", "One detector failed"
        FAILED = "failed"
        NOT_ANALYSED = "not_analysed", "Not analysed"

    class Stage(models.TextChoices):
        """The people's progress."""

        OPEN = "open"
        AWAITING_SIGN_OFF = "awaiting_sign_off", "Awaiting sign-off"
        DECIDED = "decided"
        ARCHIVED = "archived"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    text = models.TextField()
    repeat_key = models.CharField(max_length=64, unique=True, editable=False)
    claimant = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    claim_date = models.DateField(null=True, blank=True)
    external_id = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    is_sample = models.BooleanField(default=False)
    times_submitted = models.PositiveIntegerField(default=0)

    stage = models.CharField(max_length=20, choices=Stage, default=Stage.OPEN)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.NORMAL)
    owner = models.ForeignKey("User", models.PROTECT, null=True, blank=True, related_name="owned_claims")
    tags = ArrayField(models.CharField(max_length=limits.TAG_CHARACTERS), default=list, blank=True)
    latest_review = models.ForeignKey("Review", models.SET_NULL, null=True, blank=True, related_name="+")
    # The newest review that is in force: signed off, or made when no sign-off was required.
    decision = models.ForeignKey("Review", models.SET_NULL, null=True, blank=True, related_name="+")
    first_decided_at = models.DateTimeField(null=True, blank=True)

    # Copied from the latest run, so that the queue filters and sorts on one table.
    latest_run = models.ForeignKey("Run", models.SET_NULL, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=20, choices=Status, default=Status.NOT_ANALYSED)
    suggestion = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)
    doubt = models.FloatField(default=0, help_text="From 0 to 1: how much the claim needs a person.")

    search_text = models.TextField(editable=False)
    search_vector = models.GeneratedField(
        expression=SearchVector("search_text", config=SEARCH_CONFIG), output_field=SearchVectorField(), db_persist=True
    )
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [
            # Without the pending list, which each search would scan whole after an import.
            GinIndex(fields=["search_vector"], name="claim_search", fastupdate=False),
            GinIndex(fields=["tags"], name="claim_tags"),
            models.Index(fields=["created_at"], name="claim_created"),
            models.Index(fields=["updated_at", "id"], name="claim_updated"),
            models.Index(fields=["first_decided_at"], name="claim_decided"),
            models.Index(fields=["stage", "created_at"], name="claim_by_age"),
            models.Index(fields=["stage", "-priority", "created_at"], name="claim_by_priority"),
            models.Index(fields=["stage", "-times_submitted", "created_at"], name="claim_by_repeats"),
            models.Index(fields=["stage", "-doubt", "created_at"], name="claim_by_doubt"),
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.pk])

    @property
    def is_in_progress(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)

    @property
    def own_decision(self) -> Review | None:
        """The decision in force, unless it is only a verdict read from a file."""
        return self.decision if self.decision and not self.decision.is_imported else None

    @property
    def imported_verdict(self) -> Review | None:
        return None if self.own_decision else self.decision

    @property
    def working_stage(self) -> Stage:
        """The stage that the desk's own reviews imply."""
        review = self.latest_review
        if review and review.needs_sign_off and not hasattr(review, "sign_off"):
            return self.Stage.AWAITING_SIGN_OFF
        return self.Stage.DECIDED if self.own_decision else self.Stage.OPEN


class Submission(models.Model):
    """One arrival of a claim. A repeat keeps its own claimant, date and external id here."""

    class Channel(models.TextChoices):
        WEB = "web"
        API = "api", "API"
        IMPORT = "import"
        SAMPLE = "sample"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="submissions")
    user = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    channel = models.CharField(max_length=20, choices=Channel)
    claimant = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    claim_date = models.DateField(null=True, blank=True)
    external_id = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)


class Presence(models.Model):
    """When a person was last active on a claim's page."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="+")
    user = models.ForeignKey("User", models.CASCADE, related_name="+")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["claim", "user"], name="one_presence_per_person")]
