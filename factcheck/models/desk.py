from django.db import models
from django.utils import timezone

from factcheck import limits


class DeskSettings(models.Model):
    """The desk's own rules, which admins set in the browser. There is one row."""

    organisation = models.CharField(
        max_length=limits.NAME_CHARACTERS, default="Factcheck Desk", help_text="Named as the author of decisions."
    )
    require_sign_off = models.BooleanField(
        "require sign-off", default=False, help_text="A decision counts once an editor other than its author approves."
    )
    public_pages = models.BooleanField(
        default=False, help_text="Anyone with the address can read a signed decision, its sources and corrections."
    )

    class Meta:
        verbose_name = verbose_name_plural = "settings"

    def __str__(self) -> str:
        return "Desk settings"

    @classmethod
    def load(cls) -> "DeskSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class SourceNote(models.Model):
    """The desk's view of a site. Shown beside the model's score, never mixed into it."""

    class Standing(models.TextChoices):
        TRUSTED = "trusted"
        UNRELIABLE = "unreliable"
        SATIRE = "satire"

    source = models.CharField(max_length=255, unique=True, help_text="A registered domain, such as example.org.")
    standing = models.CharField(max_length=20, choices=Standing)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["source"]

    def __str__(self) -> str:
        return self.source


class AuditEntry(models.Model):
    """Who did what. Append-only, by a database trigger."""

    claim = models.ForeignKey("Claim", models.CASCADE, null=True, related_name="audit_entries")
    actor = models.ForeignKey("User", models.PROTECT, null=True, related_name="+", help_text="Empty for the system.")
    action = models.CharField(max_length=40)
    summary = models.TextField(help_text="Reads on from the actor's name.")
    note = models.TextField(blank=True, help_text="The actor's own words.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"{self.actor or 'The desk'} {self.summary}"
