from typing import Any, cast

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from factcheck import limits
from factcheck.models import SourceNote, User
from factcheck.services import source_notes


class SourceNoteForm(forms.ModelForm):
    class Meta:
        model = SourceNote
        fields = ["source", "standing", "note"]

    def clean_source(self) -> str:
        try:
            return source_notes.clean_source(self.cleaned_data["source"])
        except ValidationError as error:
            raise ValidationError(error.messages) from error


class SourceListForm(forms.Form):
    file = forms.FileField(
        help_text="CSV or XLSX, with the columns source (or domain), standing (or category) and note."
    )
    credit = forms.CharField(
        label="Name of the list",
        required=False,
        max_length=limits.NAME_CHARACTERS,
        help_text="Added to each note, so that moderators see whose rating it is.",
    )
    replace = forms.BooleanField(label="Replace existing notes", required=False)


@admin.register(SourceNote)
class SourceNoteAdmin(admin.ModelAdmin):
    form = SourceNoteForm
    list_display = ["source", "standing", "note"]
    list_filter = ["standing"]
    search_fields = ["source", "note"]
    change_list_template = "transfer/source_notes.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        return [path("import/", view, name="factcheck_sourcenote_import"), *super().get_urls()]

    def save_model(self, request: HttpRequest, obj: SourceNote, form: Any, change: bool) -> None:
        source_notes.save(cast(User, request.user), obj)

    def delete_model(self, request: HttpRequest, obj: SourceNote) -> None:
        source_notes.remove(cast(User, request.user), [obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[SourceNote]) -> None:
        source_notes.remove(cast(User, request.user), list(queryset))

    def import_view(self, request: HttpRequest) -> HttpResponse:
        form = SourceListForm(request.POST, request.FILES) if request.method == "POST" else SourceListForm()
        report = None
        if form.is_valid():
            file = form.cleaned_data.pop("file")
            content = file.read(limits.UPLOAD_BYTES + 1)
            try:
                report = source_notes.import_file(cast(User, request.user), file.name, content, **form.cleaned_data)
            except ValidationError as error:
                form.add_error(None, error)
        context = {"title": "Import source notes", "opts": self.opts, "form": form, "report": report}
        return render(request, "transfer/source_notes_import.html", self.admin_site.each_context(request) | context)
