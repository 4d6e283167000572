"""A club's own pages: its tournaments and settings."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.access.rights import binned_clubs_of, clubs_run_by, require_site_owner
from sueca_club.models import Club, Role
from sueca_club.queries.tournaments.tournaments import binned_tournaments, marking_unstarted, tournaments_of
from sueca_club.services.clubs import clubs
from sueca_club.web.accounts import signed_in
from sueca_club.web.forms.clubs import ClubForm, NewClubForm, WordsForm
from sueca_club.web.page_context import Visit, page


@page()
def choose_club(visit: Visit) -> HttpResponse:
    signed_in(visit)
    own = list(clubs_run_by(visit.by))
    if len(own) == 1 and "all" not in visit.request.GET:
        return visit.done("", "desk-club", own[0].slug)
    return visit.render("desk/clubs.html", clubs=own, binned=binned_clubs_of(visit.by))


@page()
def new_club(visit: Visit) -> HttpResponse:
    require_site_owner(visit.by)
    form = visit.form(NewClubForm)

    def write(data: dict[str, Any]) -> HttpResponse:
        return visit.done("", "desk-club", clubs.create_club(visit.by, owner=visit.by.user, **data).slug)

    return visit.submit(form, write) or visit.render("desk/new_club.html", form=form)


@page(Club, Role.SCORER)
def tournaments(visit: Visit, club: Club) -> HttpResponse:
    listed = visit.page_of(marking_unstarted(tournaments_of(club)))
    return visit.render(
        "desk/tournaments.html",
        tab="tournaments",
        page=listed,
        last=tournaments_of(club).order_by("pk").last(),
        binned=marking_unstarted(binned_tournaments(club)) if visit.can(Role.ORGANISER) else (),
    )


@page(Club, Role.OWNER)
def settings(visit: Visit, club: Club) -> HttpResponse:
    form = visit.form(ClubForm, initial=vars(club))
    words = visit.form(WordsForm, "words", initial=club.words)

    def save(data: dict[str, Any]) -> HttpResponse:
        clubs.change_club(club.pk, visit.by, **data)
        return visit.done(_("Saved."))

    return (
        visit.submit(form, save)
        or visit.submit(words, lambda data: save({"words": data}))
        or visit.render("desk/club_settings.html", tab="settings", form=form, words=words)
    )
