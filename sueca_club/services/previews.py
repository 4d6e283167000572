"""What a change would do, found by making it and rolling it back."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from engine.standings import Row
from sueca_club.models import Action, LogEntry, Stage, Tournament
from sueca_club.queries.log import log_of
from sueca_club.queries.rounds import drawn_rounds
from sueca_club.queries.standings import rows_of
from sueca_club.services.locks import lock_tournament_of

_KNOCK_ON = (Action.RESEATED, Action.PLAY_SET_ASIDE, Action.FORFEIT_CHANGED)


@dataclass(frozen=True)
class Move:
    """An entry whose place, or whose figure in the stage's first measure, would change."""

    stage: Stage
    entry: int
    place: tuple[int, int]
    figure: tuple[int, int]


@dataclass(frozen=True)
class Preview:
    moves: list[Move]
    # What the log would say of the change itself, and of other matches.
    change: list[LogEntry]
    knock_on: list[LogEntry]
    # Stages that were drawn from places that would change. They stay as drawn.
    already_drawn: list[Stage]

    @property
    def sets_aside(self) -> bool:
        return any(line.action == Action.PLAY_SET_ASIDE for line in self.knock_on)


@transaction.atomic
def preview(tournament: Tournament | None, change: Callable[[], object]) -> Preview:
    """With no tournament the change is still tried, so that one that would be refused is."""
    if tournament is None:
        change()
        transaction.set_rollback(True)
        return Preview([], [], [], [])
    lock_tournament_of(Tournament, tournament.pk)
    stages = Stage.objects.filter(tournament=tournament)
    before = {stage: rows_of(stage) for stage in stages.all()}
    last_line = tournament.log.aggregate(last=Max("pk"))["last"] or 0
    change()
    moves = []
    # Read again, because the change may be to their settings.
    for stage in stages:
        old_rows = {row.entry: row for row in before[stage]}
        for row in rows_of(stage):
            old = old_rows.get(row.entry, row)
            figure = _first_figure(old), _first_figure(row)
            if old.place != row.place or figure[0] != figure[1]:
                moves.append(Move(stage, row.entry, (old.place, row.place), figure))
    lines = list(log_of(tournament).filter(pk__gt=last_line).reverse())
    found = Preview(
        moves,
        [line for line in lines if line.action not in _KNOCK_ON],
        [line for line in lines if line.action in _KNOCK_ON],
        [stage for stage in stages if _crosses_line(stage, moves) and drawn_rounds(stage).exists()],
    )
    transaction.set_rollback(True)
    return found


def _first_figure(row: Row) -> int:
    return next(iter(row.measures.values()))


def _crosses_line(stage: Stage, moves: list[Move]) -> bool:
    if (takes := stage.qualifiers) is None:
        return False
    places = range(takes.first, takes.last + 1)
    return any(
        m.stage.position == takes.stage and (m.place[0] in places) != (m.place[1] in places) for m in moves
    )
