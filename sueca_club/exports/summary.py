"""A summary of how a tournament stands, which its results page, its picture and its chat text all show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from engine.history import ByeKind, Status
from engine.scoring import Side
from sueca_club.exports.downloads import cache_key
from sueca_club.exports.excel import one_line
from sueca_club.models import Entry, Match, Round, Stage, Tournament
from sueca_club.models.rounds import When
from sueca_club.queries import caching
from sueca_club.queries.clubs.addresses import address_for_others
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.queries.history.seasons import PODIUM
from sueca_club.queries.rounds.related import with_rounds_and_sides
from sueca_club.queries.rounds.rounds import public_matches
from sueca_club.queries.rounds.stage_history import published_rounds
from sueca_club.queries.tournaments.results import (
    awarded,
    begun_stages,
    is_over,
    latest_results,
    next_fixtures,
)
from sueca_club.queries.tournaments.standings import places_of, rows_of
from sueca_club.wording import labels, play, results
from sueca_club.wording.club_words import using_words_of
from sueca_club.wording.play import listed_name


@dataclass(frozen=True)
class Standing:
    place: int
    shared: bool
    name: str
    status: Status
    figures: tuple[int, ...] = ()

    @property
    def rank(self) -> str:
        return f"{self.place}{'=' if self.shared else ''}"

    @property
    def note(self) -> str:
        return "" if self.status is Status.ACTIVE else str(labels.STATUSES[self.status])


@dataclass(frozen=True)
class Fixture:
    table: int | None
    a: str
    # Blank for a bye.
    b: str = ""
    score: str = ""
    winner: str = ""
    note: str = ""


@dataclass(frozen=True)
class PrizeLine:
    title: str
    text: str
    winners: tuple[str, ...]

    @property
    def by(self) -> str:
        names = "; ".join(self.winners)
        return _("Shared by %(names)s") % {"names": names} if self.winners[1:] else names


Line = Standing | Fixture | PrizeLine


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[Line]
    # The headings of a table's figures. The table is ranked by the last.
    heads: tuple[str, ...] = ()


@dataclass(frozen=True)
class Summary:
    club: str
    name: str
    final: bool
    podium: list[Standing]
    tables: list[Section]
    prizes: list[Section]
    latest: list[Section]
    coming: list[Section]

    @property
    def state(self) -> str:
        if self.final:
            return _("Final results")
        return _("Results so far") if self.tables else _("No results yet")

    @property
    def parts(self) -> list[list[Section]]:
        """Return the groups of sections in order. Prizes are left out while they would push down news."""
        prizes = self.prizes if self.final or not (self.tables or self.coming) else []
        return [part for part in (self.tables, prizes, self.latest, self.coming) if part]

    @property
    def leaders(self) -> list[tuple[str, Standing]]:
        """Return the leaders for a link's preview, each with its table's title if there are several."""
        if self.final:
            # One more than the podium, since third place is often shared.
            return [("", line) for line in self.podium[: PODIUM + 1]]
        several = len(self.tables) > 1
        return [
            (table.title if several else "", line)
            for table in self.tables[:PODIUM]
            for line in table.lines[: 1 if several else PODIUM]
            if isinstance(line, Standing)
        ]

    @property
    def description(self) -> str:
        leaders = (f"{title or line.rank}: {line.name}" for title, line in self.leaders)
        return " · ".join([self.state, *leaders])

    def as_text(self, link: str = "") -> str:
        """Return the summary as plain lines, since a chat shows no columns."""
        blocks = [[self.name, f"{self.club} · {self.state}"]]
        for section in (section for part in self.parts for section in part):
            title = f"{section.title} ({section.heads[-1]})" if section.heads else section.title
            blocks.append([title, *map(_as_text, section.lines)])
        return "\n\n".join("\n".join(map(one_line, block)) for block in [*blocks, [link]]).strip()


def _as_text(line: Line) -> str:
    if isinstance(line, PrizeLine):
        return " — ".join(filter(None, [": ".join(filter(None, [line.title, line.text])), line.by]))
    if isinstance(line, Standing):
        # A chat app would renumber lines that begin "1." as a list, and lose the shared places.
        text = f"{line.place}{'=' if line.shared else ')'} {line.name}"
        text += f": {line.figures[-1]}" if line.figures else ""
    elif line.score or not line.b:
        text = f"{line.a} {line.score} {line.b}"
    else:
        text = _("Table %(table)d: %(a)s × %(b)s") % vars(line)
    return f"{text} ({line.note})" if line.note else text


def public_link(tournament: Tournament, address_in_use: str) -> str:
    """Return the results page's address, or nothing if people could not open it from home."""
    address = address_for_others(address_in_use)
    is_open = address.is_on_internet and tournament.club.public
    return address.url + reverse("results", args=[tournament.pk]) if is_open else ""


def summary_of(tournament: Tournament) -> Summary:
    with using_words_of(tournament.club):
        return caching.cached(cache_key(tournament, "summary"), lambda: _summarise(tournament))


def _summarise(tournament: Tournament) -> Summary:
    stages, entries, final = begun_stages(tournament), entries_by_id(tournament), is_over(tournament)
    with_stage_name = tournament.stages.count() > 1
    # A stage takes over from the one that fed it once it has a result of its own.
    scored = [stage for stage in stages if public_matches(stage).filter(counts=True).exists()]
    shown = [stage for stage in scored if stage.position not in {later.follows for later in scored}]
    tables = [table for stage in shown for table in _tables(stage, entries, with_stage_name)]
    places = places_of(tournament) if final else []
    order = [
        Standing(row.place, row.shared, listed_name(entries[row.entry]), Status(entries[row.entry].status))
        for row in places
    ]
    if final:
        whole = len(stages) == len(tables) == 1 and not stages[0].bracket
        title = _("Final places")
        tables = [Section(title, tables[0].lines, tables[0].heads) if whole else Section(title, order)]
    prizes = []
    for award in awarded(tournament):
        title = results.title_of_prize(award.prize)
        prizes.append(PrizeLine(title, award.prize.text, tuple(map(listed_name, award.winners))))
    return Summary(
        str(tournament.club),
        tournament.name,
        final,
        [line for line, row in zip(order, places, strict=True) if row.place <= PODIUM and row.earns],
        tables,
        [Section(_("Prizes"), prizes)] if prizes else [],
        [section for stage in shown for section in _rounds(stage, latest_results(stage), with_stage_name)],
        [section for stage in stages for section in _rounds(stage, next_fixtures(stage), with_stage_name)],
    )


def _tables(stage: Stage, entries: dict[int, Entry], with_stage_name: bool) -> Iterator[Section]:
    measure = stage.rank_by[0]
    # Where partners rotate, sitting out scores, and the points cannot be followed without it.
    rests = stage.byes.filter(kind=ByeKind.DRAWN, round_number__lte=published_rounds(stage))
    sat_out = Counter(rests.values_list("entry", flat=True) if stage.format_rules.side_size > 1 else ())
    for group, rows in groupby(rows_of(stage), key=lambda row: row.group):
        title = [labels.stage_name(stage)] * with_stage_name + ([labels.group_name(group)] if group else [])
        lines = []
        for row in rows:
            figures = row.wins, sat_out[row.entry] if sat_out else row.losses, row.measures[measure]
            name = listed_name(entries[row.entry])
            lines.append(Standing(row.place, row.shared, name, row.status, figures))
        heads = _("Won"), _("Sat out") if sat_out else _("Lost"), labels.measure(measure)
        yield Section(" · ".join(title) or _("Standings"), lines, heads)


def _rounds(stage: Stage, matches: QuerySet[Match], with_stage_name: bool) -> Iterator[Section]:
    """Yield a section for each round and day, so that a moved match stands under its own date."""
    days: dict[tuple[Round, When, bool], list[Match]] = {}
    for match in with_rounds_and_sides(stage, matches):
        if match.round:
            at = When(match.when.day and (match.played_on or match.when.day)) if match.counts else match.when
            days.setdefault((match.round, at, match.awaits_date and not match.counts), []).append(match)
    entries = entries_by_id(stage.tournament) if days else {}
    for (round_, at, awaits_date), listed in sorted(
        days.items(), key=lambda item: item[0][1].day or date.max
    ):
        name = [*[labels.stage_name(stage)] * with_stage_name, results.round_title(round_)]
        lines = [_fixture(match) for match in listed]
        if listed[0].counts:
            title = _("Results: %(round)s")
        else:
            title = _("To play: %(round)s")
            if not listed[0].is_moved and not round_.matches.filter(~Match.MOVED, counts=True).exists():
                for bye in stage.byes.filter(round_number=round_.number).order_by("entry__number"):
                    lines.append(
                        Fixture(None, listed_name(entries[bye.entry_id]), note=str(labels.BYES[bye.kind]))
                    )
        day = date_format(at.day) if at.day else _("Day not yet agreed") if awaits_date else ""
        hour = "" if at.hour is None else f"{at.hour:%H:%M}"
        yield Section(title % {"round": " · ".join(filter(None, [*name, day, hour, at.venue]))}, lines)


def _fixture(match: Match) -> Fixture:
    names, note = play.listed_side_names(match), ", ".join(results.remarks(match))
    winner = match.winner if match.counts else ""
    return Fixture(match.table, names[Side.A], names[Side.B], results.quoted_score(match), winner, note)
