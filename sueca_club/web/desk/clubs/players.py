"""Players, partnerships and friendlies."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.models import Club, Player, Role
from sueca_club.queries.entries import entries
from sueca_club.services.clubs import identities, players
from sueca_club.web.forms.players import AnonymiseForm, MergeForm, NamesForm, PlayerForm
from sueca_club.web.page_context import Visit, page


@page(Club, Role.ORGANISER)
def player_list(visit: Visit, club: Club) -> HttpResponse:
    form, search = visit.form(PlayerForm, club=club), visit.request.GET.get("search", "")

    def write(data: dict[str, Any]) -> HttpResponse:
        player = players.add_player(club.pk, visit.by, data["name"])
        return visit.done(_("Added %(name)s.") % {"name": player}, "desk-players", club.slug)

    listed = visit.page_of(entries.players_of(club, search).select_related("rating"))
    return visit.submit(form, write) or visit.render(
        "desk/players.html", tab="players", form=form, page=listed, search=search
    )


@page(Player, Role.ORGANISER)
def player(visit: Visit, player: Player) -> HttpResponse:
    form = visit.form(PlayerForm, club=player.club, player=player)

    def write(data: dict[str, Any]) -> HttpResponse:
        players.rename_player(player.pk, visit.by, data["name"])
        return visit.done(_("Saved."), "desk-players", player.club.slug)

    def merge_in(data: dict[str, Any]) -> HttpResponse:
        identities.merge_players(player.pk, visit.by, data["duplicate"])
        return visit.done(_("The two records are now one."))

    merge = visit.form(MergeForm, "merge", player=player)
    return (
        visit.submit(form, write)
        or visit.submit(merge, merge_in)
        or visit.render("desk/player.html", tab="players", form=form, player=player, merge=merge)
    )


@page(Player, Role.ORGANISER)
def anonymise(visit: Visit, player: Player) -> HttpResponse:
    form = visit.form(AnonymiseForm, player=player)

    def write(data: dict[str, Any]) -> HttpResponse:
        identities.anonymise_player(player.pk, visit.by, data.get("texts", ()))
        return visit.done(_("The name is removed."), "desk-player", player.pk)

    return visit.submit(form, write) or visit.render(
        "desk/anonymise.html", tab="players", form=form, player=player
    )


@page(Club, Role.ORGANISER)
def partnerships(visit: Visit, club: Club) -> HttpResponse:
    form = visit.form(NamesForm, club=club)

    def write(data: dict[str, Any]) -> HttpResponse:
        return visit.done(
            _("Added %(name)s.") % {"name": players.add_partnership(club.pk, visit.by, form.players)}
        )

    listed = visit.page_of(entries.partnerships_of(club).select_related("rating"))
    return visit.submit(form, write) or visit.render(
        "desk/partnerships.html", tab="partnerships", form=form, page=listed, known=entries.players_of(club)
    )
