"""Standings, results and entries as spreadsheets."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from engine.scoring import Side
from sueca_club.exports.downloads import Download, cache_key, file_name
from sueca_club.exports.excel import Value, Worksheet, as_csv, as_xlsx
from sueca_club.models import Match, Stage, Tournament
from sueca_club.queries import caching
from sueca_club.queries.entries.accounts import charges_entries, with_bills
from sueca_club.queries.entries.entries import (
    entered_or_waiting,
    entries_by_id,
    entries_of,
    players_per_entry,
)
from sueca_club.queries.rounds.related import with_rounds_and_sides
from sueca_club.queries.rounds.rounds import public_matches, public_rounds
from sueca_club.queries.tournaments.results import awarded, begun_stages, is_over
from sueca_club.queries.tournaments.standings import places_of, rows_of
from sueca_club.wording import labels, play, results
from sueca_club.wording.club_words import using_words_of

SUBJECTS = ("standings", "results", "entries")
FORMATS = ("csv", "xlsx")

Row = dict[str, Value]


def export(tournament: Tournament, subject: str, format_: str, *, door: bool = False) -> Download:
    """Return a spreadsheet. `door`, for organisers only, adds the waiting list, phones and payments."""
    title = {"standings": _("Standings"), "results": _("Results"), "entries": _("Entries")}[subject]

    def write() -> bytes:
        if subject == "entries":
            sheets = [_entries(tournament, title, door)]
        elif subject == "standings":
            sheets = _standings(tournament)
        else:
            sheets = [_results(stage) for stage in begun_stages(tournament)]
        sheets = sheets or [Worksheet(title, [_("Nothing is drawn yet.")], [])]
        return as_xlsx(sheets) if format_ == "xlsx" else as_csv(_joined(sheets))

    with using_words_of(tournament.club):
        # What is private stays out of the cache.
        content = write() if door else caching.cached(cache_key(tournament, subject, format_), write)
    return Download(file_name(tournament, title, format_), content)


def _sheet(title: str, rows: Sequence[Row]) -> Worksheet:
    return Worksheet(title, list(dict.fromkeys(head for row in rows for head in row)), rows)


def _joined(sheets: Sequence[Worksheet]) -> Worksheet:
    """Join sheets into the one table that CSV holds. A first column says which sheet a row is from."""
    if len(sheets) == 1:
        return sheets[0]
    stage = _("Stage")
    return _sheet("", [{stage: sheet.title, **row} for sheet in sheets for row in sheet.rows])


def _yes_or_no(value: bool) -> str:
    return _("yes") if value else _("no")


def _player_heads(tournament: Tournament) -> list[str]:
    return [_("Player")] if players_per_entry(tournament) == 1 else [_("Player 1"), _("Player 2")]


def _entries(tournament: Tournament, title: str, door: bool) -> Worksheet:
    heads = [_("No."), _("Team name"), *_player_heads(tournament), _("Affiliation"), _("Status")]
    seats = len(heads) - 4
    listed = entered_or_waiting(tournament).select_related("reserve") if door else entries_of(tournament)
    rows = []
    for entry in listed:
        status = _("Waiting list") if entry.waiting else str(labels.STATUSES[entry.status])
        players = [*map(str, entry.players), "", ""][:seats]
        values: list[Value] = [entry.number, entry.name, *players, entry.affiliation, status]
        rows.append(dict(zip(heads, values, strict=True)))
    if not door:
        return Worksheet(title, heads, rows)
    door_heads = [_("Phone"), _("Reserve"), _("Checked in"), _("Paid"), _("Fee"), _("Meals")]
    if has_money := charges_entries(tournament):
        door_heads += [_("Amount paid"), _("Still owed")]
    for row, billed in zip(rows, with_bills(tournament, listed), strict=True):
        entry, bill = billed.entry, billed.bill
        values = [
            entry.phone,
            str(entry.reserve or ""),
            _yes_or_no(entry.checked_in),
            _yes_or_no(bill.is_paid),
        ]
        values += [bill.fee, entry.meals, bill.received, bill.owed] if has_money else [None, entry.meals]
        row.update(zip(door_heads, values, strict=True))
    return Worksheet(title, [*heads, *door_heads], rows)


def _standings(tournament: Tournament) -> list[Worksheet]:
    entries, seats = entries_by_id(tournament), _player_heads(tournament)

    def placed(entry: int, place: int, shared: bool) -> Row:
        row: Row = {
            _("Place"): place,
            _("Shared"): _yes_or_no(shared),
            _("Entry"): play.listed_name(entries[entry]),
        }
        return row | dict.fromkeys(seats) | dict(zip(seats, map(str, entries[entry].players), strict=False))

    sheets = []
    for stage in begun_stages(tournament):
        measures = {labels.measure(name): name for name in stage.ranking.keys}
        rows: list[Row] = [
            {
                **({_("Group"): labels.group_name(row.group)} if row.group else {}),
                **placed(row.entry, row.place, row.shared),
                _("Played"): row.played,
                _("Won"): row.wins,
                _("Drew"): row.draws,
                _("Lost"): row.losses,
                **{head: row.measures[name] for head, name in measures.items()},
                _("Status"): str(labels.STATUSES[row.status]),
            }
            for row in rows_of(stage)
        ]
        sheets.append(_sheet(labels.stage_name(stage), rows))
    if not is_over(tournament):
        return sheets
    won: dict[int, list[str]] = {}
    for award in awarded(tournament):
        prize = ": ".join(filter(None, [award.prize.title, award.prize.text]))
        for winner in award.winners:
            won.setdefault(winner.pk, []).append(prize)
    # One table with no groups is already the final order.
    if won or len(sheets) > 1 or _("Group") in sheets[0].heads:
        rows = [
            placed(row.entry, row.place, row.shared) | {_("Prizes"): "; ".join(won.get(row.entry, ()))}
            for row in places_of(tournament)
        ]
        sheets.insert(0, _sheet(_("Final places"), rows))
    return sheets


def _results(stage: Stage) -> Worksheet:
    matches, rules = with_rounds_and_sides(stage, public_matches(stage)), stage.plan.rules
    entries = entries_by_id(stage.tournament)
    groups = dict(stage.participants.values_list("entry_id", "group"))
    several_rubbers = rules.match_length > 1 and not rules.fixed_hands
    counted = rules.on_card_points or any(map(_has_card_points, matches))
    # Each side's figure has a column of its own, so that no score can be taken for a date.
    shown = {"rubbers": several_rubbers, "games": not rules.on_card_points, "card_points": counted}
    measures = {"rubbers": "rubbers_won", "games": "games_won", "card_points": "card_points"}
    figures = {
        f"{labels.measure(measures[figure])} ({side.upper()})": f"{figure}_{side}"
        for figure in filter(shown.get, shown)
        for side in Side
    }
    rounds = {round_.number: round_ for round_ in public_rounds(stage)}

    def start(number: int, entry: int) -> Row:
        group = groups.get(entry)
        return {_("Round"): number, **({_("Group"): labels.group_name(group)} if group else {})}

    by_round: dict[int, list[Row]] = {number: [] for number in rounds}
    for match in matches:
        number = match.round.number if match.round else 0
        row = start(number, match.entry_ids[0])
        row[_("Date")] = match.when.day or match.played_on
        by_round[number].append(row | _match_row(match, figures, several_rubbers))
    for bye in stage.byes.filter(round_number__in=rounds).order_by("entry__number"):
        row = start(bye.round_number, bye.entry_id) | {_("Date"): rounds[bye.round_number].date}
        row |= {_("Side A"): play.listed_name(entries[bye.entry_id]), _("Note"): str(labels.BYES[bye.kind])}
        by_round[bye.round_number].append(row)
    return _sheet(labels.stage_name(stage), [row for rows in by_round.values() for row in rows])


def _has_card_points(match: Match) -> bool:
    return match.counts and not match.card_points_missing and match.card_points_a + match.card_points_b > 0


def _match_row(match: Match, figures: Mapping[str, str], several_rubbers: bool) -> Row:
    names = play.listed_side_names(match)
    row: Row = {_("Table"): match.table, _("Side A"): names[Side.A], _("Side B"): names[Side.B]}
    for head, field in figures.items():
        known = _has_card_points(match) if field.startswith("card_points") else match.counts
        row[head] = getattr(match, field) if known else None
    if several_rubbers:
        row[_("Score in detail")] = ", ".join(map(play.score, match.rubber_games if match.counts else ()))
    row[_("Winner")] = names[Side(match.winner)] if match.counts and match.winner else None
    row[_("Note")] = ", ".join([*results.remarks(match), *([] if match.counts else [_("To play")])])
    return row
