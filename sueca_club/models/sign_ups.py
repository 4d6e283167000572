from django.db import models

from sueca_club.models.fields import NAME_LENGTH, PHONE_LENGTH
from sueca_club.models.tournaments import Tournament


class SignUp(models.Model):
    """What a stranger typed into the public form. It is deleted once an organiser has answered it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Names alone: they become players only when it is approved.
    players = models.JSONField()
    phone = models.CharField(max_length=PHONE_LENGTH, blank=True)
    meals = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or " & ".join(self.players)
