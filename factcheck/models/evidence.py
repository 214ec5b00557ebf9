from django.db import models
from django.utils import timezone

from factcheck import limits


class Evidence(models.Model):
    class Kind(models.TextChoices):
        URL = "url", "Link"
        TEXT = "text", "Pasted text"
        FILE = "file", "File"

    class Status(models.TextChoices):
        PENDING = "pending"
        FETCHED = "fetched"
        FAILED = "failed"

    claim = models.ForeignKey("Claim", models.CASCADE, related_name="evidence")
    number = models.PositiveSmallIntegerField(help_text="What analyses cite. It never changes.")
    kind = models.CharField(max_length=10, choices=Kind)
    repeat_key = models.CharField(max_length=64, editable=False)
    url = models.TextField(blank=True)
    file_name = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    source = models.CharField(max_length=255, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    # The newest readable snapshot. It outlives a failed refetch, since pages vanish.
    snapshot = models.ForeignKey("Snapshot", models.SET_NULL, null=True, related_name="+")
    # Of the newest attempt to read the page; empty when that succeeded.
    failure = models.CharField(max_length=30, blank=True)
    error = models.TextField(blank=True)
    found_by = models.CharField(max_length=30, blank=True, help_text="The search provider, if no person added it.")
    exclusion_reason = models.TextField(blank=True)
    added_by = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "evidence"
        constraints = [
            models.UniqueConstraint(fields=["claim", "number"], name="evidence_number_per_claim"),
            models.UniqueConstraint(fields=["claim", "repeat_key"], name="evidence_once_per_claim"),
        ]

    @property
    def is_excluded(self) -> bool:
        return bool(self.exclusion_reason)


class Upload(models.Model):
    """Kept in Postgres, so that workers on other machines need no shared disk."""

    evidence = models.OneToOneField(Evidence, models.CASCADE, primary_key=True, related_name="upload")
    content = models.BinaryField()


class Snapshot(models.Model):
    """One reading of an evidence: its text, or why there was none. It never changes."""

    evidence = models.ForeignKey(Evidence, models.CASCADE, related_name="snapshots")
    text = models.TextField(blank=True)
    sha256 = models.CharField(max_length=64, blank=True)
    title = models.TextField(blank=True)
    published = models.DateField(null=True)
    final_url = models.TextField(blank=True)
    source = models.CharField(max_length=255, blank=True)
    is_truncated = models.BooleanField(default=False)
    is_pasted = models.BooleanField(default=False)
    failure = models.CharField(max_length=30, blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
