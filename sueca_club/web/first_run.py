"""The welcome page of a new site, which its one-time link opens."""

from typing import Any

from django.contrib.auth import login, logout
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.access.rights import SITE
from sueca_club.backups import loading, restoring, scratch
from sueca_club.backups.container import Kind
from sueca_club.models import Club
from sueca_club.services.accounts import first_run
from sueca_club.web.forms.accounts import AccountForm
from sueca_club.web.forms.backups import RestoreForm
from sueca_club.web.forms.base import name_field
from sueca_club.web.forms.clubs import NewClubForm
from sueca_club.web.page_context import Visit, page, show_refusal_on


class FirstRunForm(AccountForm):
    name = name_field(_("Name of your club"), required=False)
    time_zone = NewClubForm.base_fields["time_zone"]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if "demo" in self.data or "keep" in self.data:
            data["name"] = ""
        elif data.get("name") == "":
            self.add_error("name", gettext("Name your club, or look round the demo club first."))


@page()
def set_up_site(visit: Visit, key: str) -> HttpResponse:
    first_run.check_key(key)
    form = visit.form(FirstRunForm)
    restore = RestoreForm.of(visit, "restore")
    if not restoring.holds_data():
        del restore.fields["replace"]
    with show_refusal_on(form, restore):
        if form.is_valid():
            return _make_account(visit, key, form.cleaned_data)
        if restore.is_valid():
            return _restore(visit, key, restore.cleaned_data)
    return visit.render("account/first_run.html", form=form, restore=restore, has_clubs=Club.objects.exists())


def _make_account(visit: Visit, key: str, data: dict[str, Any]) -> HttpResponse:
    if "keep" in visit.request.POST:
        login(visit.request, first_run.make_owner(key, data["username"], data["password"]))
        return visit.done("", "desk")
    user, club = first_run.set_up_site(
        key, data["username"], data["password"], data["name"], data["time_zone"]
    )
    login(visit.request, user)
    return visit.done("", "desk-club", club.slug)


def _restore(visit: Visit, key: str, data: dict[str, Any]) -> HttpResponse:
    with scratch.opened(data["file"]) as archive:
        if archive.manifest.kind is Kind.CLUB:
            club = loading.load_club(archive, SITE)
            return visit.done(gettext("%(club)s is loaded. Now make your account.") % {"club": club})
        restoring.restore(archive, replace=data.get("replace", False), first_run_key=key)
    logout(visit.request)
    if first_run.needs_owner():
        return visit.done(gettext("The backup is restored. Now make the account that runs this site."))
    return visit.done(gettext("The backup is restored. Sign in as you did before."), "login")
