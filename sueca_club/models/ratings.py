"""Ratings are derived: these rows can always be rebuilt from the matches."""

from django.db import models

from sueca_club.models.clubs import Club
from sueca_club.models.players import Partnership, Player


class RatingRun(models.Model):
    """An update is due while `done` is behind `wanted`."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="rating_run")
    wanted = models.PositiveBigIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.done}/{self.wanted}"


class Rating(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    rating = models.IntegerField()
    uncertainty = models.PositiveIntegerField()
    provisional = models.BooleanField()
    matches = models.PositiveIntegerField()
    last_played = models.DateField()

    class Meta:
        abstract = True


class PlayerRating(Rating):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")

    def __str__(self) -> str:
        return str(self.player)


class PartnershipRating(Rating):
    partnership = models.OneToOneField(Partnership, models.CASCADE, primary_key=True, related_name="rating")

    def __str__(self) -> str:
        return str(self.partnership)
