"""Related claims: under the text on the submit page, and in a card on a claim's page."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from detectors.matching.differences import Difference, differences
from factcheck.browser.actions import actor
from factcheck.models import Claim, User
from factcheck.services import links, matching

SHOWN = 5


@dataclass(frozen=True)
class Linked:
    claim: Claim
    differences: list[Difference]


@require_http_methods(["GET", "POST"])
def search(request: HttpRequest) -> HttpResponse:
    # A long claim in a non-Latin script does not fit in an address.
    text = (request.POST or request.GET).get("text", "")
    repeat = matching.exact_repeat(text)
    matches = matching.similar(text, limit=SHOWN, leave_out=repeat.pk if repeat else None)
    close = [match for match in matches if match.is_close]
    return render(request, "related/_search.html", {"repeat": repeat, "matches": close})


@require_GET
def card(request: HttpRequest, claim_id: UUID) -> HttpResponse:
    return _card(request, get_object_or_404(Claim, pk=claim_id))


@require_POST
def change(
    request: HttpRequest, claim_id: UUID, other_id: UUID, service: Callable[[User, Claim, Claim], None]
) -> HttpResponse:
    claim = get_object_or_404(Claim, pk=claim_id)
    try:
        service(actor(request), claim, Claim.objects.get(pk=other_id))
    except Claim.DoesNotExist:
        return _card(request, claim, "That claim has been erased.")
    except ValidationError as error:
        return _card(request, claim, error.messages[0])
    return _card(request, claim) if "HX-Request" in request.headers else redirect(claim)


def _card(request: HttpRequest, claim: Claim, refusal: str = "") -> HttpResponse:
    linked = {other.pk: Linked(other, differences(claim.text, other.text)) for other in links.linked_to(claim)}
    matches = matching.similar(claim.text, limit=SHOWN + len(linked), leave_out=claim.pk)
    unlinked = [match for match in matches if match.claim.pk not in linked][:SHOWN]
    context = {
        "claim": claim,
        "linked": linked.values(),
        "matches": [match for match in unlinked if match.is_close],
        "loose": [match for match in unlinked if not match.is_close],
        "refusal": refusal,
    }
    return render(request, "related/_card.html", context)


urlpatterns = [
    path("related/", search, name="related-search"),
    path("claims/<uuid:claim_id>/related/", card, name="related"),
    path("claims/<uuid:claim_id>/related/<uuid:other_id>/link/", change, {"service": links.link}, name="link-claim"),
    path(
        "claims/<uuid:claim_id>/related/<uuid:other_id>/unlink/", change, {"service": links.unlink}, name="unlink-claim"
    ),
]
