from django.urls import include, path

urlpatterns = [
    path("", include("factcheck.web.status")),
    path("", include("factcheck.web.related")),
    path("", include("factcheck.web.dashboard")),
    path("", include("factcheck.web.transfer.urls")),
    path("", include("factcheck.web.integrations.urls")),
]
