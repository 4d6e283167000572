"""The career of a player or a partnership."""

from django.http import HttpResponse

from sueca_club.models import Partnership, Player
from sueca_club.queries.history.careers import career_of
from sueca_club.web.charts import chart_of
from sueca_club.web.page_context import Visit, page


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
