"""The entry list, and one entry's comings and goings."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.history import ByeKind, Status
from sueca_club.exceptions import Conflict, NotFound
from sueca_club.models import Entry, Listing, Role, Tournament
from sueca_club.queries.entries.entries import entries_of, players_of
from sueca_club.queries.rounds.rounds import walkovers_already_given
from sueca_club.queries.rounds.stage_history import published_rounds
from sueca_club.services.entries import attendance, door, entries
from sueca_club.web.addresses import address_for, pad_link
from sueca_club.web.desk.next_step import active_stage, desk_navigation, planned_rounds
from sueca_club.web.desk.previews import Ask, correct
from sueca_club.web.forms.base import IdForm
from sueca_club.web.forms.door import ContactForm
from sueca_club.web.forms.entries import AbsenceForm, DisqualifyForm, EntryChangeForm, EntryForm, LotForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page
from sueca_club.wording import play
from sueca_club.wording.door import entered


@page(Tournament, Role.ORGANISER)
def entry_list(visit: Visit, tournament: Tournament) -> HttpResponse:
    form, lot = visit.form(EntryForm, tournament=tournament), visit.form(LotForm, "lot", club=tournament.club)

    def enter(data: dict[str, Any]) -> HttpResponse:
        entry = entries.add_entry(tournament.pk, visit.by, form.players, **form.details)
        return visit.done(entered(entry))

    def draw_partners(data: dict[str, Any]) -> HttpResponse:
        count = len(entries.add_entries_by_lot(tournament.pk, visit.by, data["names"]))
        return visit.done(
            ngettext("%(count)d pair is drawn.", "%(count)d pairs are drawn.", count) % {"count": count}
        )

    stage = active_stage(tournament)
    return (
        visit.submit(form, enter)
        or visit.submit(lot, draw_partners)
        or visit.render(
            "desk/entries.html",
            **desk_navigation(stage, "entries"),
            form=form,
            lot=lot,
            entries=entries_of(tournament),
            known=players_of(tournament.club),
            awards=play.awards(stage.format_rules, stage.plan),
        )
    )


@page(Entry, Role.ORGANISER)
def entry(visit: Visit, entry: Entry) -> HttpResponse:
    if entry.listing is Listing.OFF:
        raise NotFound
    tournament, here = entry.tournament, reverse("desk-entry", args=[entry.pk])
    stage = active_stage(tournament)
    form, disqualify = visit.form(EntryChangeForm, entry=entry), visit.form(DisqualifyForm, "disqualify")
    absence = visit.form(
        AbsenceForm, "absence", rounds=planned_rounds(stage), following=published_rounds(stage) + 1
    )

    contact = visit.form(ContactForm, "contact", entry=entry)

    def save_contact(data: dict[str, Any]) -> HttpResponse:
        door.update_door_details(
            entry.pk, visit.by, phone=data["phone"], reserve=next(iter(contact.players), None)
        )
        return visit.done(_("Saved."))

    def save(data: dict[str, Any]) -> HttpResponse:
        entries.change_entry(entry.pk, visit.by, form.players, **form.details)
        return visit.done(_("Saved."), "desk-entries", tournament.pk)

    def set_status(status: Status, reason: str = "") -> HttpResponse:
        keep = visit.request.POST.get("walkovers") == "keep"

        def change(agreed: bool) -> None:
            attendance.set_status(entry.pk, visit.by, status, reason, set_aside=agreed, keep_walkovers=keep)

        return correct(visit, tournament, change, here, ask=Ask.ALWAYS, message=_("Saved."))

    def set_absence(data: dict[str, Any]) -> HttpResponse:
        attendance.set_absence(
            stage.pk, visit.by, entry.pk, data["round"], ByeKind(data["kind"]) if data["kind"] else None
        )
        return visit.done(_("Saved."))

    walkovers = walkovers_already_given(entry).select_related("round__stage")
    if visit.asked("reinstate") and walkovers and "walkovers" not in visit.request.POST:
        raise Conflict("walkovers_given", _("Say what becomes of the walkovers that were already given."))
    if visit.asked("withdraw") or visit.asked("reinstate"):
        return set_status(Status.WITHDRAWN if visit.asked("withdraw") else Status.ACTIVE)
    if standing_down := visit.pressed(IdForm, "reserve"):
        door.bring_on_reserve(entry.pk, visit.by, standing_down["id"])
        return visit.done(_("%(player)s plays from the next match.") % {"player": entry.reserve})
    if visit.asked("key"):
        entries.replace_key(entry.pk, visit.by)
        return visit.done(_("The old key no longer works."))
    if visit.asked("remove"):
        return correct(
            visit,
            tournament,
            lambda _agreed: entries.set_listing(entry.pk, visit.by, Listing.OFF),
            reverse("desk-entries", args=[tournament.pk]),
            message=_("%(entry)s is off the list.") % {"entry": entry},
        )
    return (
        visit.submit(form, save)
        or visit.submit(disqualify, lambda data: set_status(Status.DISQUALIFIED, data["reason"]))
        or visit.submit(contact, save_contact)
        or visit.submit(absence, set_absence)
        or visit.render(
            "desk/entry.html",
            **stage_navigation(stage, "entries"),
            entry=entry,
            pad_link=pad_link(address_for(visit.request), entry.key),
            form=form,
            contact=contact,
            walkovers=walkovers,
            disqualify=disqualify,
            absence=absence if stage.format_rules.bye and not entry.waiting else None,
            absences=entry.byes.filter(stage=stage).exclude(kind=ByeKind.DRAWN).order_by("round_number"),
            known=players_of(tournament.club),
        )
    )
