"""Signing up for a tournament, with no account."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.models import Tournament
from sueca_club.queries.entries.door import sign_up_is_open
from sueca_club.services.entries.sign_ups import sign_up
from sueca_club.web.forms.door import SignUpForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page, show_refusal_on


@page(Tournament)
def sign_up_page(visit: Visit, tournament: Tournament) -> HttpResponse:
    form = visit.form(SignUpForm, tournament=tournament)
    if form.is_valid():
        with show_refusal_on(form):
            sign_up(tournament.pk, visit.by, **form.details)
            thanks = _("Thank you. Your name appears on this page once the organiser has approved it.")
            return visit.done(thanks, "tournament", tournament.pk)
    navigation = stage_navigation(tournament.stages.get(position=1), "now")
    return visit.render("public/sign_up.html", **navigation, form=form, is_open=sign_up_is_open(tournament))
