"""Reading past results from the rows of a list, with one match on each."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from django.utils.translation import gettext as _

from engine.scoring import Score, Side, leader
from sueca_club.exceptions import Invalid
from sueca_club.imports.lists import ListedEntry, ListedMatch, blaming
from sueca_club.imports.reading import figures, headings, names
from sueca_club.imports.reading.headings import NAME_WORDS, PLAYER_WORDS, TEAM_WORDS, HeadedRows, Reading
from sueca_club.imports.reading.rows import Row, sheets_in
from sueca_club.models.players import fold

T = TypeVar("T")


class Kind(Enum):
    ROUND = auto()
    TABLE = auto()
    DATE = auto()
    TEAM = auto()
    PLAYER = auto()
    GAMES = auto()
    CARD_POINTS = auto()
    # "Pontos" and "resultado" mean whatever the stage's matches are decided on.
    SCORE = auto()


_NOUNS = {
    **dict.fromkeys(("ronda", "jornada", "rodada", "round"), Kind.ROUND),
    **dict.fromkeys(("mesa", "table"), Kind.TABLE),
    **dict.fromkeys(("data", "dia", "date", "day"), Kind.DATE),
    **dict.fromkeys((*TEAM_WORDS, "side", "lado", "adversario", "opponent"), Kind.TEAM),
    **dict.fromkeys((*PLAYER_WORDS, "jogadores", "players"), Kind.PLAYER),
    **dict.fromkeys(("riscos", "jogos", "tentos", "pedras", "games"), Kind.GAMES),
    **dict.fromkeys(("cartas", "card"), Kind.CARD_POINTS),
    **dict.fromkeys(("pontos", "pts", "points", "resultado", "placar", "result", "score"), Kind.SCORE),
}
_SIDES = {
    **dict.fromkeys(("a", "casa", "visitado", "visitada", "mandante", "home"), "a"),
    **dict.fromkeys(("b", "fora", "visitante", "away"), "b"),
}
_IGNORED_WORDS = NAME_WORDS | {"n", "no", "numero", "number", "#", "1", "2", "3", "4"}
_IGNORED_WORDS |= {"won", "ganhos", "feitos", "favor", "nas", "partidas"}
_SCORES = (Kind.GAMES, Kind.CARD_POINTS, Kind.SCORE)
_ROUND_WORD = "(?:ronda|jornada|rodada|round)"
_ROUND = re.compile(rf"\W*(?:{_ROUND_WORD} ?(\d{{1,4}})|(\d{{1,4}})\.?[oa]? {_ROUND_WORD})\b\W*(.*?)\W*")
_LINE = re.compile(rf"(.+?) ((?:{figures.SCORE.pattern},? ){{1,9}})(\D.*)")
_BYE = frozenset({"folga", "bye", "isento", "isenta", "descansa"})
_WALKOVER = re.compile(r"walkover|w\.?o\b|falta de comparencia")
_ABSENT = frozenset({"falta", "faltou", "fc", "f.c.", "falta de comparencia", "no-show", "no show", "absent"})


def read_results(source: str | bytes, *, on_card_points: bool, sheet: str = "") -> Reading[ListedMatch]:
    tables = [headings.table_in(worksheet, _heading_kinds) for worksheet in sheets_in(source)]
    table = headings.choose_sheet(tables, sheet, _likelihood)
    sections = _sections(table)
    if table.head is None:
        _infer_columns(table, sections)
    _settle_columns(table, on_card_points)
    sides = table.columns(Kind.TEAM, Kind.PLAYER)
    table.skip(lambda row: not any(map(row.at, sides)) and not any(map(row.at, table.columns(*_SCORES))))
    # Skip a line that only calls one entry absent: whoever a round leaves out is absent anyway.
    absent = ("absent", "ausente")
    table.skip(lambda row: len([*filter(row.at, sides)]) == 1 and fold(row.filled[-1]) in absent)
    last = max((row.line for row in table.rows if len(row.filled) > 1), default=0)
    table.skip(lambda row: row.line > last and not figures.SCORE.search(str(row)))
    dates = [row.at(column) for row in table.rows for column in table.columns(Kind.DATE)]
    read_day = partial(figures.day, month_first=figures.month_comes_first(dates))
    matches: list[ListedMatch] = []
    for row in table.rows:
        # A merged cell, or a line such as "Jornada 3", names a round only once.
        above = matches[-1] if matches else None
        number = _read(table, row, Kind.ROUND, _round) or sections.get(row.line) or (above and above.round)
        if not number:
            cause = _("Say which round this is, in a column “Round” or on a line above such as “Round 1”.")
            raise table.fault("missing_round", row, table.first(Kind.ROUND), cause)
        day_above = above.day if above and above.round == number else None
        day = _read(table, row, Kind.DATE, read_day) or day_above
        table_number = _read(table, row, Kind.TABLE, figures.whole)
        matches.append(replace(_match(table, row, number), day=day, table=table_number))
    return table.reading(_with_players(matches))


def _kind(heading: str) -> Kind | None:
    words = set(headings.words(heading))
    kinds = {_NOUNS.get(word) for word in words - _IGNORED_WORDS - set(_SIDES)}
    if not kinds:
        return Kind.TEAM if words & set(_SIDES) else None
    if None in kinds:
        return None
    # "Pontos de cartas da equipa A" is card points.
    return next((kind for kind in (Kind.CARD_POINTS, *_SCORES, Kind.PLAYER, *Kind) if kind in kinds), None)


def _heading_kinds(row: Row) -> dict[int, Kind]:
    kinds = {column: kind for column, cell in enumerate(row.cells) if cell and (kind := _kind(cell))}
    sides = [kind for kind in kinds.values() if kind in (Kind.TEAM, Kind.PLAYER)]
    # Teams may well be called A and B, so the sides alone make no headings.
    return kinds if 2 <= len(sides) < len(kinds) and set(kinds.values()) - {Kind.TEAM, Kind.PLAYER} else {}


def _likelihood(table: HeadedRows[Kind]) -> tuple[int, ...]:
    figured = sum(len(re.findall(r"\d+", str(row))) > 1 for row in table.rows)
    named = re.search("result|jogos|matches", fold(table.sheet))
    return bool(table.rows), bool(table.columns(*_SCORES)), bool(named), 2 * figured > len(table.rows)


def _sections(table: HeadedRows[Kind]) -> dict[int, int]:
    """Remove the lines that announce a round, and return the round of each other line (0 if unknown)."""
    rounds, number, wordy = {}, 0, []
    for row in sorted([*table.skipped, *table.rows], key=lambda row: row.line):
        if len(row.filled) == 1 and (found := _ROUND.fullmatch(fold(str(row))[:100])):
            number = int(found[1] or found[2])
            # Where it says more, such as a date, the preview shows that this was not taken in.
            wordy += [row] if found[3] else []
        else:
            rounds[row.line] = number
    table.skipped = [*wordy, *(row for row in table.skipped if row.line in rounds)]
    table.rows = [row for row in table.rows if row.line in rounds]
    return rounds


def _infer_columns(table: HeadedRows[Kind], sections: dict[int, int]) -> None:
    """Work out the columns of a list with no headings: a round, perhaps a table, then sides and scores."""
    for index, row in enumerate(table.rows):
        text = names.unmarked(", ".join(row.filled))[0]
        if sections[row.line] and (found := _LINE.fullmatch(text)) and "," not in found[1]:
            table.rows[index] = Row(row.line, (found[1], found[2].strip(), found[5]))
        elif sections[row.line] and (bye := re.fullmatch(r"(?i)(?:folga|bye): (.+)", text)):
            table.rows[index] = Row(row.line, (bye[1], "", "bye"))
    first = next((row for row in table.rows if len(row.filled) > 2), None)
    if first is None:
        raise _unknown_columns(table)
    table.skip(lambda row: row.line < first.line and not sections[row.line] and len(row.filled) == 1)
    leading = [Kind.TABLE] if sections[first.line] else [Kind.ROUND, Kind.TABLE]
    for column in table.used_columns():
        cell = next(row.at(column) for row in (first, *table.rows) if row.at(column))
        if figures.is_date(cell) and not table.columns(Kind.DATE):
            table.kinds[column] = Kind.DATE
        elif figures.is_whole(cell) and not table.columns(Kind.TEAM) and leading:
            table.kinds[column] = leading.pop(0)
        elif figures.is_whole(cell) or figures.is_score(cell) or fold(cell) in _ABSENT:
            table.kinds[column] = Kind.SCORE
        elif headings.has_letters(cell) and cell not in ("x", "vs"):
            table.kinds[column] = Kind.TEAM


def _unknown_columns(table: HeadedRows[Kind]) -> Invalid:
    cause = _(
        "It is not clear what these columns are. Add a first line such as: "
        "Round; Team A; Team B; Score A; Score B"
    )
    return table.fault("unknown_columns", table.head or next(iter(table.rows), Row(1, ())), None, cause)


def _settle_columns(table: HeadedRows[Kind], on_card_points: bool) -> None:
    """Put side a's columns before side b's, and decide whether a plain score is games or card points."""

    def order(column: int) -> tuple[list[str], list[str]]:
        words = headings.words(table.head.at(column)) if table.head else []
        return [_SIDES[word] for word in words if word in _SIDES], [word for word in words if word.isdigit()]

    players = table.columns(Kind.PLAYER)
    # "Jogador 1, Jogador 2" twice over is side a and then side b, as it stands.
    in_place = len({str(order(column)) for column in players}) < len(players)
    ordered = sorted(table.kinds, key=lambda col: ([], []) if in_place and col in players else order(col))
    table.kinds = {column: table.kinds[column] for column in ordered}
    meant = Kind.CARD_POINTS if on_card_points or table.columns(Kind.GAMES) else Kind.GAMES
    for column in table.columns(Kind.SCORE) if not table.columns(meant) else ():
        table.kinds[column] = meant
    for column in table.columns(Kind.SCORE):
        del table.kinds[column]
    if on_card_points and table.columns(Kind.CARD_POINTS):
        table.kinds = {column: kind for column, kind in table.kinds.items() if kind is not Kind.GAMES}
    counts = {kind: len(table.columns(kind)) for kind in Kind}
    if (
        counts[Kind.TEAM] not in (0, 2)
        or counts[Kind.PLAYER] not in (0, 2, 4)
        or not counts[Kind.TEAM] + counts[Kind.PLAYER]
        or not 0 < max(counts[Kind.GAMES], counts[Kind.CARD_POINTS]) <= 2
        or max(counts[Kind.ROUND], counts[Kind.TABLE], counts[Kind.DATE]) > 1
    ):
        raise _unknown_columns(table)


def _read(table: HeadedRows[Kind], row: Row, kind: Kind, parser: Callable[[str], T]) -> T | None:
    column = table.first(kind)
    return table.parse(row, column, parser) if column is not None and row.at(column) else None


def _round(cell: str) -> int:
    found = _ROUND.fullmatch(fold(cell)[:100]) or re.fullmatch(r"[rj]?(\d{1,4})\.?([oa])?", fold(cell))
    if not (number := int(found[1] or found[2]) if found else figures.whole(cell)):
        raise Invalid("not_a_number", _("Rounds are numbered from 1."))
    return number


def _match(table: HeadedRows[Kind], row: Row, number: int) -> ListedMatch:
    a, b = (_side(table, row, side) for side in (0, 1))
    scored = [column for column in table.columns(*_SCORES) if not names.is_blank(row.at(column))]
    present = [side for side in (a, b) if side and fold(side.name) not in _BYE]
    says_bye = any(fold(cell) in _BYE for cell in row.cells)
    if len(present) == 1 and says_bye:
        return ListedMatch(row.line, number, present[0], None)
    if len(present) < 2:
        column = (table.columns(Kind.TEAM) or table.columns(Kind.PLAYER))[-1 if a else 0]
        cause = _("A match needs two sides. For a bye, write “bye” as the opponent.")
        raise table.fault("missing_side", row, column, cause)
    match = ListedMatch(row.line, number, present[0], present[1])
    for kind in (Kind.GAMES, Kind.CARD_POINTS):
        if len(both := table.columns(kind)) == 2:
            absent = tuple(side for side, at in zip(Side, both, strict=True) if fold(row.at(at)) in _ABSENT)
            if absent:
                return replace(match, absent=absent)
    games, points = (_scores(table, row, kind, scored) for kind in (Kind.GAMES, Kind.CARD_POINTS))
    if len(points) > 1:
        cause = _("Give the card points of the whole match as one score.")
        raise table.fault("not_a_score", row, table.columns(Kind.CARD_POINTS)[0], cause)
    remarks = (fold(cell) for column, cell in enumerate(row.cells) if column not in table.kinds)
    winner = next(filter(None, map(leader, games + points)), None)
    # Beside a remark such as "W.O.", the score is only what was awarded.
    if winner and any(map(_WALKOVER.match, remarks)):
        return replace(match, absent=(winner.other,))
    return replace(match, games=tuple(games), card_points=points[0] if points else None)


def _scores(table: HeadedRows[Kind], row: Row, kind: Kind, scored: list[int]) -> list[Score]:
    columns = table.columns(kind)
    if not set(columns) & set(scored):
        return []
    if len(columns) == 1:
        return table.parse(row, columns[0], figures.scores)
    if empty := [column for column in columns if column not in scored]:
        raise table.fault("not_a_score", row, empty[0], _("One side has a score and the other has none."))
    return [(table.parse(row, columns[0], figures.whole), table.parse(row, columns[1], figures.whole))]


def _side(table: HeadedRows[Kind], row: Row, side: int) -> ListedEntry | None:
    teams, seats = table.columns(Kind.TEAM), table.columns(Kind.PLAYER)
    name = table.parse(row, teams[side], names.checked) if teams else ""
    own = seats[side * len(seats) // 2 : (side + 1) * len(seats) // 2]
    players: tuple[str, ...] = ()
    if any(row.at(column) and fold(row.at(column)) not in _BYE for column in own):
        if len(own) == 1:
            players = table.parse(row, own[0], names.split_pair)[1]
        else:
            players = tuple(table.parse(row, column, names.player_name) for column in own)
    return ListedEntry(row.line, name, players) if players or not names.is_blank(name) else None


def _with_players(matches: list[ListedMatch]) -> list[ListedMatch]:
    """Split sides into players: "Ana / Rui" always, and "Copas e Espadas" only if all sides are pairs."""
    sides = [side for match in matches for side in (match.a, match.b) if side and not side.players]
    all_pairs = all(names.is_pair(side.name) for side in sides)

    def divided(side: ListedEntry) -> ListedEntry:
        if side.players or not (all_pairs or names.SIGN.search(side.name)):
            return side
        # In a list of team names, a side that does not split cleanly is another team name.
        with blaming(side.line) if all_pairs or "/" in side.name else suppress(Invalid):
            return ListedEntry(side.line, *names.split_pair(side.name), written=side.name)
        return side

    return [replace(match, a=divided(match.a), b=match.b and divided(match.b)) for match in matches]
