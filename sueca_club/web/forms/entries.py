"""Forms for entries: adding and changing one, drawing partners by lot, and absences."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.history import ByeKind
from sueca_club.models import Club, Entry, Player, Tournament
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.limits import MAX_AVOIDED, MAX_ENTRIES, REASON_LENGTH
from sueca_club.models.players import fold
from sueca_club.queries.entries import entries
from sueca_club.queries.entries.entries import entered_or_waiting
from sueca_club.queries.history.final_places import played_out
from sueca_club.services.clubs.players import PlayerRef
from sueca_club.services.entries.entries import details_of
from sueca_club.web.forms.base import ChoicesField, EditForm, Form, model_field, number_field, require_at_most
from sueca_club.web.forms.players import PAIR, NamesForm, players_by_name

# How many of the club's latest tournaments are offered to take entries from.
MAX_SOURCES = 200


class EntryForm(NamesForm):
    tournament: Tournament
    names_required = False
    detail_names: Sequence[str] = Entry.PUBLIC_DETAILS

    def __init__(self, data: Any, *, tournament: Tournament, **options: Any) -> None:
        self.tournament = tournament
        self.seats = dict(list(PAIR.items())[: entries.players_per_entry(tournament)])
        super().__init__(data, club=tournament.club, **options)
        for name in self.detail_names:
            self.fields[name] = field = model_field(Entry, name)
            if isinstance(field, forms.CharField):
                field.widget.attrs["autocomplete"] = "off"
        self.detail_fields = self.group(self.detail_names)

    def clean(self) -> None:
        super().clean()
        if not self.errors and 0 < len(self.players) < len(self.seats):
            empty = next(seat for seat in self.seats if not self.cleaned_data[seat])
            self.add_error(empty, gettext("A pair needs two names."))
        if "name" in self.changed_data:
            self._ask_about_team_name(self.cleaned_data.get("name", ""))

    def other_named_entries(self) -> QuerySet[Entry]:
        return entries.entered_or_waiting(self.tournament).exclude(name="")

    def _ask_about_team_name(self, name: str) -> None:
        twin = next((entry for entry in self.other_named_entries() if fold(entry.name) == fold(name)), None)
        if twin is None:
            return
        # The name is the answer, so that an answer about one name never serves for another.
        self.fields["name_again"] = forms.ChoiceField(
            label=gettext("Is this another team?"),
            choices=[(fold(name), gettext("Another team, also called %(name)s") % {"name": name})],
            widget=forms.RadioSelect,
            required=False,
        )
        if self.data.get("name_again") != fold(name):
            detail = gettext("%(name)s is already entered, as number %(number)d.")
            self.add_error("name", detail % {"name": twin.name, "number": twin.number})

    @property
    def details(self) -> dict[str, Any]:
        """Return the cleaned values, without the players' names and the answers about them."""
        data = self.cleaned_data
        return {name: data[name] for name in data if not name.startswith(("player", "name_", "number_"))}


class EntryChangeForm(EditForm, EntryForm):
    detail_names = Entry.DETAILS
    swaps_numbers = False

    avoid = ChoicesField(label=_("Should not meet"), coerce=int, max_items=MAX_AVOIDED)

    def __init__(self, data: Any, *, entry: Entry) -> None:
        self.entry = entry
        self.seated = dict(zip(PAIR, entry.players, strict=False))
        initial = details_of(entry) | {seat: player.name for seat, player in self.seated.items()}
        super().__init__(data, tournament=entry.tournament, initial=initial)
        others = entries.entries_of(entry.tournament).exclude(pk=entry.pk)
        self.set_choices("avoid", entry_choices(others))
        self.public_fields, self.draw_fields = (
            self.group(Entry.PUBLIC_DETAILS),
            self.group(Entry.STAFF_DETAILS),
        )

    @property
    def has_draw_details(self) -> bool:
        return any(field.value() for field in (*self.draw_fields, self["avoid"]))

    def clean_avoid(self) -> list[int]:
        # The other entry's page sets the same ban, and may have since this one was opened.
        return self.merged_ticks("avoid")

    def clean(self) -> None:
        super().clean()
        number = self.cleaned_data.get("number")
        if number and (holder := entries.holder_of_number(self.entry, number)):
            self._ask_about_swap(holder)

    def _ask_about_swap(self, holder: Entry) -> None:
        # The holder is the answer, so that agreeing to one swap never serves for another.
        offer = gettext("Swap: %(entry)s becomes number %(number)d")
        self.fields["number_swap"] = forms.ChoiceField(
            label=gettext("Swap the two numbers?"),
            choices=[(holder.pk, offer % {"entry": holder, "number": self.entry.number})],
            widget=forms.RadioSelect,
            required=False,
        )
        self.swaps_numbers = self.data.get("number_swap") == str(holder.pk)

    def other_named_entries(self) -> QuerySet[Entry]:
        return super().other_named_entries().exclude(pk=self.entry.pk)

    def entered_as(self, player: Player) -> Entry | None:
        return None if player in self.entry.players else super().entered_as(player)


def entry_choices(listed: Any) -> list[tuple[int, str]]:
    return [(entry.pk, f"{entry.number}. {entry}") for entry in listed]


class LotForm(Form):
    long_fields = {"names": MAX_ENTRIES * NAME_LENGTH}

    names = forms.CharField(label=_("Players, one on each line"), widget=forms.Textarea({"rows": 8}))

    def __init__(self, data: Any, *, club: Club) -> None:
        super().__init__(data)
        self.club = club

    def clean_names(self) -> list[PlayerRef]:
        names = [name for line in self.cleaned_data["names"].splitlines() if (name := line.strip())]
        require_at_most(names, MAX_ENTRIES)
        return players_by_name(self.club, names)


class FromPlacesForm(Form):
    tournament = forms.TypedChoiceField(label=_("Tournament"), coerce=int)
    first = number_field(1, label=_("From place"), initial=1)
    last = number_field(1, label=_("To place"))

    def __init__(self, data: Any, *, tournament: Tournament) -> None:
        super().__init__(data)
        others = played_out(tournament.club.tournaments.exclude(pk=tournament.pk))
        self.sources = list(others.reverse()[:MAX_SOURCES])
        self.set_choices("tournament", [(one.pk, f"{one} ({date_format(one.date)})") for one in self.sources])


class AffiliationsForm(EditForm):
    affiliation_best = model_field(Tournament, "affiliation_best")


class DisqualifyForm(Form):
    reason = forms.CharField(label=_("Reason"), max_length=REASON_LENGTH)


class AbsenceForm(Form):
    round = forms.TypedChoiceField(label=_("Round"), coerce=int)
    kind = forms.ChoiceField(
        label=_("In that round"),
        required=False,
        initial=ByeKind.ABSENT.value,
        choices=[
            (ByeKind.ABSENT.value, _("Absent: scores nothing")),
            (ByeKind.EXCUSED.value, _("Excused: scores as a draw")),
            ("", _("Plays after all")),
        ],
    )

    def __init__(self, data: Any, *, rounds: int, following: int) -> None:
        super().__init__(data, initial={"round": min(following, rounds)})
        self.set_choices("round", [(n, n) for n in range(1, rounds + 1)])


class EntryMergeForm(Form):
    duplicate = forms.TypedChoiceField(label=_("The other entry"), coerce=int)
    sure = forms.BooleanField(label=_("They are one and the same. I know that this cannot be undone."))

    def __init__(self, data: Any, *, entry: Entry) -> None:
        super().__init__(data, prefix="merge")
        others = entered_or_waiting(entry.tournament).exclude(pk=entry.pk)
        self.set_choices("duplicate", [("", "–"), *((each.pk, f"{each.number}. {each}") for each in others)])
