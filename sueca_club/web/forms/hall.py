"""Forms for the phones in the hall: the site's address, the Wi-Fi, and who confirms a sheet."""

from django import forms
from django.utils.translation import gettext_lazy as _

from sueca_club.models import ConfirmedBy
from sueca_club.web.forms.base import Form


class ConfirmedByForm(Form):
    confirmed_by = forms.ChoiceField(
        label=_("A sheet finished on a phone counts"), choices=ConfirmedBy.choices, widget=forms.RadioSelect
    )


class AddressForm(Form):
    address = forms.CharField(
        label=_("Public address"),
        max_length=200,
        required=False,
        help_text=_("Empty: this computer’s address on the network."),
    )


class WifiForm(Form):
    network = forms.CharField(label=_("Name of the network"), max_length=32, strip=False)
    password = forms.CharField(label=_("Its password"), max_length=63, required=False, strip=False)
