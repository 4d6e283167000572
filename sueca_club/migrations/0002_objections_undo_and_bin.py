import django.core.serializers.json
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sueca_club", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormReceipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("location", models.TextField(blank=True)),
                ("account", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Objection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.CharField(blank=True, max_length=1)),
                ("claim", models.JSONField(null=True)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("holds", models.BooleanField(default=True)),
                ("open", models.BooleanField(default=True)),
            ],
        ),
        migrations.AddField(
            model_name="club",
            name="binned_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="source",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="logentry",
            name="batch",
            field=models.BigIntegerField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="undo_data",
            field=models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="undone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="disputed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="provisional",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="stranded",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="sueca_club.entry",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="basis",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="tournament",
            name="binned_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="handkey",
            name="hand",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="keys",
                to="sueca_club.hand",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("source__in", ["a", "b", "desk", ""])), name="hand_source_known"
            ),
        ),
        migrations.AddField(
            model_name="objection",
            name="hand",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="objections",
                to="sueca_club.hand",
            ),
        ),
        migrations.AddField(
            model_name="objection",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="objections", to="sueca_club.match"
            ),
        ),
        migrations.AddConstraint(
            model_name="objection",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("match", "key"),
                name="one_objection_a_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="objection",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("claim__isnull", True), ("hand", None)),
                    models.Q(("claim__isnull", False), ("hand__isnull", False)),
                    _connector="OR",
                ),
                name="objection_to_hand_has_claim",
            ),
        ),
        migrations.AddConstraint(
            model_name="objection",
            constraint=models.CheckConstraint(
                condition=models.Q(("side__in", ["a", "b", ""])), name="objection_side_known"
            ),
        ),
    ]
