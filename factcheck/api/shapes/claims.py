"""Claims, as they are submitted and as they are read."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from detectors.verdicts import Verdict
from factcheck import limits
from factcheck.api.problems import ProblemSerializer
from factcheck.api.shapes.analyses import EcfendSerializer, RoeFndSerializer, SuggestionSerializer
from factcheck.api.shapes.evidence import EvidenceSerializer, NewEvidenceSerializer
from factcheck.api.shapes.fields import ExternalId, Items, Moment, Number, OptionalText, Text, TextOrNull
from factcheck.api.shapes.reviews import ReviewSerializer
from factcheck.models import Claim

CLAIMS_PER_BATCH = 100
DEFAULT_MATCHES = 10
MAX_MATCHES = 50


class NewClaimSerializer(serializers.Serializer):
    text = Text(max_length=limits.CLAIM_CHARACTERS)
    claimant = OptionalText(max_length=limits.NAME_CHARACTERS, help_text="Who said it.")
    claim_date = serializers.DateField(required=False, allow_null=True, help_text="When it was said.")
    external_id = ExternalId(help_text="Your own id for the claim. It is given back as a string.")
    evidence = Items(child=NewEvidenceSerializer(), required=False, max_length=limits.EVIDENCE_PER_CLAIM)


class ClaimSummarySerializer(serializers.Serializer):
    """A claim without its evidence."""

    id = serializers.UUIDField()
    text = serializers.CharField()
    claimant = TextOrNull()
    claim_date = serializers.DateField(allow_null=True)
    external_id = TextOrNull(help_text="The first that was given.")
    external_ids = serializers.ListField(child=serializers.CharField(), help_text="Those of its repeats too.")
    status = serializers.ChoiceField(Claim.Status.values, help_text="The machines' progress.")
    stage = serializers.ChoiceField(Claim.Stage.values, help_text="The people's progress.")
    suggestion = SuggestionSerializer(source="latest_run", allow_null=True)
    ecfend = EcfendSerializer(source="latest_run", allow_null=True)
    roe_fnd = RoeFndSerializer(source="latest_run", allow_null=True)
    roe_fnd_note = TextOrNull(
        source="latest_run.roe_note", help_text="Why the reasoned analysis waits, or did not run."
    )
    run = serializers.IntegerField(source="latest_run.number", allow_null=True, help_text="The latest run's number.")
    review = ReviewSerializer(source="own_decision", allow_null=True, help_text="The desk's decision in force.")
    imported_review = ReviewSerializer(
        source="imported_verdict", allow_null=True, help_text="A verdict read from a file, until the desk has its own."
    )
    latest_review_version = serializers.IntegerField(help_text="Signed or not; 0 when there is none.")
    tags = serializers.ListField(child=serializers.CharField())
    times_submitted = serializers.IntegerField()
    is_sample = serializers.BooleanField(help_text="One of the fictional claims that come with the desk.")
    page_url = serializers.SerializerMethodField(help_text="Where a moderator works on it.")
    created_at = Moment()
    updated_at = Moment()

    def get_page_url(self, claim: Claim) -> str:
        return f"{settings.BASE_URL}{claim.get_absolute_url()}"


class ClaimSerializer(ClaimSummarySerializer):
    evidence = EvidenceSerializer(many=True, source="scored_evidence")


class ClaimFilterSerializer(serializers.Serializer):
    external_id = Text(required=False, help_text="Finds the claim by the id of any of its repeats too.")
    status = serializers.ChoiceField(Claim.Status.values, required=False)
    stage = serializers.ChoiceField(Claim.Stage.values, required=False)
    suggestion = serializers.ChoiceField([verdict.value for verdict in Verdict], required=False)
    rating = Text(required=False, help_text="The slug of the rating in force.")
    tag = Text(required=False)
    q = Text(required=False, max_length=limits.CLAIM_CHARACTERS, help_text="Words that the claim must all hold.")


@extend_schema_field(NewClaimSerializer)
class UncheckedClaim(serializers.Field):
    """The view checks each claim of a batch on its own."""

    def to_internal_value(self, data: Any) -> Any:
        return data


class BatchSerializer(serializers.Serializer):
    claims = Items(child=UncheckedClaim(allow_null=True), min_length=1, max_length=CLAIMS_PER_BATCH)


class BatchResultSerializer(serializers.Serializer):
    status = serializers.ChoiceField([200, 201, 400], help_text="What `POST /claims/` would have answered.")
    id = serializers.UUIDField(allow_null=True)
    error = ProblemSerializer(allow_null=True)


class BatchResultsSerializer(serializers.Serializer):
    results = BatchResultSerializer(many=True, help_text="In the order of `claims`.")


class SimilarQuerySerializer(serializers.Serializer):
    text = Text(max_length=limits.CLAIM_CHARACTERS)
    limit = serializers.IntegerField(default=DEFAULT_MATCHES, min_value=1, max_value=MAX_MATCHES)


class SimilarBodySerializer(SimilarQuerySerializer):
    limit = Number(default=DEFAULT_MATCHES, min_value=1, max_value=MAX_MATCHES)


class MatchSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="claim.id")
    external_id = TextOrNull(source="claim.external_id")
    text = serializers.CharField(source="claim.text")
    score = serializers.FloatField(help_text="Likeness from 0 to 1. A claim's opposite scores high too: see `differs`.")
    differs = serializers.ListField(
        child=serializers.ChoiceField(["negation", "number", "date", "name"]),
        help_text="How the two differ, in ways that can turn a verdict round.",
    )


class MatchesSerializer(serializers.Serializer):
    results = MatchSerializer(many=True, help_text="Best first.")
