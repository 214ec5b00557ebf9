from django.urls import include, path

from factcheck.web import health, people, queue, submit

urlpatterns = [
    path("", queue.queue, name="queue"),
    path("queue/progress/", queue.progress, name="queue-progress"),
    path("queue/bulk/", queue.bulk, name="queue-bulk"),
    path("queue/next/", queue.take_next, name="take-next"),
    path("queue/samples/", queue.load_samples, name="load-samples"),
    path("claims/new/", submit.submit, name="submit"),
    path("claims/<uuid:claim_id>/", include("factcheck.web.claim.urls")),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/access/", people.set_access, name="set-access"),
    path("people/<int:user_id>/password-link/", people.password_link, name="password-link"),
    path("healthz", health.healthz, name="healthz"),
    path("", include("factcheck.web.accounts")),
    path("", include("factcheck.web.status")),
    path("", include("factcheck.web.related")),
    path("", include("factcheck.web.dashboard")),
    path("", include("factcheck.web.transfer.urls")),
    path("", include("factcheck.web.integrations.urls")),
]
