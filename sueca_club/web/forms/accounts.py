"""Clubs and staff."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.input_limits import USERNAME_LENGTH
from sueca_club.models import Role
from sueca_club.services.clubs import time_zones
from sueca_club.web.forms.base import EditForm, Form, name_field, number_field
from sueca_club.wording.club_words import USUAL, WORD_LENGTH


def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]


def password_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class AccountForm(Form):
    username = forms.CharField(
        label=_("Your username"), max_length=USERNAME_LENGTH, widget=forms.TextInput({"autofocus": True})
    )
    password = password_field(_("Password"), help_text=_("At least 8 characters."))
    again = password_field(_("Password again"))

    def clean(self) -> None:
        data = self.cleaned_data
        if "again" in data and data.get("password") != data["again"]:
            self.add_error("again", gettext("The two passwords differ."))


class SignInForm(auth_forms.AuthenticationForm, Form):
    """Django's form, held to the site's limits on length."""


class NewPasswordForm(auth_forms.SetPasswordForm, Form):  # type: ignore[type-arg]
    """Django's form, held to the site's limits on length."""


class PasswordChangeForm(auth_forms.PasswordChangeForm, Form):
    """Django's form, held to the site's limits on length."""


class NewClubForm(Form):
    name = name_field(_("Name of the club"), autofocus=True)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        initial="Europe/Lisbon",
        widget=forms.Select({"data-local-zone": True}),
    )


class ClubForm(EditForm):
    name = name_field(_("Name of the club"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones)
    public = forms.BooleanField(label=_("Anyone may see its tables, standings and ratings"), required=False)
    rates_friendlies = forms.BooleanField(label=_("Friendlies count towards ratings"), required=False)
    shows_chances = forms.BooleanField(label=_("Show each side’s chance before a match"), required=False)


class StaffForm(Form):
    username = forms.CharField(
        label=_("Username"), max_length=USERNAME_LENGTH, widget=forms.TextInput({"autocomplete": "off"})
    )
    password = password_field(_("Password"), help_text=_("At least 8 characters."))
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class InvitationForm(Form):
    name = name_field(_("Who it is for"), required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class RoleForm(Form):
    account = number_field(1)
    role = forms.ChoiceField(choices=Role.choices, required=False)


class TokenForm(Form):
    name = name_field(_("What it is for"))


class IdForm(Form):
    id = number_field(1)


class WordsForm(EditForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, usual in USUAL.items():
            self.fields[key] = forms.CharField(label=usual, max_length=WORD_LENGTH, required=False)
