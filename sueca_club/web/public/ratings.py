"""A club's rating ladders, and the page that explains them."""

from django.http import HttpResponse

from engine.rating import NEWCOMER_RATING
from sueca_club.models import Club
from sueca_club.queries.history import ratings
from sueca_club.queries.history.ladders import active, with_places
from sueca_club.web.page_context import Visit, page


@page(Club)
def ladder(visit: Visit, club: Club, of_pairs: bool) -> HttpResponse:
    everyone = ratings.partnership_ladder(club) if of_pairs else ratings.player_ladder(club)
    shown = visit.page_of(with_places(everyone if "all" in visit.request.GET else active(everyone)))
    return visit.render(
        "public/ratings.html",
        tab="pairs" if of_pairs else "players",
        link="partnership" if of_pairs else "player",
        page=shown,
        inactive=everyone.count() - shown.paginator.count,
    )


@page(Club)
def about_ratings(visit: Visit, club: Club) -> HttpResponse:
    return visit.render("public/about_ratings.html", tab="players", newcomer=NEWCOMER_RATING)
