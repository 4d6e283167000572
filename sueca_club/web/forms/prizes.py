"""The form for all of a tournament's prizes."""

import re
from itertools import count, islice
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from sueca_club.models import Prize, Tournament
from sueca_club.models.players import fold
from sueca_club.models.prizes import PRIZE_LENGTH
from sueca_club.queries.entries.entries import entries_of
from sueca_club.queries.history.seasons import PODIUM
from sueca_club.queries.tournaments.results import prizes_of
from sueca_club.services.tournaments.prizes import MAX_PLACE, MAX_PRIZES, Offer
from sueca_club.web.forms.base import EditForm, name_field, number_field
from sueca_club.wording.results import prize_title, title_of_prize

SPARE_PLACES, SPARE_AWARDS = 12, 2


def _prize_field(label: str, prize: Prize | None = None) -> forms.CharField:
    return forms.CharField(label=label, max_length=PRIZE_LENGTH, required=False, initial=prize and prize.text)


class PrizesForm(EditForm):
    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        prizes = list(prizes_of(tournament))
        by_place = {prize.place: prize for prize in prizes if prize.place and not prize.stage}
        last = next((prize for prize in prizes if prize.last), None)
        self._usual = sorted({*range(1, PODIUM + 1), *by_place, *self._filled_in("place")})
        spare = list(islice((place for place in count(1) if place not in self._usual), SPARE_PLACES))
        for place in (*self._usual, *spare):
            self.fields[f"place{place}"] = _prize_field(prize_title(place, ""), by_place.get(place))
        self.fields["last"] = _prize_field(prize_title(None, ""), last)
        self.fields["other_place"] = number_field(1, MAX_PLACE, label=_("Another place"), required=False)
        self.fields["other_text"] = _prize_field(_("Its prize"))
        self.places = self.group([*(f"place{place}" for place in self._usual), "last"])
        self.more_places = self.group(f"place{place}" for place in spare)

        self._add_stage_fields(tournament, prizes)

        entries = sorted(entries_of(tournament), key=lambda entry: fold(str(entry)))
        winners = [("", _("Not named yet")), *((entry.pk, f"{entry} ({entry.number})") for entry in entries)]
        awards = dict(enumerate(prize for prize in prizes if prize.title))
        self._awards = sorted({*range(len(awards) + SPARE_AWARDS), *self._filled_in("title")})
        for row in self._awards:
            award = awards.get(row)
            self.fields[f"title{row}"] = name_field(_("Award"), required=False)
            self.fields[f"text{row}"] = _prize_field(_("Prize"), award)
            self.fields[f"winner{row}"] = forms.TypedChoiceField(
                label=_("Winner"), choices=winners, coerce=int, empty_value=None, required=False
            )
            if award:
                self.initial.update({f"title{row}": award.title, f"winner{row}": award.winner_id})
        self.awards = [self.group((f"title{row}", f"text{row}", f"winner{row}")) for row in self._awards]

    def _add_stage_fields(self, tournament: Tournament, prizes: list[Prize]) -> None:
        """Add the first places of each consolation or lower cup, and any other with a prize in a stage."""
        stages = list(tournament.stages.all())
        lower = [stage for stage in stages if stage.losers_of or (stage.first_place or 1) > 1]
        offered = [Prize(stage=stage, place=place) for stage in lower for place in (1, 2)]
        self._of_stages = {
            f"stage{prize.stage.position}place{prize.place}": prize
            for prize in (*offered, *prizes)
            if prize.stage
        }
        for name, prize in self._of_stages.items():
            self.fields[name] = _prize_field(title_of_prize(prize), prize)
        self.stage_places = self.group(self._of_stages)
        brackets = [stage for stage in stages if stage.bracket]
        self.has_bracket = bool(brackets)
        self.with_shared_third = [
            stage
            for stage in brackets
            if stage not in lower
            and "third_place" in stage.format_rules.options
            and not stage.plan.options.third_place
        ]

    def _filled_in(self, name: str) -> list[int]:
        """Return the numbers of the posted rows, so that none is lost if the list has changed meanwhile."""
        found = (re.fullmatch(f"{name}([0-9]{{1,5}})", key) for key, value in self.data.items() if value)
        return [int(match[1]) for match in found if match][: MAX_PRIZES + 1]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("other_text") and not data.get("other_place") and "other_place" not in self.errors:
            self.add_error("other_place", _("Say which place this prize is for."))
        for row in self._awards:
            if self._holds_another_award(row):
                raise forms.ValidationError(
                    _("The awards have changed since you opened this page. Open it again.")
                )
            if data.get(f"title{row}") == "" and (data.get(f"text{row}") or data.get(f"winner{row}")):
                self.add_error(f"title{row}", _("Give the award a name, or empty its whole row."))
        return data

    def _holds_another_award(self, row: int) -> bool:
        """Return whether a row was edited on a page that showed a different award in it."""
        title = self.initial.get(f"title{row}", "")
        is_edited = any(f"{name}{row}" in self.changed_data for name in ("title", "text", "winner"))
        return is_edited and self.data.get(f"initial-title{row}", title) != title

    def offers(self) -> list[Offer]:
        data = self.cleaned_data
        offers = [Offer(data[f"place{place}"], place) for place in self._usual]
        offers += [Offer(data["last"], last=True), Offer(data["other_text"], data["other_place"])]
        offers += [
            Offer(data[name], prize.place, stage=prize.stage.position)
            for name, prize in self._of_stages.items()
            if prize.stage
        ]
        offers += [
            Offer(data[f"text{row}"], title=data[f"title{row}"], winner=data[f"winner{row}"])
            for row in self._awards
        ]
        return [offer for offer in offers if offer.text or offer.title]
