"""One experience: its source, its record, its trial, and what an admin can do with it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, posted, refusals_as_messages, refusals_on
from factcheck.browser.fields import text_area
from factcheck.models import Experience
from factcheck.services import experience_search, experiences, trials

RUNS_PER_PAGE = 20
DUPLICATES_SHOWN = 5


class ExperienceForm(forms.Form):
    claim_text = text_area(
        "Claim",
        rows=2,
        required=True,
        help_text="A claim of the kind that the lesson is for. The Advisor reads the lesson of the most similar claim.",
    )
    lesson = text_area(
        "Lesson",
        rows=7,
        required=True,
        help_text="What goes wrong with such claims, and what to check instead. Teach a way to judge, not a verdict.",
    )


def show(request: HttpRequest, pk: int) -> HttpResponse:
    experience = get_object_or_404(experience_search.with_usage(Experience.objects.all()), pk=pk)
    runs = experience_search.runs_that_used(experience)
    context = {
        "experience": experience,
        "versions": list(experience_search.listed().filter(family=experience.family).select_related("author")),
        "merged": experience_search.listed().filter(merged_into=experience),
        "duplicates": experience_search.near_duplicates(experience)[:DUPLICATES_SHOWN],
        "page": Paginator(runs, RUNS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "admin/knowledge/experience.html", context | _trial_context(experience))


def trial(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "admin/knowledge/_trial.html", _trial_context(_get(pk)))


def write(request: HttpRequest) -> HttpResponse:
    form = ExperienceForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(experiences.write(actor(request), **form.cleaned_data))
    return render(request, "admin/knowledge/form.html", {"form": form})


def revise(request: HttpRequest, pk: int) -> HttpResponse:
    experience = _get(pk)
    form = ExperienceForm(posted(request), initial={"claim_text": experience.claim_text, "lesson": experience.lesson})
    if form.is_valid():
        with refusals_on(form):
            return redirect(experiences.revise(actor(request), experience, **form.cleaned_data))
    return render(request, "admin/knowledge/form.html", {"form": form, "experience": experience})


@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    experience = _get(pk)
    with refusals_as_messages(request):
        experiences.approve(actor(request), [pk])
        messages.success(request, "Approved. The Advisor can recall it from now on.")
    return redirect(experience)


@require_POST
def retire(request: HttpRequest, pk: int) -> HttpResponse:
    experience = _get(pk)
    with refusals_as_messages(request):
        experiences.retire(actor(request), [pk])
        messages.success(request, "Retired. The Advisor no longer recalls it.")
    return redirect(experience)


@require_POST
def start_trial(request: HttpRequest, pk: int) -> HttpResponse:
    experience = _get(pk)
    with refusals_as_messages(request):
        trials.start(actor(request), experience)
        return redirect(f"{experience.get_absolute_url()}#trial")
    return redirect(experience)


def _get(pk: int) -> Experience:
    return get_object_or_404(experience_search.listed(), pk=pk)


def _trial_context(experience: Experience) -> dict[str, Any]:
    latest = experience.trials.last()
    cases = list(latest.cases.select_related("run__claim")) if latest else []
    return {
        "experience": experience,
        "trial": latest,
        "cases": cases,
        "tally": trials.Tally.of(cases),
        "claims_per_trial": trials.CLAIMS_PER_TRIAL,
    }
