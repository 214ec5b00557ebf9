from django.db import models
from django.db.models.functions import Now


class Job(models.Model):
    """One piece of background work. Postgres holds all of its state; Redis only wakes a worker."""

    class Kind(models.TextChoices):
        FETCH = "fetch"
        FIND_EVIDENCE = "find_evidence"
        SCORE = "score"
        REASON = "reason"
        EXPLORE = "explore"
        TRY_EXPERIENCE = "try_experience"
        EMBED_EXPERIENCES = "embed_experiences"
        EMBED_CLAIMS = "embed_claims"
        IMPORT_CLAIMS = "import_claims"
        DELIVER_WEBHOOK = "deliver_webhook"

    class Queue(models.TextChoices):
        FETCH = "fetch"
        SCORE = "score"
        REASON = "reason"
        CHORES = "chores"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Urgency(models.IntegerChoices):
        BULK = 0
        PROGRAM = 1
        PERSON = 2

    kind = models.CharField(max_length=30, choices=Kind)
    queue = models.CharField(max_length=10, choices=Queue)
    subject = models.CharField(max_length=64, help_text="The id of the row to work on; the kind says of which table.")
    claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="jobs")
    urgency = models.SmallIntegerField(choices=Urgency)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempt = models.PositiveIntegerField(default=0, help_text="Only the holder of this number may store a result.")
    crashes = models.PositiveSmallIntegerField(default=0)
    retries = models.PositiveSmallIntegerField(default=0, help_text="Times that an outside service let the job down.")
    error = models.TextField(blank=True)
    # The database's clock throughout: workers on other machines have their own.
    created_at = models.DateTimeField(db_default=Now())
    due_at = models.DateTimeField(db_default=Now())
    started_at = models.DateTimeField(null=True)
    lease_until = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["queue", "-urgency", "id"], condition=models.Q(state="queued"), name="job_next"),
            models.Index(fields=["lease_until"], condition=models.Q(state="running"), name="job_leases"),
        ]
