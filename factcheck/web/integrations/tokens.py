"""Everyone makes and revokes their own API tokens. Admins see everyone's."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from factcheck import limits
from factcheck.browser.actions import actor, posted, refusals_on
from factcheck.models.integrations import Scope
from factcheck.services import tokens

LIFETIMES = [("", "Never"), (7, "In a week"), (30, "In 30 days"), (90, "In 90 days"), (365, "In a year")]


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=limits.NAME_CHARACTERS,
        help_text="Which program will use it.",
        widget=forms.TextInput({"dir": "auto"}),
    )
    scopes = forms.MultipleChoiceField(
        label="It may", choices=Scope.choices, initial=[Scope.READ, Scope.SUBMIT], widget=forms.CheckboxSelectMultiple
    )
    days = forms.TypedChoiceField(label="Expires", choices=LIFETIMES, coerce=int, required=False)


@never_cache
def list_and_create(request: HttpRequest) -> HttpResponse:
    form = TokenForm(posted(request))
    if form.is_valid():
        name, scopes, days = (form.cleaned_data[field] for field in ("name", "scopes", "days"))
        with refusals_on(form):
            expires_at = timezone.now() + timedelta(days=days) if days else None
            context = {"name": name, "secret": tokens.create(actor(request), name, scopes, expires_at)}
            context["example_url"] = request.build_absolute_uri("/api/v1/claims/")
            return render(request, "integrations/new_token.html", context)
    return render(request, "integrations/tokens.html", {"form": form, "tokens": tokens.visible_to(actor(request))})


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(tokens.visible_to(actor(request)), pk=token_id)
    tokens.revoke(actor(request), token)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("tokens")
