"""A club's staff: roles, invitations and forgotten passwords."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.models import Club, Role
from sueca_club.models.players import fold
from sueca_club.services.accounts import accounts, invitations, passwords
from sueca_club.web.addresses import link_to_send
from sueca_club.web.forms.base import IdForm
from sueca_club.web.forms.clubs import InvitationForm, RoleForm, StaffForm
from sueca_club.web.page_context import Visit, mark_acted, page


@page(Club, Role.OWNER)
def staff(visit: Visit, club: Club) -> HttpResponse:
    add, invitation = visit.form(StaffForm, "add", prefix="staff"), visit.form(InvitationForm, "invite")

    def show(**made: str) -> HttpResponse:
        members = sorted(club.memberships.select_related("user"), key=lambda one: fold(one.user.username))
        forms: dict[str, Any] = {"add": add, "invitation": invitation, "roles": Role.choices}
        shown = visit.render("desk/staff.html", tab="staff", members=members, made=made, **forms)
        return mark_acted(shown, acted=bool(made))

    def add_staff(data: dict[str, Any]) -> HttpResponse:
        added = accounts.add_staff(club.pk, visit.by, data["username"], Role(data["role"]), data["password"])
        return visit.done(_("%(name)s can now sign in at the desk.") % {"name": added.user})

    def invite(data: dict[str, Any]) -> HttpResponse:
        _row, key = invitations.invite(club.pk, visit.by, Role(data["role"]), data["name"])
        note = _("Send this link, or let them scan it. It works once, for a week, and is not shown again.")
        return show(link=link_to_send(visit.request, reverse("join", args=[key])), note=note)

    if role := visit.pressed(RoleForm, "role"):
        accounts.set_role(club.pk, role["account"], visit.by, Role(role["role"]) if role["role"] else None)
        return visit.done(_("Saved."), "desk" if role["account"] == visit.request.user.pk else None)
    if revoked := visit.pressed(IdForm, "revoke"):
        invitations.revoke(club.pk, visit.by, revoked["id"])
        return visit.done(_("That link no longer works."))
    if reset := visit.pressed(RoleForm, "reset"):
        key = passwords.reset_key(club.pk, visit.by, reset["account"])
        path = reverse("new-password", args=[reset["account"], key])
        note = _("With this link they choose a new password. It works once, for a day.")
        return show(link=link_to_send(visit.request, path), note=note)
    return visit.submit(add, add_staff) or visit.submit(invitation, invite) or show()
