"""The form for a season."""

import re
from typing import Any

from django import forms
from django.utils import formats
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.seasons import Basis
from sueca_club.models import Club, Season
from sueca_club.models.limits import MAX_ENTRIES, MAX_NUMBER_LIST_LENGTH, MAX_SEASON_TOURNAMENTS
from sueca_club.queries.tournaments.tournaments import tournaments_of
from sueca_club.services.history.seasons import USUAL_POINTS, settings_of
from sueca_club.web.forms.base import ChoicesField, EditForm, model_field, name_field, require_at_most
from sueca_club.wording.seasons import BASES


class SeasonForm(EditForm):
    long_fields = {"points": MAX_NUMBER_LIST_LENGTH}

    name = name_field(_("Name of the season"))
    of_pairs = model_field(Season, "of_pairs")
    rank_by = forms.ChoiceField(label=_("Add up"), choices=BASES, required=False)
    points = forms.CharField(
        label=_("Season points by place"),
        help_text=_("First place first. The last figure also goes to every later place."),
    )
    average = model_field(Season, "average")
    best_of = model_field(Season, "best_of")
    least_attendance = model_field(Season, "least_attendance")
    tournaments = ChoicesField(label=_("Its tournaments"), coerce=int, max_items=MAX_SEASON_TOURNAMENTS)

    def __init__(self, data: Any, *, club: Club, season: Season | None = None) -> None:
        settings: dict[str, Any] = settings_of(season) if season else {"points": USUAL_POINTS}
        super().__init__(data, initial={**settings, "points": " ".join(map(str, settings["points"]))})
        newest_first = tournaments_of(club).order_by("-date", "-pk")
        names = {each.pk: f"{each} ({formats.date_format(each.date)})" for each in newest_first}
        self.set_choices("tournaments", names.items())

    def clean_rank_by(self) -> str:
        return str(self.cleaned_data["rank_by"] or Basis.PLACES)

    def clean_tournaments(self) -> list[int]:
        # A night may have joined the season since this page was opened.
        return self.merged_ticks("tournaments")

    def clean_points(self) -> list[int]:
        # "7,5" is refused: to a Portuguese reader it is one number, and season points are whole.
        words = [word for word in re.split(r",\s+|[\s;]+", self.cleaned_data["points"]) if word]
        require_at_most(words, MAX_ENTRIES)
        if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
            detail = gettext("Type whole numbers with spaces between them, like this: 10 7 5 1")
            raise forms.ValidationError(detail)
        return list(map(int, words))
