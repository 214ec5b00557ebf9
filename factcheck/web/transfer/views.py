from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST

from factcheck import limits
from factcheck.browser.actions import actor, posted, refusals_as_messages, refusals_on
from factcheck.models.imports import Import
from factcheck.services import exports, import_rows, imports
from factcheck.transfer import delimited
from factcheck.transfer.ratings import rating_key
from factcheck.transfer.records import FileError
from factcheck.web.transfer.forms import ExportForm, OptionsForm, RatingFormSet, UploadForm

RECENT_IMPORTS = 20
PREVIEW_ROWS = 10
SHOWN_PROBLEMS = 100
OFFERED_RATINGS = 30


def overview(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            return redirect(imports.upload(actor(request), file.name, file.read(limits.UPLOAD_BYTES + 1)))
    recent = Import.objects.select_related("user").order_by("-pk")[:RECENT_IMPORTS]
    context = {
        "form": form,
        "export_form": ExportForm(),
        "recent": [(source, import_rows.summary(source.counts)) for source in recent],
    }
    return render(request, "transfer/overview.html", context)


@require_GET
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, pk=pk)
    if source.state == Import.State.PREVIEW:
        return render(request, "transfer/preview.html", _preview(source))
    context = {
        "source": source,
        "counts": {label: source.counts.get(outcome, 0) for outcome, label in import_rows.OUTCOME_LABELS.items()},
        "problems": source.problems.all()[:SHOWN_PROBLEMS],
        "problem_count": source.problems.count(),
    }
    return render(
        request, "transfer/_progress.html" if "HX-Request" in request.headers else "transfer/import.html", context
    )


@require_POST
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    """Saves the preview's options, and starts the import if that button was pressed."""
    source = get_object_or_404(Import, pk=pk)
    form, ratings = OptionsForm(request.POST), RatingFormSet(request.POST)
    if not (form.is_valid() and ratings.is_valid()):
        messages.error(request, "Those choices are no longer on offer. Choose again.")
        return redirect(source)
    chosen = {each["wording"]: each["slug"] for each in ratings.cleaned_data if each.get("slug")}
    with refusals_as_messages(request):
        imports.set_options(actor(request), source, ratings=chosen, **form.cleaned_data)
        if "start" in request.POST:
            imports.start(actor(request), source)
    return redirect(source)


@require_POST
def resume(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, pk=pk)
    with refusals_as_messages(request):
        imports.start(actor(request), source)
    return redirect(source)


@require_POST
def stop(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, pk=pk)
    with refusals_as_messages(request):
        imports.stop(actor(request), source)
    return redirect(source if source.rows_done else "imports")


@require_GET
def problems(request: HttpRequest, pk: int) -> HttpResponseBase:
    found = get_object_or_404(Import, pk=pk).problems.iterator()
    rows = ((problem.place, "yes" if problem.claim_id else "no", problem.message) for problem in found)
    return _download(delimited.write(("place", "imported", "problem"), rows), f"import-{pk}-problems.csv", "csv")


@require_GET
def export(request: HttpRequest) -> HttpResponseBase:
    form = ExportForm({"format": "csv", **request.GET.dict()})
    if not form.is_valid():
        messages.error(request, "Choose one of the export formats below.")
        return redirect("imports")
    name = form.cleaned_data["format"]
    chunks = exports.export(actor(request), name, decided_only=form.cleaned_data["claims"] == "decided")
    return _download(chunks, f"claims-{timezone.localdate()}.{exports.FORMATS[name].extension}", name)


def _download(chunks: Iterator[bytes], file_name: str, format_name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, file_name) or "attachment"}
    return StreamingHttpResponse(chunks, content_type=exports.FORMATS[format_name].content_type, headers=headers)


def _preview(source: Import) -> dict[str, Any]:
    form = OptionsForm(initial={name: getattr(source, name) for name in OptionsForm.base_fields})
    try:
        preview = imports.preview(source)
    except FileError as error:
        return {"source": source, "form": form, "ratings": RatingFormSet(), "error": error}
    slug_of = {rating_key(wording): slug for wording, slug in source.ratings.items()}
    unknown = preview.unknown_ratings.most_common(OFFERED_RATINGS)
    initial = [{"wording": words, "slug": slug_of.get(rating_key(words)), "rows": rows} for words, rows in unknown]
    return {
        "source": source,
        "form": form,
        "ratings": RatingFormSet(initial=initial),
        "preview": preview,
        "first_rows": preview.rows[:PREVIEW_ROWS],
        "failed": preview.failed[:SHOWN_PROBLEMS],
        "ignored": sorted(preview.reading.ignored_columns),
    }
