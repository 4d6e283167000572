"""Seasons, and merging or anonymising a player."""

import re
from typing import Any

from django import forms
from django.utils import formats
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.input_limits import LONGEST_NUMBER_LIST, MOST_ENTRIES, MOST_MENTIONS
from sueca_club.models import Club, Player, Season
from sueca_club.queries.entries import players_of
from sueca_club.queries.mentions import Mention, mentions_of
from sueca_club.queries.tournaments import tournaments_of
from sueca_club.services.seasons import MOST_TOURNAMENTS, USUAL_POINTS, settings_of
from sueca_club.web.forms.base import ChoicesField, Form, name_field, require_at_most
from sueca_club.wording.labels import TYPED_TEXTS


class SeasonForm(Form):
    long_fields = {"points": LONGEST_NUMBER_LIST}

    name = name_field(_("Name of the season"))
    of_pairs = forms.BooleanField(label=_("Rank partnerships, and not single players"), required=False)
    points = forms.CharField(
        label=_("Season points by place"),
        help_text=_("First place first. The last figure also goes to every later place."),
    )
    best_of = forms.IntegerField(
        label=_("How many results count"),
        min_value=1,
        max_value=MOST_TOURNAMENTS,
        required=False,
        help_text=_("The best are taken. Empty: all of them."),
    )
    least_attendance = forms.IntegerField(
        label=_("Tournaments needed for a place"), min_value=1, max_value=MOST_TOURNAMENTS
    )
    tournaments = ChoicesField(label=_("Its tournaments"), coerce=int, most=MOST_TOURNAMENTS)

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
        require_at_most(words, MOST_ENTRIES)
        if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
            raise forms.ValidationError(
                gettext("Type whole numbers with spaces between them, like this: 10 7 5 1")
            )
        return list(map(int, words))


class MergeForm(Form):
    duplicate = forms.TypedChoiceField(label=_("The other record"), coerce=int)
    sure = forms.BooleanField(label=_("They are one person. I know that this cannot be undone."))

    def __init__(self, data: Any, *, player: Player) -> None:
        super().__init__(data, prefix="merge")
        others = players_of(player.club).exclude(pk=player.pk)
        self.fields["duplicate"].choices = [("", "–"), *((one.pk, f"{one} (#{one.pk})") for one in others)]  # type: ignore[attr-defined]


class AnonymiseForm(Form):
    texts = ChoicesField(
        label=_("Also take the name out of these"),
        help_text=_("Leave a text unticked if it is about somebody else."),
        most=MOST_MENTIONS,
    )
    sure = forms.BooleanField(label=_("They asked for this. I know that it cannot be undone."))

    def __init__(self, data: Any, *, player: Player) -> None:
        mentions = mentions_of(player)
        super().__init__(data, initial={"texts": [one.text for one in mentions if not one.doubtful]})
        self.fields["texts"].choices = [(one.text, _described(one)) for one in mentions]  # type: ignore[attr-defined]
        if not mentions:
            del self.fields["texts"]


def _described(mention: Mention) -> str:
    places = dict.fromkeys(str(TYPED_TEXTS[place]) for place in mention.places)
    return f"“{mention.text}” ({', '.join(places)})"
