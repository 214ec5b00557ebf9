"""What views share: the signed-in person, role checks, and services' refusals as messages or form errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase, QueryDict

from factcheck.models import Role, User
from factcheck.services.access import Conflict, require

View = Callable[..., HttpResponseBase]


def actor(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "LoginRequiredMiddleware lets nobody else this far"
    return request.user


def admins_only(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require(actor(request), Role.ADMIN)
        return view(request, *args, **kwargs)

    return checked


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Puts a service's refusal on the form, which is then shown again with all that was typed."""
    try:
        yield
    except Conflict as conflict:
        form.add_error(None, str(conflict))
    except ValidationError as error:
        by_field = error.message_dict if hasattr(error, "error_dict") else {"": error.messages}
        for field, texts in by_field.items():
            form.add_error(field if field in form.fields else None, ValidationError(texts))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For buttons, where there is no typed text to keep."""
    try:
        yield
    except Conflict as conflict:
        messages.error(request, str(conflict))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data: None, which leaves the form unbound, unless it was sent."""
    return request.POST if request.method == "POST" else None
