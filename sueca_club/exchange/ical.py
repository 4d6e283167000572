"""A tournament's dated matches as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from engine.scoring import Side
from sueca_club.exchange.downloads import Download, cache_key, file_name
from sueca_club.exchange.excel import one_line
from sueca_club.models import Action, Entry, Match, Stage, Tournament
from sueca_club.queries import caching
from sueca_club.queries.entries import entries_of
from sueca_club.queries.results import begun_stages
from sueca_club.queries.rounds import SEATS, public_matches, with_names
from sueca_club.refusals import NotFound
from sueca_club.wording import labels, play, results

REFRESH = timedelta(hours=6)


def feed(tournament: Tournament, entry_id: int | None = None) -> Download:
    """Whole, or with one entry's matches alone."""
    entry = None if entry_id is None else entries_of(tournament).filter(pk=entry_id).first()
    if entry_id is not None and entry is None:
        raise NotFound
    # One entry's is small, and hundreds of them would push everything else out of a laptop's cache.
    content = (
        _write(tournament, entry)
        if entry
        else caching.cached(cache_key(tournament, "ical"), lambda: _write(tournament, None))
    )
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
    events = [event for stage in begun_stages(tournament) for event in _events(stage, entry, created)]
    if not events:
        # A calendar with no event is not valid, and some apps then refuse to subscribe.
        events = [_event(tournament, created, "tournament", tournament.date, tournament.name, created)]
    for event in events:
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _events(stage: Stage, entry: Entry | None, created: datetime) -> Iterator[Event]:
    matches = public_matches(stage)
    if entry:
        matches = matches.filter(Q(*((seat, entry) for seat in SEATS), _connector=Q.OR))
    log = stage.tournament.log.filter(stage=stage)
    redated = log.filter(action=Action.DATES_SET).aggregate(times=Count("pk"), at=Max("at"))
    moved = dict(log.filter(action=Action.MATCH_MOVED).order_by("pk").values_list("match", "at"))
    titles = {round_.pk: results.round_title(round_) for round_ in stage.rounds.all() if round_.is_public}
    for match in with_names(stage, matches):
        if match.round is None or (day := match.date or match.round.date) is None:
            continue
        changes = (created, match.round.published_at, match.changed_at, moved.get(match.pk), redated["at"])
        changed = max(filter(None, changes))
        event = _event(stage.tournament, created, f"match/{match.pk}", day, _headline(match), changed)
        # An app takes a new date only from a higher number.
        event.add("sequence", match.version + redated["times"])
        about = [str(stage.tournament), labels.stage_name(stage), titles[match.round.pk]]
        about += [_("Table %(number)d") % {"number": match.table}, *results.remarks(match)]
        event.add("description", one_line(" · ".join(about)))
        yield event


def _headline(match: Match) -> str:
    names = play.side_names(match)
    return f"{names[Side.A]} {results.quoted_score(match) or '×'} {names[Side.B]}"


def _event(
    tournament: Tournament, created: datetime, key: str, day: date, title: str, changed: datetime
) -> Event:
    """A whole day, which is the club's day wherever the reader is."""
    event = Event()
    # The moment of creation tells two sites' ids apart, and outlasts a new name or address.
    event.add(
        "uid", str(uuid5(NAMESPACE_URL, f"sueca-club:{int(created.timestamp())}/{tournament.pk}/{key}"))
    )
    event.add("dtstamp", changed.astimezone(UTC).replace(microsecond=0))
    event.add("dtstart", day)
    if day < date.max:
        event.add("dtend", day + timedelta(days=1))
    event.add("summary", one_line(title))
    event.add("location", one_line(tournament.club.name))
    # An evening of cards does not make the whole day busy.
    event.add("transp", "TRANSPARENT")
    return event
