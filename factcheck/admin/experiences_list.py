"""The list of experiences: search, and work on several at once."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Count, Max, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, refusals_as_messages
from factcheck.models import Experience
from factcheck.services import experience_search, experiences, recall
from factcheck.text import storable

PER_PAGE = 50
MOST_MERGED = 50
LIST = "admin:factcheck_experience_changelist"


def workspace(request: HttpRequest) -> HttpResponse:
    found = _found(request)
    counts = dict(found.order_by().values_list("state").annotate(Count("pk")))
    page = Paginator(_in_tab(found, request.GET), PER_PAGE).get_page(request.GET.get("page"))
    rows = list(page)
    # Counted for this page alone, or Postgres would count for every row that it skips.
    usage = experience_search.with_usage(
        Experience.objects.filter(pk__in=[row.pk for row in rows]).only("pk")
    ).in_bulk()
    unembedded = recall.unembedded().count()
    context = {
        "rows": [(row, usage.get(row.pk)) for row in rows],
        "page": page,
        "tabs": [("", "All", sum(counts.values()))]
        + [(state, label, counts.get(state, 0)) for state, label in Experience.State.choices],
        "state": _state(request.GET),
        "origins": Experience.Origin.choices,
        "newest": Experience.objects.aggregate(newest=Max("pk"))["newest"],
        "unembedded": unembedded,
        "is_embedding": unembedded and recall.is_embedding(),
        "embedder": settings.EMBEDDER,
    }
    return render(request, "admin/knowledge/list.html", context)


@require_POST
def bulk(request: HttpRequest) -> HttpResponse:
    ids, action = _numbers(request.POST, "id"), request.POST.get("action")
    # Never those that arrived after the page was drawn: nobody has seen them.
    if newest := _numbers(request.POST, "all_up_to"):
        ids = list(matching(request).filter(pk__lte=newest[0]).values_list("pk", flat=True))
    with refusals_as_messages(request):
        if not ids or action not in ("approve", "retire", "merge"):
            raise ValidationError("Select experiences, and choose what to do with them.")
        if action == "merge":
            if not 2 <= len(ids) <= MOST_MERGED:
                raise ValidationError(f"Select from 2 to {MOST_MERGED} experiences to merge.")
            return redirect(reverse("admin:factcheck_experience_merge", query={"id": ids}))
        count = (experiences.approve if action == "approve" else experiences.retire)(actor(request), ids)
        messages.success(request, f"{action.capitalize()}d {count:,} experience{pluralize(count)}.")
    return redirect(reverse(LIST, query=request.GET))


def merge(request: HttpRequest) -> HttpResponse:
    chosen = experience_search.listed().filter(pk__in=_numbers(request.GET, "id"))
    rows = list(experience_search.with_usage(chosen).order_by("pk"))
    if request.method == "POST":
        with refusals_as_messages(request):
            if not (keep := chosen.filter(pk__in=_numbers(request.POST, "keep")).first()):
                raise ValidationError("Choose the experience to keep.")
            count = experiences.merge(actor(request), keep, [row.pk for row in rows])
            messages.success(request, f"Merged {count} experience{pluralize(count)} into this one.")
            return redirect(keep)
    return render(request, "admin/knowledge/merge.html", {"rows": rows})


@require_POST
def embed(request: HttpRequest) -> HttpResponse:
    experiences.embed_again(actor(request))
    return redirect(LIST)


def matching(request: HttpRequest) -> QuerySet[Experience]:
    """All that the list shows for this address, on any of its pages."""
    return _in_tab(_found(request), request.GET)


def _found(request: HttpRequest) -> QuerySet[Experience]:
    found = experience_search.listed()
    if (origin := request.GET.get("origin")) in Experience.Origin.values:
        found = found.filter(origin=origin)
    if not (text := storable(request.GET.get("q", "")).strip()):
        return found
    if request.GET.get("by") != "meaning":
        return experience_search.by_words(found, text)
    try:
        return experience_search.by_meaning(found, text)
    except recall.UnfitEmbedder as error:
        messages.error(request, str(error))
        return found.none()


def _in_tab(found: QuerySet[Experience], query: QueryDict) -> QuerySet[Experience]:
    return found.filter(state=state) if (state := _state(query)) else found


def _state(query: QueryDict) -> str:
    return state if (state := query.get("state", "")) in Experience.State.values else ""


def _numbers(query: QueryDict, name: str) -> list[int]:
    return [int(value) for value in query.getlist(name) if value.isdecimal() and len(value) < 19]
