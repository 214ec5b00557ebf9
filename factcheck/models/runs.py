from django.db import models
from django.utils import timezone

from detectors.verdicts import Verdict
from factcheck.models.knowledge import Experience
from factcheck.models.verdicts import STANCE_CHOICES, VERDICT_CHOICES


class Run(models.Model):
    """One pass of both detectors over a claim's evidence."""

    class Stage(models.TextChoices):
        FETCHING = "fetching"
        SCORING = "scoring"
        REASONING = "reasoning"
        FINISHED = "finished"
        SUPERSEDED = "superseded"

    claim = models.ForeignKey("Claim", models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.FETCHING)
    urgency = models.SmallIntegerField(help_text="Given to each of the run's jobs.")

    ecfend_verdict = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)
    p_true = models.FloatField(null=True)
    ecfend_unreadable = models.BooleanField(default=False, help_text="The model cannot read the language.")
    ecfend_notes = models.JSONField(default=list)
    # [{first, second, strength, is_copy}], by evidence number.
    agreements = models.JSONField(default=list)
    ecfend_model = models.CharField(max_length=200, blank=True)
    ecfend_error = models.TextField(blank=True)

    roe_verdict = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)
    roe_rationale = models.TextField(blank=True)
    roe_grounded = models.BooleanField(default=False, help_text="The chosen analysis has a verified quote.")
    roe_note = models.TextField(blank=True, help_text="Why the chain is waiting, or did not run.")
    roe_error = models.TextField(blank=True)
    llm_model = models.CharField(max_length=200, blank=True)
    llm_is_small = models.BooleanField(default=False)
    prompt_version = models.CharField(max_length=40, blank=True)
    # [{queries, found: [evidence number], error}]: the Analyst's web searches, so that a resumed chain repeats none.
    searches = models.JSONField(default=list)
    experiences = models.ManyToManyField(Experience, related_name="runs")

    suggestion = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)
    suggestion_reason = models.TextField(blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    scored_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["claim", "number"], name="run_number_per_claim"),
            models.UniqueConstraint(
                fields=["claim"], condition=models.Q(finished_at=None), name="one_active_run_per_claim"
            ),
        ]

    @property
    def is_active(self) -> bool:
        return self.finished_at is None

    @property
    def single_rationale(self) -> str:
        """Empty when the Judger was split, since `roe_rationale` then argues both ways."""
        return "" if self.roe_verdict == Verdict.DISPUTED else self.roe_rationale


class EvidenceScore(models.Model):
    """What one run read of one evidence, and what ECFEND made of it. A score never belongs to a site."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="scores")
    evidence = models.ForeignKey("Evidence", models.CASCADE, related_name="scores")
    snapshot = models.ForeignKey("Snapshot", models.CASCADE, related_name="+")
    passage = models.TextField()
    passage_start = models.PositiveIntegerField()
    credibility = models.FloatField(null=True)
    stance = models.CharField(max_length=10, choices=STANCE_CHOICES, blank=True)
    reason = models.TextField(blank=True)
    p_true_without = models.FloatField(null=True)
    verdict_without = models.CharField(max_length=20, choices=VERDICT_CHOICES, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "evidence"], name="one_score_per_run")]


class AgentStep(models.Model):
    """A stored `detectors.roefnd.cases.Step`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps")
    name = models.CharField(max_length=40)
    output = models.JSONField()
    model = models.CharField(max_length=200, blank=True)
    prompt_tokens = models.PositiveIntegerField(default=0)
    completion_tokens = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["run", "name"], name="step_once_per_run")]


class TokenUse(models.Model):
    """All tokens paid for in a day, whatever asked for them and whether or not the reply was usable."""

    day = models.DateField()
    model = models.CharField(max_length=200)
    prompt_tokens = models.BigIntegerField(default=0)
    completion_tokens = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "model"], name="token_use_per_day")]
