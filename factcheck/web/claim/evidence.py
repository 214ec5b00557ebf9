from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, posted
from factcheck.models import Evidence, Snapshot
from factcheck.services import evidence, finding
from factcheck.web.claim.forms import PasteForm, ReasonForm
from factcheck.web.claim.shortcuts import get_claim, press, send
from factcheck.web.evidence_form import EvidenceForm


def snapshot(request: HttpRequest, claim_id: UUID, snapshot_id: int) -> HttpResponse:
    """The stored text, with the characters from `start` to `end` highlighted."""
    snapshots = Snapshot.objects.select_related("evidence__claim")
    shown = get_object_or_404(snapshots, pk=snapshot_id, evidence__claim=claim_id)
    start, end = sorted(_position(request.GET.get(name, "")) for name in ("start", "end"))
    context = {
        "claim": shown.evidence.claim,
        "evidence": shown.evidence,
        "snapshot": shown,
        "readings": shown.evidence.snapshots.defer("text").order_by("-pk"),
        "before": shown.text[:start],
        "passage": shown.text[start:end],
        "after": shown.text[end:],
    }
    return render(request, "claim/snapshot.html", context)


def add(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    form = EvidenceForm(posted(request), request.FILES or None)

    def add_items(_: object) -> None:
        if not (items := form.evidence()):
            raise forms.ValidationError("Give a link, a text or a file.")
        if known := len(items) - len(evidence.add(actor(request), claim, items)):
            messages.info(request, f"The claim already had {known} of the {len(items)} that you gave.")

    return send(request, claim, form, "Add evidence", add_items)


@require_POST
def find(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    return press(request, claim, lambda: finding.request_search(actor(request), claim))


def exclude(request: HttpRequest, claim_id: UUID, number: int) -> HttpResponse:
    item, user = _get_item(claim_id, number), actor(request)
    form, title = ReasonForm(posted(request)), f"Exclude item {number}"
    return send(request, item.claim, form, title, lambda data: evidence.exclude(user, item, data["reason"]))


def paste(request: HttpRequest, claim_id: UUID, number: int) -> HttpResponse:
    item, user = _get_item(claim_id, number), actor(request)
    form, title = PasteForm(posted(request)), f"Paste the text of item {number}"
    return send(request, item.claim, form, title, lambda data: evidence.paste(user, item, data["text"]))


@require_POST
def include(request: HttpRequest, claim_id: UUID, number: int) -> HttpResponse:
    item = _get_item(claim_id, number)
    return press(request, item.claim, lambda: evidence.include(actor(request), item))


@require_POST
def refetch(request: HttpRequest, claim_id: UUID, number: int) -> HttpResponse:
    item = _get_item(claim_id, number)
    return press(request, item.claim, lambda: evidence.refetch(actor(request), item))


def _get_item(claim_id: UUID, number: int) -> Evidence:
    return get_object_or_404(Evidence.objects.select_related("claim"), claim=claim_id, number=number)


def _position(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0
