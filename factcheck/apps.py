from django.apps import AppConfig
from django.core import checks

from factcheck.checks import check_settings


class FactcheckConfig(AppConfig):
    name = "factcheck"
    verbose_name = "Desk"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        checks.register(check_settings)
