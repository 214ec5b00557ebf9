from django.urls import path

from factcheck.web.transfer import views

urlpatterns = [
    path("imports/", views.overview, name="imports"),
    path("imports/<int:pk>/", views.detail, name="import"),
    path("imports/<int:pk>/options/", views.choose, name="import-options"),
    path("imports/<int:pk>/resume/", views.resume, name="import-resume"),
    path("imports/<int:pk>/stop/", views.stop, name="import-stop"),
    path("imports/<int:pk>/problems.csv", views.problems, name="import-problems"),
    path("export/", views.export, name="export"),
]
