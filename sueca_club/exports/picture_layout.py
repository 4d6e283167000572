"""Dividing a summary into pictures. Their height is capped, since a chat app shrinks a tall one too far."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext, ngettext

from sueca_club.exports.summary import Fixture, Line, PrizeLine, Section, Standing, Summary

# Heights in pixels. A section is drawn as a card: a head, its lines, a foot, and a gap below it.
HEAD, FOOT, GAP = 78, 14, 24
LINE_HEIGHTS = {Standing: 62, Fixture: 72, PrizeLine: 92}
# The greatest height of a column: alone, beside another, and in an overview.
ONE_COLUMN, EACH_OF_TWO, OVERVIEW = 2800, 2400, 2400
MAX_SHARERS_NAMED = 4

Column = list[Section]
Page = list[Column]


def height_of(sections: Sequence[Section]) -> int:
    return sum(HEAD + FOOT + GAP + sum(map(line_height, section.lines)) for section in sections)


def line_height(line: Line) -> int:
    return LINE_HEIGHTS[type(line)]


def _parts(summary: Summary) -> list[list[Section]]:
    return [[_split_prizes(section) for section in part] for part in summary.parts]


def _split_prizes(section: Section) -> Section:
    """Give each winner of a shared prize a line, since a line has room for one name. Count them if many."""
    lines: list[Line] = []
    for line in section.lines:
        if not isinstance(line, PrizeLine) or (count := len(line.winners)) < 2:
            lines.append(line)
        elif count > MAX_SHARERS_NAMED:
            text = ngettext("Shared by %(count)s entry", "Shared by %(count)s entries", count)
            lines.append(replace(line, winners=(text % {"count": count},)))
        else:
            title = gettext("%(prize)s (shared)") % {"prize": line.title}
            lines += [PrizeLine(title, line.text, (name,)) for name in line.winners]
    return replace(section, lines=lines)


def pages_of(summary: Summary) -> list[Page]:
    """Lay the whole summary out in as few pictures as will hold it."""
    sections = [section for part in _parts(summary) for section in part]
    if height_of(sections) <= ONE_COLUMN:
        return [[sections]]
    # Try for two columns, as nearly equal in height as possible.
    for room in range(height_of(sections) // 2, EACH_OF_TWO, 100):
        if len(columns := _columns(sections, room)) <= 2:
            return [columns]
    columns = _columns(sections, EACH_OF_TWO)
    return [columns[start : start + 2] for start in range(0, len(columns), 2)]


def _columns(sections: Sequence[Section], room: int) -> list[Column]:
    columns: list[Column] = [[]]
    for section in sections:
        lines = section.lines
        while lines:
            fit = (room - height_of(columns[-1]) - HEAD - FOOT - GAP) // line_height(lines[0])
            # A short section stays whole, and a long one does not start at the very foot.
            if fit < min(len(lines), 6):
                columns.append([])
                continue
            columns[-1].append(replace(section, lines=lines[:fit]))
            lines = lines[fit:]
    return columns


def overview_of(summary: Summary) -> tuple[Column, str]:
    """Return the top of every part in one column, and a sentence about what is left off."""
    parts, room = _parts(summary), OVERVIEW
    tops: dict[int, Column] = {}
    # Take the shortest first, so that the room that they do not need goes to the others.
    for done, index in enumerate(sorted(range(len(parts)), key=lambda index: height_of(parts[index]))):
        tops[index] = _top(parts[index], room // (len(parts) - done))
        room -= height_of(tops[index])
    column = [section for index in sorted(tops) for section in tops[index]]
    count = sum(len(section.lines) for part in parts for section in part)
    count -= sum(len(section.lines) for section in column)
    remark = ngettext("%(count)d more line is not shown", "%(count)d more lines are not shown", count)
    return column, remark % {"count": count}


def _top(sections: Sequence[Section], room: int) -> Column:
    for count in range(room // line_height(sections[0].lines[0]), 1, -1):
        cut = [replace(section, lines=section.lines[:count]) for section in sections]
        if height_of(cut) <= room:
            return cut
    cut = [replace(section, lines=section.lines[:2]) for section in sections]
    return cut[: room // max(height_of([section]) for section in cut)]
