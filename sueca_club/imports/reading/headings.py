"""What the entry and result readers share: finding the sheet and its headings, and naming a faulty cell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Generic, TypeVar

from django.utils.translation import gettext as _

from sueca_club.exceptions import Invalid
from sueca_club.imports.lists import fault
from sueca_club.imports.reading.rows import Row, SourceWorksheet
from sueca_club.models.players import fold

K = TypeVar("K")
T = TypeVar("T")

# Headings are looked for in this many rows from the top.
_TOP = 30
_FILLERS = frozenset({"da", "do", "de", "das", "dos", "of", "the", "s", "completo", "full"})
_ORDINALS = {
    **dict.fromkeys(("primeiro", "primeira", "first", "one", "um", "i"), "1"),
    **dict.fromkeys(("segundo", "segunda", "second", "two", "dois", "ii"), "2"),
}
_TOTAL = re.compile(r"((sub|grand )?total|totais|totals|soma|sum)( geral| de \w+)?\W*(\d.*)?")

TEAM_WORDS = frozenset(
    {"equipa", "equipe", "dupla", "par", "parelha", "parceria", "time", "team", "pair", "entry", "equipo"}
)
PLAYER_WORDS = frozenset(
    {"jogador", "jogadora", "jog", "j", "atleta", "participante", "elemento", "player", "joueur", "jugador"}
    | {"spieler"}
)
NAME_WORDS = frozenset({"nome", "name", "nom", "nombre"})


@dataclass(frozen=True)
class Reading(Generic[T]):
    """The items read from a list, and what was passed over, so that a preview can show both."""

    items: list[T]
    sheet: str = ""
    ignored_columns: list[str] = field(default_factory=list)
    skipped: list[Row] = field(default_factory=list)


@dataclass
class HeadedRows(Generic[K]):
    """A sheet's rows under their headings, if it has any, with the kind of each column that is understood."""

    sheet: str
    head: Row | None
    rows: list[Row]
    kinds: dict[int, K]
    skipped: list[Row]

    def columns(self, *kinds: K) -> list[int]:
        return [column for column, kind in self.kinds.items() if kind in kinds]

    def first(self, kind: K) -> int | None:
        return next(iter(self.columns(kind)), None)

    def label(self, column: int) -> str:
        first, last = divmod(column, len(ascii_uppercase))
        letter = (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]
        return f"{letter} ({self.head.at(column)[:40]})" if self.head and self.head.at(column) else letter

    def fault(self, code: str, row: Row, column: int | None, cause: str) -> Invalid:
        plain = column is None or (self.head is None and len(row.cells) == 1)
        return fault(code, row.line, cause, "" if plain else self.label(column or 0))

    def parse(self, row: Row, column: int, parser: Callable[[str], T]) -> T:
        """Parse one cell. If the parser refuses it, add the line and the column to the error."""
        try:
            return parser(row.at(column))
        except Invalid as error:
            raise self.fault(error.code, row, column, error.detail) from error

    def used_columns(self) -> list[int]:
        return sorted({column for row in self.rows for column, cell in enumerate(row.cells) if cell})

    def skip(self, passed_over: Callable[[Row], object]) -> None:
        kept: list[Row] = []
        for row in self.rows:
            (self.skipped if passed_over(row) else kept).append(row)
        self.rows = kept

    def reading(self, items: list[T]) -> Reading[T]:
        if not items:
            raise Invalid("empty_list", _("The list has a title or headings, and nothing under them."))
        unread = (column for column in self.used_columns() if column not in self.kinds)
        ignored = [(self.head and self.head.at(column)) or self.label(column) for column in unread]
        return Reading(items, self.sheet, ignored, sorted(self.skipped, key=lambda row: row.line))


def words(heading: str) -> list[str]:
    """Split a heading into plain words: "1.º Jogador(a)", "PLAYER_1" and "player1" give a noun and "1"."""
    heading = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[AB]$)", " ", heading[:60])
    plain = re.sub(r"(?<=\d)\.?(o|a|st|nd)\b|(?<=r)\(a\)", "", fold(heading.replace("°", "º")))
    found = re.findall(r"[^\W\d_]+|\d+|#", plain)
    return [_ORDINALS.get(word, word) for word in found if word not in _FILLERS]


def table_in(sheet: SourceWorksheet, headings: Callable[[Row], dict[int, K]]) -> HeadedRows[K]:
    """Find a sheet's row of headings. `headings` gives the kinds of a row's cells, if it is such a row."""
    found = [headings(row) for row in sheet.rows[:_TOP]]
    at = max(range(len(found)), key=lambda index: len(found[index]))
    if found[at]:
        table = HeadedRows(sheet.name, sheet.rows[at], sheet.rows[at + 1 :], found[at], sheet.rows[:at])
    else:
        table = HeadedRows(sheet.name, None, sheet.rows, {}, [])
    repeated_head = table.head and fold(str(table.head))
    table.skip(lambda row: _is_comment_or_total(row) or fold(str(row)) == repeated_head)
    return table


def _is_comment_or_total(row: Row) -> bool:
    first, *others = row.filled
    if re.match(r"(#|//) [^\W\d]", first):
        return True
    return bool(_TOTAL.fullmatch(fold(first))) and not any(map(has_letters, others))


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def choose_sheet(
    tables: Sequence[HeadedRows[K]], name: str, likelihood: Callable[[HeadedRows[K]], tuple[int, ...]]
) -> HeadedRows[K]:
    """Return the sheet called `name`, or else the one that looks most like the list. Refuse a tie."""
    if name and tables[0].sheet:
        best = [table for table in tables if fold(table.sheet) == fold(name)]
        detail = _("The file has no such sheet. It has: %(sheets)s.")
    else:
        scores = list(map(likelihood, tables))
        highest = max(scores)
        best = [table for table, score in zip(tables, scores, strict=True) if score == highest]
        detail = _("The list could be on more than one sheet. Say which: %(sheets)s.")
    if len(best) != 1:
        names = ", ".join(table.sheet for table in best or tables)
        raise Invalid("which_sheet", detail % {"sheets": names}, "sheet")
    return best[0]
