"""Fictional claims for an empty desk. They go through the same pipeline as any other."""

import json
from importlib.resources import files

from django.db import transaction

from factcheck.models import Claim, Submission, User
from factcheck.services import claims
from factcheck.services.evidence_intake import NewEvidence
from factcheck.text import repeat_key


@transaction.atomic
def load(actor: User | None) -> int:
    """Returns how many were new."""
    samples = json.loads(files("factcheck").joinpath("samples.json").read_text(encoding="utf-8"))
    missing = [sample for sample in samples if not Claim.objects.filter(repeat_key=repeat_key(sample["text"])).exists()]
    for sample in missing:
        evidence = [NewEvidence(**item) for item in sample["evidence"]]
        new = claims.NewClaim(sample["text"], sample["claimant"], evidence=evidence)
        claims.submit(actor, new, Submission.Channel.SAMPLE)
    return len(missing)
