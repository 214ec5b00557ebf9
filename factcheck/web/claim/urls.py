from django.urls import path

from factcheck.web.claim import decisions, evidence, housekeeping, page

urlpatterns = [
    path("", page.claim_page, name="claim"),
    path("live/", page.live, name="claim-live"),
    path("presence/", page.presence, name="claim-presence"),
    path("runs/<int:number>/", page.earlier_run, name="run"),
    path("report/", page.report, name="report"),
    path("snapshots/<int:snapshot_id>/", evidence.snapshot, name="snapshot"),
    path("evidence/", evidence.add, name="add-evidence"),
    path("evidence/find/", evidence.find, name="find-evidence"),
    path("evidence/<int:number>/exclude/", evidence.exclude, name="exclude-evidence"),
    path("evidence/<int:number>/include/", evidence.include, name="include-evidence"),
    path("evidence/<int:number>/refetch/", evidence.refetch, name="refetch-evidence"),
    path("evidence/<int:number>/paste/", evidence.paste, name="paste-evidence"),
    path("decide/", decisions.decide, name="decide"),
    path("reviews/<int:version>/sign-off/", decisions.sign_off, name="sign-off"),
    path("run-again/", housekeeping.run_again, name="run-again"),
    path("resume/", housekeeping.resume, name="resume"),
    path("triage/", housekeeping.set_triage, name="triage"),
    path("comment/", housekeeping.comment, name="comment"),
    path("archive/", housekeeping.archive, name="archive"),
    path("erase/", housekeeping.erase, name="erase"),
]
