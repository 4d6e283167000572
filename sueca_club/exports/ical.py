"""A tournament's dated matches as an iCalendar feed."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from uuid import NAMESPACE_URL, uuid5

from django.db.models import Count, Max, QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from icalendar import Calendar, vText

from engine.recipes import minutes_per_round
from engine.scoring import Side
from sueca_club.exceptions import NotFound
from sueca_club.exports.downloads import Download, cache_key, file_name
from sueca_club.exports.excel import one_line
from sueca_club.models import Action, Entry, Match, Stage, Tournament
from sueca_club.models.limits import FIRST_DAY, LAST_DAY
from sueca_club.queries import caching, versions
from sueca_club.queries.entries.entries import entries_of
from sueca_club.queries.rounds.related import with_rounds_and_sides
from sueca_club.queries.rounds.rounds import matches_of, public_matches
from sueca_club.queries.tournaments.announcements import announcement_of
from sueca_club.queries.tournaments.results import begun_stages
from sueca_club.queries.versions import digest_of
from sueca_club.wording import labels, play, results

REFRESH = timedelta(hours=6)
# The events of this many matches are cached as one value.
BATCH = 900
_END = b"END:VCALENDAR\r\n"
# RFC 5545 folds a line at 75 bytes. A piece ends neither inside a character nor, if it can, in an escape.
_FOLD = re.compile(rb".{1,74}\Z|.{1,74}(?<!\\)(?![\x80-\xbf])|.{1,74}(?![\x80-\xbf])")


def feed(tournament: Tournament, entry_id: int | None = None) -> Download:
    """Return the tournament's calendar, or one with only an entry's matches."""
    entry = None if entry_id is None else entries_of(tournament).filter(pk=entry_id).first()
    if entry_id is not None and entry is None:
        raise NotFound
    if entry:
        # Not cached: it is small, and hundreds of them would push everything else out of a laptop's cache.
        content = _write(tournament, entry)
    else:
        content = caching.cached(cache_key(tournament, "ical"), lambda: _write(tournament, None))
    return Download(file_name(tournament, str(entry or ""), "ics"), content)


def _write(tournament: Tournament, entry: Entry | None) -> bytes:
    name = one_line(f"{tournament} · {entry or tournament.club}")
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Sueca Club//EN")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("x-wr-timezone", tournament.club.time_zone)
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    first = tournament.log.order_by("pk").first()
    created = first.at if first else datetime.fromtimestamp(0, UTC)
    events = [batch for stage in begun_stages(tournament) for batch in _batches(stage, entry, created)]
    if not any(events):
        # A calendar with no event is not valid, and some apps then refuse to subscribe.
        span = [*_whole_day(tournament.date), f"LOCATION:{_text(_usual_venue(tournament))}"]
        events = [_event(tournament, created, "tournament", tournament.name, created, *span)]
    return b"".join([calendar.to_ical().removesuffix(_END), *events, _END])


def _batches(stage: Stage, entry: Entry | None, created: datetime) -> Iterator[bytes]:
    """Yield a stage's events in batches. In a large league, a new result rewrites only its own batch."""
    matches = public_matches(stage)
    if entry:
        matches &= matches_of(entry)

    def write(selected: QuerySet[Match]) -> bytes:
        return b"".join(_events(stage, selected, created))

    rows = list(matches.values_list("pk", "version"))
    if len(rows) <= BATCH:
        yield write(matches)
        return
    layout = versions.of_layout(stage.tournament)
    for start in range(0, len(rows), BATCH):
        batch = dict(rows[start : start + BATCH])
        key = f"events.{digest_of(layout, get_language(), batch)}"
        yield caching.cached(key, partial(write, matches.filter(pk__in=batch)))


def _events(stage: Stage, matches: QuerySet[Match], created: datetime) -> Iterator[bytes]:
    log = stage.tournament.log.filter(stage=stage)
    redated = log.filter(action=Action.DATES_SET).aggregate(times=Count("pk"), at=Max("at"))
    moved = dict(log.filter(action=Action.MATCH_MOVED).order_by("pk").values_list("match", "at"))
    titles = {round_.pk: results.round_title(round_) for round_ in stage.rounds.all() if round_.is_public}
    heading, table = (str(stage.tournament), labels.stage_name(stage)), _("Table %(number)d")
    club, venue = stage.tournament.club, _usual_venue(stage.tournament)
    length = timedelta(minutes=minutes_per_round(stage.plan.rules))
    for match in with_rounds_and_sides(stage, matches):
        if match.round is None or (day := match.when.day or match.round.date) is None:
            continue
        changes = (created, match.round.published_at, match.changed_at, moved.get(match.pk), redated["at"])
        changed = max(filter(None, changes))
        about = [*heading, titles[match.round.pk], table % {"number": match.table}, *results.remarks(match)]
        names = play.listed_side_names(match)
        headline = f"{names[Side.A]} {results.quoted_score(match) or '×'} {names[Side.B]}"
        hour, is_off = match.when.hour, match.when.day is None
        # A date from an earlier release may be too extreme to convert.
        has_hour = hour is not None and FIRST_DAY <= day <= LAST_DAY
        lines = [
            *(
                _hours(datetime.combine(day, hour or time(), club.zone), length)
                if has_hour
                else _whole_day(day)
            ),
            # A calendar app accepts a new date only with a higher SEQUENCE.
            f"SEQUENCE:{match.version + redated['times']}",
            f"DESCRIPTION:{_text(' · '.join(filter(None, [*about, match.note])))}",
            f"LOCATION:{_text(match.when.venue or venue)}",
            # It stays in the feed, so that a calendar that has it on its old day crosses it out.
            *(["STATUS:CANCELLED"] if is_off else []),
        ]
        title = ": ".join([_("Postponed"), headline]) if is_off else headline
        yield _event(stage.tournament, created, f"match/{match.pk}", title, changed, *lines)


def _usual_venue(tournament: Tournament) -> str:
    return announcement_of(tournament).venue or tournament.club.name


def _hours(start: datetime, length: timedelta) -> list[str]:
    """Return the lines of an event at an hour. In UTC it needs no rules for the changes of the clocks."""
    return [f"DTSTART:{_moment(start)}", f"DTEND:{_moment(start.astimezone(UTC) + length)}"]


def _whole_day(day: date) -> list[str]:
    """Return the lines of an all-day event, which keeps the club's date in any time zone."""
    end = [f"DTEND;VALUE=DATE:{_digits(day + timedelta(days=1))}"] if day < date.max else []
    # An evening of cards does not make the whole day busy.
    return [f"DTSTART;VALUE=DATE:{_digits(day)}", *end, "TRANSP:TRANSPARENT"]


def _event(
    tournament: Tournament, created: datetime, key: str, title: str, changed: datetime, *more: str
) -> bytes:
    """Return an event. `more` are its other content lines, which say when it is.

    The lines are written by hand, because icalendar's `Event` takes seconds over a large league.
    """
    # The moment of creation tells two sites' ids apart, and outlasts a new name or address.
    uid = uuid5(NAMESPACE_URL, f"sueca-club:{int(created.timestamp())}/{tournament.pk}/{key}")
    lines = ["BEGIN:VEVENT", f"SUMMARY:{_text(title)}", f"DTSTAMP:{_moment(changed)}", f"UID:{uid}"]
    lines += [*more, "END:VEVENT"]
    return b"".join(b"\r\n ".join(_FOLD.findall(line.encode())) + b"\r\n" for line in lines)


def _text(value: str) -> str:
    return vText(one_line(value)).to_ical().decode()


def _digits(day: date) -> str:
    return day.isoformat().replace("-", "")


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"
