"""Adding a stage, and changing its settings."""

from functools import partial

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.models import Role, Stage, Tournament
from sueca_club.services.tournaments import stages
from sueca_club.web.desk.next_step import tournament_navigation
from sueca_club.web.desk.previews import correct
from sueca_club.web.forms.rounds import RoundsForm
from sueca_club.web.forms.stages import StageForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, action, page, show_refusal_on


@page(Tournament, Role.ORGANISER)
def new_stage(visit: Visit, tournament: Tournament) -> HttpResponse:
    form = visit.form(StageForm, tournament=tournament)
    if form.is_valid():
        with show_refusal_on(form):
            stages.add_stage(tournament.pk, visit.by, form.settings())
            return visit.done(_("The stage is added."), "desk-settings", tournament.pk)
    navigation = tournament_navigation(tournament, "settings")
    return visit.render("desk/stage_settings.html", **navigation, form=form)


@page(Stage, Role.ORGANISER)
def stage_settings(visit: Visit, stage: Stage) -> HttpResponse:
    form = visit.form(StageForm, tournament=stage.tournament, stage=stage)
    if visit.asked("remove"):
        stages.remove_stage(stage.pk, visit.by)
        return visit.done(_("The stage is removed."), "desk-settings", stage.tournament_id)
    if form.is_valid():
        with show_refusal_on(form):
            back = reverse("desk-settings", args=[stage.tournament_id])
            return _change_stage(visit, stage, form.settings(), back, _("Saved."))
    navigation = stage_navigation(stage, "settings")
    can_remove = bool(navigation["stages"])
    return visit.render("desk/stage_settings.html", **navigation, form=form, can_remove=can_remove)


@action(Stage)
def set_rounds(visit: Visit, stage: Stage) -> HttpResponse:
    """Change the number of rounds, to play one more or to finish early."""
    form = RoundsForm(visit.request.POST)
    if not form.is_valid():
        return visit.back()
    back = reverse("desk-stage", args=[stage.pk])
    return _change_stage(visit, stage, {"rounds": form.cleaned_data["rounds"]}, back)


def _change_stage(
    visit: Visit, stage: Stage, changes: stages.StageSettings, back: str, message: str = ""
) -> HttpResponse:
    change = partial(stages.change_stage, stage.pk, visit.by, changes)
    return correct(visit, stage.tournament, lambda set_aside: change(), back, message=message)
