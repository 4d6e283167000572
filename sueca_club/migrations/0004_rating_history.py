import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def ask_for_rebuilds(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Clubs that have results get their charts without waiting for another."""
    runs = apps.get_model("sueca_club", "RatingRun").objects.using(editor.connection.alias)
    runs.filter(wanted__gt=0).update(wanted=models.F("wanted") + 1, replay=models.F("wanted") + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("sueca_club", "0003_play_records"),
    ]

    operations = [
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
        migrations.AddField(
            model_name="club",
            name="rates_friendlies",
            field=models.BooleanField(default=True, verbose_name="friendlies count for ratings"),
        ),
        migrations.AddField(
            model_name="club",
            name="shows_chances",
            field=models.BooleanField(default=False, verbose_name="show each side’s chance before a match"),
        ),
        migrations.AddField(
            model_name="ratingrun",
            name="replay",
            field=models.PositiveBigIntegerField(default=0),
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
            options={
                "indexes": [models.Index(fields=["club", "on"], name="rating_points_by_day")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "on"), name="one_point_a_player_a_day"),
                    models.UniqueConstraint(
                        fields=("partnership", "on"), name="one_point_a_partnership_a_day"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("partnership__isnull", False), ("player", None)),
                            models.Q(("partnership", None), ("player__isnull", False)),
                            _connector="OR",
                        ),
                        name="point_of_player_or_partnership",
                    ),
                ],
            },
        ),
        migrations.RunPython(ask_for_rebuilds, migrations.RunPython.noop),
    ]
