"""What other programs hold on to: API tokens, remembered answers and webhooks."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from factcheck import limits


class Scope(models.TextChoices):
    """What a token may be used for. Its owner's role still applies."""

    READ = "read", "Read claims, analyses and decisions"
    SUBMIT = "submit", "Submit claims, change their evidence and run them again"
    REVIEW = "review", "Decide and sign off"
    EXPERIENCES = "experiences", "Manage experiences (admins only)"


class ApiToken(models.Model):
    user = models.ForeignKey("User", models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sha256 = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, help_text="The last characters, to tell tokens apart.")
    scopes = ArrayField(models.CharField(max_length=20, choices=Scope))
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    @property
    def is_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class RememberedAnswer(models.Model):
    """The first answer to a request that carried an Idempotency-Key."""

    user = models.ForeignKey("User", models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    request_sha256 = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    body = models.TextField(blank=True)
    claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="+", help_text="Whose words it holds.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_answer_per_key")]


class Event(models.TextChoices):
    ANALYSED = "claim.analysed", "The detectors finished with a claim"
    DECIDED = "claim.decided", "A claim's first decision came into force"
    CORRECTED = "claim.corrected", "A correction came into force"
    ERASED = "claim.erased", "An admin erased a claim"


class Webhook(models.Model):
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    url = models.TextField()
    events = ArrayField(models.CharField(max_length=40, choices=Event))
    # Signing needs the secret itself, so a hash will not do.
    secret = models.CharField(max_length=100, editable=False)
    previous_secret = models.CharField(max_length=100, blank=True, editable=False)
    previous_secret_until = models.DateTimeField(null=True)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)


class Delivery(models.Model):
    """One event on its way to one webhook. Its id is the `webhook-id` of every attempt."""

    class State(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="+")
    event = models.CharField(max_length=40)
    body = models.TextField(help_text="The exact text that is signed and sent.")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    next_attempt_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["webhook", "-created_at"], name="delivery_log")]

    @property
    def is_being_sent(self) -> bool:
        """On its way now, as opposed to waiting for a retry."""
        return self.state == self.State.PENDING and not (self.next_attempt_at and self.next_attempt_at > timezone.now())


class DeliveryAttempt(models.Model):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    status = models.PositiveSmallIntegerField(null=True, help_text="Empty when no HTTP answer came.")
    detail = models.TextField(blank=True, help_text="The start of the answer, or why there was none.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
