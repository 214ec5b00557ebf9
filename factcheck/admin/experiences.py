"""The knowledge base's place in the admin. Its pages are the desk's own: a stock form would overwrite a lesson."""

from django.contrib import admin
from django.urls import URLPattern, path

from factcheck.admin import experiences_files as files
from factcheck.admin import experiences_list as listing
from factcheck.admin import experiences_page as page
from factcheck.models import Experience

PAGES = {
    "changelist": ("", listing.workspace),
    "bulk": ("bulk/", listing.bulk),
    "merge": ("merge/", listing.merge),
    "embed": ("embed/", listing.embed),
    "import": ("import/", files.upload),
    "export": ("export/", files.download),
    "add": ("add/", page.write),
    "change": ("<int:pk>/", page.show),
    "revise": ("<int:pk>/edit/", page.revise),
    "approve": ("<int:pk>/approve/", page.approve),
    "retire": ("<int:pk>/retire/", page.retire),
    "try": ("<int:pk>/try/", page.start_trial),
    "trial": ("<int:pk>/trial/", page.trial),
}


@admin.register(Experience)
class ExperienceAdmin(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path(route, self.admin_site.admin_view(view), name=f"factcheck_experience_{name}")
            for name, (route, view) in PAGES.items()
        ]
