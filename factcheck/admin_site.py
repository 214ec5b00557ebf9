"""Kept apart from `factcheck.admin`, whose modules need this site to exist when they are imported."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator


class DeskAdminSite(AdminSite):
    site_header = "Factcheck Desk"
    site_title = "Factcheck Desk"
    index_title = "Administration"

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The desk has one sign-in page."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied("Only an admin can do this.")
        return redirect_to_login(request.GET.get("next", "/admin/"))
