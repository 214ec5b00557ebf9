"""Reading a claim: its page, the part that updates live, earlier runs and the printable report."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor
from factcheck.models import Claim, DeskSettings
from factcheck.services import finding, triage
from factcheck.web.claim.findings import findings
from factcheck.web.claim.forms import DecisionForm, TriageForm
from factcheck.web.claim.shortcuts import REVIEW_PARTS, get_claim
from factcheck.web.evidence_form import EvidenceForm

# A claim that goes viral is submitted thousands of times; its page lists the newest few of those.
LISTED_SUBMISSIONS = 10


def claim_page(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    return render_claim(request, claim, DecisionForm(claim))


def render_claim(request: HttpRequest, claim: Claim, decision_form: DecisionForm) -> HttpResponse:
    context = {
        "decision_form": decision_form,
        "triage_form": TriageForm(claim),
        "evidence_form": EvidenceForm(),
        "desk": DeskSettings.load(),
        "others": triage.mark_present(actor(request), claim),
    }
    return render(request, "claim/page.html", context | _live_context(claim))


def live(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    if request.GET.get("seen") == _revision(claim):
        return HttpResponse(status=204)
    return render(request, "claim/_update.html", _live_context(claim))


@require_POST
def presence(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    return render(request, "claim/_presence.html", {"others": triage.mark_present(actor(request), claim)})


def earlier_run(request: HttpRequest, claim_id: UUID, number: int) -> HttpResponse:
    claim = get_claim(claim_id)
    run = get_object_or_404(claim.runs, number=number)
    return render(request, "claim/run.html", {"claim": claim, "read_only": True} | findings(claim, run))


def report(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    """Shows the run that the decision was made on, which may not be the latest."""
    claim = get_claim(claim_id)
    run = claim.decision.run if claim.decision and claim.decision.run else claim.latest_run
    context = {"claim": claim, "desk": DeskSettings.load(), "reviews": claim.reviews.select_related(*REVIEW_PARTS)}
    return render(request, "claim/report.html", context | findings(claim, run))


def _live_context(claim: Claim) -> dict[str, Any]:
    entries = claim.audit_entries.select_related("actor")
    older_repeats = entries.filter(action="submitted").order_by("-pk").values("pk")[LISTED_SUBMISSIONS:]
    can_search = finding.is_available()
    return findings(claim, claim.latest_run) | {
        "claim": claim,
        "revision": _revision(claim),
        "can_search": can_search,
        "is_searching": can_search and finding.is_under_way(claim),
        "runs": claim.runs.filter(scored_at__isnull=False).exclude(pk__in=[claim.latest_run_id]).order_by("-number"),
        "timeline": entries.exclude(pk__in=older_repeats).order_by("-pk"),
    }


def _revision(claim: Claim) -> str:
    return f"{claim.updated_at.timestamp():.6f}"
