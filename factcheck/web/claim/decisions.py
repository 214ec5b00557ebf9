from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, refusals_on
from factcheck.services import reviews
from factcheck.web.claim.forms import DecisionForm, SignOffForm
from factcheck.web.claim.page import render_claim
from factcheck.web.claim.shortcuts import get_claim, send


@require_POST
def decide(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    claim = get_claim(claim_id)
    form = DecisionForm(claim, request.POST)
    if form.is_valid():
        with refusals_on(form):
            review = reviews.decide(actor(request), claim, **form.cleaned_data)
            messages.success(request, "Sent for sign-off." if review.needs_sign_off else "Your decision is recorded.")
            return redirect(claim)
    messages.error(request, "Your decision is not saved yet: see the form.")
    return render_claim(request, get_claim(claim_id), form)


@require_POST
def sign_off(request: HttpRequest, claim_id: UUID, version: int) -> HttpResponse:
    claim = get_claim(claim_id)
    review = get_object_or_404(claim.reviews, version=version)

    def answer(data: dict[str, Any]) -> None:
        reviews.sign_off(actor(request), review, approved=data["answer"] == "approve", note=data["note"])

    title = "Approve" if request.POST.get("answer") == "approve" else "Send back"
    return send(request, claim, SignOffForm(request.POST), title, answer)
