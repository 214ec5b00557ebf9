"""The default rating scale, and the triggers that keep history from being rewritten."""

from typing import Any

from django.db import migrations

DEFAULT_SCALE = [
    ("true", "True", "true"),
    ("mostly_true", "Mostly true", "true"),
    ("misleading", "Misleading", "neither"),
    ("mostly_false", "Mostly false", "false"),
    ("false", "False", "false"),
    ("unproven", "Unproven", "neither"),
    ("satire", "Satire", "neither"),
    ("not_checkable", "Not checkable", "neither"),
]
APPEND_ONLY_TABLES = ["factcheck_auditentry", "factcheck_review", "factcheck_signoff", "factcheck_snapshot"]
REFUSE_CHANGE = """
CREATE FUNCTION factcheck_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_setting('factcheck.erasing', true) = 'on' THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME USING ERRCODE = 'integrity_constraint_violation';
END $$
"""


def add_default_scale(apps: Any, schema_editor: Any) -> None:
    rating = apps.get_model("factcheck", "Rating")
    for position, (slug, label, truth) in enumerate(DEFAULT_SCALE):
        rating.objects.get_or_create(slug=slug, defaults={"label": label, "truth": truth, "position": position})


class Migration(migrations.Migration):
    dependencies = [("factcheck", "0001_initial")]

    operations = [
        migrations.RunSQL([REFUSE_CHANGE], "DROP FUNCTION factcheck_refuse_change CASCADE"),
        *(
            migrations.RunSQL(
                f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON {table} "
                "FOR EACH ROW EXECUTE FUNCTION factcheck_refuse_change()",
                migrations.RunSQL.noop,
            )
            for table in APPEND_ONLY_TABLES
        ),
        migrations.RunPython(add_default_scale, migrations.RunPython.noop),
    ]
