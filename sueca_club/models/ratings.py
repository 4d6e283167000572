"""Ratings. These rows are derived, and can always be rebuilt from the matches."""

from django.db import models

from sueca_club.models.clubs import Club
from sueca_club.models.players import Partnership, Player


class RatingRun(models.Model):
    """The progress of a club's rating updates. An update is due while `done` is behind `wanted`."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="rating_run")
    wanted = models.PositiveBigIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)
    # The value of `wanted` when a past result last changed. A replay is due while `done` is behind it.
    replay = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.done}/{self.wanted}"


class RatingState(models.Model):
    """Where the last update stopped. It is large, so it is not in `RatingRun`, which every result writes."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="rating_state")
    # Identifies the data layout and the rating constants that the state was made with.
    version = models.TextField()
    # JSON, kept as text so that no database rewrites its numbers.
    filter = models.TextField()
    ladder = models.TextField()

    def __str__(self) -> str:
        return self.version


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


class RatingPoint(models.Model):
    """A player's or a partnership's rating at the end of a day on which they played."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    # The unique constraints index these two.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="rating_points", db_index=False
    )
    partnership = models.ForeignKey(
        Partnership, models.CASCADE, null=True, related_name="rating_points", db_index=False
    )
    on = models.DateField()
    rating = models.IntegerField()
    uncertainty = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["club", "on"], name="rating_points_by_day")]
        constraints = [
            models.UniqueConstraint(fields=["player", "on"], name="one_point_a_player_a_day"),
            models.UniqueConstraint(fields=["partnership", "on"], name="one_point_a_partnership_a_day"),
            models.CheckConstraint(
                condition=models.Q(player=None, partnership__isnull=False)
                | models.Q(player__isnull=False, partnership=None),
                name="point_of_player_or_partnership",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.on}: {self.rating}"
