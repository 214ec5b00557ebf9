"""The list of claims, and what can be done to several at once."""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, refusals_as_messages
from factcheck.browser.fields import active_people
from factcheck.models import Claim, Job, Priority, User
from factcheck.services import runs, samples, triage
from factcheck.web.queue_filter import QueueFilter

PAGE_SIZE = 50
ALL = "all"


def queue(request: HttpRequest) -> HttpResponse:
    filters = QueueFilter(request.GET, Claim.objects.order_by("-created_at"), request=request)
    counts = dict(filters.qs.order_by().values_list("stage").annotate(count=Count("*")))
    counts[ALL] = sum(counts.values())
    tabs = {key: (label, counts.get(key, 0)) for key, label in [*Claim.Stage.choices, (ALL, "All")]}
    stage = request.GET["stage"] if request.GET.get("stage") in tabs else Claim.Stage.OPEN
    # Paging over a range spares Postgres a second count.
    page = Paginator(range(tabs[stage][1]), PAGE_SIZE).get_page(request.GET.get("page"))
    matches = filters.qs if stage == ALL else filters.qs.filter(stage=stage)
    ids = list(matches.values_list("pk", flat=True)[max(page.start_index() - 1, 0) : page.end_index()])
    claims = sorted(_rows(ids), key=lambda claim: ids.index(claim.pk))
    context = {
        "form": filters.form,
        "is_filtered": bool(set(filters.form.changed_data) - {"sort"}),
        "tabs": tabs,
        "stage": stage,
        "page": page,
        "claims": claims,
        "in_progress": [claim for claim in claims if claim.is_in_progress],
        "desk_is_empty": not claims and not Claim.objects.exists(),
        "people": active_people(),
        "priorities": Priority.choices,
    }
    return render(request, "queue/page.html", context)


def progress(request: HttpRequest) -> HttpResponse:
    """Updates only the rows' badges, so that selection and focus stay where they are."""
    claims = _rows(_ids(request.GET.getlist("claim")))
    context = {"claims": claims, "in_progress": [claim for claim in claims if claim.is_in_progress]}
    return render(request, "queue/_progress.html", context)


@require_POST
def bulk(request: HttpRequest) -> HttpResponse:
    # In one order for everybody, so that two bulk actions cannot deadlock.
    claims = Claim.objects.filter(pk__in=_ids(request.POST.getlist("claim"))).order_by("pk")
    with refusals_as_messages(request), transaction.atomic():
        apply = _bulk_action(actor(request), request.POST.get("action", ""), request.POST.get("tag", ""))
        for claim in claims:
            apply(claim)
        messages.success(request, f"Updated {len(claims)} claim{pluralize(len(claims))}.")
    return redirect(f"{reverse('queue')}?{request.GET.urlencode()}")


@require_POST
def take_next(request: HttpRequest) -> HttpResponse:
    if claim := triage.take_next(actor(request)):
        return redirect(claim)
    messages.info(request, "No open claim is without an owner.")
    return redirect("queue")


@require_POST
def load_samples(request: HttpRequest) -> HttpResponse:
    count = samples.load(actor(request))
    messages.success(request, f"Loaded {count} fictional claim{pluralize(count)}.")
    return redirect("queue")


def _rows(ids: list[UUID]) -> QuerySet[Claim]:
    return Claim.objects.filter(pk__in=ids).select_related("owner", "decision__rating").defer("search_vector")


def _ids(values: list[str]) -> list[UUID]:
    ids = []
    for value in values:
        with suppress(ValueError):
            ids.append(UUID(value))
    return ids


def _bulk_action(user: User, action: str, tag: str) -> Callable[[Claim], object]:
    name, _, value = action.partition(":")
    if name == "assign":
        owner = forms.ModelChoiceField(active_people(), required=False).clean(value)
        return lambda claim: triage.assign(user, claim, owner)
    if name == "priority":
        priority = Priority(int(forms.ChoiceField(choices=Priority.choices).clean(value)))
        return lambda claim: triage.set_priority(user, claim, priority)
    if name == "tag" and tag.strip():
        return lambda claim: triage.set_tags(user, claim, tag.split(","), keep_existing=True)
    if name in ("archive", "restore"):
        return lambda claim: triage.set_archived(user, claim, name == "archive")
    if name == "run":
        return lambda claim: runs.run_again(user, claim, Job.Urgency.PROGRAM)
    raise forms.ValidationError("Type the tag to add." if name == "tag" else "Choose what to do with the claims.")
