"""What the claim's views share."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from factcheck.browser.actions import refusals_as_messages, refusals_on
from factcheck.models import Claim

REVIEW_PARTS = ("rating", "author", "sign_off__editor")


def get_claim(claim_id: UUID) -> Claim:
    reviews = [f"{review}__{part}" for review in ("latest_review", "decision") for part in REVIEW_PARTS]
    return get_object_or_404(Claim.objects.select_related("owner", "latest_run", *reviews), pk=claim_id)


def press(request: HttpRequest, claim: Claim, action: Callable[[], object], anchor: str = "") -> HttpResponse:
    """Runs a button's action and returns to the claim; to its top if there is a refusal to read."""
    with refusals_as_messages(request):
        action()
        return redirect(claim.get_absolute_url() + anchor)
    return redirect(claim)


def send(
    request: HttpRequest, claim: Claim, form: Form, title: str, action: Callable[[Any], object], anchor: str = ""
) -> HttpResponse:
    """Runs the action on the form's data. A refused form comes back on a page of its own, with all that was typed."""
    if form.is_valid():
        with refusals_on(form):
            action(form.cleaned_data)
            return redirect(claim.get_absolute_url() + anchor)
    return render(request, "claim/form_page.html", {"claim": claim, "form": form, "title": title})
