from django.db import models
from django.utils import timezone
from pgvector.django import HalfVectorField, HnswIndex

from factcheck.models.knowledge import EMBEDDING_DIMENSIONS


class ClaimEmbedding(models.Model):
    """What the embedder made of a claim. It is derived from the text, so deleting a row only has it made again."""

    claim = models.OneToOneField("Claim", models.CASCADE, primary_key=True, related_name="+")
    version = models.TextField(help_text="The row's format and the embedder's name.")
    vector = HalfVectorField(
        dimensions=EMBEDDING_DIMENSIONS, null=True, help_text="Empty for a script that the embedder cannot read."
    )
    tokens = models.BinaryField(help_text="One bit per dimension of each word piece.")

    class Meta:
        indexes = [HnswIndex(name="claim_nearest", fields=["vector"], opclasses=["halfvec_ip_ops"])]


class ClaimLink(models.Model):
    """A person's word that two claims belong together. It carries no verdict from one to the other."""

    first = models.ForeignKey("Claim", models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey("Claim", models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_link_per_pair"),
            models.CheckConstraint(condition=models.Q(first__lt=models.F("second")), name="link_in_order"),
        ]
