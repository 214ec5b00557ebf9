from django.db import models
from django.utils import timezone
from pgvector.django import VectorField

EMBEDDING_DIMENSIONS = 384


class Experience(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        APPROVED = "approved"
        RETIRED = "retired"

    claim_text = models.TextField()
    lesson = models.TextField()
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    embedding = VectorField(dimensions=EMBEDDING_DIMENSIONS, null=True)
    embedder = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
