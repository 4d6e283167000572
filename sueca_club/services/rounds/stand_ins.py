"""Where partners rotate, a player who is sitting out takes the seat of one who has left."""

from collections.abc import Collection
from dataclasses import replace

from django.utils.translation import gettext as _

from engine.history import ByeKind, History, Status
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Match, Round
from sueca_club.queries.rounds.stage_history import history_of, meetings_in
from sueca_club.services.history.log import log_action
from sueca_club.services.rounds.tables import Seater
from sueca_club.services.sheets.totals import rescore, store_ending


def seat_stand_in(match: Match, leavers: Collection[int], history: History, by: Actor) -> bool:
    """Fill the leavers' seats at a table that has not begun. Return False if that cannot be done."""
    round_ = match.round
    if round_ is None or round_.stage.format_rules.side_size == 1:
        return False
    if match.begun or match.finished or not leavers:
        return False
    stage = round_.stage
    active = [competitor.id for competitor in history.competitors if competitor.status is Status.ACTIVE]
    sitting_out = stage.byes.filter(round_number=round_.number, kind=ByeKind.DRAWN, entry__in=active)
    byes = list(sitting_out.order_by("pk")[: len(leavers)])
    if len(byes) < len(leavers):
        return False
    for leaver, bye in zip(sorted(leavers), byes, strict=True):
        bye.delete()
        _give_seat(match, round_, leaver, bye.entry_id, Action.STOOD_IN, by)
    return True


def return_seat(match: Match, round_: Round, stand_in: int, leaver: int, by: Actor) -> None:
    """Undo `seat_stand_in` for one leaver. The caller holds the lock, and advances the stage."""
    if match.begun:
        raise Conflict("table_begun", _("Only tables that have no scores yet can be swapped."))
    round_.stage.byes.filter(round_number=round_.number, entry=leaver).delete()
    round_.stage.byes.create(round_number=round_.number, entry_id=stand_in, kind=ByeKind.DRAWN)
    _give_seat(match, round_, stand_in, leaver, Action.SEAT_RETURNED, by)


def _give_seat(match: Match, round_: Round, old: int, new: int, action: Action, by: Actor) -> None:
    [meeting] = meetings_in(round_.matches.filter(pk=match.pk))
    a, b = (tuple(new if entry == old else entry for entry in side) for side in (meeting.a, meeting.b))
    Seater(round_.stage, history_of(round_.stage)).seat(match, replace(meeting, a=a, b=b))
    store_ending(match)
    rescore(match)
    log_action(action, by, match, before={"entries": [old]}, after={"entries": [new]})
