"""However results arrive, the stored ratings are those of a rebuild from nothing."""

from contextlib import suppress
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from engine import ladder, rating
from engine.errors import RuleError
from engine.match import Ending, Sheet
from engine.rating import Ratings
from engine.scoring import Hand, Side
from engine.slips import Slip
from sueca_club.access.rights import SITE
from sueca_club.exceptions import Conflict
from sueca_club.models import PartnershipRating, PlayerRating, RatingPoint, RatingRun, RatingState
from sueca_club.queries.history.ratings import win_chances
from sueca_club.queries.scoring.sheets import sheet_of, sheets_of
from sueca_club.services import due_work
from sueca_club.services.clubs import clubs, identities, players
from sueca_club.services.entries import entries
from sueca_club.services.history import ratings
from sueca_club.services.rounds import calendars, draws
from sueca_club.services.scoring import friendlies, hands, results
from sueca_club.services.tournaments import tournaments
from tests.engine.rated import observe_match

DAY = date(2020, 3, 6)
TABLES = (PlayerRating, PartnershipRating, RatingPoint, RatingState)


def slip(a, b):
    return Sheet(ending=Ending.TYPED, slip=Slip(((a, b),)))


def stored():
    """Return every row of the ratings without its id, which a rebuild is free to change."""
    rows = {model: list(model.objects.values()) for model in TABLES}
    return {model.__name__: sorted(repr(row | {"id": None}) for row in rows[model]) for model in TABLES}


class Regulars:
    def __init__(self, size):
        self.club = clubs.create_club(SITE, "Café")
        self.players = [players.add_player(self.club.pk, SITE, f"Player {n}").pk for n in range(size)]

    def friendly(self, four=None, on=DAY):
        four = four or self.players[:4]
        match = friendlies.start_friendly(self.club.pk, SITE, four[:2], four[2:])
        return calendars.move_match(match.pk, SITE, on)

    def final(self, four, on):
        tournament = tournaments.create_tournament(self.club.pk, SITE, "Cup", [{"rounds": 1}])
        a, b = (entries.add_entry(tournament.pk, SITE, pair).pk for pair in (four[:2], four[2:]))
        round_ = draws.type_round(tournament.stages.get().pk, 1, SITE, [((a,), (b,))], {}, publish=True)
        return calendars.move_match(round_.matches.get().pk, SITE, on)

    def win(self, four=None, on=DAY):
        return results.set_result(self.friendly(four, on).pk, SITE, slip(4, 1)).match

    def update(self):
        ratings.update_ratings(self.club.pk)

    def is_due(self):
        run = RatingRun.objects.get(club=self.club)
        return run.done < run.wanted

    def rebuilt(self):
        """Return what a rebuild from nothing would store, and roll it back."""
        with transaction.atomic():
            for model in TABLES:
                model.objects.all().delete()
            ratings.request_rating_rebuild(self.club.pk)
            self.update()
            rows = stored()
            transaction.set_rollback(True)
        return rows

    def chart_by_the_engine(self):
        """The players' points, from the sheets that the pages show and the filter alone."""
        self.club.refresh_from_db()
        filter_, days, chart = Ratings(), {}, {}
        for sheet in sheets_of(self.club.matches.filter(counts=True, begun=True).order_by("play_order")):
            if sheet.match.round or self.club.rates_friendlies:
                days.setdefault(sheet.match.played_on, []).append(sheet)
        for day, sheets in sorted(days.items()):
            seen = set()
            for sheet in sheets:
                a, b = ((pair.first_id, pair.second_id) for pair in (sheet.match.pair_a, sheet.match.pair_b))
                if observe_match(filter_, a, b, sheet.value, sheet.rules, on=day):
                    seen |= {*a, *b}
            chart |= {(p, day): (filter_.skill(p).rating, filter_.skill(p).uncertainty) for p in seen}
        return chart


class Years(Regulars):
    """A club in which everything that changes ratings happens at random."""

    def __init__(self, seed):
        super().__init__(10)
        self.lot, self.day = Random(seed), DAY

    def play(self, days_ago=0):
        self.day += timedelta(self.lot.choice([0, 0, 7, 200]))
        start = self.lot.choice([self.friendly, self.friendly, self.final])
        # The first four meet often, so that partnerships come back after they have been set aside.
        four = self.lot.sample(self.lot.choice([self.players, self.players[:4]]), 4)
        match = start(four, self.day - timedelta(days_ago))
        if self.lot.random() < 0.5:
            results.set_result(match.pk, SITE, slip(*self.lot.sample([4, self.lot.randrange(4)], 2)))
            return
        for number in count(1):
            sheet, _ = hands.add_hand(match.pk, SITE, self.hand(), key=str(number), number=number)
            if sheet.score.finished:
                return

    def hand(self):
        unusual = [Hand(revoke_by=Side.A), Hand(won_by="b", worth="risca"), Hand(60)]
        return self.lot.choice([Hand(self.lot.randrange(91, 119))] * 5 + [Hand(20)] * 2 + unusual)

    def back_date(self):
        self.play(days_ago=300)

    def correct_a_hand(self):
        if played := list(self.club.matches.filter(rubbers__hands__struck=False).order_by("pk")):
            match = self.lot.choice(played)
            line = self.lot.choice(sheet_of(match).hands)
            if self.lot.random() < 0.7:
                hands.correct_hand(match.pk, line.id, SITE, self.hand())
            else:
                hands.strike_hand(match.pk, line.id, SITE)

    def correct_a_result(self):
        endings = [slip(2, 4), Sheet(), Sheet(ending=Ending.WALKOVER, at_fault=Side.B)]
        match = self.lot.choice(list(self.club.matches.order_by("pk")))
        with suppress(RuleError):
            results.set_result(match.pk, SITE, self.lot.choice(endings))

    def switch_friendlies(self):
        self.club = clubs.change_club(self.club.pk, SITE, rates_friendlies=not self.club.rates_friendlies)

    def merge(self):
        twin = players.add_player(self.club.pk, SITE, "Twin").pk
        self.win([twin, *self.players[1:4]], self.day)
        self.update()
        identities.merge_players(self.players[0], SITE, twin)


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr(ratings, "queue", lambda job, club_id: None)


@pytest.fixture
def taken(monkeypatch):
    """A list that gets, for each pass over the results, how many it read."""
    passes, iter_results = [], ratings.iter_results

    def counting(matches):
        passes.append(len(read := list(iter_results(matches))))
        return read

    monkeypatch.setattr(ratings, "iter_results", counting)
    return passes


def meanwhile(monkeypatch, action):
    """Do something once, when an update has read its results and not yet stored its ratings."""
    iter_results = ratings.iter_results

    def interrupted(matches):
        monkeypatch.setattr(ratings, "iter_results", iter_results)
        yield from iter_results(matches)
        action()

    monkeypatch.setattr(ratings, "iter_results", interrupted)


@pytest.mark.parametrize(("seed", "bounded"), [(1, False), (2, True), (3, True)])
def test_updating_step_by_step_equals_a_rebuild_from_nothing(db, monkeypatch, seed, bounded):
    if bounded:
        monkeypatch.setattr(rating, "MAX_PLAYERS_IN_FULL", 7)
        monkeypatch.setattr(ladder, "MAX_CURRENT_PARTNERSHIPS", 3)
    years = Years(seed)
    changes = [years.back_date, years.correct_a_hand, years.correct_a_result, years.switch_friendlies]
    steps = [years.play] * 16 + changes * 2 + [years.merge]
    years.lot.shuffle(steps)
    for step in (years.play, *steps, years.play):
        with suppress(Conflict):
            step()
        if years.lot.random() < 0.8:
            years.update()
            assert stored() == years.rebuilt(), step.__name__
    years.update()

    points = RatingPoint.objects.exclude(player=None)
    chart = {(one.player_id, one.on): (one.rating, one.uncertainty) for one in points}
    assert chart == years.chart_by_the_engine()
    assert ("links" in RatingState.objects.get().filter) == bounded


def test_a_burst_of_results_makes_one_update(db, taken):
    cafe = Regulars(4)
    for _ in range(5):
        cafe.win()
    for _ in range(5):
        cafe.update()
    assert taken == [5]
    assert [line.matches for line in PlayerRating.objects.all()] == [5] * 4


def test_only_a_change_to_the_past_replays_it(db, taken):
    cafe = Regulars(4)
    first = cafe.win()
    for step in (
        cafe.win,
        cafe.win,
        lambda: cafe.win(on=DAY + timedelta(7)),
        lambda: cafe.win(on=DAY + timedelta(6)),
        lambda: results.set_result(first.pk, SITE, slip(0, 4)),
        lambda: cafe.win(on=DAY + timedelta(7)),
    ):
        step()
        cafe.update()
    assert taken == [2, 1, 1, 5, 5, 1]


def test_a_result_follows_a_date_that_is_given_afterwards(db):
    cafe = Regulars(4)
    friendly, final = cafe.win(), cafe.final(cafe.players, None)
    results.set_result(final.pk, SITE, slip(0, 4))
    cafe.update()
    earlier = [DAY - timedelta(14), DAY - timedelta(7)]
    calendars.set_dates(final.round.stage_id, SITE, {1: earlier[0]})
    for day in (earlier[1], date.max, None):
        calendars.move_match(friendly.pk, SITE, day)
    cafe.update()
    assert list(RatingPoint.objects.dates("on", "day")) == earlier


def test_one_new_result_takes_the_same_queries_whatever_the_history(db, taken):
    cafe, queries = Regulars(8), []
    days = (DAY + timedelta(number) for number in count())
    for history in (2, 20):
        for number in range(history):
            cafe.win(Random(number).sample(cafe.players, 4), next(days))
        cafe.win(on=next(days))
        cafe.update()
        cafe.win(on=next(days))
        with CaptureQueriesContext(connection) as made:
            cafe.update()
        queries.append(len(made))
    assert queries[0] == queries[1]
    assert taken == [3, 1, 21, 1]


def test_a_result_that_comes_during_an_update_is_left_for_the_next(db, monkeypatch):
    cafe = Regulars(4)
    cafe.win()
    meanwhile(monkeypatch, cafe.win)
    cafe.update()
    assert ({line.matches for line in PlayerRating.objects.all()}, cafe.is_due()) == ({1}, True)
    cafe.update()
    assert ({line.matches for line in PlayerRating.objects.all()}, cafe.is_due()) == ({2}, False)


@pytest.mark.parametrize("change", ["correction", "merge", "second worker"])
def test_an_update_that_is_overtaken_stores_nothing_stale(db, monkeypatch, change):
    cafe = Regulars(5)
    match = cafe.win()
    changes = {
        "correction": lambda: results.set_result(match.pk, SITE, slip(0, 4)),
        "merge": lambda: identities.merge_players(cafe.players[4], SITE, cafe.players[0]),
        "second worker": lambda: (cafe.win(), cafe.update()),
    }
    meanwhile(monkeypatch, changes[change])
    cafe.update()
    assert not cafe.is_due()
    assert stored() == cafe.rebuilt()


def test_readers_never_see_a_half_made_table(transactional_db):
    """Fail the worker at each statement in turn: what is then committed is what a reader could have seen."""
    cafe = Regulars(4)
    match = cafe.win()
    cafe.update()
    results.set_result(match.pk, SITE, slip(0, 4))
    before, writes = stored(), []

    def dying(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
            if len(writes) == fatal:
                raise InterruptedError
        return execute(sql, *rest)

    for fatal in count(1):  # noqa: B007 - `dying` reads it
        writes.clear()
        with suppress(InterruptedError), connection.execute_wrapper(dying):
            cafe.update()
            break
        assert (stored(), cafe.is_due()) == (before, True)
    assert all(any(model._meta.db_table in sql for sql in writes) for model in TABLES)
    assert before != stored() == cafe.rebuilt()


def test_ratings_made_with_other_constants_are_replayed_once(db, monkeypatch, taken):
    cafe = Regulars(4)
    cafe.win()
    cafe.update()
    due_work.queue_due_work()
    assert not cafe.is_due()

    monkeypatch.setattr(rating, "PRIOR_SD", 4)
    for _ in range(2):
        due_work.queue_due_work()
        cafe.update()
    assert taken == [1, 1]
    assert sorted(PlayerRating.objects.values_list("rating", flat=True)) == [1443, 1443, 1557, 1557]
    assert win_chances(cafe.club, [(cafe.players[:2], cafe.players[2:])]) == [pytest.approx(0.652, abs=0.001)]
