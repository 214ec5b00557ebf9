"""What every page shows around its content."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from factcheck.models import User
from factcheck.services import liveness

MAIN_LINKS = {"queue": "Queue", "dashboard": "Dashboard", "imports": "Import and export"}
ADMIN_MAIN_LINKS = {"admin:factcheck_experience_changelist": "Knowledge"}
ADMIN_LINKS = {
    "people": "People",
    "webhooks": "Webhooks",
    "admin:factcheck_trainedmodel_changelist": "Evidence models",
    "admin:index": "Settings",
    "status": "Status",
}
ACCOUNT_LINKS = {"tokens": "API tokens", "password": "Password"}


def desk(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {}
    return {
        "main_links": _links(MAIN_LINKS | (ADMIN_MAIN_LINKS if user.is_admin else {})),
        "admin_links": _links(ADMIN_LINKS if user.is_admin else {}),
        "idle_queues": SimpleLazyObject(liveness.idle_queues),
        "account_links": _links(ACCOUNT_LINKS),
    }


def _links(labels: dict[str, str]) -> list[dict[str, str]]:
    return [{"url": reverse(name), "label": label} for name, label in labels.items()]
