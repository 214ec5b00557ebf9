from collections.abc import Sequence

from django.db import transaction

from factcheck.models import DeskSettings, Rating, Role, User
from factcheck.services import audit
from factcheck.services.access import require


@transaction.atomic
def save_rule(actor: User, rule: DeskSettings | Rating, changed_fields: Sequence[str]) -> None:
    require(actor, Role.ADMIN)
    rule.save()
    if changed_fields:
        changes = ", ".join(f"{field}: {getattr(rule, field)}" for field in changed_fields)
        audit.record(actor, "rule_changed", f"changed “{rule}”", note=changes)
