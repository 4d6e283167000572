"""The admin pages for clubs, players and partnerships."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from sueca_club.access.rights import Actor
from sueca_club.admin.base import M, ServiceAdmin
from sueca_club.models import Club, Partnership, Player
from sueca_club.models.players import fold
from sueca_club.services.clubs import clubs, players


@admin.register(Club)
class ClubAdmin(ServiceAdmin[Club]):
    list_display = fields = ("name", "slug", "time_zone", "public")
    search_fields = ("name", "slug")
    ordering = ("name",)
    prepopulated_fields = {"slug": ("name",)}

    def write(self, by: Actor, record: Club, *, exists: bool) -> Club:
        settings: dict[str, Any] = {name: getattr(record, name) for name in self.fields}
        return clubs.change_club(record.pk, by, **settings) if exists else clubs.create_club(by, **settings)


class FoldedSearchAdmin(ServiceAdmin[M]):
    """Searches names without regard to accents or case."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        return super().get_search_results(request, queryset, fold(search_term))


@admin.register(Player)
class PlayerAdmin(FoldedSearchAdmin[Player]):
    list_display = ("name", "club", "id")
    list_filter = ("club",)
    search_fields = ("folded",)
    ordering = ("folded", "pk")

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> tuple[str, ...]:
        return ("club",) if obj else ()

    def write(self, by: Actor, record: Player, *, exists: bool) -> Player:
        if exists:
            return players.rename_player(record.pk, by, record.name)
        return players.add_player(record.club_id, by, record.name)


class PartnershipForm(ModelForm):  # type: ignore[type-arg]
    def _get_validation_exclusions(self) -> set[str]:
        # The service puts the two in order, so the form must not check that constraint.
        return {*super()._get_validation_exclusions(), "first", "second"}  # type: ignore[misc]


@admin.register(Partnership)
class PartnershipAdmin(FoldedSearchAdmin[Partnership]):
    """Adds partnerships. One cannot be edited, because results depend on who its two players are."""

    form = PartnershipForm
    list_display = ("__str__", "club")
    list_filter = ("club",)
    list_select_related = ("first", "second", "club")
    search_fields = ("first__folded", "second__folded")
    ordering = ("first__folded", "second__folded", "pk")
    # Names repeat, so players are picked from the list that shows their club.
    raw_id_fields = ("first", "second")

    def write(self, by: Actor, record: Partnership, *, exists: bool) -> Partnership:
        return players.add_partnership(record.club_id, by, [record.first_id, record.second_id])

    def has_change_permission(self, request: HttpRequest, obj: Partnership | None = None) -> bool:
        return False
