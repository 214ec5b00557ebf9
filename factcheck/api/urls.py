from django.urls import include, path, re_path
from django.views.generic import TemplateView

from factcheck.api.views import claims, evidence, experiences, publishing, reference, reviews, runs

claim_patterns = [
    path("", claims.OneClaim.as_view(), name="claim"),
    path("evidence/", evidence.ClaimEvidence.as_view(), name="evidence"),
    path("evidence/<int:number>/", evidence.Item.as_view(), name="item"),
    path("evidence/<int:number>/exclude/", evidence.Exclude.as_view(), name="exclude"),
    path("evidence/<int:number>/include/", evidence.Include.as_view(), name="include"),
    path("evidence/<int:number>/refetch/", evidence.Refetch.as_view(), name="refetch"),
    path("evidence/<int:number>/paste/", evidence.Paste.as_view(), name="paste"),
    path("runs/", runs.Runs.as_view(), name="runs"),
    path("runs/<int:number>/", runs.OneRun.as_view(), name="run"),
    path("reviews/", reviews.Reviews.as_view(), name="reviews"),
    path("reviews/<int:version>/sign-off/", reviews.SignOff.as_view(), name="sign-off"),
    path("claim-review/", publishing.OneClaimReview.as_view(), name="claim-review"),
]
experience_patterns = [
    path("", experiences.OneExperience.as_view(), name="experience"),
    path("revise/", experiences.Revise.as_view(), name="revise"),
    path("approve/", experiences.Approve.as_view(), name="approve"),
    path("retire/", experiences.Retire.as_view(), name="retire"),
    path("merge/", experiences.Merge.as_view(), name="merge"),
]

app_name = "api"
urlpatterns = [
    path("claims/", claims.Claims.as_view(), name="claims"),
    path("claims/batch/", claims.Batch.as_view(), name="batch"),
    path("claims/similar/", claims.Similar.as_view(), name="similar"),
    path("claims/<uuid:claim_id>/", include(claim_patterns)),
    path("claim-reviews/", publishing.ClaimReviews.as_view(), name="claim-reviews"),
    path("ratings/", reviews.Ratings.as_view(), name="ratings"),
    path("experiences/", experiences.Experiences.as_view(), name="experiences"),
    path("experiences/<int:experience_id>/", include(experience_patterns)),
    path("schema/", reference.Schema.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="integrations/reference.html"), name="docs"),
    re_path("", reference.not_found, name="not-found"),
]
