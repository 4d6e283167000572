"""Matches, and the rubbers and hands on their score sheets."""

from enum import StrEnum
from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import scoring
from engine.history import Part, Status
from engine.match import Ending
from engine.rules import PACK_POINTS, Rules
from engine.scoring import IMPOSSIBLE_POINTS, Side, Worth
from sueca_club.models.accounts import User
from sueca_club.models.brackets import InBracket
from sueca_club.models.clubs import Club
from sueca_club.models.fields import LINE_LENGTH, one_of
from sueca_club.models.limits import KEY_LENGTH
from sueca_club.models.players import Partnership
from sueca_club.models.rounds import Round, When, table_name
from sueca_club.models.tournaments import Entry, Tournament


class Match(InBracket):
    """A match between two sides. A friendly has no round, and has its own rules and key."""

    # The fields that a postponement sets, with the values of a match that is not postponed.
    UNMOVED: ClassVar = {"date": None, "time": None, "venue": "", "awaits_date": False, "note": ""}
    # A filter for the matches that were moved from their round's day.
    MOVED = Q(date__isnull=False) | Q(awaits_date=True)

    club = models.ForeignKey(Club, models.PROTECT, related_name="matches")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="matches")
    friendly_rules = models.JSONField(null=True)
    key = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001 - unique, so never ""

    table = models.PositiveIntegerField(null=True)
    # Why the draw paired these two sides.
    reason = models.JSONField(null=True)
    rematch = models.BooleanField(default=False)
    # In a bracket: an earlier match that feeds this one has no result, so the seats may still change.
    provisional = models.BooleanField(default=False)
    # These are set only if the match was moved from its round's day, hour or place.
    date = models.DateField(null=True)
    time = models.TimeField(_("Hour"), null=True, blank=True)
    venue = models.CharField(_("Venue"), max_length=LINE_LENGTH, blank=True)
    awaits_date = models.BooleanField(_("The day is not yet agreed"), default=False)
    note = models.CharField(
        _("Note"), max_length=LINE_LENGTH, blank=True, help_text=_("Everyone can read it.")
    )

    # The second seats are filled only where partners rotate.
    entry_a = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    entry_b = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    second_a = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    second_b = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    # The partnerships that played, so that a later substitution does not change whose result this is.
    pair_a = models.ForeignKey(Partnership, models.PROTECT, null=True, related_name="+")
    pair_b = models.ForeignKey(Partnership, models.PROTECT, null=True, related_name="+")

    ending = models.CharField(max_length=16, default=Ending.PLAYED.value)
    at_fault = models.CharField(max_length=1, blank=True)
    typed_points_a = models.PositiveIntegerField(null=True)
    typed_points_b = models.PositiveIntegerField(null=True)
    # Ended by a withdrawal and not by the desk, so a reinstatement opens it again.
    forfeited = models.BooleanField(default=False)
    # Where partners rotate: the player whose partner's departure forfeited it. They score as sitting out.
    stranded = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+", db_index=False)
    sent_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    sent_by_entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    # False while a sheet from a phone waits for the opponents or the desk.
    confirmed = models.BooleanField(default=True)
    changed_at = models.DateTimeField(null=True)
    # The order of play, which ratings follow. Given when it first finishes and kept through corrections.
    played_on = models.DateField(null=True)
    play_order = models.PositiveBigIntegerField(null=True)
    # The revision is raised by corrections; the version by every change.
    revision = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)

    # Derived from the hands, the ending and the objections. Stored so that showing a round reads none.
    begun = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    counts = models.BooleanField(default=False)
    disputed = models.BooleanField(default=False)
    winner = models.CharField(max_length=1, blank=True)
    rubbers_a = models.PositiveIntegerField(default=0)
    rubbers_b = models.PositiveIntegerField(default=0)
    games_a = models.PositiveIntegerField(default=0)
    games_b = models.PositiveIntegerField(default=0)
    card_points_a = models.PositiveIntegerField(default=0)
    card_points_b = models.PositiveIntegerField(default=0)
    card_points_missing = models.BooleanField(default=False)
    rubber_games = models.JSONField(default=list)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_match_a_table"),
            models.UniqueConstraint(fields=["round", "slot"], name="one_match_a_slot"),
            models.UniqueConstraint(fields=["club", "play_order"], name="one_order_of_play"),
            models.CheckConstraint(condition=~Q(entry_a=F("entry_b")) | Q(round=None), name="two_sides"),
            models.CheckConstraint(
                condition=Q(round__isnull=False, entry_a__isnull=False, entry_b__isnull=False)
                | Q(round=None, friendly_rules__isnull=False, pair_a__isnull=False, pair_b__isnull=False),
                name="in_a_round_or_friendly",
            ),
            models.CheckConstraint(condition=Q(finished=True) | Q(counts=False), name="counts_once_finished"),
            one_of("match", "part", Part),
            one_of("match", "ending", Ending),
            one_of("match", "at_fault", Side, blank=True),
            one_of("match", "winner", Side, blank=True),
        ]

    def __str__(self) -> str:
        if self.round is None:
            return gettext("Friendly")
        return table_name(self.round.stage, self.round.number, self.table)

    @property
    def tournament(self) -> Tournament | None:
        return self.round.stage.tournament if self.round else None

    @property
    def is_moved(self) -> bool:
        return self.awaits_date or self.date is not None

    @property
    def is_needless(self) -> bool:
        """Whether a bracket forfeited it because a correction took a side away, though nobody left."""
        seated = (self.entry_a, self.entry_b) if self.forfeited and self.sources else ()
        return bool(seated) and all(entry and entry.status == Status.ACTIVE for entry in seated)

    @property
    def when(self) -> When:
        """Its own day, hour and place, or else its round's. With no day agreed, only a result dates it."""
        if self.awaits_date:
            return When(self.played_on if self.finished else None, None, self.venue)
        usual = self.round.when if self.round else When()
        hour = usual.hour if self.time is None else self.time
        return When(self.date or usual.day, hour, self.venue or usual.venue)

    @property
    def rules(self) -> Rules:
        return Rules(**(self.round.stage.rules if self.round else self.friendly_rules or {}))

    @property
    def needs_card_points(self) -> bool:
        """Return whether card points decide the match, or count in its stage's standings."""
        stage = self.round.stage if self.round else None
        return self.rules.on_card_points or bool(stage and stage.ranking.uses_card_points)

    def seats(self, side: Side) -> tuple[int, ...]:
        """Return the ids of the entries on one side."""
        ids = (self.entry_a_id, self.second_a_id) if side is Side.A else (self.entry_b_id, self.second_b_id)
        return tuple(entry for entry in ids if entry is not None)

    def side_of(self, entry_id: int | None) -> Side | None:
        return next((side for side in Side if entry_id in self.seats(side)), None)

    @property
    def entry_ids(self) -> tuple[int, ...]:
        return (*self.seats(Side.A), *self.seats(Side.B))


class Rubber(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rubbers", verbose_name=_("match"))
    number = models.PositiveSmallIntegerField(_("rubber"))
    # A slip's games as they were typed, including any beyond what was needed to win.
    typed_a = models.PositiveIntegerField(null=True)
    typed_b = models.PositiveIntegerField(null=True)

    class Meta:
        verbose_name = _("rubber")
        verbose_name_plural = _("rubbers")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_rubber_a_number"),
            models.CheckConstraint(
                condition=Q(typed_a=None, typed_b=None) | Q(typed_a__isnull=False, typed_b__isnull=False),
                name="typed_for_both_sides",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Rubber %(number)d") % {"number": self.number}


class Source(StrEnum):
    """Who entered a hand: one of the sides, or the desk."""

    A = "a"
    B = "b"
    DESK = "desk"


class Hand(models.Model):
    """One hand of a rubber. Its number is not stored, because striking out an earlier hand changes it."""

    rubber = models.ForeignKey(Rubber, models.CASCADE, related_name="hands")
    position = models.PositiveIntegerField()
    points_a = models.PositiveSmallIntegerField(null=True)
    all_tricks = models.BooleanField(default=False)
    revoke_by = models.CharField(max_length=1, blank=True)
    won_by = models.CharField(max_length=1, blank=True)
    worth = models.CharField(max_length=16, blank=True)
    # Where an app sent the whole play: the `cards` in order, the `trump` and the `leader`.
    play = models.JSONField(null=True)
    # As the phone gave it, or else when it arrived. None for a hand from an earlier release.
    played_at = models.DateTimeField(null=True)
    struck = models.BooleanField(default=False)
    # Blank where both sides have agreed on it, or where a friendly's phone did not say which side it is.
    source = models.CharField(max_length=4, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rubber", "position"], name="one_hand_a_position"),
            models.CheckConstraint(
                condition=Q(points_a=None)
                | Q(points_a__lte=PACK_POINTS) & ~Q(points_a__in=IMPOSSIBLE_POINTS),
                name="hand_points_possible",
            ),
            models.CheckConstraint(
                condition=Q(all_tricks=False) | Q(points_a__isnull=False, points_a__in=(0, PACK_POINTS)),
                name="all_tricks_hold_all_points",
            ),
            models.CheckConstraint(
                condition=Q(points_a__isnull=False, revoke_by="", won_by="", worth="")
                | Q(points_a=None, won_by="", worth="") & ~Q(revoke_by="")
                | Q(points_a=None, revoke_by="") & ~Q(won_by="") & ~Q(worth=""),
                name="hand_told_one_way",
            ),
            one_of("hand", "revoke_by", Side, blank=True),
            one_of("hand", "won_by", Side, blank=True),
            one_of("hand", "worth", Worth, blank=True),
            one_of("hand", "source", Source, blank=True),
        ]

    def __str__(self) -> str:
        return str(self.value)

    @property
    def value(self) -> scoring.Hand:
        return scoring.Hand(
            self.points_a,
            self.all_tricks,
            Side(self.revoke_by) if self.revoke_by else None,
            Side(self.won_by) if self.won_by else None,
            Worth(self.worth) if self.worth else None,
        )


class HandKey(models.Model):
    """A client's idempotency key for a hand, with what it sent. Two phones can give one hand two keys."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="hand_keys")
    key = models.CharField(max_length=KEY_LENGTH)
    # None for a key that was cancelled before its hand arrived.
    hand = models.ForeignKey(Hand, models.CASCADE, null=True, related_name="keys")
    sent = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "key"], name="one_hand_a_key")]

    def __str__(self) -> str:
        return self.key
