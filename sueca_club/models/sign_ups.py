"""Sign-ups from the public form."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from sueca_club.models.fields import NAME_LENGTH, PHONE_LENGTH
from sueca_club.models.limits import MAX_MEALS, between
from sueca_club.models.tournaments import Tournament


class SignUp(models.Model):
    """A visitor's request to enter a tournament. It is deleted when an organiser approves or declines it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # A list of names. They become players only when the sign-up is approved.
    players = models.JSONField()
    phone = models.CharField(
        _("Phone"),
        max_length=PHONE_LENGTH,
        blank=True,
        help_text=_("So that the organiser can reach you. It is never shown."),
    )
    meals = models.PositiveSmallIntegerField(
        _("Places at the meal"), default=0, validators=between(0, MAX_MEALS)
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or " & ".join(self.players)
