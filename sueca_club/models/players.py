"""A club's players and partnerships."""

import unicodedata

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from sueca_club.models.clubs import Club
from sueca_club.models.fields import NAME_LENGTH


def fold(name: str) -> str:
    """Return a name as it is searched and sorted: without accents, case or extra spaces."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


class Player(models.Model):
    """A person who plays in a club. Two players can have the same name, so a name is never a key."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="players", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    folded = models.TextField(editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [models.Index(fields=["club", "folded"], name="player_by_name")]
        constraints = [models.CheckConstraint(condition=~Q(name=""), name="player_has_name")]

    def __str__(self) -> str:
        return self.name


class Partnership(models.Model):
    """Two different players. The lower id is always first, so that any two players have only one row."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="partnerships", verbose_name=_("club"))
    first = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    second = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("partner"))

    class Meta:
        verbose_name = _("partnership")
        verbose_name_plural = _("partnerships")
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_partnership_for_two"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="partners_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first} & {self.second}"

    @property
    def players(self) -> tuple[Player, Player]:
        return self.first, self.second
