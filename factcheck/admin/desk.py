"""The desk's rules, its rating scale and its audit log."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers Group)
from django.contrib.auth.models import Group
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from factcheck.models import AuditEntry, DeskSettings, Rating, User
from factcheck.services import desk

# Roles stand in for groups.
admin.site.unregister(Group)


class SavedByService(admin.ModelAdmin):
    def save_model(self, request: HttpRequest, obj: Any, form: ModelForm, change: bool) -> None:
        assert isinstance(request.user, User)
        desk.save_rule(request.user, obj, form.changed_data)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(DeskSettings)
class DeskSettingsAdmin(SavedByService):
    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        settings, _ = DeskSettings.objects.get_or_create(pk=1)
        return redirect("admin:factcheck_desksettings_change", settings.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Rating)
class RatingAdmin(SavedByService):
    list_display = ["label", "slug", "truth", "position", "is_active"]
    list_editable = ["position", "is_active"]

    def get_readonly_fields(self, request: HttpRequest, obj: Rating | None = None) -> list[str]:
        """Changing these would change what past decisions say. A rating in use is retired and replaced instead."""
        return ["slug", "label", "truth"] if obj and obj.reviews.exists() else []


@admin.register(AuditEntry)
class AuditEntryAdmin(admin.ModelAdmin):
    list_display = ["created_at", "actor", "summary", "note", "claim"]
    list_filter = ["action", "actor"]
    list_select_related = ["actor", "claim"]
    search_fields = ["summary", "note"]
    ordering = ["-id"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
