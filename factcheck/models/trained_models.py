from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone


class TrainedModel(models.Model):
    """An ECFEND checkpoint. While none is live, the shipped model scores."""

    name = models.CharField(
        max_length=200, unique=True, help_text="What runs record: it holds a digest of the weights."
    )
    description = models.TextField(blank=True, help_text="What it was trained on.")
    trained_on = ArrayField(models.CharField(max_length=64), default=list, help_text="The claims' repeat keys.")
    is_live = models.BooleanField(default=False)
    activated_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name = "evidence model"
        constraints = [
            models.UniqueConstraint(fields=["is_live"], condition=models.Q(is_live=True), name="one_live_model")
        ]

    def __str__(self) -> str:
        return self.name


class ModelFile(models.Model):
    """Kept in Postgres, so that workers on other machines need no shared disk."""

    model = models.ForeignKey(TrainedModel, models.CASCADE, related_name="files")
    name = models.CharField(max_length=200)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "name"], name="file_once_per_model")]


class ModelComparison(models.Model):
    """A model and the one that was live, measured on the same claims, which neither was trained on."""

    model = models.ForeignKey(TrainedModel, models.CASCADE, related_name="comparisons")
    rival = models.ForeignKey(TrainedModel, models.CASCADE, null=True, related_name="+", help_text="Empty if shipped.")
    source = models.CharField(max_length=200, help_text="Where the claims came from.")
    true_claims = models.PositiveIntegerField()
    false_claims = models.PositiveIntegerField()
    # {right, undecided, macro_f1, calibration_error}
    figures = models.JSONField()
    rival_figures = models.JSONField()
    fixed = models.PositiveIntegerField(help_text="Claims that only the model got right.")
    broken = models.PositiveIntegerField(help_text="Claims that only the rival got right.")
    p_value = models.FloatField(help_text="How often luck alone would part two equal models this far.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    @property
    def claims(self) -> int:
        return self.true_claims + self.false_claims

    @property
    def sides(self) -> tuple[dict[str, float], dict[str, float]]:
        return self.figures, self.rival_figures
