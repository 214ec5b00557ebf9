"""How the desk itself is doing: a page for admins, and figures for Prometheus."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST

from factcheck import __version__
from factcheck.models import Role, User
from factcheck.services import health, liveness, workload
from factcheck.services.access import require
from factcheck.services.metrics import exposition


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    require(request.user, Role.ADMIN)
    context = {
        "version": __version__,
        "findings": health.run(health.QUICK_CHECKS.items()),
        "silent_roles": liveness.silent_roles(),
        "loads": workload.queue_loads(),
        "stages": workload.stage_times(),
        "failures": workload.recent_failures(),
        "minutes": workload.RECENT_MINUTES,
    }
    return render(request, "status/status.html", context)


@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404("Metrics are off until FACTCHECK_METRICS_TOKEN is set.")
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        message = "Send FACTCHECK_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(message, "text/plain", status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(exposition(), CONTENT_TYPE_LATEST)


urlpatterns = [path("status/", status, name="status"), path("metrics", metrics, name="metrics")]
