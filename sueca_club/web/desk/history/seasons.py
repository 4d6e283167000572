"""Making and changing a season."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.models import Club, Role, Season
from sueca_club.services.history import seasons
from sueca_club.web.forms.seasons import SeasonForm
from sueca_club.web.page_context import Visit, page


@page(Club, Role.ORGANISER)
def new(visit: Visit, club: Club) -> HttpResponse:
    form = visit.form(SeasonForm, club=club)

    def write(data: dict[str, Any]) -> HttpResponse:
        return visit.done("", "season", seasons.create_season(club.pk, visit.by, **data).pk)

    return visit.submit(form, write) or visit.render("desk/season.html", tab="tournaments", form=form)


@page(Season, Role.ORGANISER)
def change(visit: Visit, season: Season) -> HttpResponse:
    form = visit.form(SeasonForm, club=season.club, season=season)

    def write(data: dict[str, Any]) -> HttpResponse:
        seasons.change_season(season.pk, visit.by, **data)
        return visit.done(_("Saved."), "season", season.pk)

    return visit.submit(form, write) or visit.render(
        "desk/season.html", tab="tournaments", form=form, season=season
    )
