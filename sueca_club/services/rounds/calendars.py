"""Setting the days on which rounds and matches are played."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor
from sueca_club.exceptions import Invalid
from sueca_club.models import Action, Match, Round, Stage, Tournament
from sueca_club.models.limits import LAST_DAY
from sueca_club.services.database.locks import bump_version, lock
from sueca_club.services.history.log import log_action
from sueca_club.services.sheets.totals import update_played_on


def evenings(rounds: int, first: date, every_days: int, rounds_an_evening: int) -> dict[int, date | None]:
    """Return a date for each round number, with the evenings `every_days` apart."""
    waits = [timedelta(every_days * (n // rounds_an_evening)) for n in range(rounds)]
    if any(wait > LAST_DAY - first for wait in waits):
        raise Invalid("date_out_of_range", _("That date is too far ahead."), "first")
    return {number: first + wait for number, wait in enumerate(waits, 1)}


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


@transaction.atomic
def set_dates(stage_id: int, by: Actor, dates: Mapping[int, date | None]) -> None:
    """Set the dates of the rounds with these numbers, and move their results with them."""
    stage = lock(Stage, stage_id, by)
    rounds = {round_.number: round_ for round_ in stage.rounds.all()}
    if unknown := set(dates) - set(rounds):
        raise Invalid("no_such_round", _("Round %(number)d is not drawn yet.") % {"number": min(unknown)})
    before = {"dates": [[number, rounds[number].date] for number in dates]}
    for number, day in dates.items():
        if rounds[number].date != day:
            update_played_on(rounds[number].matches.filter(date=None), day, stage.tournament.club)
        rounds[number].date = day
        rounds[number].save(update_fields=["date"])
    log_action(Action.DATES_SET, by, stage, before=before, after={"dates": list(map(list, dates.items()))})
    bump_version(stage.tournament_id)


@transaction.atomic
def move_match(match_id: int, by: Actor, day: date | None) -> Match:
    """Postpone a match or bring it forward. With no day, it goes back to its round's date."""
    match = lock(Match, match_id, by)
    if match.date != day:
        log_action(Action.MATCH_MOVED, by, match, before={"date": match.date}, after={"date": day})
        match.date, match.version = day, match.version + 1
        match.save(update_fields=["date", "version"])
        planned = day or (match.round.date if match.round else None)
        update_played_on(Match.objects.filter(pk=match.pk), planned, match.club)
        if match.round:
            bump_version(match.round.stage.tournament_id)
    return match
