"""Dates at the desk: a stage's calendar, one round's day, and postponing a match."""

from collections.abc import Mapping
from datetime import date, timedelta
from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from sueca_club.access import sheet_policy
from sueca_club.exceptions import NotFound
from sueca_club.models import Match, Role, Round, Stage
from sueca_club.models.limits import LAST_DAY
from sueca_club.queries.rounds.rounds import calendar_settings_of, load_names
from sueca_club.queries.tournaments.announcements import announcement_of
from sueca_club.services.rounds import calendars
from sueca_club.web.desk.next_step import planned_rounds
from sueca_club.web.forms.calendars import CalendarForm, DayForm, DelayForm, PostponeForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page, show_refusal_on
from sueca_club.wording import times


class DateForms:
    """The forms about dates on a round's page."""

    def __init__(self, visit: Visit, round_: Round) -> None:
        stage = round_.stage
        self._visit, self._round = visit, round_
        self.is_over_weeks = stage.format_rules.calendar or stage.tournament.evenings > 1
        settings = (calendar_settings_of(stage) or _likely_calendar(stage)) if self.is_over_weeks else {}
        self.calendar = visit.form(CalendarForm, "calendar", initial=settings)
        self.day = visit.form(DayForm, "day", initial=vars(round_))
        self.week_later = round_.date + timedelta(weeks=1) if round_.date and round_.date < LAST_DAY else None

    def save(self) -> HttpResponse | None:
        """Act on whichever form was sent, if it is valid."""
        visit, round_ = self._visit, self._round
        if delay := visit.pressed(DelayForm, "delay"):
            calendars.delay_rounds(round_.pk, visit.by, delay["date"])
            return self._dates_saved()
        with show_refusal_on(self.day, self.calendar):
            if self.day.is_valid():
                data = self.day.cleaned_data
                dates = {round_.number: data["date"]}
                calendars.set_dates(round_.stage_id, visit.by, dates, hour=data["time"], venue=data["venue"])
                return visit.done(_("Saved."))
            if self.calendar.is_valid():
                data, calendar = self.calendar.cleaned_data, self.calendar.calendar
                own = _rounds_with_own_dates(round_.stage)
                calendars.set_calendar(round_.stage_id, visit.by, calendar, data["time"], data["venue"])
                self._report_lost_dates(own)
                return self._dates_saved()
        return None

    def _report_lost_dates(self, own: Mapping[int, date]) -> None:
        for now in self._round.stage.rounds.filter(number__in=own).exclude(date=None):
            if now.date and now.date != own[now.number]:
                days = {"old": times.short_day(own[now.number]), "new": times.short_day(now.date)}
                detail = _("%(round)s had a date of its own, %(old)s. It is now on %(new)s.")
                messages.warning(self._visit.request, detail % {"round": now, **days})

    def _dates_saved(self) -> HttpResponse:
        last = self._round.stage.rounds.exclude(date=None).last()
        if last is None:
            return self._visit.done(_("Saved."))
        message = _("Saved. %(round)s is now on %(day)s.")
        return self._visit.done(message % {"round": last, "day": times.when(last.when._replace(venue=""))})


def _rounds_with_own_dates(stage: Stage) -> dict[int, date]:
    """Return the dates, by round number, that differ from what the stage's calendar gives."""
    rounds = list(stage.rounds.all())
    usual = stage.calendar.dates(len(rounds)) if stage.calendar else {}
    return {
        one.number: one.date for one in rounds if one.date and one.date != usual.get(one.number, one.date)
    }


def _likely_calendar(stage: Stage) -> dict[str, Any]:
    """Suggest the dates that the rounds have, or else spread the rounds over the planned evenings."""
    tournament, announced = stage.tournament, announcement_of(stage.tournament)
    usual = {"time": announced.hour, "venue": announced.venue}
    dates = list(stage.rounds.exclude(date=None).values_list("date", flat=True))
    if len(days := sorted(filter(None, set(dates)))) > 1:
        gap = (days[1] - days[0]).days
        return usual | {"first": days[0], "every_days": gap, "rounds_an_evening": dates.count(days[0])}
    # One evening is kept for a stage that follows.
    evenings = tournament.evenings - tournament.stages.filter(source=stage.position).exists()
    rounds = max(stage.rounds.count(), 0 if stage.format_rules.calendar else planned_rounds(stage))
    return usual | {
        "first": days[0] if days else tournament.date,
        "rounds_an_evening": ceil(rounds / max(1, evenings)),
    }


@page(Match, Role.SCORER)
def postpone(visit: Visit, match: Match) -> HttpResponse:
    if (round_ := match.round) is None:
        raise NotFound
    load_names(match)
    back = "desk-round", round_.stage_id, round_.number
    if visit.asked("back"):
        calendars.move_match(match.pk, visit.by, None)
        return visit.done(_("The match is back on its round’s day."), *back)
    form = visit.form(PostponeForm, "day", match=match, round_=round_)
    if form.is_valid():
        with show_refusal_on(form):
            data = dict(form.cleaned_data)
            moved = calendars.move_match(match.pk, visit.by, data.pop("date"), **data)
            return visit.done(f"{moved}: {times.when_played(moved)}.", *back)
    navigation = stage_navigation(round_.stage, "rounds")
    return visit.render(
        "desk/postpone.html", **navigation, match=match, form=form, locked=sheet_policy.why_locked(match)
    )
