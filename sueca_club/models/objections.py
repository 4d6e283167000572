"""Objections to a score sheet."""

from django.db import models

from engine.scoring import Side
from sueca_club.models.fields import one_of
from sueca_club.models.limits import KEY_LENGTH
from sueca_club.models.matches import Hand, Match


class Objection(models.Model):
    """One side's claim that a sheet, or one hand of it, is wrong."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="objections")
    # Blank if it came from staff, or from a friendly's phone that did not say which side it is.
    side = models.CharField(max_length=1, blank=True)
    # The hand, and the objector's version of it. Neither is set for an objection to the whole sheet.
    hand = models.ForeignKey(Hand, models.CASCADE, null=True, related_name="objections")
    claim = models.JSONField(null=True)
    # The client's idempotency key, so that sending the objection again never reopens it.
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    # Whether it keeps the result from counting. One raised after the desk has ruled only flags it.
    holds = models.BooleanField(default=True)
    open = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match", "key"], condition=~models.Q(key=""), name="one_objection_a_key"
            ),
            models.CheckConstraint(
                condition=models.Q(hand=None, claim__isnull=True)
                | models.Q(hand__isnull=False, claim__isnull=False),
                name="objection_to_hand_has_claim",
            ),
            one_of("objection", "side", Side, blank=True),
        ]

    def __str__(self) -> str:
        return str(self.match)
