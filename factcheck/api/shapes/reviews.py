"""What people decided."""

from rest_framework import serializers

from factcheck import limits
from factcheck.api.shapes.fields import Flag, Moment, Number, OptionalText, Text, TextOrNull
from factcheck.models import Rating


class RatingSerializer(serializers.Serializer):
    """One step of the desk's own scale."""

    slug = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    truth = serializers.ChoiceField(Rating.Truth.values)
    is_active = serializers.BooleanField(help_text="Whether a new decision may use it.")


class SignOffSerializer(serializers.Serializer):
    editor = serializers.CharField(source="editor.username")
    approved = serializers.BooleanField()
    note = TextOrNull()
    created_at = Moment()


class ReviewSerializer(serializers.Serializer):
    """One version of a person's decision."""

    version = serializers.IntegerField()
    rating = serializers.CharField(source="rating.slug")
    rating_label = serializers.CharField(source="rating.label")
    explanation = TextOrNull()
    correction_note = TextOrNull()
    author = TextOrNull(source="author.username")
    is_imported = serializers.BooleanField(help_text="Read from a file, so never published.")
    needs_sign_off = serializers.BooleanField()
    sign_off = SignOffSerializer(allow_null=True)
    signed_at = Moment(allow_null=True, help_text="When this version came into force.")
    created_at = Moment()


class NewReviewSerializer(serializers.Serializer):
    rating = Text(max_length=limits.NAME_CHARACTERS, help_text="The slug of a rating.")
    explanation = OptionalText(max_length=limits.NOTE_CHARACTERS)
    correction_note = OptionalText(max_length=limits.NOTE_CHARACTERS, help_text="Required once the claim is decided.")
    seen_version = Number(
        default=0,
        min_value=0,
        help_text="The claim's `latest_review_version` when the author read it. If there is a newer one: 409.",
    )
    run = Number(
        required=False, allow_null=True, min_value=1, help_text="The run that the author saw. Default: the latest."
    )


class NewSignOffSerializer(serializers.Serializer):
    approved = Flag()
    note = OptionalText(max_length=limits.NOTE_CHARACTERS, help_text="Required to send the version back.")


class ScaleSerializer(serializers.Serializer):
    results = RatingSerializer(many=True)
