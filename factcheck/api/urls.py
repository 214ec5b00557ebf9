from django.urls import path

from factcheck.api.views import claims

app_name = "api"
urlpatterns = [
    path("claims/", claims.Claims.as_view(), name="claims"),
    path("claims/batch/", claims.Batch.as_view(), name="batch"),
    path("claims/similar/", claims.Similar.as_view(), name="similar"),
    path("claims/<uuid:claim_id>/", claims.OneClaim.as_view(), name="claim"),
]
