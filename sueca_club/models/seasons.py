from django.db import models

from engine.seasons import SeasonRules
from sueca_club.models.clubs import Club
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.tournaments import Tournament


class Season(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    # Whether its table is of partnerships, or of single players.
    of_pairs = models.BooleanField(default=False)
    tournaments = models.ManyToManyField(Tournament, related_name="seasons")
    points = models.JSONField()
    best_of = models.PositiveSmallIntegerField(null=True)
    least_attendance = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(least_attendance__gte=1)
                & (models.Q(best_of=None) | models.Q(best_of__gte=1)),
                name="season_counts_something",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> SeasonRules:
        return SeasonRules(tuple(self.points), self.best_of, self.least_attendance)
