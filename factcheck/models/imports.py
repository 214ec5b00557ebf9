from django.db import models
from django.urls import reverse
from django.utils import timezone

from factcheck import limits


class Import(models.Model):
    """A file of claims that was uploaded in the browser, and how far its import has come."""

    class State(models.TextChoices):
        PREVIEW = "preview", "Not started"
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        FAILED = "failed"

    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    file_name = models.CharField(max_length=limits.NAME_CHARACTERS)
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEW)
    error = models.TextField(blank=True)

    archive = models.BooleanField(default=False)
    encoding = models.CharField(max_length=20, blank=True)
    date_order = models.CharField(max_length=20, blank=True)
    ratings = models.JSONField(default=dict, help_text="The slug that the user chose for each of the file's ratings.")

    rows_total = models.PositiveIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0, help_text="Moves in the transaction that stores those rows.")
    counts = models.JSONField(default=dict, help_text="Rows by outcome.")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])


class ImportFile(models.Model):
    """Kept in Postgres for workers on other machines, and deleted when the import ends."""

    source = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="file")
    content = models.BinaryField()


class ImportProblem(models.Model):
    """A row that was left out, or that came in with a remark."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="problems")
    claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="+", help_text="Empty if left out.")
    place = models.CharField(max_length=80)
    message = models.TextField()

    class Meta:
        ordering = ["id"]
