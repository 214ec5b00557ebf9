from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from factcheck.browser.actions import actor, posted, refusals_on
from factcheck.browser.fields import date_input, text_area, text_line
from factcheck.models import Submission
from factcheck.services import claims, finding
from factcheck.web.evidence_form import EvidenceForm


class SubmitForm(EvidenceForm):
    text = text_area(
        "Claim", rows=3, required=True, help_text="One statement that can be true or false.", autofocus=True
    )
    claimant = text_line("Who said it (optional)")
    claim_date = forms.DateField(
        label="When (optional)", required=False, widget=date_input(), input_formats=["%Y-%m-%d"]
    )


def submit(request: HttpRequest) -> HttpResponse:
    form = SubmitForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            new = claims.NewClaim(data["text"], data["claimant"], data["claim_date"], evidence=form.evidence())
            claim, created = claims.submit(actor(request), new, Submission.Channel.WEB)
            if not created:
                messages.info(request, "The desk has this claim already. Your submission and evidence joined it.")
            return redirect(claim)
    return render(request, "submit.html", {"form": form, "can_search": finding.is_available()})
