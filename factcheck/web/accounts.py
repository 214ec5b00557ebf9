"""Signing in and out, and one's own password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse_lazy
from django.views.decorators.http import require_GET

from factcheck.browser.actions import actor, posted
from factcheck.models import User
from factcheck.services import accounts

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
@require_GET
def sign_in_by_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and accounts.sign_in_tokens.check_token(user, token):
        login(request, user, BACKEND)
    elif request.user != user:
        messages.error(request, "That link was used or has expired. The “link” command on the server prints a new one.")
        return redirect("sign-in")
    return redirect("queue")


def password(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    form = (PasswordChangeForm if user.has_usable_password() else SetPasswordForm)(user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, f"Your password is saved. You sign in as “{user.username}”.")
        return redirect("queue")
    return render(request, "accounts/password.html", {"form": form})


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_ENABLED:
        return render(request, "accounts/forgot.html")
    view = auth_views.PasswordResetView.as_view(
        template_name="accounts/forgot.html",
        email_template_name="accounts/reset_email.txt",
        subject_template_name="accounts/reset_subject.txt",
        extra_email_context={"base_url": settings.BASE_URL},
        success_url="?sent",
    )
    return view(request)  # type: ignore[return-value]


choose_password = auth_views.PasswordResetConfirmView.as_view(
    template_name="accounts/password.html",
    post_reset_login=True,
    post_reset_login_backend=BACKEND,
    success_url=reverse_lazy("queue"),
)

urlpatterns = [
    path("sign-in/", auth_views.LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-in/<int:user_id>/<str:token>/", sign_in_by_link, name="sign-in-link"),
    path("sign-out/", auth_views.LogoutView.as_view(), name="sign-out"),
    path("password/", password, name="password"),
    path("password/forgot/", forgot_password, name="forgot-password"),
    path("password/<uidb64>/<token>/", choose_password, name="password_reset_confirm"),
]
