"""The site's front page, and each club's."""

from django.http import HttpResponse

from sueca_club.access.rights import clubs_seen_by
from sueca_club.models import Club
from sueca_club.queries.rounds.rounds import friendlies_of
from sueca_club.queries.tournaments.tournaments import tournaments_of
from sueca_club.services.accounts.first_run import needs_owner
from sueca_club.web.page_context import Visit, page

MAX_RECENT = 6


@page()
def home(visit: Visit) -> HttpResponse:
    clubs = visit.page_of(clubs_seen_by(visit.by))
    listed = [(club, tournaments_of(club)[:MAX_RECENT]) for club in clubs]
    return visit.render("public/home.html", page=clubs, clubs=listed, needs_owner=needs_owner())


@page(Club)
def club(visit: Visit, club: Club) -> HttpResponse:
    tournaments = visit.page_of(tournaments_of(club))
    return visit.render(
        "public/club.html",
        tab="tournaments",
        page=tournaments,
        seasons=club.seasons.order_by("-pk"),
        friendlies=friendlies_of(club)[:MAX_RECENT],
    )
