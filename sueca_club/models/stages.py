"""A tournament's stages, and the entries that take part in each."""

from datetime import date
from typing import Any

from django.db import models
from django.db.models import F, Q

from engine.calendars import Calendar
from engine.formats import FORMATS
from engine.formats.base import Format, Options, Plan
from engine.formats.bracket import Bracket
from engine.history import Status
from engine.outcomes import TablePoints
from engine.progression import Losers, Qualifiers, Step
from engine.rules import Rules
from engine.standings import Ranking
from sueca_club.models.fields import LINE_LENGTH, NAME_LENGTH, one_of
from sueca_club.models.tournaments import Entry, Tournament


def calendar_to_json(calendar: Calendar | None) -> dict[str, Any] | None:
    if calendar is None:
        return None
    days = {"first": calendar.first.isoformat(), "skip": sorted(map(date.isoformat, calendar.skip))}
    return vars(calendar) | days | {"weekdays": list(calendar.weekdays)}


def calendar_from_json(stored: dict[str, Any] | None) -> Calendar | None:
    if stored is None:
        return None
    first, skip = date.fromisoformat(stored["first"]), frozenset(map(date.fromisoformat, stored["skip"]))
    return Calendar(first, stored["every_days"], stored["rounds_an_evening"], tuple(stored["weekdays"]), skip)


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    format = models.CharField(max_length=32)
    preset = models.CharField(max_length=32)
    # Every setting is copied, so that a changed preset never rescores the past.
    rules = models.JSONField()
    options = models.JSONField()
    rank_by = models.JSONField()
    points = models.JSONField()
    auto_draw = models.BooleanField(default=False)
    # The position of the stage that its entries qualify from. If null, it takes all the entries.
    source = models.PositiveSmallIntegerField(null=True)
    first_place = models.PositiveIntegerField(null=True)
    last_place = models.PositiveIntegerField(null=True)
    best_next = models.PositiveSmallIntegerField(default=0)
    # For a consolation, which has no places: the rounds whose losers it takes.
    losers_of = models.JSONField(default=list)
    # The pattern that its rounds were last dated by, with the hour and the venue that they were given.
    calendar_settings = models.JSONField(null=True)
    time = models.TimeField(null=True)
    venue = models.CharField(max_length=LINE_LENGTH, blank=True)
    # Derived: every round is drawn and played.
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "position"], name="one_stage_a_position"),
            models.CheckConstraint(
                condition=Q(source=None) | Q(source__lt=F("position"), first_place__lte=F("last_place")),
                name="stage_feeds_on_earlier",
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.format

    @property
    def format_rules(self) -> Format:
        """Return the engine's implementation of this stage's format."""
        return FORMATS[self.format]

    @property
    def ranking(self) -> Ranking:
        return Ranking(tuple(self.rank_by), TablePoints(**self.points))

    @property
    def plan(self) -> Plan:
        return Plan(Rules(**self.rules), self.ranking, Options(**self.options))

    @property
    def qualifiers(self) -> Qualifiers | Losers | None:
        if self.source and self.losers_of:
            return Losers(self.source, tuple(self.losers_of))
        if self.source and self.first_place and self.last_place:
            return Qualifiers(self.source, self.first_place, self.last_place, self.best_next)
        return None

    @property
    def calendar(self) -> Calendar | None:
        return calendar_from_json(self.calendar_settings)

    @property
    def follows(self) -> int | None:
        """The position of the stage that it takes over from. A consolation plays beside its source."""
        return None if self.losers_of else self.source

    @property
    def bracket(self) -> Bracket | None:
        """The stage's format, if that is a bracket."""
        return format_ if isinstance(format_ := self.format_rules, Bracket) else None

    @property
    def step(self) -> Step:
        return Step(self.format_rules, self.plan.options, self.qualifiers)


class Participant(models.Model):
    """An entry's part in one stage. It has a status of its own, because finished stages never change."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="participants")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="participations")
    status = models.CharField(max_length=16, default=Status.ACTIVE.value)
    group = models.PositiveSmallIntegerField(null=True)
    seed = models.PositiveIntegerField(default=0)
    # Its group in the stage that it qualified from.
    origin = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry"], name="once_in_a_stage"),
            one_of("participant", "status", Status),
        ]

    def __str__(self) -> str:
        return str(self.entry)
