"""The knowledge base's place in the admin. Its pages are the desk's own: a stock form would overwrite a lesson."""

from collections.abc import Callable

from django.contrib import admin
from django.http import HttpResponseBase
from django.urls import URLPattern, path

from factcheck.models import Experience


@admin.register(Experience)
class ExperienceAdmin(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        # Every command imports this module, and few of them need the model clients that the pages bring along.
        from factcheck.admin import experiences_files as files
        from factcheck.admin import experiences_list as listing
        from factcheck.admin import experiences_page as page

        pages: dict[str, tuple[str, Callable[..., HttpResponseBase]]] = {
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
        return [
            path(route, self.admin_site.admin_view(view), name=f"factcheck_experience_{name}")
            for name, (route, view) in pages.items()
        ]
