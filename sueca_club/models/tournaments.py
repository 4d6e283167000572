"""Tournaments and their entries."""

from collections import Counter
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.history import Status
from engine.numbering import MAX_ENTRY_NUMBER
from sueca_club.models.clubs import Club
from sueca_club.models.fields import NAME_LENGTH, PHONE_LENGTH, money_field, new_key, one_of
from sueca_club.models.limits import MAX_ENTRIES, MAX_MEALS, MAX_TABLE_NUMBER, REASON_LENGTH, between
from sueca_club.models.players import Partnership, Player, fold


class ConfirmedBy(models.TextChoices):
    """Who must confirm a sheet that was finished on a phone, before it counts."""

    NOBODY = "nobody", _("At once")
    OPPONENTS = "opponents", _("When the opponents confirm it")
    DESK = "desk", _("When the desk accepts it")


class Tournament(models.Model):
    PRICES = ("fee", "fee_per_player", "member_fee", "meal_price")

    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    date = models.DateField(_("date"))
    # How many evenings were planned. The desk suggests a league's dates from it.
    evenings = models.PositiveSmallIntegerField(default=1)
    # The nights that follow one another share a key. It is blank for any other tournament.
    series = models.CharField(max_length=32, blank=True)
    finished = models.BooleanField(default=False)
    # A tournament in the bin is visible only to the club's organisers, and counts towards nothing.
    binned_at = models.DateTimeField(null=True)
    confirmed_by = models.CharField(max_length=16, choices=ConfirmedBy, default=ConfirmedBy.NOBODY)
    entry_cap = models.PositiveIntegerField(
        _("Most entries"),
        null=True,
        blank=True,
        validators=between(1),
        help_text=_("Any more go on a waiting list."),
    )
    takes_sign_ups = models.BooleanField(
        _("Anyone can sign up on the players’ page"),
        default=False,
        help_text=_("You approve each one before it is entered or shown."),
    )
    deadline = models.DateTimeField(
        _("Deadline"), null=True, blank=True, help_text=_("You can still enter a pair after it.")
    )
    fee = money_field(_("Fee for an entry"), null=True, blank=True)
    fee_per_player = models.BooleanField(_("The fee is for each player"), default=False)
    member_fee = money_field(
        _("Fee for members"), null=True, blank=True, help_text=_("The door then counts each entry’s members.")
    )
    meal_price = money_field(
        _("Price of a meal"),
        null=True,
        blank=True,
        help_text=_("Leave it empty if the fee includes the meal."),
    )
    has_meal = models.BooleanField(_("There is a meal"), default=False)
    affiliation_best = models.PositiveIntegerField(
        _("How many entries count for each parish or club"),
        null=True,
        blank=True,
        validators=between(1, MAX_ENTRIES),
        help_text=_("Give a number, and the players’ pages link to this table."),
    )
    shows_numbers = models.BooleanField(
        _("Show each entry’s number beside its name"),
        default=False,
        help_text=_("This is turned on when you choose or import a number."),
    )
    # The site's address when the pairs' cards were last printed.
    cards_address = models.CharField(max_length=200, blank=True)
    # Raised by every change except a hand that leaves its match unfinished.
    version = models.PositiveIntegerField(default=0)
    # How many of those changes were results that affected only their own table and the standings.
    lone_results = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        constraints = [
            one_of("tournament", "confirmed_by", ConfirmedBy),
            models.CheckConstraint(condition=~Q(entry_cap=0), name="cap_leaves_room"),
            models.CheckConstraint(condition=~Q(fee__lt=0), name="fee_not_negative"),
            models.CheckConstraint(condition=~Q(member_fee__lt=0), name="member_fee_not_negative"),
            models.CheckConstraint(condition=~Q(meal_price__lt=0), name="meal_price_not_negative"),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def namesakes(self) -> set[int]:
        """The ids of the entries whose names are written the same as another's."""
        players = ("partnership__first__folded", "partnership__second__folded", "player__folded")
        rows = self.entries.filter(removed=False).values_list("pk", "name", *players)
        names = {pk: fold(name) or " & ".join(filter(None, folded)) for pk, name, *folded in rows}
        counts = Counter(names.values())
        return {pk for pk, name in names.items() if counts[name] > 1}

    def shows_number_of(self, entry: "Entry") -> bool:
        return self.shows_numbers or entry.pk in self.namesakes


class Listing(StrEnum):
    ENTERED = "entered"
    WAITING = "waiting"
    OFF = "off"


class Entry(models.Model):
    """A competitor in a tournament: a partnership, one player where partners rotate, or just a team name."""

    # The plain fields that an organiser edits. The desk's form, REST, the log and undo all go by this list.
    PUBLIC_DETAILS = ("name", "affiliation", "number")
    STAFF_DETAILS = ("fixed_table", "seed")
    DETAILS = (*PUBLIC_DETAILS, *STAFF_DETAILS)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    # Blank only in a form: a new entry then gets the next number, and an old one keeps its own.
    number = models.PositiveIntegerField(
        pgettext_lazy("of an entry", "Number"), blank=True, validators=between(1, MAX_ENTRY_NUMBER)
    )
    name = models.CharField(
        _("Team name"), max_length=NAME_LENGTH, blank=True, help_text=_("Optional. It can also stand alone.")
    )
    partnership = models.ForeignKey(Partnership, models.PROTECT, null=True, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="entries")
    affiliation = models.CharField(
        _("From"),
        max_length=NAME_LENGTH,
        blank=True,
        help_text=_("A club or village. The draw keeps its pairs apart if it can."),
    )
    seed = models.PositiveIntegerField(
        _("Seed"), null=True, blank=True, validators=between(1), help_text=_("1 is best. Outranks ratings.")
    )
    fixed_table = models.PositiveIntegerField(
        _("Fixed table"),
        null=True,
        blank=True,
        validators=between(1, MAX_TABLE_NUMBER),
        help_text=_("For a pair that cannot move about. From the next draw."),
    )
    avoid = models.ManyToManyField("self")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    status = models.CharField(max_length=16, default=Status.ACTIVE.value)
    status_reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    # Taken off the list before it was ever drawn. The row stays, for the log and for an undo.
    removed = models.BooleanField(default=False)
    # On the waiting list. It is `removed` too, so nothing that plays or ranks needs to know of it.
    waiting = models.BooleanField(default=False)
    # It had not come when check-in closed, so it waits behind everyone else and no place is kept for it.
    no_show = models.BooleanField(default=False)

    # The notes taken at the door. None of them is public.
    checked_in = models.BooleanField(default=False)
    # How many of its players pay the fee for members.
    members = models.PositiveSmallIntegerField(default=0, validators=between(0, 2))
    meals = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_MEALS))
    phone = models.CharField(
        _("Phone"),
        max_length=PHONE_LENGTH,
        blank=True,
        help_text=_("Only organisers and doorkeepers see it."),
    )
    reserve = models.ForeignKey(Player, models.PROTECT, null=True, related_name="reserve_of")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"],
                condition=Q(removed=False) | Q(waiting=True),
                name="one_entry_a_number",
            ),
            *(
                models.UniqueConstraint(
                    fields=["tournament", field], condition=Q(removed=False), name=f"one_entry_a_{field}"
                )
                for field in ("partnership", "player", "fixed_table")
            ),
            models.CheckConstraint(
                condition=Q(partnership=None) | Q(player=None), name="entry_is_pair_or_player"
            ),
            models.CheckConstraint(
                condition=~Q(partnership=None, player=None, name=""), name="entry_is_named"
            ),
            models.CheckConstraint(
                condition=Q(waiting=False) | Q(removed=True), name="waiting_is_off_the_list"
            ),
            one_of("entry", "status", Status),
        ]

    def __str__(self) -> str:
        return self.name or str(self.partnership or self.player)

    @classmethod
    def labels(cls) -> dict[str, Any]:
        """Return the label of each field in `DETAILS`."""
        return {field.name: field.verbose_name for field in cls._meta.fields if field.name in cls.DETAILS}

    @property
    def listing(self) -> Listing:
        if self.waiting:
            return Listing.WAITING
        return Listing.OFF if self.removed else Listing.ENTERED

    @property
    def is_expected(self) -> bool:
        """Whether it is on the list and has not left, and so counts at the door, eats and owes."""
        return not self.removed and self.status == Status.ACTIVE

    @property
    def players(self) -> tuple[Player, ...]:
        if self.partnership:
            return self.partnership.players
        return (self.player,) if self.player else ()
