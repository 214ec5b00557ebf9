import uuid

import django.contrib.auth.validators
import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.contrib.postgres.search
import django.db.models.deletion
import django.db.models.functions.datetime
import django.utils.timezone
import pgvector.django.halfvec
import pgvector.django.indexes
import pgvector.django.vector
from django.conf import settings
from django.db import migrations, models

import factcheck.models.users


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="DeskSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "organisation",
                    models.CharField(
                        default="Factcheck Desk", help_text="Named as the author of decisions.", max_length=200
                    ),
                ),
                (
                    "require_sign_off",
                    models.BooleanField(
                        default=False,
                        help_text="A decision counts once an editor other than its author approves.",
                        verbose_name="require sign-off",
                    ),
                ),
                (
                    "public_pages",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone with the address can read a signed decision, its sources and corrections.",
                    ),
                ),
            ],
            options={
                "verbose_name": "settings",
                "verbose_name_plural": "settings",
            },
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(help_text="What analyses cite. It never changes.")),
                (
                    "kind",
                    models.CharField(
                        choices=[("url", "Link"), ("text", "Pasted text"), ("file", "File")], max_length=10
                    ),
                ),
                ("repeat_key", models.CharField(editable=False, max_length=64)),
                ("url", models.TextField(blank=True)),
                ("file_name", models.CharField(blank=True, max_length=200)),
                ("source", models.CharField(blank=True, max_length=255)),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("fetched", "Fetched"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("failure", models.CharField(blank=True, max_length=30)),
                ("error", models.TextField(blank=True)),
                (
                    "found_by",
                    models.CharField(
                        blank=True, help_text="The search provider, if no person added it.", max_length=30
                    ),
                ),
                ("exclusion_reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "evidence",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file_name", models.CharField(max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preview", "Not started"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("stopped", "Stopped"),
                            ("failed", "Failed"),
                        ],
                        default="preview",
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("archive", models.BooleanField(default=False)),
                ("encoding", models.CharField(blank=True, max_length=20)),
                ("date_order", models.CharField(blank=True, max_length=20)),
                (
                    "ratings",
                    models.JSONField(
                        default=dict, help_text="The slug that the user chose for each of the file's ratings."
                    ),
                ),
                ("rows_total", models.PositiveIntegerField(default=0)),
                (
                    "rows_done",
                    models.PositiveIntegerField(
                        default=0, help_text="Moves in the transaction that stores those rows."
                    ),
                ),
                ("counts", models.JSONField(default=dict, help_text="Rows by outcome.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(help_text="The rating's name in the API and in exports.", unique=True)),
                ("label", models.CharField(max_length=60)),
                (
                    "truth",
                    models.CharField(
                        choices=[("true", "True"), ("false", "False"), ("neither", "Neither")],
                        help_text="What the detectors learn from, and are measured against.",
                        max_length=10,
                        verbose_name="counts as",
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "is_active",
                    models.BooleanField(
                        default=True, help_text="Past decisions keep a retired rating.", verbose_name="offered"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="SourceNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        help_text="A registered domain, such as example.org.", max_length=255, unique=True
                    ),
                ),
                (
                    "standing",
                    models.CharField(
                        choices=[("trusted", "Trusted"), ("unreliable", "Unreliable"), ("satire", "Satire")],
                        max_length=20,
                    ),
                ),
                ("note", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["source"],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("url", models.TextField()),
                (
                    "events",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("claim.analysed", "The detectors finished with a claim"),
                                ("claim.decided", "A claim's first decision came into force"),
                                ("claim.corrected", "A correction came into force"),
                                ("claim.erased", "An admin erased a claim"),
                            ],
                            max_length=40,
                        ),
                        size=None,
                    ),
                ),
                ("secret", models.CharField(editable=False, max_length=100)),
                ("previous_secret", models.CharField(blank=True, editable=False, max_length=100)),
                ("previous_secret_until", models.DateTimeField(null=True)),
                ("is_active", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                (
                    "role",
                    models.CharField(
                        choices=[("moderator", "Moderator"), ("editor", "Editor"), ("admin", "Admin")],
                        default="moderator",
                        max_length=20,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", factcheck.models.users.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("sha256", models.CharField(editable=False, max_length=64, unique=True)),
                ("ending", models.CharField(help_text="The last characters, to tell tokens apart.", max_length=4)),
                (
                    "scopes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("read", "Read claims, analyses and decisions"),
                                ("submit", "Submit claims, change their evidence and run them again"),
                                ("review", "Decide and sign off"),
                                ("experiences", "Manage experiences (admins only)"),
                            ],
                            max_length=20,
                        ),
                        size=None,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(null=True)),
                ("last_used_at", models.DateTimeField(null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("text", models.TextField()),
                ("repeat_key", models.CharField(editable=False, max_length=64, unique=True)),
                ("claimant", models.CharField(blank=True, max_length=200)),
                ("claim_date", models.DateField(blank=True, null=True)),
                ("external_id", models.CharField(blank=True, max_length=200)),
                ("is_sample", models.BooleanField(default=False)),
                ("times_submitted", models.PositiveIntegerField(default=0)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("awaiting_sign_off", "Awaiting sign-off"),
                            ("decided", "Decided"),
                            ("archived", "Archived"),
                        ],
                        default="open",
                        max_length=20,
                    ),
                ),
                (
                    "priority",
                    models.SmallIntegerField(
                        choices=[(0, "Low"), (1, "Normal"), (2, "High"), (3, "Urgent")], default=1
                    ),
                ),
                (
                    "tags",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=40), blank=True, default=list, size=None
                    ),
                ),
                ("first_decided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("partial", "One detector failed"),
                            ("failed", "Failed"),
                            ("not_analysed", "Not analysed"),
                        ],
                        default="not_analysed",
                        max_length=20,
                    ),
                ),
                (
                    "suggestion",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("doubt", models.FloatField(default=0, help_text="From 0 to 1: how much the claim needs a person.")),
                ("search_text", models.TextField(editable=False)),
                (
                    "search_vector",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.contrib.postgres.search.SearchVector("search_text", config="english"),
                        output_field=django.contrib.postgres.search.SearchVectorField(),
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="owned_claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("action", models.CharField(max_length=40)),
                ("summary", models.TextField(help_text="Reads on from the actor's name.")),
                ("note", models.TextField(blank=True, help_text="The actor's own words.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        help_text="Empty for the system.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit_entries",
                        to="factcheck.claim",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit log",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("event", models.CharField(max_length=40)),
                ("body", models.TextField(help_text="The exact text that is signed and sent.")),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("delivered", "Delivered"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("next_attempt_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="factcheck.claim"
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="factcheck.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
        migrations.CreateModel(
            name="DeliveryAttempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("status", models.PositiveSmallIntegerField(help_text="Empty when no HTTP answer came.", null=True)),
                ("detail", models.TextField(blank=True, help_text="The start of the answer, or why there was none.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "delivery",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="factcheck.delivery"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "evidence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="upload",
                        serialize=False,
                        to="factcheck.evidence",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="evidence",
            name="added_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="claim",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="evidence", to="factcheck.claim"
            ),
        ),
        migrations.CreateModel(
            name="Experience",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "family",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, help_text="Shared by the versions of one lesson."
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("claim_text", models.TextField()),
                ("lesson", models.TextField()),
                ("repeat_key", models.CharField(db_index=True, editable=False, max_length=64)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("approved", "Approved"),
                            ("suspended", "Suspended"),
                            ("retired", "Retired"),
                        ],
                        default="draft",
                        max_length=20,
                    ),
                ),
                ("state_reason", models.TextField(blank=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("decision", "Overruled verdict"),
                            ("file", "Labelled file"),
                            ("hand", "Written by hand"),
                            ("import", "Imported"),
                        ],
                        default="hand",
                        max_length=20,
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        help_text="The claim's right verdict.",
                        max_length=20,
                    ),
                ),
                ("source_case", models.JSONField(default=dict)),
                ("embedding", pgvector.django.vector.VectorField(dimensions=384, null=True)),
                ("lesson_embedding", pgvector.django.vector.VectorField(dimensions=384, null=True)),
                ("embedder", models.CharField(blank=True, max_length=200)),
                ("search_text", models.TextField(editable=False)),
                (
                    "search_vector",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.contrib.postgres.search.SearchVector("search_text", config="english"),
                        output_field=django.contrib.postgres.search.SearchVectorField(),
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        help_text="Empty for a model.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="merged",
                        to="factcheck.experience",
                    ),
                ),
                (
                    "source_claim",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experiences",
                        to="factcheck.claim",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportFile",
            fields=[
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="file",
                        serialize=False,
                        to="factcheck.import",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="import",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="ImportProblem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.CharField(max_length=80)),
                ("message", models.TextField()),
                (
                    "claim",
                    models.ForeignKey(
                        help_text="Empty if left out.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="factcheck.claim",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="problems", to="factcheck.import"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fetch", "Fetch"),
                            ("find_evidence", "Find Evidence"),
                            ("score", "Score"),
                            ("reason", "Reason"),
                            ("explore", "Explore"),
                            ("try_experience", "Try Experience"),
                            ("embed_experiences", "Embed Experiences"),
                            ("embed_claims", "Embed Claims"),
                            ("import_claims", "Import Claims"),
                            ("deliver_webhook", "Deliver Webhook"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "queue",
                    models.CharField(
                        choices=[("fetch", "Fetch"), ("score", "Score"), ("reason", "Reason"), ("chores", "Chores")],
                        max_length=10,
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        help_text="The id of the row to work on; the kind says of which table.", max_length=64
                    ),
                ),
                ("urgency", models.SmallIntegerField(choices=[(0, "Bulk"), (1, "Program"), (2, "Person")])),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "attempt",
                    models.PositiveIntegerField(
                        default=0, help_text="Only the holder of this number may store a result."
                    ),
                ),
                ("crashes", models.PositiveSmallIntegerField(default=0)),
                (
                    "retries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Times that an outside service let the job down."
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("due_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("started_at", models.DateTimeField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "claim",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="factcheck.claim",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seen_at", models.DateTimeField()),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="factcheck.claim"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RememberedAnswer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=255)),
                ("request_sha256", models.CharField(max_length=64)),
                ("status", models.PositiveSmallIntegerField(default=0)),
                ("body", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        help_text="Whose words it holds.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="factcheck.claim",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("explanation", models.TextField(blank=True)),
                ("correction_note", models.TextField(blank=True)),
                (
                    "source_numbers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveSmallIntegerField(), default=list, size=None
                    ),
                ),
                ("needs_sign_off", models.BooleanField(default=False)),
                (
                    "is_imported",
                    models.BooleanField(default=False, help_text="Read from a file: never published or learned from."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reviews", to="factcheck.claim"
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reviews", to="factcheck.rating"
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.AddField(
            model_name="claim",
            name="decision",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="factcheck.review",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="latest_review",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="factcheck.review",
            ),
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("fetching", "Fetching"),
                            ("scoring", "Scoring"),
                            ("reasoning", "Reasoning"),
                            ("finished", "Finished"),
                            ("superseded", "Superseded"),
                        ],
                        default="fetching",
                        max_length=20,
                    ),
                ),
                ("urgency", models.SmallIntegerField(help_text="Given to each of the run's jobs.")),
                (
                    "ecfend_verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("p_true", models.FloatField(null=True)),
                (
                    "ecfend_unreadable",
                    models.BooleanField(default=False, help_text="The model cannot read the language."),
                ),
                ("ecfend_notes", models.JSONField(default=list)),
                ("agreements", models.JSONField(default=list)),
                ("ecfend_model", models.CharField(blank=True, max_length=200)),
                ("ecfend_error", models.TextField(blank=True)),
                (
                    "roe_verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("roe_rationale", models.TextField(blank=True)),
                (
                    "roe_grounded",
                    models.BooleanField(default=False, help_text="The chosen analysis has a verified quote."),
                ),
                ("roe_note", models.TextField(blank=True, help_text="Why the chain is waiting, or did not run.")),
                ("roe_error", models.TextField(blank=True)),
                ("llm_model", models.CharField(blank=True, max_length=200)),
                ("llm_is_small", models.BooleanField(default=False)),
                ("prompt_version", models.CharField(blank=True, max_length=40)),
                ("searches", models.JSONField(default=list)),
                (
                    "suggestion",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("suggestion_reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("scored_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="factcheck.claim"
                    ),
                ),
                ("experiences", models.ManyToManyField(related_name="runs", to="factcheck.experience")),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="review",
            name="run",
            field=models.ForeignKey(
                help_text="What the author saw.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reviews",
                to="factcheck.run",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="latest_run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="factcheck.run",
            ),
        ),
        migrations.CreateModel(
            name="AgentStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("output", models.JSONField()),
                ("model", models.CharField(blank=True, max_length=200)),
                ("prompt_tokens", models.PositiveIntegerField(default=0)),
                ("completion_tokens", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="factcheck.run"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SignOff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("approved", models.BooleanField()),
                ("note", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "editor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "review",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sign_off", to="factcheck.review"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("title", models.TextField(blank=True)),
                ("published", models.DateField(null=True)),
                ("final_url", models.TextField(blank=True)),
                ("source", models.CharField(blank=True, max_length=255)),
                ("is_truncated", models.BooleanField(default=False)),
                ("is_pasted", models.BooleanField(default=False)),
                ("failure", models.CharField(blank=True, max_length=30)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "evidence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="snapshots", to="factcheck.evidence"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EvidenceScore",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("passage", models.TextField()),
                ("passage_start", models.PositiveIntegerField()),
                ("credibility", models.FloatField(null=True)),
                (
                    "stance",
                    models.CharField(
                        blank=True,
                        choices=[("supports", "Supports"), ("refutes", "Refutes"), ("neutral", "Neutral")],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("p_true_without", models.FloatField(null=True)),
                (
                    "verdict_without",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "evidence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="factcheck.evidence"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="factcheck.run"
                    ),
                ),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="factcheck.snapshot"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="evidence",
            name="snapshot",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="factcheck.snapshot"
            ),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "channel",
                    models.CharField(
                        choices=[("web", "Web"), ("api", "API"), ("import", "Import"), ("sample", "Sample")],
                        max_length=20,
                    ),
                ),
                ("claimant", models.CharField(blank=True, max_length=200)),
                ("claim_date", models.DateField(blank=True, null=True)),
                ("external_id", models.CharField(blank=True, db_index=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="submissions", to="factcheck.claim"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TokenUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("model", models.CharField(max_length=200)),
                ("prompt_tokens", models.BigIntegerField(default=0)),
                ("completion_tokens", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("day", "model"), name="token_use_per_day")],
            },
        ),
        migrations.CreateModel(
            name="TrainedModel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="What runs record: it holds a digest of the weights.", max_length=200, unique=True
                    ),
                ),
                ("description", models.TextField(blank=True, help_text="What it was trained on.")),
                (
                    "trained_on",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=64),
                        default=list,
                        help_text="The claims' repeat keys.",
                        size=None,
                    ),
                ),
                ("is_live", models.BooleanField(default=False)),
                ("activated_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "evidence model",
                "ordering": ["-id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_live", True)), fields=("is_live",), name="one_live_model"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ModelFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="factcheck.trainedmodel"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelComparison",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(help_text="Where the claims came from.", max_length=200)),
                ("true_claims", models.PositiveIntegerField()),
                ("false_claims", models.PositiveIntegerField()),
                ("figures", models.JSONField()),
                ("rival_figures", models.JSONField()),
                ("fixed", models.PositiveIntegerField(help_text="Claims that only the model got right.")),
                ("broken", models.PositiveIntegerField(help_text="Claims that only the rival got right.")),
                ("p_value", models.FloatField(help_text="How often luck alone would part two equal models this far.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="factcheck.trainedmodel",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        help_text="Empty if shipped.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="factcheck.trainedmodel",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("llm_model", models.CharField(blank=True, max_length=200)),
                ("note", models.TextField(blank=True, help_text="Why the trial is waiting.")),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "experience",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="trials", to="factcheck.experience"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TrialCase",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        help_text="What the desk's decision counts as.",
                        max_length=20,
                    ),
                ),
                ("similarity", models.FloatField()),
                (
                    "is_nearest",
                    models.BooleanField(help_text="Once approved, the experience would be the one recalled here."),
                ),
                (
                    "verdict_without",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("rationale_without", models.TextField(blank=True)),
                (
                    "verdict_with",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("not_enough_evidence", "Not enough evidence"),
                            ("disputed", "Disputed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("rationale_with", models.TextField(blank=True)),
                ("advice", models.TextField(blank=True)),
                (
                    "rival",
                    models.ForeignKey(
                        help_text="Recalled without.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="factcheck.experience",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="factcheck.run"
                    ),
                ),
                (
                    "trial",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cases", to="factcheck.trial"
                    ),
                ),
            ],
            options={
                "ordering": ["-similarity", "id"],
            },
        ),
        migrations.CreateModel(
            name="LearningStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("task", models.CharField(max_length=100)),
                ("name", models.CharField(max_length=40)),
                ("step", models.JSONField()),
                (
                    "claim",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="factcheck.claim"
                    ),
                ),
                (
                    "trial_case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="factcheck.trialcase",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ClaimEmbedding",
            fields=[
                (
                    "claim",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="factcheck.claim",
                    ),
                ),
                ("version", models.TextField(help_text="The row's format and the embedder's name.")),
                (
                    "vector",
                    pgvector.django.halfvec.HalfVectorField(
                        dimensions=384, help_text="Empty for a script that the embedder cannot read.", null=True
                    ),
                ),
                ("tokens", models.BinaryField(help_text="One bit per dimension of each word piece.")),
            ],
            options={
                "indexes": [
                    pgvector.django.indexes.HnswIndex(
                        fields=["vector"], name="claim_nearest", opclasses=["halfvec_ip_ops"]
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ClaimLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="factcheck.claim",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="factcheck.claim"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="one_link_per_pair"),
                    models.CheckConstraint(condition=models.Q(("first__lt", models.F("second"))), name="link_in_order"),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="experience",
            index=pgvector.django.indexes.HnswIndex(
                condition=models.Q(("state", "approved")),
                fields=["embedding"],
                name="experience_recall",
                opclasses=["vector_cosine_ops"],
            ),
        ),
        migrations.AddIndex(
            model_name="experience",
            index=models.Index(fields=["state", "embedder"], name="experience_embedder"),
        ),
        migrations.AddIndex(
            model_name="experience",
            index=django.contrib.postgres.indexes.GinIndex(fields=["search_vector"], name="experience_search"),
        ),
        migrations.AddConstraint(
            model_name="experience",
            constraint=models.UniqueConstraint(fields=("family", "version"), name="experience_version_per_family"),
        ),
        migrations.AddConstraint(
            model_name="experience",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "approved")), fields=("family",), name="one_approved_version"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("state", "queued")), fields=["queue", "-urgency", "id"], name="job_next"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(condition=models.Q(("state", "running")), fields=["lease_until"], name="job_leases"),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("claim", "user"), name="one_presence_per_person"),
        ),
        migrations.AddConstraint(
            model_name="rememberedanswer",
            constraint=models.UniqueConstraint(fields=("user", "key"), name="one_answer_per_key"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("claim", "number"), name="run_number_per_claim"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)), fields=("claim",), name="one_active_run_per_claim"
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("claim", "version"), name="review_version_per_claim"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=django.contrib.postgres.indexes.GinIndex(
                fastupdate=False, fields=["search_vector"], name="claim_search"
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=django.contrib.postgres.indexes.GinIndex(fields=["tags"], name="claim_tags"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["created_at"], name="claim_created"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["updated_at", "id"], name="claim_updated"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["first_decided_at"], name="claim_decided"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["stage", "created_at"], name="claim_by_age"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["stage", "-priority", "created_at"], name="claim_by_priority"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["stage", "-times_submitted", "created_at"], name="claim_by_repeats"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["stage", "-doubt", "created_at"], name="claim_by_doubt"),
        ),
        migrations.AddConstraint(
            model_name="agentstep",
            constraint=models.UniqueConstraint(fields=("run", "name"), name="step_once_per_run"),
        ),
        migrations.AddConstraint(
            model_name="evidencescore",
            constraint=models.UniqueConstraint(fields=("run", "evidence"), name="one_score_per_run"),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(fields=("claim", "number"), name="evidence_number_per_claim"),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(fields=("claim", "repeat_key"), name="evidence_once_per_claim"),
        ),
        migrations.AddConstraint(
            model_name="modelfile",
            constraint=models.UniqueConstraint(fields=("model", "name"), name="file_once_per_model"),
        ),
        migrations.AddConstraint(
            model_name="trial",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("experience",),
                name="one_active_trial_per_experience",
            ),
        ),
        migrations.AddConstraint(
            model_name="learningstep",
            constraint=models.UniqueConstraint(fields=("task", "name"), name="step_once_per_task"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["webhook", "-created_at"], name="delivery_log"),
        ),
    ]
