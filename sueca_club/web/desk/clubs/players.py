"""A club's players and partnerships at the desk."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.models import Club, Player, Role
from sueca_club.queries.entries import entries
from sueca_club.services.clubs import identities, players
from sueca_club.web.forms.players import AnonymiseForm, MergeForm, NamesForm, PlayerForm
from sueca_club.web.page_context import Visit, page, show_refusal_on


@page(Club, Role.ORGANISER)
def player_list(visit: Visit, club: Club) -> HttpResponse:
    form, search = visit.form(PlayerForm, club=club), visit.request.GET.get("search", "")
    if form.is_valid():
        with show_refusal_on(form):
            player = players.add_player(club.pk, visit.by, form.cleaned_data["name"])
            return visit.done(_("Added %(name)s.") % {"name": player}, "desk-players", club.slug)
    listed = visit.page_of(entries.players_of(club, search).select_related("rating"))
    return visit.render("desk/players.html", tab="players", form=form, page=listed, search=search)


@page(Player, Role.ORGANISER)
def player(visit: Visit, player: Player) -> HttpResponse:
    form = visit.form(PlayerForm, club=player.club, player=player)
    merge = visit.form(MergeForm, "merge", player=player)
    with show_refusal_on(form, merge):
        if form.is_valid():
            players.rename_player(player.pk, visit.by, form.cleaned_data["name"])
            return visit.done(_("Saved."), "desk-players", player.club.slug)
        if merge.is_valid():
            identities.merge_players(player.pk, visit.by, merge.cleaned_data["duplicate"])
            return visit.done(_("The two records are now one."))
    return visit.render("desk/player.html", tab="players", form=form, player=player, merge=merge)


@page(Player, Role.ORGANISER)
def anonymise(visit: Visit, player: Player) -> HttpResponse:
    form = visit.form(AnonymiseForm, player=player)
    if form.is_valid():
        with show_refusal_on(form):
            identities.anonymise_player(player.pk, visit.by, form.cleaned_data.get("texts", ()))
            return visit.done(_("The name is removed."), "desk-player", player.pk)
    return visit.render("desk/anonymise.html", tab="players", form=form, player=player)


@page(Club, Role.ORGANISER)
def partnerships(visit: Visit, club: Club) -> HttpResponse:
    form = visit.form(NamesForm, club=club)
    if form.is_valid():
        with show_refusal_on(form):
            partnership = players.add_partnership(club.pk, visit.by, form.players)
            return visit.done(_("Added %(name)s.") % {"name": partnership})
    listed = visit.page_of(entries.partnerships_of(club).select_related("rating"))
    known = entries.players_of(club)
    return visit.render("desk/partnerships.html", tab="partnerships", form=form, page=listed, known=known)
