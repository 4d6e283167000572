"""Forms that say when and where a stage, a round or a match is played."""

import datetime
import re
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.calendars import WEEKDAYS, Calendar
from engine.formats.base import MAX_ROUNDS
from sueca_club.exceptions import Invalid
from sueca_club.imports.reading import figures
from sueca_club.models import Match, Round
from sueca_club.models.limits import MAX_DAYS_BETWEEN_EVENINGS, MAX_SKIPPED_DAYS
from sueca_club.queries.rounds.arrears import first_day_of
from sueca_club.web.forms.base import (
    ChoicesField,
    DayField,
    EditForm,
    Form,
    model_field,
    number_field,
    require_at_most,
)
from sueca_club.wording.times import short_day

# A match that is moved further than this probably has a mistyped year.
FAR_DAYS = 300


def _hour_field(model: type[Round | Match]) -> forms.Field:
    return model_field(model, "time", widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class DayForm(EditForm):
    date = DayField(label=_("Played on"), required=False)
    time = _hour_field(Round)
    venue = model_field(Round, "venue")


class DelayForm(Form):
    date = DayField(widget=forms.HiddenInput)


class CalendarForm(EditForm):
    long_fields = {"skip": 20 * MAX_SKIPPED_DAYS}

    first = DayField(label=_("First evening"))
    time = _hour_field(Round)
    venue = model_field(Round, "venue")
    weekdays = ChoicesField(
        label=_("On these days of the week"),
        coerce=int,
        max_items=len(WEEKDAYS),
        choices=[(day, WEEKDAYS_ABBR[day - 1]) for day in WEEKDAYS],
    )
    every_days = number_field(
        1,
        MAX_DAYS_BETWEEN_EVENINGS,
        label=_("Days between evenings"),
        help_text=_("Used if no day of the week is ticked."),
        initial=7,
    )
    rounds_an_evening = number_field(1, MAX_ROUNDS, label=_("Rounds each evening"), initial=1)
    skip = forms.CharField(
        label=_("Dates to skip"), required=False, help_text=_("Day first, like this: 25/12/2031, 1/1/2032")
    )

    def __init__(self, data: Any, *, initial: dict[str, Any]) -> None:
        self._skipped_before = initial.get("skip", ())
        skipped = ", ".join(f"{day:%d/%m/%Y}" for day in self._skipped_before)
        super().__init__(data, initial={**initial, "skip": skipped}, auto_id="calendar_%s")

    def clean_skip(self) -> frozenset[datetime.date]:
        words = list(filter(None, re.split(r"[\s,;]+", self.cleaned_data["skip"])))
        require_at_most(words, MAX_SKIPPED_DAYS)
        return frozenset(map(self._skipped_day, words)) if "first" in self.cleaned_data else frozenset()

    def _skipped_day(self, text: str) -> datetime.date:
        """Read a day to skip. One with no year is the next such day from the first evening on."""
        first = self.cleaned_data["first"]
        try:
            if short := re.fullmatch(r"(\d\d?)[/-](\d\d?)", text):
                is_next_year = (int(short[2]), int(short[1])) < (first.month, first.day)
                return figures.day(f"{text}/{first.year + is_next_year}", month_first=False)
            day = figures.day(text, month_first=False)
        except Invalid as refusal:
            detail = gettext("“%(text)s” is not a date such as 25/12/2031.")
            raise forms.ValidationError(detail % {"text": text[:40]}) from refusal
        if day < first and day not in self._skipped_before:
            detail = gettext("%(day)s is before the first evening. Check the year.")
            raise forms.ValidationError(detail % {"day": short_day(day)})
        return day

    @property
    def calendar(self) -> Calendar:
        data = self.cleaned_data
        weekdays = tuple(sorted(set(data["weekdays"])))
        return Calendar(data["first"], data["every_days"], data["rounds_an_evening"], weekdays, data["skip"])


class PostponeForm(Form):
    date = DayField(label=_("New day"), required=False)
    time = _hour_field(Match)
    venue = model_field(Match, "venue")
    awaits_date = model_field(Match, "awaits_date")
    note = model_field(Match, "note")

    def __init__(self, data: Any, *, match: Match, round_: Round) -> None:
        initial = {name: getattr(match, name) for name in Match.UNMOVED}
        # Whoever opens this again usually has a day to give, and should not have to untick anything.
        super().__init__(data, initial=initial | {"awaits_date": False})
        self.match, self.round = match, round_
        self.fields["venue"].widget.attrs["placeholder"] = round_.venue

    def clean(self) -> None:
        if self.errors:
            return
        day = self.cleaned_data["date"]
        is_ahead = self.cleaned_data["awaits_date"] or (day and day > self.match.club.today)
        if is_ahead and self.match.finished:
            self.add_error("date", gettext("This match already has a result, so it cannot be postponed."))
        elif self.cleaned_data["awaits_date"]:
            if day == self.match.date:
                self.cleaned_data["date"] = None
        elif day is None:
            self.add_error("date", gettext("Give the new day, or tick that it is not yet agreed."))
        elif day == self.round.date and not (self.cleaned_data["time"] or self.cleaned_data["venue"]):
            self.cleaned_data["date"] = None
        elif day != self.match.date:
            self._check(day)

    def _check(self, day: datetime.date) -> None:
        """Refuse a day before the tournament, and ask about one that is past or far off."""
        today = self.match.club.today
        if day < first_day_of(self.round.stage) and not self.match.finished:
            detail = gettext("%(day)s is before the tournament began. Check the year.")
            self.add_error("date", detail % {"day": short_day(day)})
        elif abs((day - (self.round.date or today)).days) > FAR_DAYS:
            self._ask(day, gettext("%(day)s is far from the day of this round. Check the year."))
        elif day < today and not self.match.finished:
            self._ask(day, gettext("%(day)s is past, and this match has no result."))

    def _ask(self, day: datetime.date, doubt: str) -> None:
        # The day is in the tick's name, so that an answer about one day never serves for another.
        name = f"sure_{day:%Y%m%d}"
        if name not in self.data:
            self.fields[name] = forms.BooleanField(label=gettext("That day is right"), required=False)
            self.order_fields(["date", name])
            self.add_error("date", doubt % {"day": short_day(day)})
