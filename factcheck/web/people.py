"""Admins invite people and set their roles."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, admins_only, posted, refusals_as_messages, refusals_on
from factcheck.models import Role, User
from factcheck.services import accounts

DEACTIVATED = "deactivated"


class InviteForm(forms.Form):
    username = forms.CharField(label="User name", max_length=150)
    name = forms.CharField(label="Full name (optional)", max_length=150, required=False)
    email = forms.EmailField(label="Email (optional)", required=False)
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


@admins_only
def people(request: HttpRequest) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _show_link(request, accounts.invite(actor(request), **form.cleaned_data))
    context = {"form": form, "people": User.objects.order_by("-is_active", "username"), "roles": Role.choices}
    return render(request, "accounts/people.html", context)


@admins_only
@require_POST
def set_access(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    with refusals_as_messages(request):
        access = forms.ChoiceField(choices=[*Role.choices, (DEACTIVATED, "")]).clean(request.POST.get("access"))
        is_active = access != DEACTIVATED
        accounts.set_access(actor(request), user, Role(access if is_active else user.role), is_active=is_active)
        messages.success(request, f"{user} is now {'an active ' if is_active else ''}{access}.")
    return redirect("queue" if user == request.user and not user.is_admin else "people")


@admins_only
@require_POST
def password_link(request: HttpRequest, user_id: int) -> HttpResponse:
    return _show_link(request, get_object_or_404(User, pk=user_id))


def _show_link(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "person": user,
        "link": request.build_absolute_uri(accounts.password_link(actor(request), user)),
        "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
    }
    return render(request, "accounts/password_link.html", context)
