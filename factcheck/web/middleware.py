from collections.abc import Callable

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseRedirect:
        """A form's address may take nothing but POST, so signing in leads back to the page that held the form."""
        if request.method == "POST":
            page = request.headers.get("Referer", "")
            return redirect_to_login(page if page.startswith(request.build_absolute_uri("/")) else "/")
        return super().handle_no_permission(request, view_func)
