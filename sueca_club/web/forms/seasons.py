"""Seasons, and merging or anonymising a player."""

import re
from typing import Any

from django import forms
from django.utils import formats
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.models import Club, Season
from sueca_club.models.limits import MAX_ENTRIES, MAX_NUMBER_LIST_LENGTH
from sueca_club.queries.tournaments.tournaments import tournaments_of
from sueca_club.services.history.seasons import MAX_TOURNAMENTS, USUAL_POINTS, settings_of
from sueca_club.web.forms.base import ChoicesField, Form, name_field, require_at_most


class SeasonForm(Form):
    long_fields = {"points": MAX_NUMBER_LIST_LENGTH}

    name = name_field(_("Name of the season"))
    of_pairs = forms.BooleanField(label=_("Rank partnerships, and not single players"), required=False)
    points = forms.CharField(
        label=_("Season points by place"),
        help_text=_("First place first. The last figure also goes to every later place."),
    )
    best_of = forms.IntegerField(
        label=_("How many results count"),
        min_value=1,
        max_value=MAX_TOURNAMENTS,
        required=False,
        help_text=_("The best are taken. Empty: all of them."),
    )
    least_attendance = forms.IntegerField(
        label=_("Tournaments needed for a place"), min_value=1, max_value=MAX_TOURNAMENTS
    )
    tournaments = ChoicesField(label=_("Its tournaments"), coerce=int, most=MAX_TOURNAMENTS)

    def __init__(self, data: Any, *, club: Club, season: Season | None = None) -> None:
        told: dict[str, Any] = (
            settings_of(season) if season else {"points": USUAL_POINTS, "least_attendance": 1}
        )
        super().__init__(data, initial={**told, "points": " ".join(map(str, told["points"]))})
        self.fields["tournaments"].choices = [  # type: ignore[attr-defined]
            (one.pk, f"{one} ({formats.date_format(one.date)})")
            for one in tournaments_of(club).order_by("-date", "-pk")
        ]

    def clean_points(self) -> list[int]:
        # "7,5" is refused: to a Portuguese reader it is one number, and season points are whole.
        words = [word for word in re.split(r",\s+|[\s;]+", self.cleaned_data["points"]) if word]
        require_at_most(words, MAX_ENTRIES)
        if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
            raise forms.ValidationError(
                gettext("Type whole numbers with spaces between them, like this: 10 7 5 1")
            )
        return list(map(int, words))
