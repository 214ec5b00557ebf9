"""What was read."""

from typing import Any

from rest_framework import serializers

from factcheck import limits
from factcheck.api.shapes.analyses import ScoreFields
from factcheck.api.shapes.fields import Items, Moment, OptionalText, Text, TextOrNull
from factcheck.models import Evidence
from factcheck.services.evidence_intake import NewEvidence


class EvidenceFields(serializers.Serializer):
    number = serializers.IntegerField(help_text="What analyses cite. It never changes.")
    kind = serializers.ChoiceField(Evidence.Kind.values)
    url = TextOrNull()
    file_name = TextOrNull()
    source = TextOrNull(help_text="The registered domain, or the name that was given.")  # type: ignore[assignment]
    status = serializers.ChoiceField(Evidence.Status.values)
    failure = TextOrNull(help_text="The kind of `error`, such as not_found, login_required or timed_out.")
    error = TextOrNull(help_text="Why the newest attempt to read it failed. An earlier text stays in use.")
    title = TextOrNull(source="snapshot.title")
    published = serializers.DateField(source="snapshot.published", allow_null=True)
    text = TextOrNull(source="snapshot.text", help_text="The whole extracted text.")
    read_at = Moment(source="snapshot.created_at", allow_null=True)
    found_by = TextOrNull(help_text="The search provider, if no person added it.")
    exclusion_reason = TextOrNull(help_text="Set when a person took it out of the analysis.")


class EvidenceSerializer(EvidenceFields, ScoreFields):
    """An item of evidence, with its score in the claim's latest run."""

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for name in ScoreFields._declared_fields:
            fields[name].source = f"score.{name}"
        return fields


class NewEvidenceSerializer(serializers.Serializer):
    """A `url` to fetch, or a `text`. A `url` that comes with its `text` is not fetched."""

    url = OptionalText(max_length=limits.URL_CHARACTERS)
    text = OptionalText(max_length=limits.EVIDENCE_CHARACTERS)
    source = OptionalText(max_length=limits.URL_CHARACTERS, help_text="Where a text is from.")  # type: ignore[assignment]
    title = OptionalText(max_length=limits.CLAIM_CHARACTERS)
    published = serializers.DateField(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> NewEvidence:
        if not (attrs.get("url") or attrs.get("text")):
            raise serializers.ValidationError("Give a url or a text.")
        return NewEvidence(**attrs)


class MoreEvidenceSerializer(serializers.Serializer):
    evidence = Items(child=NewEvidenceSerializer(), min_length=1, max_length=limits.EVIDENCE_PER_CLAIM)


class EvidenceListSerializer(serializers.Serializer):
    results = EvidenceSerializer(many=True)


class ExclusionSerializer(serializers.Serializer):
    reason = Text(max_length=limits.NOTE_CHARACTERS)


class PastedTextSerializer(serializers.Serializer):
    text = Text(max_length=limits.EVIDENCE_CHARACTERS)
