"""Making and changing a season."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.models import Club, Role, Season
from sueca_club.services.history import seasons
from sueca_club.web.forms.seasons import SeasonForm
from sueca_club.web.page_context import Visit, page, show_refusal_on


@page(Club, Role.ORGANISER)
def new(visit: Visit, club: Club) -> HttpResponse:
    form = visit.form(SeasonForm, club=club)
    if form.is_valid():
        with show_refusal_on(form):
            season = seasons.create_season(club.pk, visit.by, **form.cleaned_data)
            return visit.done("", "season", season.pk)
    return visit.render("desk/season.html", tab="tournaments", form=form)


@page(Season, Role.ORGANISER)
def change(visit: Visit, season: Season) -> HttpResponse:
    form = visit.form(SeasonForm, club=season.club, season=season)
    if form.is_valid():
        with show_refusal_on(form):
            seasons.change_season(season.pk, visit.by, **form.cleaned_data)
            return visit.done(_("Saved."), "season", season.pk)
    return visit.render("desk/season.html", tab="tournaments", form=form, season=season)
