"""The door's settings, its notes on an entry, and the public sign-up form."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from sueca_club.models import Entry, Player, Tournament
from sueca_club.models.fields import PHONE_LENGTH
from sueca_club.queries.entries.entries import entry_with, players_an_entry
from sueca_club.services.clubs.players import PlayerRef
from sueca_club.services.entries.door import MAX_MEALS
from sueca_club.web.forms.base import EditForm, Form, moment_field, name_field
from sueca_club.web.forms.players import PAIR, NamesForm


def _phone(**options: Any) -> forms.CharField:
    return forms.CharField(
        label=_("Phone"), max_length=PHONE_LENGTH, required=False, widget=forms.TelInput, **options
    )


class MoneyField(forms.DecimalField):
    """Takes a decimal comma in any language: no fee is large enough to need a thousands mark."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class DoorForm(EditForm):
    entry_cap = forms.IntegerField(
        label=_("Most entries"),
        min_value=1,
        max_value=100_000,
        required=False,
        help_text=_("Any more go on a waiting list."),
    )
    fee = MoneyField(
        label=_("Fee for an entry"),
        min_value=0,
        max_digits=9,
        decimal_places=2,
        required=False,
        localize=True,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    has_meal = forms.BooleanField(label=_("There is a meal"), required=False)
    takes_sign_ups = forms.BooleanField(
        label=_("Anyone can sign up on the players’ page"),
        required=False,
        help_text=_("You approve each one before it is entered or shown."),
    )
    deadline = moment_field(
        _("Deadline"), required=False, help_text=_("You can still enter a pair after it.")
    )


class TickForm(Form):
    """One button of the door's list. It holds one value, so that two helpers never undo each other."""

    checked_in = forms.NullBooleanField()
    paid = forms.NullBooleanField()
    meals = forms.IntegerField(min_value=0, max_value=MAX_MEALS, required=False)

    @property
    def notes(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class ContactForm(EditForm, NamesForm):
    seats = {"reserve": _("Reserve")}
    names_required = False

    phone = _phone(help_text=_("Only organisers see it."))

    def __init__(self, data: Any, *, entry: Entry) -> None:
        self.entry = entry
        initial = {"phone": entry.phone, "reserve": entry.reserve and entry.reserve.name}
        super().__init__(data, club=entry.tournament.club, initial=initial)

    def entered_as(self, player: Player) -> Entry | None:
        return entry_with(self.entry.tournament, [player]).first()

    def _identify(self, seat: str, name: str) -> PlayerRef | None:
        if self.entry.reserve and self.entry.reserve.name == name:
            return self.entry.reserve.pk
        return super()._identify(seat, name)


class SignUpForm(Form):
    """It suggests no names, so that it shows a stranger nothing of the club."""

    name = name_field(_("Team name"), required=False, help_text=_("Optional."))
    phone = _phone(help_text=_("So that the organiser can reach you. It is never shown."))
    meals = forms.IntegerField(label=_("Places at the meal"), min_value=0, max_value=MAX_MEALS)

    def __init__(self, data: Any, *, tournament: Tournament) -> None:
        self.seats = list(PAIR)[: players_an_entry(tournament)]
        super().__init__(data, initial={"meals": len(self.seats)})
        self.fields.update({seat: name_field(PAIR[seat]) for seat in self.seats})
        self.order_fields(self.seats)
        if not tournament.has_meal:
            del self.fields["meals"]

    @property
    def details(self) -> dict[str, Any]:
        told = dict(self.cleaned_data)
        return {"players": [told.pop(seat) for seat in self.seats], **told}
