"""The end of the night at the desk: prizes, and results to pass on."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.exports import spreadsheets
from sueca_club.models import Role, Tournament
from sueca_club.services.tournaments.prizes import set_prizes
from sueca_club.web.desk.next_step import active_stage, desk_navigation
from sueca_club.web.forms.prizes import PrizesForm
from sueca_club.web.page_context import Visit, page
from sueca_club.web.public.exports import sharing_context


@page(Tournament, Role.SCORER)
def results(visit: Visit, tournament: Tournament) -> HttpResponse:
    frame = desk_navigation(active_stage(tournament), "results")
    # The page is about the whole tournament, so it offers no choice of stage.
    frame["stages"] = []
    return visit.render("desk/results.html", **frame, **sharing_context(visit, tournament))


@page(Tournament, Role.ORGANISER)
def prizes(visit: Visit, tournament: Tournament) -> HttpResponse:
    form = visit.form(PrizesForm, tournament=tournament)

    def write(data: dict[str, Any]) -> HttpResponse:
        set_prizes(tournament.pk, visit.by, form.offers())
        return visit.done(_("The prizes are saved."), "desk-results", tournament.pk)

    return visit.submit(form, write) or visit.render(
        "desk/prizes.html", tournament=tournament, stage=active_stage(tournament), tab="results", form=form
    )


@page(Tournament, Role.ORGANISER)
def entries_file(visit: Visit, tournament: Tournament, extension: str) -> HttpResponse:
    return spreadsheets.export(tournament, "entries", extension, door=True).response(visit.request)
