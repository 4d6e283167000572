"""The bin at the desk, for tournaments and for clubs."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.access.rights import binned_clubs_of
from sueca_club.models import Club, Role, Tournament
from sueca_club.queries.tournaments.tournaments import binned_tournaments
from sueca_club.services.clubs import bins
from sueca_club.web.accounts import require_user
from sueca_club.web.forms.clubs import EmptyBinForm
from sueca_club.web.page_context import Visit, action, page


@action(Tournament)
def bin_tournament(visit: Visit, tournament: Tournament) -> HttpResponse:
    bins.bin_tournament(tournament.pk, visit.by)
    return visit.done(_("%(name)s is in the bin.") % {"name": tournament}, "desk-club", tournament.club.slug)


@action(Tournament)
def restore_tournament(visit: Visit, tournament: Tournament) -> HttpResponse:
    bins.bin_tournament(tournament.pk, visit.by, binned=False)
    return visit.done(_("%(name)s is restored.") % {"name": tournament}, "desk-club", tournament.club.slug)


@action(Club, Role.OWNER)
def bin_club(visit: Visit, club: Club) -> HttpResponse:
    bins.bin_club(club.pk, visit.by)
    return visit.done(_("%(name)s is in the bin.") % {"name": club}, "desk")


@action(Club, Role.OWNER)
def restore_club(visit: Visit, club: Club) -> HttpResponse:
    bins.bin_club(club.pk, visit.by, binned=False)
    return visit.done(_("%(name)s is restored.") % {"name": club}, "desk-club", club.slug)


@action(Club, Role.OWNER)
def empty_bin(visit: Visit, club: Club) -> HttpResponse:
    bins.empty_bin(club.pk, visit.by, EmptyBinForm(visit.request.POST).agreed_ids())
    return visit.done(_emptied_message(binned_tournaments(club)), "desk-club", club.slug)


@page(methods=("POST",))
def empty_bin_of_clubs(visit: Visit) -> HttpResponse:
    require_user(visit)
    bins.empty_bin_of_clubs(visit.by, EmptyBinForm(visit.request.POST).agreed_ids())
    return visit.done(_emptied_message(binned_clubs_of(visit.by)), "desk")


def _emptied_message(left: Iterable[object]) -> str:
    if names := ", ".join(map(str, left)):
        message = _("What you saw in the bin is deleted. Put there since, and kept: %(names)s.")
        return message % {"names": names}
    return _("The bin is emptied.")
