"""No query grows past what SQLite takes: 1,000 terms in an expression, and a limited number of values."""

import sqlite3

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sueca_club.access.rights import SITE
from sueca_club.models import Match, Tournament
from sueca_club.queries.history.log import log_of, with_subjects
from sueca_club.services.clubs import bins, clubs
from sueca_club.services.history import previews
from sueca_club.wording.log import describe_lines
from tests.limits import bulk
from tests.web.pages import text

ROUNDS = 1100


@pytest.fixture
def winners(db):
    return bulk.long_career(clubs.create_club(SITE, "Café", slug="cafe"), ROUNDS)


def test_a_career_of_more_than_a_thousand_rounds_opens(winners, client):
    player, pair = winners.players[0].pk, winners.partnership_id
    for path, opponents in ((f"players/{player}/", 2 * ROUNDS), (f"partnerships/{pair}/", ROUNDS)):
        career = client.get(f"/api/v1/{path}career/").json()
        assert (career["record"]["won"], career["record"]["lost"]) == (ROUNDS, 0)
        assert len(career["opponents"]) == opponents
        assert f"Won {ROUNDS} Drew 0 Lost 0" in text(client.get(f"/{path}"))


def test_more_than_a_thousand_lines_of_the_log_are_named_in_a_few_queries(winners):
    with CaptureQueriesContext(connection) as queries:
        lines = describe_lines(with_subjects(log_of(winners.tournament)[:ROUNDS]))
    assert [line.who for line in lines] == [f"P{n} & Q{n}" for n in range(ROUNDS + 1, 1, -1)]
    assert lines[0].after == "50–70"
    assert len(queries) < 12


def test_a_preview_of_more_than_a_thousand_lines_is_made(winners):
    # Another tournament takes copies of the lines, because its standings are quicker to compare.
    small = bulk.entered(winners.tournament.club, 2)[0].tournament

    def write_them_again():
        lines = list(winners.tournament.log.exclude(match=None))
        for line in lines:
            line.pk, line.tournament = None, small
        small.log.bulk_create(lines)

    assert len(previews.preview(small, write_them_again).change) == ROUNDS


@pytest.fixture
def few_values(winners):
    """SQLite as Windows and macOS have it takes 32,766 values. Fewer stand in for that here."""
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite limits them")
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_more_matches_than_one_statement_can_name_are_deleted_for_good(winners, few_values):
    bins.bin_tournament(winners.tournament_id, SITE)
    assert bins.empty_bin(winners.tournament.club_id, SITE) == 1
    assert (Tournament.objects.count(), Match.objects.count()) == (0, 0)
