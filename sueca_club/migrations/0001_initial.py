import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import sueca_club.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("folded", models.TextField(default="", editable=False)),
                ("slug", models.SlugField(unique=True, verbose_name="short name for links")),
                (
                    "time_zone",
                    models.CharField(default="Europe/Lisbon", max_length=64, verbose_name="time zone"),
                ),
                ("public", models.BooleanField(default=True, verbose_name="public")),
                (
                    "rates_friendlies",
                    models.BooleanField(default=True, verbose_name="friendlies count for ratings"),
                ),
                (
                    "shows_chances",
                    models.BooleanField(default=False, verbose_name="show each side’s chance before a match"),
                ),
                ("words", models.JSONField(blank=True, default=dict, editable=False)),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
            },
        ),
        migrations.CreateModel(
            name="Partnership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="partnerships",
                        to="sueca_club.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "partnership",
                "verbose_name_plural": "partnerships",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("folded", models.TextField(editable=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="sueca_club.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=100)),
                ("format", models.CharField(max_length=32)),
                ("preset", models.CharField(max_length=32)),
                ("rules", models.JSONField()),
                ("options", models.JSONField()),
                ("rank_by", models.JSONField()),
                ("points", models.JSONField()),
                ("auto_draw", models.BooleanField(default=False)),
                ("source", models.PositiveSmallIntegerField(null=True)),
                ("first_place", models.PositiveIntegerField(null=True)),
                ("last_place", models.PositiveIntegerField(null=True)),
                ("finished", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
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
                "verbose_name": "account",
                "verbose_name_plural": "accounts",
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingRun",
            fields=[
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating_run",
                        serialize=False,
                        to="sueca_club.club",
                    ),
                ),
                ("wanted", models.PositiveBigIntegerField(default=0)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("replay", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="RatingState",
            fields=[
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating_state",
                        serialize=False,
                        to="sueca_club.club",
                    ),
                ),
                ("version", models.TextField()),
                ("filter", models.TextField()),
                ("ladder", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=100)),
                ("affiliation", models.CharField(blank=True, max_length=100)),
                ("seed", models.PositiveIntegerField(null=True)),
                ("fixed_table", models.PositiveIntegerField(null=True)),
                (
                    "key",
                    models.CharField(default=sueca_club.models.fields.new_key, max_length=32, unique=True),
                ),
                ("status", models.CharField(default="active", max_length=16)),
                ("status_reason", models.CharField(blank=True, max_length=200)),
                ("removed", models.BooleanField(default=False)),
                ("waiting", models.BooleanField(default=False)),
                ("checked_in", models.BooleanField(default=False)),
                ("paid", models.BooleanField(default=False)),
                ("meals", models.PositiveSmallIntegerField(default=0)),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("avoid", models.ManyToManyField(to="sueca_club.entry")),
                (
                    "partnership",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="sueca_club.partnership",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="sueca_club.player",
                    ),
                ),
                (
                    "reserve",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reserve_of",
                        to="sueca_club.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="partnership",
            name="first",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="sueca_club.player",
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="partnership",
            name="second",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="sueca_club.player",
                verbose_name="partner",
            ),
        ),
        migrations.CreateModel(
            name="RatingPoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("on", models.DateField()),
                ("rating", models.IntegerField()),
                ("uncertainty", models.PositiveIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sueca_club.club",
                    ),
                ),
                (
                    "partnership",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_points",
                        to="sueca_club.partnership",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_points",
                        to="sueca_club.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("drawing", "Being drawn"),
                            ("failed", "Draw failed"),
                            ("draft", "Draft"),
                            ("published", "In play"),
                            ("finished", "Finished"),
                        ],
                        max_length=16,
                    ),
                ),
                ("date", models.DateField(null=True)),
                ("draw_at", models.DateTimeField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("clock_ends_at", models.DateTimeField(null=True)),
                ("publish_when_drawn", models.BooleanField(default=False)),
                ("seed", models.BigIntegerField(null=True)),
                ("concessions", models.JSONField(default=list)),
                ("failure", models.JSONField(null=True)),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="sueca_club.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("friendly_rules", models.JSONField(null=True)),
                ("key", models.CharField(max_length=32, null=True, unique=True)),
                ("table", models.PositiveIntegerField(null=True)),
                ("slot", models.PositiveIntegerField(default=0)),
                ("source_a", models.PositiveIntegerField(null=True)),
                ("source_b", models.PositiveIntegerField(null=True)),
                ("third_place", models.BooleanField(default=False)),
                ("reason", models.JSONField(null=True)),
                ("rematch", models.BooleanField(default=False)),
                ("date", models.DateField(null=True)),
                ("ending", models.CharField(default="played", max_length=16)),
                ("at_fault", models.CharField(blank=True, max_length=1)),
                ("typed_points_a", models.PositiveIntegerField(null=True)),
                ("typed_points_b", models.PositiveIntegerField(null=True)),
                ("forfeited", models.BooleanField(default=False)),
                ("confirmed", models.BooleanField(default=True)),
                ("dispute", models.JSONField(null=True)),
                ("changed_at", models.DateTimeField(null=True)),
                ("played_on", models.DateField(null=True)),
                ("play_order", models.PositiveBigIntegerField(null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("begun", models.BooleanField(default=False)),
                ("finished", models.BooleanField(default=False)),
                ("counts", models.BooleanField(default=False)),
                ("winner", models.CharField(blank=True, max_length=1)),
                ("rubbers_a", models.PositiveIntegerField(default=0)),
                ("rubbers_b", models.PositiveIntegerField(default=0)),
                ("games_a", models.PositiveIntegerField(default=0)),
                ("games_b", models.PositiveIntegerField(default=0)),
                ("card_points_a", models.PositiveIntegerField(default=0)),
                ("card_points_b", models.PositiveIntegerField(default=0)),
                ("card_points_missing", models.BooleanField(default=False)),
                ("rubber_games", models.JSONField(default=list)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="sueca_club.club",
                    ),
                ),
                (
                    "entry_a",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "entry_b",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "second_a",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "second_b",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sent_by_entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "pair_a",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.partnership",
                    ),
                ),
                (
                    "pair_b",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.partnership",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="sueca_club.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Rubber",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="rubber")),
                ("typed_a", models.PositiveIntegerField(null=True)),
                ("typed_b", models.PositiveIntegerField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rubbers",
                        to="sueca_club.match",
                        verbose_name="match",
                    ),
                ),
            ],
            options={
                "verbose_name": "rubber",
                "verbose_name_plural": "rubbers",
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("points_a", models.PositiveSmallIntegerField(null=True)),
                ("all_tricks", models.BooleanField(default=False)),
                ("revoke_by", models.CharField(blank=True, max_length=1)),
                ("won_by", models.CharField(blank=True, max_length=1)),
                ("worth", models.CharField(blank=True, max_length=16)),
                ("play", models.JSONField(null=True)),
                ("struck", models.BooleanField(default=False)),
                (
                    "rubber",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="sueca_club.rubber",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("epoch", models.CharField(default=sueca_club.models.fields.new_key, max_length=32)),
                ("first_run_key", models.CharField(blank=True, max_length=32)),
                ("public_address", models.CharField(blank=True, max_length=200)),
                ("phone_seen_at", models.DateTimeField(null=True)),
                ("worker_seen_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")],
            },
        ),
        migrations.CreateModel(
            name="PlayOff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.JSONField()),
                ("after_round", models.PositiveIntegerField()),
                ("struck", models.BooleanField(default=False)),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="play_offs",
                        to="sueca_club.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("status", models.CharField(default="active", max_length=16)),
                ("group", models.PositiveSmallIntegerField(null=True)),
                ("seed", models.PositiveIntegerField(default=0)),
                ("origin", models.PositiveSmallIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participations",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="sueca_club.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=16)),
                ("announced", models.BooleanField(default=False)),
                ("slot", models.PositiveIntegerField(default=0)),
                ("source", models.PositiveIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="sueca_club.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("measure", models.CharField(max_length=32)),
                ("amount", models.IntegerField()),
                ("reason", models.CharField(max_length=200)),
                ("after_round", models.PositiveIntegerField()),
                ("struck", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sueca_club.entry"
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="sueca_club.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("date", models.DateField(verbose_name="date")),
                ("evenings", models.PositiveSmallIntegerField(default=1)),
                ("finished", models.BooleanField(default=False)),
                (
                    "confirmed_by",
                    models.CharField(
                        choices=[
                            ("nobody", "At once"),
                            ("opponents", "When the opponents confirm it"),
                            ("desk", "When the desk accepts it"),
                        ],
                        default="nobody",
                        max_length=16,
                    ),
                ),
                ("entry_cap", models.PositiveIntegerField(null=True)),
                ("takes_sign_ups", models.BooleanField(default=False)),
                ("deadline", models.DateTimeField(null=True)),
                ("fee", models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                ("has_meal", models.BooleanField(default=False)),
                ("cards_address", models.CharField(blank=True, max_length=200)),
                ("version", models.PositiveIntegerField(default=0)),
                ("lone_results", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="sueca_club.club",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.AddField(
            model_name="stage",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="stages", to="sueca_club.tournament"
            ),
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("players", models.JSONField()),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("meals", models.PositiveSmallIntegerField(default=0)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="sueca_club.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("of_pairs", models.BooleanField(default=False)),
                ("points", models.JSONField()),
                ("best_of", models.PositiveSmallIntegerField(null=True)),
                ("least_attendance", models.PositiveSmallIntegerField(default=1)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="sueca_club.club",
                    ),
                ),
                ("tournaments", models.ManyToManyField(related_name="seasons", to="sueca_club.tournament")),
            ],
        ),
        migrations.CreateModel(
            name="Prize",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField(null=True)),
                ("last", models.BooleanField(default=False)),
                ("title", models.CharField(blank=True, max_length=100)),
                ("text", models.CharField(blank=True, max_length=200)),
                (
                    "winner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prizes",
                        to="sueca_club.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("action", models.CharField(max_length=32)),
                ("about", models.JSONField(default=dict)),
                (
                    "before",
                    models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True),
                ),
                (
                    "after",
                    models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True),
                ),
                (
                    "by_entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "by_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="log", to="sueca_club.club"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="log",
                        to="sueca_club.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sueca_club.player",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sueca_club.stage",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="sueca_club.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="sueca_club.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("scorer", "Scorer"), ("organiser", "Organiser"), ("owner", "Owner")],
                        max_length=16,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="sueca_club.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("role__in", ["scorer", "organiser", "owner"])),
                        name="invitation_role_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HandKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("sent", models.JSONField()),
                (
                    "hand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="keys", to="sueca_club.hand"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hand_keys",
                        to="sueca_club.match",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("match", "key"), name="one_hand_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("scorer", "Scorer"), ("organiser", "Organiser"), ("owner", "Owner")],
                        max_length=16,
                        verbose_name="role",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="sueca_club.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "staff member",
                "verbose_name_plural": "staff",
                "constraints": [
                    models.UniqueConstraint(fields=("club", "user"), name="one_role_a_club"),
                    models.CheckConstraint(
                        condition=models.Q(("role__in", ["scorer", "organiser", "owner"])),
                        name="membership_role_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PartnershipRating",
            fields=[
                ("rating", models.IntegerField()),
                ("uncertainty", models.PositiveIntegerField()),
                ("provisional", models.BooleanField()),
                ("matches", models.PositiveIntegerField()),
                ("last_played", models.DateField()),
                (
                    "partnership",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="sueca_club.partnership",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sueca_club.club"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PlayerRating",
            fields=[
                ("rating", models.IntegerField()),
                ("uncertainty", models.PositiveIntegerField()),
                ("provisional", models.BooleanField()),
                ("matches", models.PositiveIntegerField()),
                ("last_played", models.DateField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="sueca_club.player",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sueca_club.club"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["club", "folded"], name="player_by_name"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="player_has_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="partnership",
            constraint=models.UniqueConstraint(fields=("first", "second"), name="one_partnership_for_two"),
        ),
        migrations.AddConstraint(
            model_name="partnership",
            constraint=models.CheckConstraint(
                condition=models.Q(("first__lt", models.F("second"))), name="partners_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingpoint",
            index=models.Index(fields=["club", "on"], name="rating_points_by_day"),
        ),
        migrations.AddConstraint(
            model_name="ratingpoint",
            constraint=models.UniqueConstraint(fields=("player", "on"), name="one_point_a_player_a_day"),
        ),
        migrations.AddConstraint(
            model_name="ratingpoint",
            constraint=models.UniqueConstraint(
                fields=("partnership", "on"), name="one_point_a_partnership_a_day"
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingpoint",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("partnership__isnull", False), ("player", None)),
                    models.Q(("partnership", None), ("player__isnull", False)),
                    _connector="OR",
                ),
                name="point_of_player_or_partnership",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("round", "table"), name="one_match_a_table"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("round", "slot"), name="one_match_a_slot"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("club", "play_order"), name="one_order_of_play"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("entry_a", models.F("entry_b")), _negated=True),
                    ("round", None),
                    _connector="OR",
                ),
                name="two_sides",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("entry_a__isnull", False), ("entry_b__isnull", False), ("round__isnull", False)
                    ),
                    models.Q(
                        ("friendly_rules__isnull", False),
                        ("pair_a__isnull", False),
                        ("pair_b__isnull", False),
                        ("round", None),
                    ),
                    _connector="OR",
                ),
                name="in_a_round_or_friendly",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("finished", True), ("counts", False), _connector="OR"),
                name="counts_once_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "ending__in",
                        ["played", "typed", "walkover", "double_no_show", "retirement", "time_called"],
                    )
                ),
                name="match_ending_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("at_fault__in", ["a", "b", ""])), name="match_at_fault_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("winner__in", ["a", "b", ""])), name="match_winner_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="rubber",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_rubber_a_number"),
        ),
        migrations.AddConstraint(
            model_name="rubber",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("typed_a", None), ("typed_b", None)),
                    models.Q(("typed_a__isnull", False), ("typed_b__isnull", False)),
                    _connector="OR",
                ),
                name="typed_for_both_sides",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("rubber", "position"), name="one_hand_a_position"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("points_a", None),
                    models.Q(("points_a__lte", 120), models.Q(("points_a__in", (1, 119)), _negated=True)),
                    _connector="OR",
                ),
                name="hand_points_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("all_tricks", False),
                    models.Q(("points_a__in", (0, 120)), ("points_a__isnull", False)),
                    _connector="OR",
                ),
                name="all_tricks_hold_all_points",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("points_a__isnull", False), ("revoke_by", ""), ("won_by", ""), ("worth", "")),
                    models.Q(
                        ("points_a", None),
                        ("won_by", ""),
                        ("worth", ""),
                        models.Q(("revoke_by", ""), _negated=True),
                    ),
                    models.Q(
                        ("points_a", None),
                        ("revoke_by", ""),
                        models.Q(("won_by", ""), _negated=True),
                        models.Q(("worth", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="hand_told_one_way",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("revoke_by__in", ["a", "b", ""])), name="hand_revoke_by_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("won_by__in", ["a", "b", ""])), name="hand_won_by_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("worth__in", ["win", "risca", "bandeira", ""])), name="hand_worth_known"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("state", "drawing")), fields=["draw_at"], name="due_draws"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("stage", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__gte", 1)), name="rounds_count_from_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(("state__in", ["drawing", "failed", "draft", "published", "finished"])),
                name="round_state_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("stage", "entry"), name="once_in_a_stage"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["active", "withdrawn", "disqualified"])),
                name="participant_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="bye",
            constraint=models.UniqueConstraint(
                fields=("stage", "round_number", "entry"), name="one_bye_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="bye",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["drawn", "excused", "absent"])), name="bye_kind_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="adjustment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("amount", 0), _negated=True), models.Q(("reason", ""), _negated=True)
                ),
                name="adjustment_told",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("confirmed_by__in", ["nobody", "opponents", "desk"])),
                name="tournament_confirmed_by_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("entry_cap", 0), _negated=True), name="cap_leaves_room"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("fee__lt", 0), _negated=True), name="fee_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("tournament", "position"), name="one_stage_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("source", None),
                    models.Q(
                        ("first_place__lte", models.F("last_place")), ("source__lt", models.F("position"))
                    ),
                    _connector="OR",
                ),
                name="stage_feeds_on_earlier",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("least_attendance__gte", 1),
                    models.Q(("best_of", None), ("best_of__gte", 1), _connector="OR"),
                ),
                name="season_counts_something",
            ),
        ),
        migrations.AddConstraint(
            model_name="prize",
            constraint=models.UniqueConstraint(fields=("tournament", "place"), name="one_prize_a_place"),
        ),
        migrations.AddConstraint(
            model_name="prize",
            constraint=models.UniqueConstraint(
                condition=models.Q(("last", True)), fields=("tournament",), name="one_prize_for_last"
            ),
        ),
        migrations.AddConstraint(
            model_name="prize",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("last", False),
                        ("place__gte", 1),
                        ("place__isnull", False),
                        ("title", ""),
                        ("winner", None),
                    ),
                    models.Q(("last", True), ("place", None), ("title", ""), ("winner", None)),
                    models.Q(("last", False), ("place", None), models.Q(("title", ""), _negated=True)),
                    _connector="OR",
                ),
                name="prize_for_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_entry_a_number"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("tournament", "partnership"),
                name="one_entry_a_partnership",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("tournament", "player"),
                name="one_entry_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("tournament", "fixed_table"),
                name="one_entry_a_fixed_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("partnership", None), ("player", None), _connector="OR"),
                name="entry_is_pair_or_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), ("partnership", None), ("player", None), _negated=True),
                name="entry_is_named",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("waiting", False), ("removed", True), _connector="OR"),
                name="waiting_is_off_the_list",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["active", "withdrawn", "disqualified"])),
                name="entry_status_known",
            ),
        ),
    ]
