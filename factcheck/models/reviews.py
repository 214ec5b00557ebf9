from datetime import datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone


class Rating(models.Model):
    """One step of the desk's own scale."""

    class Truth(models.TextChoices):
        TRUE = "true"
        FALSE = "false"
        NEITHER = "neither"

    slug = models.SlugField(unique=True, help_text="The rating's name in the API and in exports.")
    label = models.CharField(max_length=60)
    truth = models.CharField(
        "counts as", max_length=10, choices=Truth, help_text="What the detectors learn from, and are measured against."
    )
    position = models.PositiveSmallIntegerField(default=0)
    is_active = models.BooleanField("offered", default=True, help_text="Past decisions keep a retired rating.")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.label


class Review(models.Model):
    """One version of a person's decision. Append-only: an edit or a correction is a new version."""

    claim = models.ForeignKey("Claim", models.CASCADE, related_name="reviews")
    version = models.PositiveIntegerField()
    run = models.ForeignKey("Run", models.CASCADE, null=True, related_name="reviews", help_text="What the author saw.")
    author = models.ForeignKey("User", models.PROTECT, null=True, related_name="reviews")
    rating = models.ForeignKey(Rating, models.PROTECT, related_name="reviews")
    explanation = models.TextField(blank=True)
    correction_note = models.TextField(blank=True)
    # The evidence that this version cites when published, whatever is added or excluded later.
    source_numbers = ArrayField(models.PositiveSmallIntegerField(), default=list)
    needs_sign_off = models.BooleanField(default=False)
    is_imported = models.BooleanField(default=False, help_text="Read from a file: never published or learned from.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["claim", "version"], name="review_version_per_claim")]

    @property
    def signed_at(self) -> datetime | None:
        """When this version came into force; None if it never did."""
        if not self.needs_sign_off:
            return self.created_at
        sign_off: SignOff | None = getattr(self, "sign_off", None)
        return sign_off.created_at if sign_off and sign_off.approved else None


class SignOff(models.Model):
    """An editor's answer to one version, so an edit voids it."""

    review = models.OneToOneField(Review, models.CASCADE, related_name="sign_off")
    editor = models.ForeignKey("User", models.PROTECT, related_name="+")
    approved = models.BooleanField()
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
