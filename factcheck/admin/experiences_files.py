from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from factcheck import limits
from factcheck.admin.experiences_list import LIST, matching
from factcheck.browser.actions import actor, posted, refusals_on
from factcheck.services import experience_files


class ImportForm(forms.Form):
    file = forms.FileField(label="JSON Lines file")
    keep_approvals = forms.BooleanField(label="Keep the file's approvals", required=False)


def upload(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data["file"].read(limits.UPLOAD_BYTES + 1)
        with refusals_on(form):
            imported = experience_files.import_lines(
                actor(request), data, keep_approvals=form.cleaned_data["keep_approvals"]
            )
            messages.success(request, f"Imported: {imported}.")
            return redirect(LIST)
    return render(request, "admin/knowledge/import.html", {"form": form})


def download(request: HttpRequest) -> StreamingHttpResponse:
    lines = experience_files.export_lines(actor(request), matching(request).order_by("pk").iterator())
    disposition = f'attachment; filename="experiences-{timezone.localdate()}.jsonl"'
    return StreamingHttpResponse(
        lines, content_type="application/jsonl; charset=utf-8", headers={"Content-Disposition": disposition}
    )
