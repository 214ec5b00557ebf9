"""Admins set webhooks up, and read and replay their deliveries."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from factcheck import limits
from factcheck.browser.actions import actor, admins_only, posted, refusals_as_messages, refusals_on
from factcheck.models.integrations import Delivery, Event, Webhook
from factcheck.services import webhooks_setup
from factcheck.services.webhooks import LOG_KEPT_FOR

DELIVERIES_PER_PAGE = 25


class NewWebhookForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_CHARACTERS, widget=forms.TextInput({"dir": "auto"}))
    url = forms.CharField(
        label="Address",
        max_length=limits.URL_CHARACTERS,
        widget=forms.URLInput,
        help_text="A private address works only if FACTCHECK_FETCH_ALLOW lists it.",
    )
    events = forms.MultipleChoiceField(
        label="Send when", choices=Event.choices, initial=Event.values, widget=forms.CheckboxSelectMultiple
    )


class WebhookForm(NewWebhookForm):
    is_active = forms.BooleanField(label="Switched on", required=False)


@admins_only
@never_cache
def list_and_add(request: HttpRequest) -> HttpResponse:
    form = NewWebhookForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _show_secret(request, webhooks_setup.add(actor(request), **form.cleaned_data))
    counts = {state: Count("deliveries", filter=Q(deliveries__state=state)) for state in Delivery.State.values}
    context = {"form": form, "webhooks": Webhook.objects.annotate(**counts).order_by("pk")}
    return render(request, "integrations/webhooks.html", context)


@admins_only
def detail(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhook = get_object_or_404(Webhook, pk=webhook_id)
    form = WebhookForm(posted(request), initial=model_to_dict(webhook))
    if form.is_valid():
        with refusals_on(form):
            webhooks_setup.change(actor(request), webhook, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("webhook", webhook.pk)
    only_failed = "failed" in request.GET
    log = webhook.deliveries.select_related("claim").prefetch_related("attempts").order_by("-created_at")
    pages = Paginator(log.filter(state=Delivery.State.FAILED) if only_failed else log, DELIVERIES_PER_PAGE)
    context = {
        "webhook": webhook,
        "form": form,
        "deliveries": pages.get_page(request.GET.get("page")),
        "only_failed": only_failed,
        "days_kept": LOG_KEPT_FOR.days,
    }
    return render(request, "integrations/webhook.html", context)


@admins_only
def delivery_state(request: HttpRequest, delivery_id: UUID) -> HttpResponse:
    return render(request, "integrations/_delivery.html", {"delivery": get_object_or_404(Delivery, pk=delivery_id)})


@admins_only
@require_POST
def send_test(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhooks_setup.send_test(actor(request), get_object_or_404(Webhook, pk=webhook_id))
    return redirect("webhook", webhook_id)


@admins_only
@require_POST
def replay(request: HttpRequest, delivery_id: UUID) -> HttpResponse:
    delivery = get_object_or_404(Delivery, pk=delivery_id)
    with refusals_as_messages(request):
        webhooks_setup.replay(actor(request), delivery)
        messages.success(request, "The message is on its way again.")
    return redirect("webhook", delivery.webhook_id)


@admins_only
@require_POST
@never_cache
def rotate_secret(request: HttpRequest, webhook_id: int) -> HttpResponse:
    return _show_secret(
        request, webhooks_setup.rotate_secret(actor(request), get_object_or_404(Webhook, pk=webhook_id))
    )


@admins_only
@require_POST
def remove(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhook = get_object_or_404(Webhook, pk=webhook_id)
    webhooks_setup.remove(actor(request), webhook)
    messages.success(request, f"The webhook “{webhook.name}” and its log are gone.")
    return redirect("webhooks")


def _show_secret(request: HttpRequest, webhook: Webhook) -> HttpResponse:
    return render(request, "integrations/new_secret.html", {"webhook": webhook})
