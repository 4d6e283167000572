"""What a change would do, found by making it and rolling it back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from django.db.models import Max

from engine.progression import Qualifiers
from engine.standings import Row
from sueca_club.models import Action, LogEntry, Match, Round, Stage, Tournament
from sueca_club.queries.history.log import log_of, with_subjects
from sueca_club.queries.rounds.drafts import is_stale
from sueca_club.queries.rounds.rounds import drawn_rounds, public_rounds
from sueca_club.queries.tournaments.standings import rows_of
from sueca_club.services.database.locks import lock_tournament_of
from sueca_club.services.database.long_changes import preview_change, rolled_back
from sueca_club.services.history.undo import has_undo_handler

_KNOCK_ON = (Action.RESEATED, Action.PLAY_SET_ASIDE, Action.FORFEIT_CHANGED, Action.STOOD_IN)
_HAND_CHANGES = (Action.HAND_CORRECTED, Action.HAND_STRUCK, Action.HAND_RESTORED)
# In entries and matches. A smaller tournament's preview is over too soon to be worth a copy of the database.
_COPY_ABOVE_SIZE = 300


class _FieldChange(Enum):
    """What a correction does to the entries that qualify for a later stage."""

    OTHERS_QUALIFY = auto()
    NEW_ORDER = auto()


@dataclass(frozen=True)
class Move:
    """An entry whose place, or whose figure in the stage's first measure, would change."""

    stage: Stage
    entry: int
    place: tuple[int, int]
    figure: tuple[int, int]
    # Whether the place is shared.
    shared: tuple[bool, bool]


@dataclass(frozen=True)
class Preview:
    moves: list[Move] = field(default_factory=list)
    # What the log would say of the change itself, and of other matches.
    change: list[LogEntry] = field(default_factory=list)
    knock_on: list[LogEntry] = field(default_factory=list)
    # Stages that were drawn from places that would change. They stay as drawn.
    already_drawn: list[Stage] = field(default_factory=list)
    # Published rounds that were drawn after a match that would change. They too stay as drawn.
    later_rounds: list[Round] = field(default_factory=list)
    # Drafts that would go stale.
    stale_drafts: list[Round] = field(default_factory=list)
    # Matches of a bracket that would wait for an earlier one to be played again.
    provisional: list[Match] = field(default_factory=list)
    # Drawn stages whose qualifiers would be the same, in another order. They keep their seeds.
    already_seeded: list[Stage] = field(default_factory=list)
    # Whether a change to a hand would leave its finished match unfinished.
    reopens: bool = False

    @property
    def sets_aside(self) -> bool:
        return any(line.action == Action.PLAY_SET_ASIDE for line in self.knock_on)

    @property
    def moves_anything(self) -> bool:
        """Whether the change affects places, other matches, a draft or a round."""
        discards = any(line.action == Action.ROUND_TAKEN_BACK and line.before for line in self.change)
        return bool(self.moves or self.knock_on or self.stale_drafts or self.provisional or discards)

    @property
    def can_be_undone(self) -> bool:
        return any(map(has_undo_handler, self.change))


def preview(tournament: Tournament | None, change: Callable[[], object]) -> Preview:
    """Return what a change would do. With no tournament it is still tried, so that it can be refused."""
    if tournament is None:
        rolled_back(change)
        return Preview()
    size = tournament.entries.count() + Match.objects.filter(round__stage__tournament=tournament).count()
    try_out = preview_change if size > _COPY_ABOVE_SIZE else rolled_back
    return try_out(lambda: _effects(tournament, change))


def _effects(tournament: Tournament, change: Callable[[], object]) -> Preview:
    """Make the change, and compare the tournament before and after. The caller rolls it back."""
    lock_tournament_of(Tournament, tournament.pk)
    stages = Stage.objects.filter(tournament=tournament)
    drafts = Round.objects.filter(stage__tournament=tournament, state=Round.State.DRAFT)
    waiting = Match.objects.filter(round__stage__tournament=tournament, provisional=True)
    rows_before = {stage: rows_of(stage) for stage in stages.all()}
    fresh = [draft.pk for draft in drafts if not is_stale(draft)]
    waited = list(waiting.values_list("pk", flat=True))
    finished = Match.objects.filter(round__stage__tournament=tournament, finished=True)
    were_finished = set(finished.values_list("pk", flat=True))
    last_line = tournament.log.aggregate(last=Max("pk"))["last"] or 0

    change()
    # The stages are read again, because the change may be to their settings.
    moves = [move for stage in stages for move in _moves(stage, rows_before.get(stage, ()))]
    lines = with_subjects(log_of(tournament).filter(pk__gt=last_line).reverse())
    own = [line for line in lines if line.action not in _KNOCK_ON]
    drawn = [stage for stage in stages if drawn_rounds(stage).exists()]
    changes = {stage: _change_to_field(stage, moves) for stage in drawn}
    reordered = [stage for stage in drawn if changes[stage] is _FieldChange.NEW_ORDER]
    rescored = were_finished & {line.match_id for line in own if line.action in _HAND_CHANGES}
    return Preview(
        moves=moves,
        change=own,
        knock_on=[line for line in lines if line.action in _KNOCK_ON],
        already_drawn=[stage for stage in drawn if changes[stage] is _FieldChange.OTHERS_QUALIFY],
        later_rounds=_later_rounds(own) if moves else [],
        stale_drafts=[draft for draft in drafts.filter(pk__in=fresh) if is_stale(draft)],
        provisional=list(
            waiting.exclude(pk__in=waited).select_related("round__stage").order_by("round__number", "slot")
        ),
        already_seeded=[stage for stage in reordered if public_rounds(stage).exists()],
        reopens=finished.filter(pk__in=rescored).count() < len(rescored),
    )


def _moves(stage: Stage, before: tuple[Row, ...]) -> list[Move]:
    old_rows = {row.entry: row for row in before}
    moves = [_move(stage, old, row) for row in rows_of(stage) if (old := old_rows.get(row.entry))]
    return [move for move in moves if move.place[0] != move.place[1] or move.figure[0] != move.figure[1]]


def _move(stage: Stage, old: Row, new: Row) -> Move:
    figures = _first_figure(old), _first_figure(new)
    return Move(stage, new.entry, (old.place, new.place), figures, (old.shared, new.shared))


def _first_figure(row: Row) -> int:
    return next(iter(row.measures.values()))


def _later_rounds(lines: list[LogEntry]) -> list[Round]:
    """Return the published rounds after the changed match, in formats that draw from the standings."""
    first = next((line for line in lines if line.match and line.stage), None)
    if first is None or first.stage is None or first.stage.format_rules.bye is None:
        return []
    return list(public_rounds(first.stage).filter(number__gt=first.about["round"]))


def _change_to_field(stage: Stage, moves: list[Move]) -> _FieldChange | None:
    """Return what some changes of place do to the entries that qualify for a stage, if anything."""
    if not isinstance(qualifiers := stage.qualifiers, Qualifiers):
        return None
    places = range(qualifiers.first, qualifiers.last + 1 + bool(qualifiers.best_next))
    in_source = [move.place for move in moves if move.stage.position == qualifiers.stage]
    if any((old in places) != (new in places) for old, new in in_source):
        return _FieldChange.OTHERS_QUALIFY
    return _FieldChange.NEW_ORDER if any(old != new and old in places for old, new in in_source) else None
