"""What the headings of an entry list's columns mean."""

from enum import StrEnum, auto
from itertools import combinations

from sueca_club.imports.reading import headings
from sueca_club.imports.reading.given_names import is_person
from sueca_club.imports.reading.headings import NAME_WORDS, PLAYER_WORDS, TEAM_WORDS
from sueca_club.imports.reading.rows import Row


class Kind(StrEnum):
    NUMBER = auto()
    TEAM = auto()
    PLAYER = auto()
    PARTNER = auto()
    # Both players in one cell.
    PLAYERS = auto()
    # A team's or a player's, as the other headings decide.
    NAME = auto()
    SURNAME = auto()
    AFFILIATION = auto()
    PHONE = auto()
    PAID = auto()


_AFFILIATION_WORDS = (
    *("origem", "freguesia", "clube", "associacao", "coletividade", "colectividade", "localidade", "aldeia"),
    *("bairro", "cidade", "concelho", "municipio"),
    *("affiliation", "from", "parish", "club", "village", "town"),
)
# These may only count the rows, so a column that is headed "N.º" goes before them.
ROW_COUNTERS = frozenset({"#", "id", "ordem"})
_NOUNS = {
    **dict.fromkeys(_AFFILIATION_WORDS, Kind.AFFILIATION),
    **dict.fromkeys(("n", "no", "nr", "num", "numero", "number", *ROW_COUNTERS), Kind.NUMBER),
    **dict.fromkeys((*TEAM_WORDS, "equipas", "equipes", "duplas", "pares", "teams", "pairs"), Kind.TEAM),
    **dict.fromkeys((*PLAYER_WORDS, "capitao", "captain"), Kind.PLAYER),
    **dict.fromkeys(("parceiro", "parceira", "companheiro", "colega", "partner"), Kind.PARTNER),
    **dict.fromkeys(("jogadores", "participantes", "elementos", "nomes", "players", "names"), Kind.PLAYERS),
    **dict.fromkeys(("apelido", "sobrenome", "surname", "last"), Kind.SURNAME),
}
_DETAIL_WORDS = {
    Kind.PHONE: {
        *("telefone", "telemovel", "tel", "tlm", "celular", "contacto", "contato", "whatsapp"),
        *("phone", "mobile"),
    },
    Kind.PAID: {"pago", "pagou", "pagamento", "paid"},
}
_DETAILS = (Kind.AFFILIATION, *_DETAIL_WORDS)
SEATS = frozenset({"1", "2", "3", "4", "a", "b"})


def _kind(heading: str) -> Kind | None:
    words = set(headings.words(heading))
    seat, nouns = words & SEATS, words - SEATS - NAME_WORDS - ({"o"} if "n" not in words else set())
    if detail := next((kind for kind, known in _DETAIL_WORDS.items() if words & known), None):
        return detail
    if not nouns:
        return (Kind.PLAYER if seat else Kind.NAME) if words & NAME_WORDS else None
    kinds = {_NOUNS.get(noun) for noun in nouns}
    if nouns == {"n", "o"} or kinds == {Kind.NUMBER, Kind.TEAM}:
        return Kind.NUMBER
    # "Equipa 1" is a team's name, not a heading.
    return kinds.pop() if len(kinds) == 1 and not (seat and kinds == {Kind.TEAM}) else None


def _seats_by_any_name(row: Row) -> dict[int, Kind]:
    """Take two headings that differ only in their seat, such as "Sócio 1" and "Sócio 2", for the players."""
    split = [set(headings.words(cell)) for cell in row.cells]
    for first, second in combinations(range(len(split)), 2):
        noun = split[first] & split[second]
        is_pair = split[first] ^ split[second] in ({"1", "2"}, {"a", "b"}) and len(noun) == 1
        if is_pair and len(*noun) > 2 and not (is_person(*noun) or _kind(*noun)):
            return dict.fromkeys((first, second), Kind.PLAYER)
    return {}


def heading_kinds(row: Row) -> dict[int, Kind]:
    """Return the kind of each column that a row heads, or nothing if it is not a row of headings."""
    kinds = {column: kind for column, cell in enumerate(row.cells) if cell and (kind := _kind(cell))}
    if sum(kind in (Kind.PLAYER, Kind.PARTNER, Kind.PLAYERS) for kind in kinds.values()) == 0:
        kinds = _seats_by_any_name(row) | kinds
    telling = [column for column in kinds if kinds[column] not in _DETAILS]
    named = [row.at(column) for column in telling if kinds[column] not in (Kind.NUMBER, Kind.SURNAME)]
    # Alone, a J is somebody's initial, and "Jogador 1" stands in for a name.
    doubtful = len(telling) == 1 and any(len(cell) == 1 or SEATS & {*headings.words(cell)} for cell in named)
    return kinds if named and not doubtful else {}
