"""The door: sign-ups, the waiting list, check-in, payments and the meal."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Entry, Listing, Role, SignUp, Tournament
from sueca_club.queries.entries.accounts import bill_of, charges_entries, with_bills
from sueca_club.queries.entries.door import door_count, not_checked_in
from sueca_club.queries.entries.entries import entries_of, players_of, waiting_list
from sueca_club.services.entries import door, entries, sign_ups
from sueca_club.services.tournaments import tournaments
from sueca_club.web.addresses import address_for
from sueca_club.web.desk.entries.arrivals import describe_arrival
from sueca_club.web.desk.next_step import active_stage, can_organise, desk_navigation, tournament_navigation
from sueca_club.web.forms.door import DoorForm, TickForm
from sueca_club.web.forms.entries import EntryForm
from sueca_club.web.forms.players import PAIR
from sueca_club.web.page_context import Visit, action, page, show_refusal_on


def _counts(visit: Visit, tournament: Tournament) -> dict[str, Any]:
    can_close = visit.can(Role.ORGANISER) and not tournament.stages.filter(rounds__isnull=False).exists()
    return {
        "count": door_count(tournament),
        "missing": len(not_checked_in(tournament)) if can_close else 0,
        "has_money": charges_entries(tournament),
    }


@page(Tournament, Role.DOORKEEPER)
def door_list(visit: Visit, tournament: Tournament) -> HttpResponse:
    form = visit.form(DoorForm, initial=vars(tournament))
    if visit.asked("close"):
        count = len(door.close_check_in(tournament.pk, visit.by))
        message = ngettext(
            "%(count)d entry is moved to the waiting list.",
            "%(count)d entries are moved to the waiting list.",
            count,
        )
        return visit.done(message % {"count": count})
    if form.is_valid():
        with show_refusal_on(form):
            tournaments.change_tournament(tournament.pk, visit.by, **form.cleaned_data)
            return visit.done(_("Saved."))
    return visit.render(
        "desk/door.html",
        **desk_navigation(visit, active_stage(tournament), "door"),
        **_counts(visit, tournament),
        form=form,
        rows=with_bills(tournament, entries_of(tournament)),
        waiting_rows=with_bills(tournament, waiting_list(tournament)),
        can_organise=can_organise(visit, tournament),
        shows_sign_ups=visit.can(Role.ORGANISER)
        and (tournament.takes_sign_ups or tournament.sign_ups.exists()),
        sign_ups=tournament.sign_ups.all(),
        address=(address := address_for(visit.request)),
        link=address.link(reverse("sign-up", args=[tournament.pk])),
    )


@action(Entry, Role.DOORKEEPER)
def tick(visit: Visit, entry: Entry) -> HttpResponse:
    form, fault = TickForm(visit.request.POST), ""
    if form.is_valid():
        notes = {name: value for name, value in form.cleaned_data.items() if value is not None}
        try:
            entry = door.update_door_details(entry.pk, visit.by, **notes)
        except (Conflict, Invalid) as refusal:
            if not visit.is_htmx:
                raise
            fault = refusal.detail
    if not visit.is_htmx:
        return visit.back()
    return visit.render(
        "desk/parts/door_update.html",
        **_counts(visit, entry.tournament),
        tournament=entry.tournament,
        entry=entry,
        bill=bill_of(entry),
        fault=fault,
    )


@action(Entry)
def admit(visit: Visit, entry: Entry) -> HttpResponse:
    return visit.back(describe_arrival(entries.set_listing(entry.pk, visit.by, Listing.ENTERED)))


@page(SignUp, Role.ORGANISER)
def answer_sign_up(visit: Visit, sign_up: SignUp) -> HttpResponse:
    """Approve or decline a sign-up. The door's buttons post here, and see the page if a name is in doubt."""
    tournament = sign_up.tournament
    typed = {**dict(zip(PAIR, sign_up.players, strict=False)), "name": sign_up.name}
    if visit.asked("decline"):
        sign_ups.decline(sign_up.pk, visit.by)
        return visit.done(_("The sign-up is declined."), "desk-door", tournament.pk)
    if visit.asked("approve"):
        form = EntryForm(typed, tournament=tournament)
    else:
        form = visit.form(EntryForm, tournament=tournament, initial=typed)
    if form.is_valid():
        with show_refusal_on(form):
            entry = sign_ups.approve(sign_up.pk, visit.by, form.players, form.cleaned_data["name"])
            return visit.done(describe_arrival(entry), "desk-door", tournament.pk)
    return visit.render(
        "desk/sign_up.html",
        **tournament_navigation(tournament, "door"),
        sign_up=sign_up,
        form=form,
        known=players_of(tournament.club),
    )
