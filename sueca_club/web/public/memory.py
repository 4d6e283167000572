"""A club between its events: the ladders, careers, seasons and the roll of honour."""

from functools import cache

from django.http import HttpResponse
from django.template.loader import render_to_string

from engine.rating import NEWCOMER_RATING
from sueca_club.models import Club, Partnership, Player, Season
from sueca_club.queries import ratings
from sueca_club.queries.careers import career_of
from sueca_club.queries.ladders import active, with_places
from sueca_club.queries.seasons import played_out, podiums, table_of
from sueca_club.web.charts import chart_of
from sueca_club.web.visits import Visit, page

EDITIONS_A_PAGE = 20
# A year of weekly evenings.
SEASON_COLUMNS = 53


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


def _career(visit: Visit, who: Player | Partnership, tab: str, link: str) -> HttpResponse:
    career = career_of(who)
    return visit.render(
        "public/career.html", tab=tab, link=link, who=who, career=career, chart=chart_of(career.chart)
    )


@page(Player)
def player(visit: Visit, player: Player) -> HttpResponse:
    return _career(visit, player, "players", "player")


@page(Partnership)
def partnership(visit: Visit, partnership: Partnership) -> HttpResponse:
    return _career(visit, partnership, "pairs", "partnership")


@page(Club)
def honours(visit: Visit, club: Club) -> HttpResponse:
    editions = visit.page_of(played_out(club.tournaments.all()).reverse(), EDITIONS_A_PAGE)
    listed = podiums(club, list(editions))
    return visit.render("public/honours.html", tab="honours", page=editions, editions=listed)


@page(Season)
def season(visit: Visit, season: Season) -> HttpResponse:
    """The totals, with a column for each tournament. A very long season shows its latest first."""
    latest = visit.page_of(played_out(season.tournaments.all()).reverse(), SEASON_COLUMNS)
    columns = list(latest)[::-1]

    # A table has thousands of cells, in a few dozen kinds.
    @cache
    def cell(place: int, points: int, counted: bool) -> str:
        return render_to_string(
            "public/season_cell.html", {"place": place, "points": points, "counted": counted}
        )

    rows = []
    for row, who in table_of(season):
        cells = {one.tournament: cell(one.place, one.points, one.counted) for one in row.results}
        rows.append((row, who, [cells.get(tournament.pk, "") for tournament in columns]))
    link = "partnership" if season.of_pairs else "player"
    return visit.render(
        "public/season.html",
        tab="tournaments",
        season=season,
        page=latest,
        columns=columns,
        rows=rows,
        link=link,
    )
