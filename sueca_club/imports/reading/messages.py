"""Reading entries from a chat message that has one on each line, among other talk."""

import re

from django.utils.translation import gettext as _

from sueca_club.imports.lists import ListedEntry, blaming, fault
from sueca_club.imports.reading import names
from sueca_club.imports.reading.rows import Row
from sueca_club.models.players import fold

_TITLE_WORD = re.compile(
    r"\b(torneio|campeonato|inscri\w+|lista d\w+|tournament|championship|entries|entry list)\b"
)
TITLE = re.compile(rf"{_TITLE_WORD.pattern}|\d/\d|\b20\d\d\b|:$")


def entries_in(lines: list[Row], *, rotating: bool, teams: bool) -> tuple[list[ListedEntry], list[Row]]:
    """Return the entries, and the lines that are only talk. `teams` says that a heading calls them teams."""
    texts, talk = _separate_talk(lines, rotating)
    pairs = [line for line, text in texts.items() if names.is_pair(text)]
    # Under "Equipa", "Copas e Espadas" is a name unless every line is like it.
    alone = rotating or not pairs or (teams and len(pairs) < len(texts))
    entries = []
    for line, text in texts.items():
        if rotating and names.SIGN.search(text):
            cause = _("Partners rotate here, so put one player on each line.")
            raise fault("wrong_player_count", line, cause)
        if not alone and not names.is_pair(text):
            cause = _(
                "“%(name)s” has no partner, and line %(other)d has two players. Add the partner after a /, "
                "or remove the line. If these are all team names, write “Team” above them."
            )
            raise fault("missing_partner", line, cause % {"name": text[:100], "other": pairs[0]})
        with blaming(line):
            if rotating:
                entries.append(ListedEntry(line, "", (names.player_name(text),)))
            elif alone:
                entries.append(ListedEntry(line, names.checked(text)))
            else:
                entries.append(ListedEntry(line, *names.split_pair(text)))
    _check_dashes(texts, entries)
    return entries, talk


def _separate_talk(lines: list[Row], rotating: bool) -> tuple[dict[int, str], list[Row]]:
    """Return the entries' texts by line number, and the rows that are talk."""
    unmarked = _unnumbered([names.unmarked(row.filled[0]) for row in lines])
    marked = sum(has_marker for _text, has_marker in unmarked)
    numbered = marked > 1 or 2 * marked >= len(unmarked)
    of_pairs = not rotating and any(names.is_pair(text) for text, _marker in unmarked[1:])
    # A title may be known only by the empty line under it.
    gaps = [index for index in range(1, len(lines)) if lines[index].line > lines[index - 1].line + 1]
    top = gaps[0] if len(gaps) == 1 and 2 * gaps[0] <= len(lines) else 0
    texts: dict[int, str] = {}
    talk = []
    for index, (row, (text, has_marker)) in enumerate(zip(lines, unmarked, strict=True)):
        if names.is_blank(text):
            continue
        if text.endswith(":"):
            is_talk = True
        elif has_marker or names.SIGN.search(text):
            is_talk = False
        elif not texts and (TITLE if numbered or of_pairs or index < top else _TITLE_WORD).search(fold(text)):
            is_talk = True
        elif numbered:
            is_talk = not (of_pairs and _reads_as_two_names(text))
        else:
            is_talk = of_pairs and index < top and not names.is_pair(text)
        if is_talk:
            talk.append(row)
        else:
            texts[row.line] = text
    return texts, talk


def _unnumbered(unmarked: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Remove bare leading numbers if they count up from 1. Otherwise they are names, like "7 de Copas"."""
    found = [re.fullmatch(r"(\d{1,5})(?:\.?[ºª°])? (.+)", text) for text, _marker in unmarked]
    numbers = [int(match[1]) for match in found if match]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return unmarked
    return [(match[2], True) if match else line for match, line in zip(found, unmarked, strict=True)]


def _reads_as_two_names(text: str) -> bool:
    parts = names.WORD.split(text)
    return len(parts) > 1 and all(part[:1].isupper() for part in parts) and text[-1] not in ".!?"


def _check_dashes(texts: dict[int, str], entries: list[ListedEntry]) -> None:
    """Refuse "Luís - Rui Costa e Silva" as ambiguous if a dash separates the players on other lines."""
    dashed = [entry for entry in entries if entry.players and names.DASH.search(texts[entry.line])]
    if any(not entry.name for entry in dashed):
        for entry in dashed:
            if entry.name and not names.SIGN.search(texts[entry.line]):
                with blaming(entry.line):
                    raise names.ambiguous(texts[entry.line])
