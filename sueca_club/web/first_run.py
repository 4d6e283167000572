"""The page behind the one-time link."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.services import first_run
from sueca_club.web.forms.accounts import NewClubForm, password_field
from sueca_club.web.forms.base import Form, name_field
from sueca_club.web.visits import Visit, page


class FirstRunForm(Form):
    username = forms.CharField(
        label=_("Your username"), max_length=150, widget=forms.TextInput({"autofocus": True})
    )
    password = password_field(_("Password"), help_text=_("At least 8 characters."))
    again = password_field(_("Password again"))
    name = name_field(_("Name of your club"), required=False)
    time_zone = NewClubForm.base_fields["time_zone"]

    def clean(self) -> None:
        data = self.cleaned_data
        if "again" in data and data.get("password") != data["again"]:
            self.add_error("again", gettext("The two passwords differ."))
        if "demo" in self.data:
            data["name"] = ""
        elif data.get("name") == "":
            self.add_error("name", gettext("Name your club, or look round the demo club first."))


@page()
def set_up_site(visit: Visit, key: str) -> HttpResponse:
    first_run.check_key(key)
    form = visit.form(FirstRunForm)

    def write(data: dict[str, Any]) -> HttpResponse:
        user, club = first_run.set_up_site(
            key, data["username"], data["password"], data["name"], data["time_zone"]
        )
        login(visit.request, user)
        return visit.done("", "desk-club", club.slug)

    return visit.submit(form, write) or visit.render("account/first_run.html", form=form)
