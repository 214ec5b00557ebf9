from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("factcheck.web.urls")),
    path("api/v1/", include("factcheck.api.urls")),
    path("admin/", admin.site.urls),
]
