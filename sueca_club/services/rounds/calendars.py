"""Setting when and where rounds and matches are played."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Any

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from engine.calendars import Calendar, delay
from engine.formats.base import Drawn
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Action, Match, Role, Round, Stage, Tournament
from sueca_club.models.limits import LAST_DAY, MAX_DAYS_BETWEEN_EVENINGS
from sueca_club.models.rounds import When
from sueca_club.models.stages import calendar_to_json
from sueca_club.queries.rounds.rounds import current_round, public_matches
from sueca_club.services.database.locks import bump_version, lock
from sueca_club.services.history.log import atomic_action, log_action
from sueca_club.services.sheets.totals import update_played_on
from sueca_club.wording.times import short_day


def repair_unreadable_moments() -> None:
    """Clamp any deadline or timed draw that is outside the range of Python's `datetime`.

    An earlier release accepted the last hours of 9999 west of Greenwich. PostgreSQL stored them in the year
    10000, and then no query could read the row.
    """
    first, last = datetime.min.replace(tzinfo=UTC), datetime.max.replace(microsecond=0, tzinfo=UTC)
    for records, column in ((Tournament.objects, "deadline"), (Round.objects, "draw_at")):
        for beyond, end in (("lt", first), ("gt", last)):
            if (unreadable := records.filter(**{f"{column}__{beyond}": end})).exists():
                unreadable.update(**{column: end})


@atomic_action()
def set_calendar(
    stage_id: int,
    by: Actor,
    calendar: Calendar,
    hour: time | None = None,
    venue: str = "",
    *,
    keep: bool = True,
) -> None:
    """Date every round by a calendar. If the stage is to `keep` it, rounds drawn later follow it too.

    A round of catch-up matches stays without a date, because those are arranged one by one. A round that
    was given its own hour or venue keeps it, and its own date unless the calendar moves its evening.
    """
    stage = lock(Stage, stage_id, by)
    counted = stage.rounds.annotate(
        size=Count("matches"), to_arrange=Count("matches", filter=Q(matches__awaits_date=True))
    )
    catch_ups = {one.number for one in counted if one.date is None and one.to_arrange == one.size > 0}
    dates = _dates_by(calendar, len(counted))
    earlier = stage.calendar.dates(len(counted)) if stage.calendar else {}
    whens = {
        one.number: When(
            one.date if one.date and earlier.get(one.number) == dates[one.number] else dates[one.number],
            hour if one.time in (None, stage.time) else one.time,
            venue if one.venue in ("", stage.venue) else one.venue,
        )
        for one in counted
        if one.number not in catch_ups
    }
    change_rounds(stage, by, whens, calendar if keep else None, usual=When(None, hour, venue))


def _dates_by(calendar: Calendar, rounds: int) -> dict[int, date]:
    dates = calendar.dates(rounds)
    _require_in_range(dates, "first")
    return dates


def _require_in_range(dates: Mapping[int, date], field: str) -> None:
    if any(day > LAST_DAY for day in dates.values()):
        raise Invalid("date_out_of_range", _("That date is too far ahead."), field)


@atomic_action()
def set_dates(stage_id: int, by: Actor, dates: Mapping[int, date | None], **hour_and_venue: Any) -> None:
    """Set the dates of the rounds with these numbers and, if they are given, their `hour` and `venue`."""
    stage = lock(Stage, stage_id, by)
    old = {round_.number: round_.when for round_ in stage.rounds.all()}
    if unknown := set(dates) - set(old):
        raise Invalid("no_such_round", _("Round %(number)d is not drawn yet.") % {"number": min(unknown)})
    whens = {number: old[number]._replace(day=day, **hour_and_venue) for number, day in dates.items()}
    change_rounds(stage, by, whens, stage.calendar)


@atomic_action()
def delay_rounds(round_id: int, by: Actor, to: date) -> None:
    """Move a round to a later day, and all after it by as many days.

    Results keep the day on which they were played, and postponed matches the day that was agreed.
    """
    round_ = lock(Round, round_id, by)
    if round_.date is None:
        raise Conflict("no_date", _("This round has no date to move from."))
    if not 0 <= (to - round_.date).days <= MAX_DAYS_BETWEEN_EVENINGS:
        detail = _("%(round)s is already on %(day)s. It can move up to %(days)d days later than that.")
        values = {"round": round_, "day": short_day(round_.date), "days": MAX_DAYS_BETWEEN_EVENINGS}
        raise Invalid("date_out_of_range", detail % values, "date")
    stage = round_.stage
    old = {one.number: one.when for one in stage.rounds.all()}
    dates = {number: when.day for number, when in old.items() if when.day}
    _require_in_range(dates, "date")
    calendar, moved = delay(stage.calendar, dates, round_.number, to)
    _require_in_range(moved, "date")
    if to != round_.date:
        whens = {number: old[number]._replace(day=day) for number, day in moved.items()}
        change_rounds(stage, by, whens, calendar, with_results=False)


def change_rounds(
    stage: Stage,
    by: Actor,
    whens: Mapping[int, When],
    calendar: Calendar | None,
    *,
    usual: When | None = None,
    with_results: bool = True,
) -> None:
    """Store and log when these rounds are played, and the stage's calendar. The caller holds the lock.

    `usual` has the hour and the venue for rounds that are drawn later, if those change.
    """
    rounds = list(stage.rounds.filter(number__in=whens))
    before: dict[str, Any] = {"dates": [[one.number, one.date] for one in rounds]}
    after: dict[str, Any] = {"dates": [[one.number, whens[one.number].day] for one in rounds]}
    for name in ("hour", "venue"):
        if changed := [one for one in rounds if getattr(one.when, name) != getattr(whens[one.number], name)]:
            before[name], after[name] = (
                getattr(w, name) for w in (changed[0].when, whens[changed[0].number])
            )
    saved = {
        "rounds": [{"number": one.number, "time": one.time, "venue": one.venue} for one in rounds],
        "calendar": stage.calendar_settings,
        "usual": {"time": stage.time, "venue": stage.venue},
        "with_results": with_results,
    }
    for round_ in rounds:
        when = whens[round_.number]
        if with_results and round_.date != when.day:
            update_played_on(round_.matches.exclude(Match.MOVED), when.day, stage.tournament.club)
        round_.date, round_.time, round_.venue = when
        round_.save(update_fields=["date", "time", "venue"])
    stage.calendar_settings = calendar_to_json(calendar)
    if usual:
        stage.time, stage.venue = usual.hour, usual.venue
    stage.save(update_fields=["calendar_settings", "time", "venue"])
    log_action(Action.DATES_SET, by, stage, before=before, after=after, undo_data=saved)
    bump_version(stage.tournament_id)


def date_new_rounds(stage: Stage, first: int) -> None:
    """Date the rounds that were just drawn by the stage's calendar."""
    if (calendar := stage.calendar) is None:
        return
    dates = _dates_by(calendar, stage.rounds.count())
    for number in range(first, len(dates) + 1):
        undated = stage.rounds.filter(number=number, date=None)
        undated.update(date=dates[number], time=stage.time, venue=stage.venue)


def leave_to_arrange(stage: Stage, added: Drawn) -> None:
    """Mark a dated league's catch-up matches as waiting for a date, unless their round is still to come."""
    if not stage.rounds.exclude(date=None).exists():
        return
    now = current_round(stage)
    to_come = stage.rounds.filter(date__gte=stage.tournament.club.today, number__gte=now.number if now else 0)
    new = {(meeting.round, meeting.slot) for meeting in added.meetings}
    others = public_matches(stage).exclude(round__in=to_come).values_list("pk", "round__number", "slot")
    late = [pk for pk, number, slot in others if (number, slot) in new]
    Match.objects.filter(pk__in=late).update(awaits_date=True, version=F("version") + 1)


@atomic_action()
def move_match(match_id: int, by: Actor, day: date | None, **details: Any) -> Match:
    """Postpone a match or bring it forward. `details` are its `time`, `venue` and `note`, and `awaits_date`.

    With neither a day nor `awaits_date`, it goes back to its round.
    """
    match = lock(Match, match_id, by, Role.SCORER)
    before = {name: getattr(match, name) for name in Match.UNMOVED}
    if details.get("awaits_date"):
        if day:
            raise Invalid(
                "date_unclear", _("Give a day, or say that it is not yet agreed, but not both."), "date"
            )
        after = before | details | {"date": None, "time": None}
    else:
        after = before | details | {"date": day, "awaits_date": False} if day else Match.UNMOVED
    if after != before:
        # The date is always logged, as earlier releases did.
        logged = [name for name in after if name == "date" or after[name] != before[name]]
        was, now = ({name: values[name] for name in logged} for values in (before, after))
        log_action(Action.MATCH_MOVED, by, match, before=was, after=now)
        vars(match).update(after, version=match.version + 1)
        match.save(update_fields=[*after, "version"])
        update_played_on(Match.objects.filter(pk=match.pk), match.when.day, match.club)
        if match.round:
            bump_version(match.round.stage.tournament_id)
    return match
