"""The lessons that the Advisor recalls."""

from rest_framework import serializers

from factcheck import limits
from factcheck.api.shapes.fields import Items, Moment, Number, OptionalText, Text, TextOrNull
from factcheck.models import Experience

MAX_MERGED = 100


class ExperienceSerializer(serializers.Serializer):
    """One version of a lesson. Only an approved one is recalled."""

    id = serializers.IntegerField()
    family = serializers.UUIDField(help_text="Shared by the versions of one lesson.")
    version = serializers.IntegerField()
    claim_text = serializers.CharField()
    lesson = serializers.CharField()
    state = serializers.ChoiceField(Experience.State.values)
    state_reason = TextOrNull()
    origin = serializers.ChoiceField(Experience.Origin.values)
    source_claim = serializers.UUIDField(source="source_claim_id", allow_null=True)
    merged_into = serializers.IntegerField(source="merged_into_id", allow_null=True)
    times_used = serializers.IntegerField(help_text="Runs that recalled it.")
    times_decided = serializers.IntegerField(help_text="Of those, runs that a person then decided as true or false.")
    times_agreed = serializers.IntegerField(help_text="Of those, decisions that agreed with the Judger.")
    created_at = Moment()


class ExperienceFilterSerializer(serializers.Serializer):
    state = serializers.ChoiceField(Experience.State.values, required=False)
    family = serializers.UUIDField(required=False)
    q = Text(required=False, max_length=limits.CLAIM_CHARACTERS, help_text="Words in the claim or the lesson.")


class NewExperienceSerializer(serializers.Serializer):
    claim_text = Text(max_length=limits.CLAIM_CHARACTERS, help_text="A claim of the kind that the lesson is for.")
    lesson = Text(max_length=limits.LESSON_CHARACTERS)


class RetirementSerializer(serializers.Serializer):
    reason = OptionalText(max_length=limits.NOTE_CHARACTERS)


class MergeSerializer(serializers.Serializer):
    others = Items(child=Number(min_value=1, max_value=2**53), min_length=1, max_length=MAX_MERGED)
