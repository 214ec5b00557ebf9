"""Actions on the claim as a whole."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, admins_only, posted, refusals_on
from factcheck.models import Priority
from factcheck.services import claims, runs, triage
from factcheck.web.claim.forms import CommentForm, ReasonForm, TriageForm
from factcheck.web.claim.shortcuts import get_claim, press, send


@require_POST
def run_again(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    return press(request, claim, lambda: runs.run_again(actor(request), claim))


@require_POST
def resume(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    return press(request, claim, lambda: runs.resume_reasoning(actor(request), claim), "#analysis")


@require_POST
def archive(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    return press(request, claim, lambda: triage.set_archived(actor(request), claim, "restore" not in request.POST))


@require_POST
def set_triage(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim, user = get_claim(claim_id), actor(request)
    form = TriageForm(claim, request.POST)

    @transaction.atomic
    def save(data: dict[str, Any]) -> None:
        # Only what this person changed: a colleague may have changed the rest since the page was loaded.
        if "owner" in form.changed_data:
            triage.assign(user, claim, data["owner"])
        if "priority" in form.changed_data:
            triage.set_priority(user, claim, Priority(data["priority"]))
        if "tags" in form.changed_data:
            triage.set_tags(user, claim, data["tags"].split(","))

    return send(request, claim, form, "Save owner, priority and tags", save)


@require_POST
def comment(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim, user = get_claim(claim_id), actor(request)
    form = CommentForm(request.POST)
    return send(request, claim, form, "Comment", lambda data: triage.comment(user, claim, data["text"]), "#timeline")


@admins_only
def erase(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            claims.erase(actor(request), claim, form.cleaned_data["reason"])
            messages.success(request, "The claim is erased.")
            return redirect("queue")
    return render(request, "claim/erase.html", {"claim": claim, "form": form})
