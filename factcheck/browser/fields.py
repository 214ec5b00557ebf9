"""Form fields that several pages use."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet

from factcheck.models import User


def text_area(label: str, *, rows: int, required: bool = False, help_text: str = "", **attrs: Any) -> forms.CharField:
    """Services check the length: a browser would cut pasted text to `maxlength` without a word."""
    widget = forms.Textarea({"rows": rows, "dir": "auto", **attrs})
    return forms.CharField(label=label, required=required, help_text=help_text, widget=widget)


def text_line(label: str, *, required: bool = False, **attrs: Any) -> forms.CharField:
    return forms.CharField(label=label, required=required, widget=forms.TextInput({"dir": "auto", **attrs}))


def date_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def active_people() -> QuerySet[User]:
    return User.objects.filter(is_active=True).order_by("username")


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return [forms.FileField.clean(self, file) for file in data or []]
