"""Requesting and computing ratings. An update adds new results, and a change to the past rebuilds all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet

from engine.errors import RuleError
from engine.ladder import Ladder, Line, Point
from engine.rating import Ratings, state_version
from sueca_club.models import Match, PartnershipRating, PlayerRating, RatingPoint, RatingRun, RatingState
from sueca_club.queries.history.ratings import CHUNK, iter_results, rated_matches
from sueca_club.services.jobs import Job, queue

# An update that is overtaken this many times is left to the due-work task.
ATTEMPTS = 3
# Postponed results are numbered from here, beyond any real order of play.
_PROVISIONAL = 2**62


class Postponement:
    """Holds back a long transaction's requests for one club's ratings until it is about to commit.

    A request locks the club's counter, which the last hand of any other match in the club needs too.
    """

    def __init__(self) -> None:
        self.club_id, self.results, self.rebuild = 0, 0, False

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Collect the requests that are made inside, in place of any that were collected before."""
        self.results, self.rebuild = 0, False
        token = _postponement.set(self)
        try:
            yield
        finally:
            _postponement.reset(token)

    def finish(self) -> None:
        """Give the results their real order of play, and make the collected requests."""
        if self.results:
            RatingRun.objects.filter(club=self.club_id).update(wanted=F("wanted") + self.results - 1)
            before = request_rating_update(self.club_id) - self.results
            postponed = Match.objects.filter(club=self.club_id, play_order__gt=_PROVISIONAL)
            postponed.update(play_order=F("play_order") - _PROVISIONAL + before)
        if self.rebuild:
            request_rating_rebuild(self.club_id)


_postponement: ContextVar[Postponement | None] = ContextVar("postponement", default=None)


def request_rating_update(club_id: int, *, at_once: bool = True) -> int:
    """Mark a club's ratings as due, and return the next number in its order of play.

    The worker is told on commit or, with `at_once` off, by the due-work task.
    """
    if later := _postponement.get():
        later.club_id, later.results = club_id, later.results + 1
        return _PROVISIONAL + later.results
    # The row stays locked until the commit, so results become visible in the order of their numbers.
    run = RatingRun.objects.filter(club=club_id)
    run.update(wanted=F("wanted") + 1)
    if at_once:
        queue(Job.UPDATE_RATINGS, club_id)
    return run.values_list("wanted", flat=True).get()


def request_rating_rebuild(club_id: int) -> None:
    """Request a rebuild from nothing. Call it in the transaction that changes the past, before deleting."""
    if later := _postponement.get():
        later.club_id, later.rebuild = club_id, True
        return
    RatingRun.objects.filter(club=club_id).update(wanted=F("wanted") + 1, replay=F("wanted") + 1)
    queue(Job.UPDATE_RATINGS, club_id)


def rebuild_outdated() -> None:
    """Request a rebuild for each club whose ratings were computed with other constants."""
    idle = RatingState.objects.filter(club__rating_run__done=F("club__rating_run__wanted"))
    for club_id in idle.exclude(version=state_version()).values_list("club", flat=True):
        request_rating_rebuild(club_id)


def update_ratings(club_id: int) -> None:
    """Bring a club's ratings up to date. They are computed outside any transaction, so scoring goes on."""
    due = RatingRun.objects.filter(club=club_id, done__lt=F("wanted")).select_related("club")
    for _ in range(ATTEMPTS):
        if (run := due.first()) is None or _update(run):
            return


def _update(run: RatingRun) -> bool:
    """Compute and store one update. Return False if another worker or a correction has overtaken it."""
    # This matches no row once another worker has finished or the past has changed.
    # A new result does not disturb it: that is beyond `run.wanted`, and leaves another update due.
    undisturbed = RatingRun.objects.filter(club=run.club_id, done=run.done, replay__lte=run.wanted)
    resumed = _resume(run)
    ladder = resumed or Ladder()
    since = ladder.day
    try:
        for match in iter_results(rated_matches(run.club, run.done if resumed else 0, run.wanted)):
            ladder.take(match.sides, match.sheet, match.rules, on=match.on)
    except RuleError:
        # A sheet read across a correction may make no sense.
        if undisturbed.exists():
            raise
        return False
    changes = (
        _line_changes(PlayerRating, run.club_id, ladder.player_lines(), whole=True),
        _line_changes(PartnershipRating, run.club_id, ladder.partnership_lines(), whole=not resumed),
        _point_changes(run.club_id, ladder.points(), since),
    )
    saved = {"filter": ladder.ratings.saved(), "ladder": ladder.saved()}
    state = RatingState(club_id=run.club_id, version=state_version(), **saved)
    with transaction.atomic():
        if not undisturbed.update(done=run.wanted):
            return False
        for change in changes:
            change.write(run.club_id)
        state.save()
    return True


def _resume(run: RatingRun) -> Ladder | None:
    """Return the stored ladder, or None if a correction or an earlier-dated result calls for a rebuild."""
    if run.replay > run.done:
        return None
    state = RatingState.objects.filter(club=run.club_id, version=state_version()).first()
    if state is None:
        return None
    ladder = Ladder.restore(state.ladder, Ratings.restore(state.filter))
    new = list(rated_matches(run.club, run.done, run.wanted).values_list("played_on", "pair_a", "pair_b"))
    if any(on and on < ladder.day for on, _, _ in new):
        return None
    ladder.recall(_stored_lines(PartnershipRating, [pair for _, a, b in new for pair in (a, b)]))
    return ladder


@dataclass
class _Changes:
    """The rows of one table to delete and insert. Only those that differ, since results wait meanwhile."""

    model: type[Model]
    fields: Sequence[str]
    stale: list[int] = field(default_factory=list)
    fresh: list[tuple[object, ...]] = field(default_factory=list)

    def write(self, club_id: int) -> None:
        for rows in _in_chunks(self.model, self.stale):
            rows.delete()
        # Plain SQL: for a long history, `bulk_create` would hold the lock several times as long.
        meta, quote = self.model._meta, connection.ops.quote_name
        column = {each.name: each.column or "" for each in meta.fields}
        columns = ", ".join(quote(column[name]) for name in ("club", *self.fields))
        values = "%s" + ", %s" * len(self.fields)
        if self.fresh:
            with connection.cursor() as cursor:
                insert = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({values})"
                params: Any = ((club_id, *row) for row in self.fresh)
                cursor.executemany(insert, params)


def _line_changes(model: type[Model], club_id: int, lines: dict[int, Line], *, whole: bool) -> _Changes:
    """Compare a ladder's lines with the stored rows. With `whole`, a row that has no line is deleted."""
    stored = _lines(model._default_manager.filter(club=club_id)) if whole else _stored_lines(model, [*lines])
    changed = ((pk, line) for pk, line in lines.items() if stored.get(pk) != line)
    stale = [pk for pk, line in stored.items() if lines.get(pk) != line]
    fresh: list[tuple[object, ...]] = [(pk, *line[:-1], line.last_played.isoformat()) for pk, line in changed]
    return _Changes(model, (model._meta.pk.name, *Line._fields), stale, fresh)


def _point_changes(club_id: int, points: dict[date, list[Point]], since: date) -> _Changes:
    """Compare the charts' points with those stored from `since` on. It empties `points` to save memory."""
    changes = _Changes(RatingPoint, ("on", *Point._fields))
    stored = RatingPoint.objects.filter(club=club_id, on__gte=since).order_by("on")
    for on, rows in groupby(stored.values_list("on", "pk", *Point._fields).iterator(), itemgetter(0)):
        ids = {row[2:]: row[1] for row in rows}
        points[on] = [point for point in points.get(on, ()) if ids.pop(point, None) is None]
        changes.stale += ids.values()
    for on in sorted(points):
        day = on.isoformat()
        changes.fresh += ((day, *point) for point in points.pop(on))
    return changes


def _stored_lines(model: type[Model], ids: Sequence[int]) -> dict[int, Line]:
    return {pk: line for rows in _in_chunks(model, ids) for pk, line in _lines(rows).items()}


def _lines(rows: QuerySet[Any]) -> dict[int, Line]:
    return {pk: Line(*figures) for pk, *figures in rows.values_list("pk", *Line._fields).iterator()}


def _in_chunks(model: type[Model], ids: Sequence[int]) -> Iterator[QuerySet[Any]]:
    for start in range(0, len(ids), CHUNK):
        yield model._default_manager.filter(pk__in=ids[start : start + CHUNK])
