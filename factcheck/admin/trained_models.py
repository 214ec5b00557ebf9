"""The stored ECFEND models: their figures beside the live one's, activation and rolling back."""

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from factcheck.browser.actions import actor, refusals_as_messages
from factcheck.models.trained_models import TrainedModel
from factcheck.services import trained_models

# Below this many claims, a percentage is uncertain by ten points or more.
FEW_CLAIMS = 100


@admin.register(TrainedModel)
class TrainedModelAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(overview), name="factcheck_trainedmodel_changelist"),
            path("<int:pk>/activate/", guarded(activate), name="factcheck_trainedmodel_activate"),
            path("shipped/activate/", guarded(activate), name="factcheck_trainedmodel_use_shipped"),
        ]


def overview(request: HttpRequest) -> HttpResponse:
    live = trained_models.live()
    cards = [
        {
            "model": model,
            "comparison": model.comparisons.filter(rival=live).last() or model.comparisons.last(),
            "can_activate": trained_models.can_activate(model, live),
        }
        for model in trained_models.listed().order_by("-is_live", "-pk")
    ]
    return render(request, "admin/models/list.html", {"live": live, "cards": cards, "few_claims": FEW_CLAIMS})


@require_POST
def activate(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    model = None if pk is None else get_object_or_404(trained_models.listed(), pk=pk)
    with refusals_as_messages(request):
        trained_models.activate(actor(request), model)
        messages.success(request, f"New claims are now scored by {model or trained_models.SHIPPED}.")
    return redirect("admin:factcheck_trainedmodel_changelist")
