"""What the machines said."""

from typing import Any

from rest_framework import serializers

from detectors.verdicts import Stance, Verdict
from factcheck.api.shapes.fields import ChoiceOrNull, Moment, TextOrNull
from factcheck.models import Run


class PartOfRun(serializers.Serializer):
    """Some of a run's columns. The part is null until one of those in `shown_with` is filled."""

    shown_with: tuple[str, ...]

    def to_representation(self, instance: Run) -> Any:
        has_result = any(getattr(instance, column) for column in self.shown_with)
        return super().to_representation(instance) if has_result else None


class SuggestionSerializer(PartOfRun):
    """Both detectors' results, combined. It is advice, and can change until the analysis ends."""

    shown_with = ("suggestion",)

    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict], source="suggestion")
    reason = serializers.CharField(source="suggestion_reason")


class AgreementSerializer(serializers.Serializer):
    first = serializers.IntegerField(help_text="An evidence's number.")
    second = serializers.IntegerField(help_text="An evidence's number.")
    strength = serializers.FloatField(help_text="From -1, they contradict each other, to 1, they agree.")
    is_copy = serializers.BooleanField()


class EcfendSerializer(PartOfRun):
    """The evidence check."""

    shown_with = ("ecfend_verdict", "ecfend_error")

    verdict = ChoiceOrNull(Verdict, source="ecfend_verdict")
    p_true = serializers.FloatField(allow_null=True, help_text="The model's probability that the claim is true.")
    error = TextOrNull(source="ecfend_error")
    notes = serializers.ListField(child=serializers.CharField(), source="ecfend_notes", help_text="Caveats to show.")
    unreadable = serializers.BooleanField(source="ecfend_unreadable", help_text="The model cannot read the language.")
    agreements = AgreementSerializer(many=True)
    model = TextOrNull(source="ecfend_model")


class RoeFndSerializer(PartOfRun):
    """The language model's reasoned analysis."""

    shown_with = ("roe_verdict", "roe_error")

    verdict = ChoiceOrNull(Verdict, source="roe_verdict")
    rationale = TextOrNull(source="roe_rationale")
    error = TextOrNull(source="roe_error")
    grounded = serializers.BooleanField(source="roe_grounded", help_text="A quote was found in the evidence.")
    model = TextOrNull(source="llm_model")
    is_small_model = serializers.BooleanField(source="llm_is_small")
    prompt_version = TextOrNull()


class ScoreFields(serializers.Serializer):
    passage = TextOrNull(help_text="The part of the text that was scored.")
    credibility = serializers.FloatField(allow_null=True, help_text="From 0 to 1, for this claim alone.")
    stance = ChoiceOrNull(Stance)
    reason = TextOrNull(help_text="Why the credibility is what it is, in plain words.")
    p_true_without = serializers.FloatField(allow_null=True, help_text="`ecfend.p_true` with this item left out.")
    verdict_without = ChoiceOrNull(Verdict, help_text="`ecfend.verdict` with this item left out.")


class ScoreSerializer(ScoreFields):
    evidence = serializers.IntegerField(source="evidence.number", help_text="The evidence's number.")


class StepSerializer(serializers.Serializer):
    """One agent's finished work."""

    name = serializers.CharField(help_text="Such as analyst, opposing_analyst, advisor, judger or search_1.")
    output = serializers.DictField(
        help_text="Analysts: `verdict`, `analysis`, `citations`. Advisor: `advice`, `experiences`. "
        "Judger: `verdict`, `rationale`. Searches: `queries`."
    )
    model = TextOrNull()
    prompt_tokens = serializers.IntegerField()
    completion_tokens = serializers.IntegerField()
    seconds = serializers.FloatField()
    created_at = Moment()


class RunSummarySerializer(serializers.Serializer):
    """One pass of both detectors over a claim's evidence."""

    number = serializers.IntegerField()
    stage = serializers.ChoiceField(Run.Stage.values)
    suggestion = SuggestionSerializer(source="*", allow_null=True)
    ecfend = EcfendSerializer(source="*", allow_null=True)
    roe_fnd = RoeFndSerializer(source="*", allow_null=True)
    roe_fnd_note = TextOrNull(source="roe_note", help_text="Why the reasoned analysis waits, or did not run.")
    created_at = Moment()
    finished_at = Moment(allow_null=True)


class RunSerializer(RunSummarySerializer):
    scores = ScoreSerializer(many=True)
    steps = StepSerializer(many=True)
