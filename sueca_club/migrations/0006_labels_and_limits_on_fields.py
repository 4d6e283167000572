"""Put labels, help and limits on the fields that forms and REST are derived from. No column changes."""

from typing import Any

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import migrations, models


def between(low: int, high: int) -> list[BaseValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


FIELDS: dict[tuple[str, str], Any] = {
    ("adjustment", "amount"): models.IntegerField(
        help_text="Negative for a penalty.", validators=between(-10000, 10000), verbose_name="Amount"
    ),
    ("adjustment", "reason"): models.CharField(
        help_text="Everyone can read it.", max_length=200, verbose_name="Reason"
    ),
    ("entry", "affiliation"): models.CharField(
        blank=True,
        help_text="A club or village. The draw keeps its pairs apart if it can.",
        max_length=100,
        verbose_name="From",
    ),
    ("entry", "fixed_table"): models.PositiveIntegerField(
        blank=True,
        help_text="For a pair that cannot move about. From the next draw.",
        null=True,
        validators=between(1, 9999),
        verbose_name="Fixed table",
    ),
    ("entry", "meals"): models.PositiveSmallIntegerField(default=0, validators=between(0, 99)),
    ("entry", "name"): models.CharField(
        blank=True, help_text="Optional. It can also stand alone.", max_length=100, verbose_name="Team name"
    ),
    ("entry", "phone"): models.CharField(
        blank=True, help_text="Only organisers see it.", max_length=40, verbose_name="Phone"
    ),
    ("entry", "seed"): models.PositiveIntegerField(
        blank=True,
        help_text="1 is best. Outranks ratings.",
        null=True,
        validators=between(1, 2147483647),
        verbose_name="Seed",
    ),
    ("season", "best_of"): models.PositiveSmallIntegerField(
        blank=True,
        help_text="The best are taken. Empty: all of them.",
        null=True,
        validators=between(1, 1000),
        verbose_name="How many results count",
    ),
    ("season", "least_attendance"): models.PositiveSmallIntegerField(
        default=1, validators=between(1, 1000), verbose_name="Tournaments needed for a place"
    ),
    ("season", "of_pairs"): models.BooleanField(
        default=False, verbose_name="Rank partnerships, and not single players"
    ),
    ("signup", "meals"): models.PositiveSmallIntegerField(
        default=0, validators=between(0, 99), verbose_name="Places at the meal"
    ),
    ("signup", "phone"): models.CharField(
        blank=True,
        help_text="So that the organiser can reach you. It is never shown.",
        max_length=40,
        verbose_name="Phone",
    ),
    ("tournament", "deadline"): models.DateTimeField(
        blank=True, help_text="You can still enter a pair after it.", null=True, verbose_name="Deadline"
    ),
    ("tournament", "entry_cap"): models.PositiveIntegerField(
        blank=True,
        help_text="Any more go on a waiting list.",
        null=True,
        validators=between(1, 2147483647),
        verbose_name="Most entries",
    ),
    ("tournament", "fee"): models.DecimalField(
        blank=True,
        decimal_places=2,
        max_digits=9,
        null=True,
        validators=[MinValueValidator(0)],
        verbose_name="Fee for an entry",
    ),
    ("tournament", "has_meal"): models.BooleanField(default=False, verbose_name="There is a meal"),
    ("tournament", "takes_sign_ups"): models.BooleanField(
        default=False,
        help_text="You approve each one before it is entered or shown.",
        verbose_name="Anyone can sign up on the players’ page",
    ),
}


class Migration(migrations.Migration):
    dependencies = [("sueca_club", "0005_sessions_follow_auth_backend")]
    operations = [migrations.AlterField(model, name, field) for (model, name), field in FIELDS.items()]
