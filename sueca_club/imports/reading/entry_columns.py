"""Deciding what the columns of an entry list mean, from its headings or else from what they hold."""

import re
from collections import Counter
from itertools import groupby

from django.utils.translation import gettext as _

from sueca_club.imports.reading import headings, messages, names
from sueca_club.imports.reading.entry_headings import ROW_COUNTERS, SEATS, Kind
from sueca_club.imports.reading.given_names import is_person
from sueca_club.imports.reading.headings import HeadedRows
from sueca_club.imports.reading.notes import take_notes
from sueca_club.imports.reading.rows import Row
from sueca_club.models.players import fold

YES = re.compile(r"sim|s|x|yes|y|ok|true|verdadeiro|1|[✅✔✓☑]\ufe0f?")
NO = re.compile(r"nao|n|no|false|falso|falta|[-–—]|(r\$ ?|€ ?)?0([.,]00)? ?€?")
_AMOUNT = re.compile(r"(?:R\$|€|£)? ?(\d{1,6})(?:[.,](\d\d?))? ?(?:€|Kz)?")
_YES_OR_NO = re.compile(rf"{YES.pattern}|{NO.pattern}|\S+@\S+\.\S+")

_BRACKETED = re.compile(r"((?:\d+\) ?)?[^()]+) \(([^()]+)\)(\W*|.*\(.*)")

Table = HeadedRows[Kind]


def _is_name(cell: str) -> bool:
    text = fold(take_notes(cell).text)
    return bool(re.search(r"[^\W\d_ºo]", text)) and not _YES_OR_NO.fullmatch(text)


def _people_in(table: Table, column: int) -> float:
    return table.share(column, lambda cell: is_person(names.unmarked(cell)[0]))


def _pairs_in(table: Table, column: int) -> float:
    """Return the share of a column's cells that hold two players. "X e Y" does if nearly all are like it."""
    if (joined := table.share(column, names.is_pair)) > 0.7 and len(table.rows) > 2:
        return joined
    return table.share(
        column, lambda cell: names.SIGN.search(cell) or (names.is_pair(cell) and is_person(cell))
    )


def join_blocks(table: Table, rotating: bool) -> None:
    """If a message gives each entry a block of two or three lines, make each block a row."""
    blocks = [list(block) for _gap, block in groupby(enumerate(table.rows), lambda at: at[1].line - at[0])]
    [(size, _count)] = Counter(map(len, blocks)).most_common(1) or [(0, 0)]
    regular = [[row for _index, row in block] for block in blocks if len(block) == size]
    ends = [(str(block[-2]), str(block[-1])) for block in regular] if size in (2, 3) and not rotating else []
    like_entries = sum(not names.is_pair(one) for one, _last in ends)
    has_people = any(is_person(one) or is_person(last) or names.is_pair(last) for one, last in ends)
    if has_people and like_entries > 1 and 2 * size * like_entries > len(table.rows):
        joined = {rows[0].line: Row(rows[0].line, tuple(map(str, rows))) for rows in regular}
        table.continued = {row.line: rows[0].line for rows in regular for row in rows[1:]}
        table.rows = [joined.get(row.line, row) for row in table.rows if row.line not in table.continued]
        table.doubt = _("Each block of lines was taken as one entry. Check what each was taken to mean.")


def find_places(table: Table) -> None:
    """If most lines of a message have more after their pair, propose that as a column of parishes."""
    cells = {row.line: split for row in table.rows if (split := _split_off_place(row.at(0)))}
    if len(cells) > 1 and 2 * len(cells) > len(table.rows):
        table.rows = [Row(row.line, cells.get(row.line, row.cells)) for row in table.rows]
        table.kinds[1] = Kind.AFFILIATION
        table.doubt = _("What follows the names was taken as a parish or club. Check that it is one.")


def _split_off_place(line: str) -> tuple[str, str] | None:
    if (found := _BRACKETED.fullmatch(line)) and not names.is_pair(found[2]):
        return (found[1] + found[3], found[2]) if _is_name(found[2]) else None
    *before, last = names.DASH.split(line)
    follows_pair = before and (names.SIGN.search(before[-1]) or names.WORD.search(before[-1]))
    if follows_pair and _is_name(last) and not names.SIGN.search(last) and not is_person(last):
        return " - ".join(before), last.strip('"“”«»')
    return None


def infer_columns(table: Table, rotating: bool) -> None:
    """Work out the columns of a list with no headings: a team if there are three of names, then players."""
    wide = next((index for index, row in enumerate(table.rows) if len(row.filled) > 1), 0)
    if wide:
        apart = table.rows[wide].line > table.rows[wide - 1].line + 1
        above = {row.line for row in table.rows[:wide]}
        table.skip(lambda row: row.line in above and (apart or messages.TITLE.search(fold(str(row)))))
    used = table.used_columns()
    named = [column for column in used if table.share(column, _is_name) >= 0.5] or used[-1:]
    if rotating and len(named) > 1:
        table.kinds = {max(named, key=lambda column: _people_in(table, column)): Kind.NAME}
        if sum(_people_in(table, column) >= 0.5 for column in named) != 1:
            table.doubt_columns()
    else:
        table.kinds = _kinds_of_names(table, named)
    if named and used[0] < named[0]:
        table.kinds[used[0]] = Kind.NUMBER


def _kinds_of_names(table: Table, named: list[int]) -> dict[int, Kind]:
    if len(named) < 2:
        return dict.fromkeys(named, Kind.NAME)
    if len(named) == 2:
        firsts = Counter(fold(row.at(named[0])) for row in table.rows)
        is_plain = len(table.rows) > 1 or names.SIGN.search(table.rows[0].at(named[1]))
        if is_plain and all(names.is_pair(row.at(named[1])) for row in table.rows):
            return dict(zip(named, (Kind.TEAM, Kind.PLAYERS), strict=True))
        if set(firsts.values()) == {2} and len(firsts) > 1:
            return dict(zip(named, (Kind.TEAM, Kind.PLAYER), strict=True))
    people = [_people_in(table, column) for column in named]
    both = max(named, key=lambda column: _pairs_in(table, column))
    if _pairs_in(table, both) > 0.5:
        table.doubt_columns()
        return {**dict.fromkeys(named[: named.index(both)][-1:], Kind.TEAM), both: Kind.PLAYERS}
    # The players are the two neighbours that are most like people. Of equals, a team comes first.
    first = max(reversed(range(len(named) - 1)), key=lambda at: people[at] + people[at + 1])
    kinds = dict.fromkeys(named[first : first + 2], Kind.PLAYER)
    repeats = len({row.at(named[first + 1]) for row in table.rows}) < 0.7 * len(table.rows)
    is_uneven = len(table.rows) > 2 and abs(people[first] - people[first + 1]) > 0.7
    if len(named) > first + 2 or first > 1 or repeats or is_uneven:
        table.doubt_columns()
    before, after = named[:first][-1:], named[first + 2 :][:1]
    return dict.fromkeys(before, Kind.TEAM) | kinds | dict.fromkeys(after, Kind.AFFILIATION)


def settle_columns(table: Table, rotating: bool) -> None:
    """Decide whose name "Nome" is, drop columns that add nothing, and put the first player first."""
    _find_unheaded_players(table, rotating)
    plain = table.columns(Kind.NAME)
    seats = len(table.columns(Kind.PLAYER, Kind.PARTNER)) + 2 * len(table.columns(Kind.PLAYERS))
    if seats > 1 or table.columns(Kind.PLAYER):
        if plain and not table.columns(Kind.TEAM):
            table.kinds[plain[0]] = Kind.TEAM
    elif seats or len(plain) > 1 or table.columns(Kind.TEAM, Kind.SURNAME):
        table.kinds |= dict.fromkeys(plain, Kind.PLAYER)
    players = table.columns(Kind.PLAYER, Kind.PARTNER)

    def heading(column: int) -> list[str]:
        return headings.words(table.head.at(column)) if table.head else []

    numbers = sorted(
        table.columns(Kind.NUMBER), key=lambda column: not ROW_COUNTERS.isdisjoint(heading(column))
    )
    spare = [*numbers[1:], *table.columns(Kind.AFFILIATION)[1:]]
    spare += table.columns(Kind.PLAYERS) if players else []
    spare += table.columns(Kind.NAME) if len(table.kinds) > 1 and seats else []
    spare += [at for at in table.columns(Kind.SURNAME) if at - 1 not in players or _is_nickname(table, at)]
    if twice := [*table.columns(Kind.TEAM)[1:], *table.columns(Kind.PLAYERS)[1:]]:
        table.doubt_columns()

    def seat(column: int) -> tuple[bool, list[str]]:
        return table.kinds[column] is Kind.PARTNER, sorted(SEATS.intersection(heading(column)))

    ordered = [column for column in sorted(table.kinds, key=seat) if column not in spare + twice]
    table.kinds = {at: Kind.PLAYER if table.kinds[at] is Kind.PARTNER else table.kinds[at] for at in ordered}


def _find_unheaded_players(table: Table, rotating: bool) -> None:
    """Where the headings name too few players, take those that are in columns with unknown headings."""
    if table.head is None or table.columns(Kind.PLAYERS):
        return
    teams, unknown = table.columns(Kind.TEAM), [at for at in table.used_columns() if at not in table.kinds]
    if len(teams) > 1 and _pairs_in(table, teams[1]) > 0.5:
        table.kinds[teams[1]] = Kind.PLAYERS
        return
    missing = (1 if rotating else 2) - sum(
        kind is not Kind.NAME or _people_in(table, at) >= 0.5
        for at, kind in table.kinds.items()
        if kind in (Kind.PLAYER, Kind.PARTNER, Kind.NAME)
    )
    for column in [at for at in unknown if _may_hold_partners(table, at)][: max(missing, 0)]:
        table.kinds[column] = Kind.PLAYERS if _pairs_in(table, column) > 0.5 else Kind.PARTNER
        table.doubt_columns()


def _may_hold_partners(table: Table, column: int) -> bool:
    """Return whether a column holds people or, unless rows are paired by team, texts like full names."""
    cells = Counter(row.at(column) for row in table.rows)
    teams = Counter(row.at(table.first(Kind.TEAM)) for row in table.rows)
    are_paired = all(count == 2 for team, count in teams.items() if team) and set(teams) != {""}
    are_full_names = table.share(column, lambda cell: " " in cell and cell.istitle()) > 0.7
    return _people_in(table, column) >= 0.5 or (
        are_full_names and set(cells.values()) == {1} and not are_paired
    )


def _is_nickname(table: Table, column: int) -> bool:
    """Tell Brazil's "apelido", a nickname, from Portugal's, a surname. Ask unless the names show which."""
    if table.head is None or "apelido" not in fold(table.head.at(column)):
        return False
    if "complet" in fold(table.head.at(column - 1)):
        return True
    has_surnames = table.share(column - 1, lambda name: " " in name) > 0.5
    is_pet_name = any(
        row.at(column) and fold(row.at(column))[:3] == fold(row.at(column - 1))[:3] for row in table.rows
    )
    if has_surnames or is_pet_name or table.share(column, re.compile(r"(inh[oa]|ão)$").search) > 0.5:
        table.doubt = _("“Apelido” can be a surname or a nickname. Check what its column was taken to mean.")
    return has_surnames or is_pet_name


def read_amounts(table: Table) -> None:
    """In a column of amounts paid, take the highest for the whole fee, and put a yes in its place."""
    for at in table.columns(Kind.PAID):
        found = {row.line: _AMOUNT.fullmatch(row.at(at)) for row in table.rows}
        amounts = {line: float(f"{one[1]}.{one[2] or 0}") for line, one in found.items() if one}
        fee = max(amounts.values(), default=0) or None
        table.rows = [
            Row(row.line, (*row.cells[:at], "yes", *row.cells[at + 1 :]))
            if fee and amounts.get(row.line) == fee
            else row
            for row in table.rows
        ]
