"""The entry list, and the page that changes, withdraws or disqualifies one entry."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.history import ByeKind, Status
from sueca_club.exceptions import Conflict, NotFound
from sueca_club.models import Entry, Listing, Role, Stage, Tournament
from sueca_club.queries.entries.entries import entries_of, players_of
from sueca_club.queries.rounds.rounds import walkovers_already_given
from sueca_club.queries.rounds.stage_history import published_rounds
from sueca_club.services.entries import attendance, door, entries, from_places
from sueca_club.services.entries.merging import merge_entries
from sueca_club.web.addresses import address_for, pad_path
from sueca_club.web.desk.entries.arrivals import describe_arrival
from sueca_club.web.desk.next_step import active_stage, desk_navigation, planned_rounds
from sueca_club.web.desk.previews import Ask, correct
from sueca_club.web.forms.base import IdForm
from sueca_club.web.forms.door import ContactForm
from sueca_club.web.forms.entries import (
    AbsenceForm,
    DisqualifyForm,
    EntryChangeForm,
    EntryForm,
    EntryMergeForm,
    FromPlacesForm,
    LotForm,
)
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page, show_refusal_on
from sueca_club.wording import play


@page(Tournament, Role.ORGANISER)
def entry_list(visit: Visit, tournament: Tournament) -> HttpResponse:
    form, lot = visit.form(EntryForm, tournament=tournament), visit.form(LotForm, "lot", club=tournament.club)
    placed = visit.form(FromPlacesForm, "from", tournament=tournament)
    with show_refusal_on(form, lot, placed):
        if form.is_valid():
            entry = entries.add_entry(tournament.pk, visit.by, form.players, **form.details)
            return visit.done(describe_arrival(entry))
        if lot.is_valid():
            count = len(entries.add_entries_by_lot(tournament.pk, visit.by, lot.cleaned_data["names"]))
            message = ngettext("%(count)d pair is drawn.", "%(count)d pairs are drawn.", count)
            return visit.done(message % {"count": count})
        if placed.is_valid():
            return _add_from_places(visit, tournament, placed.cleaned_data)
    stage, listed = active_stage(tournament), entries_of(tournament)
    return visit.render(
        "desk/entries.html",
        **desk_navigation(visit, stage, "entries"),
        form=form,
        lot=lot,
        placed=placed,
        starts_with_names=not (lot.is_bound or placed.is_bound),
        shows_details=any(field.value() for field in form.detail_fields),
        entries=listed,
        awaits_first_entry=not listed and not tournament.finished,
        known=players_of(tournament.club),
        awards=play.awards(stage.format_rules, stage.plan),
    )


def _add_from_places(visit: Visit, tournament: Tournament, data: dict[str, Any]) -> HttpResponse:
    added = from_places.add_entries_from(
        tournament.pk, visit.by, data["tournament"], data["first"], data["last"]
    )
    if not added:
        return visit.done(_("They are all entered already."))
    message = ngettext("%(count)d entry is added.", "%(count)d entries are added.", len(added))
    return visit.done(message % {"count": len(added)})


@page(Entry, Role.ORGANISER)
def entry(visit: Visit, entry: Entry) -> HttpResponse:
    if entry.listing is Listing.OFF:
        raise NotFound
    if visit.asked("withdraw"):
        return _set_status(visit, entry, Status.WITHDRAWN)
    if visit.asked("reinstate"):
        return _reinstate(visit, entry)
    if visit.asked("remove"):
        return _take_off_list(visit, entry)
    if visit.asked("key"):
        entries.replace_key(entry.pk, visit.by)
        return visit.done(_("The old key no longer works."))
    if standing_down := visit.pressed(IdForm, "reserve"):
        door.bring_on_reserve(entry.pk, visit.by, standing_down["id"])
        return visit.done(_("%(player)s plays from the next match.") % {"player": entry.reserve})

    stage = active_stage(entry.tournament)
    form = visit.form(EntryChangeForm, entry=entry)
    contact = visit.form(ContactForm, "contact", entry=entry)
    following = published_rounds(stage) + 1
    absence = visit.form(AbsenceForm, "absence", rounds=planned_rounds(stage), following=following)
    disqualify = visit.form(DisqualifyForm, "disqualify")
    merge = visit.form(EntryMergeForm, "merge", entry=entry)
    with show_refusal_on(form, contact, absence, disqualify, merge):
        if merge.is_valid():
            merge_entries(entry.pk, visit.by, merge.cleaned_data["duplicate"])
            return visit.done(_("They are now one entry."))
        if form.is_valid():
            entries.change_entry(
                entry.pk, visit.by, form.players, swap_numbers=form.swaps_numbers, **form.details
            )
            return visit.done(_("Saved."), "desk-entries", entry.tournament_id)
        if contact.is_valid():
            reserve = next(iter(contact.players), None)
            door.update_door_details(entry.pk, visit.by, phone=contact.cleaned_data["phone"], reserve=reserve)
            return visit.done(_("Saved."))
        if absence.is_valid():
            return _set_absence(visit, entry, stage, absence.cleaned_data)
        if disqualify.is_valid():
            return _set_status(visit, entry, Status.DISQUALIFIED, disqualify.cleaned_data["reason"])

    return visit.render(
        "desk/entry.html",
        **stage_navigation(stage, "entries"),
        entry=entry,
        address=(address := address_for(visit.request)),
        pad_link=address.link(pad_path(entry.key)),
        form=form,
        contact=contact,
        contact_is_open=contact.is_bound or entry.phone or entry.reserve,
        can_use_reserve=entry.reserve and not entry.tournament.finished,
        walkovers=walkovers_already_given(entry).select_related("round__stage"),
        disqualify=disqualify,
        merge=merge,
        can_disqualify=entry.status != Status.DISQUALIFIED and not entry.waiting,
        absence=absence if stage.format_rules.bye and not entry.waiting else None,
        absences=entry.byes.filter(stage=stage).exclude(kind=ByeKind.DRAWN).order_by("round_number"),
        known=players_of(entry.tournament.club),
    )


def _set_absence(visit: Visit, entry: Entry, stage: Stage, data: dict[str, Any]) -> HttpResponse:
    kind = ByeKind(data["kind"]) if data["kind"] else None
    attendance.set_absence(stage.pk, visit.by, entry.pk, data["round"], kind)
    return visit.done(_("Saved."))


def _set_status(visit: Visit, entry: Entry, status: Status, reason: str = "") -> HttpResponse:
    keep = visit.request.POST.get("walkovers") == "keep"
    change = partial(attendance.set_status, entry.pk, visit.by, status, reason, keep_walkovers=keep)
    back = reverse("desk-entry", args=[entry.pk])
    return correct(visit, entry.tournament, change, back, ask=Ask.ALWAYS, message=_("Saved."))


def _reinstate(visit: Visit, entry: Entry) -> HttpResponse:
    if walkovers_already_given(entry) and "walkovers" not in visit.request.POST:
        raise Conflict("walkovers_given", _("Say what becomes of the walkovers that were already given."))
    return _set_status(visit, entry, Status.ACTIVE)


def _take_off_list(visit: Visit, entry: Entry) -> HttpResponse:
    change = partial(entries.set_listing, entry.pk, visit.by, Listing.OFF)
    back = reverse("desk-entries", args=[entry.tournament_id])
    message = _("%(entry)s is off the list.") % {"entry": entry}
    return correct(visit, entry.tournament, lambda set_aside: change(), back, message=message)
