import pytest

from engine.history import Status
from sueca_club.exports.canvas import drawable, font, wrapped
from sueca_club.exports.picture_layout import height_of, overview_of, pages_of
from sueca_club.exports.summary import Fixture, PrizeLine, Section, Standing, Summary


def summary(pairs, groups=1, prizes=()):
    rows = [Standing(n, False, f"Team {n}", Status.ACTIVE, (1, 0, 2)) for n in range(1, pairs + 1)]
    tables = [Section(f"Group {n}", rows[n::groups]) for n in range(groups)]
    latest = [Section("Results", [Fixture(n, "A", "B", "4–0") for n in range(pairs // 2)])]
    coming = [Section("To play", [Fixture(n, "A", "B") for n in range((pairs + 1) // 2)])]
    offered = [Section("Prizes", prizes)] if prizes else []
    return Summary("Café", "Cup", bool(prizes), [], tables, offered, latest, coming)


def lines_of(sections):
    return [line for section in sections for line in section.lines]


@pytest.mark.parametrize(
    ("pairs", "columns"), [(8, [1]), (18, [1]), (19, [2]), (29, [2]), (412, [2] * 12 + [1])]
)
def test_the_pages_hold_every_line_once_within_a_fixed_height(pairs, columns):
    whole = summary(pairs)
    pages = pages_of(whole)
    assert list(map(len, pages)) == columns
    assert max(height_of(column) for page in pages for column in page) <= 2800
    drawn = [section for page in pages for column in page for section in column]
    assert lines_of(drawn) == lines_of(section for part in whole.parts for section in part)


@pytest.mark.parametrize("groups", [1, 2, 103])
def test_a_large_field_is_cut_to_the_top_of_each_part_and_says_so(groups):
    column, remark = overview_of(summary(412, groups))
    assert height_of(column) <= 2400
    assert [column[0].lines[0].place, column[-2].title, column[-1].title] == [1, "Results", "To play"]
    assert remark == f"{824 - len(lines_of(column))} more lines are not shown"


def test_each_who_shares_a_prize_is_named_unless_they_are_many():
    prizes = [
        PrizeLine("Third place", "Wine", ("A", "B")),
        PrizeLine("Last place", "Cards", tuple("CDEFGHIJ")),
    ]
    [[column]] = pages_of(summary(2, prizes=prizes))
    assert [(line.title, line.by) for line in column[1].lines] == [
        ("Third place (shared)", "A"),
        ("Third place (shared)", "B"),
        ("Last place", "Shared by 8 entries"),
    ]


def test_accents_are_drawn_and_what_the_font_lacks_is_not():
    assert drawable("Joa\u0303o Conceição 🃏\nŁukasz 李") == "João Conceição Łukasz ?"
    assert drawable("🃏") == "?"


@pytest.mark.parametrize("name", ["W" * 100, "Maria da Conceição " * 5])
def test_a_long_name_keeps_to_its_room_and_never_hides_the_partner(name):
    first, second = wrapped(f"{name} & Zé", font(30), 400)
    assert (first[-1], second) == ("…", "& Zé")
    assert [font(30).getlength(line) <= 400 for line in (first, *wrapped(name, font(30), 400))] == [True] * 3
