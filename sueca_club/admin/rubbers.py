"""The admin page for rubbers."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.models import Rubber
from sueca_club.queries.entries.entries import WITH_PLAYERS
from sueca_club.queries.rounds.rounds import SEATS, WITH_PAIRS
from sueca_club.wording import play


@admin.register(Rubber)
class RubberAdmin(admin.ModelAdmin[Rubber]):
    """Lists rubbers, read-only. Scores are corrected at the desk, where the rules and the log apply."""

    list_display = ("number", "tournament", "match", "sides", "games", "desk")
    fields = list_display
    list_filter = ("match__club",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rubber]:
        seated = (f"{seat}__{lookup}" for seat in SEATS for lookup in WITH_PLAYERS)
        lookups = ("round__stage__tournament", *WITH_PAIRS, *seated)
        return super().get_queryset(request).select_related(*(f"match__{lookup}" for lookup in lookups))

    @admin.display(description=_("tournament"))
    def tournament(self, rubber: Rubber) -> str:
        return str(rubber.match.tournament or "")

    @admin.display(description=_("sides"))
    def sides(self, rubber: Rubber) -> str:
        return " – ".join(play.side_names(rubber.match).values())

    @admin.display(description=_("games"))
    def games(self, rubber: Rubber) -> str:
        return "".join(map(play.score, rubber.match.rubber_games[rubber.number - 1 : rubber.number]))

    @admin.display(description=_("desk"))
    def desk(self, rubber: Rubber) -> str:
        url = reverse("desk-match", args=[rubber.match_id])
        return format_html('<a href="{}">{}</a>', url, gettext("Open at the desk"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Rubber | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Rubber | None = None) -> bool:
        return False
