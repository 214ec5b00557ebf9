"""Signed decisions for anyone to read, once an admin has switched public pages on."""

import json
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from factcheck.models import DeskSettings
from factcheck.services import publishing

DECISIONS_PER_PAGE = 100
# With these escaped, no claim can close the script element that it stands in.
SCRIPT_ESCAPES = {ord(mark): f"\\u{ord(mark):04x}" for mark in "<>&"}


@login_not_required
@require_safe
def decision(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    desk = _open_desk()
    claim = get_object_or_404(publishing.published_claims(), pk=claim_id)
    (claim_review,) = publishing.claim_reviews([claim])
    assert claim.decision
    first, *corrections = publishing.signed_versions(claim, claim.decision)
    context = {
        "organisation": desk.organisation,
        "claim": claim,
        "first": first,
        "corrections": corrections,
        "sources": publishing.sources(claim, claim.decision),
        "address": claim_review["url"],
        "json_ld": SafeString(json.dumps(claim_review, ensure_ascii=False).translate(SCRIPT_ESCAPES)),
    }
    return render(request, "integrations/decision.html", context)


@login_not_required
@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    _open_desk()
    claims = publishing.published_claims().order_by("-first_decided_at", "pk")
    try:
        page = Paginator(claims, DECISIONS_PER_PAGE).page(request.GET.get("page", 1))
    except InvalidPage as error:
        raise Http404 from error
    headers = {"Access-Control-Allow-Origin": "*"}
    if page.has_next():
        next_page = request.build_absolute_uri(f"?page={page.next_page_number()}")
        headers["Link"] = f'<{next_page}>; rel="next"'
    return JsonResponse(publishing.feed(page), content_type="application/ld+json", headers=headers)


def _open_desk() -> DeskSettings:
    desk = DeskSettings.load()
    if not desk.public_pages:
        raise Http404
    return desk
