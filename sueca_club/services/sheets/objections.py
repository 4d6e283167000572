"""The rows that hold objections, and the flag on the match that says it has any."""

from collections.abc import Iterable
from typing import Any

from engine import scoring
from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor
from sueca_club.models import Action, Match, Objection
from sueca_club.queries.scoring.sheets import HandLine, MatchSheet, ObjectionLine
from sueca_club.services.database.locks import bump_standings_version
from sueca_club.services.history.log import log_action
from sueca_club.services.sheets.log_data import hand_to_json


def open_objection(
    match: Match, by: Actor, hand: HandLine | None, claim: scoring.Hand | None, key: str
) -> None:
    values = hand_to_json(claim) if claim else None
    row = match.objections.create(
        side=sheet_policy.side_of(by, match) or "",
        hand_id=hand.id if hand else None,
        claim=values,
        key=key,
        holds=sheet_policy.would_hold(match, hand),
    )
    log_action(Action.DISPUTE_RAISED, by, match, after=values, number=hand and hand.number, objection=row.pk)
    _flag(match)


def objections_to(sheet: MatchSheet, hand: HandLine | None) -> list[ObjectionLine]:
    """The open objections to one hand or, with None, to the whole sheet."""
    return [objection for objection in sheet.objections if objection.hand == hand]


def close_objections(
    match: Match, objections: Iterable[ObjectionLine], by: Actor, undo_data: dict[str, Any] | None = None
) -> None:
    """End these objections. The caller then saves a sheet that it has read afresh."""
    for one in objections:
        Objection.objects.filter(pk=one.id).update(open=False)
        about: dict[str, Any] = {"objection": one.id, "number": one.number}
        claim = hand_to_json(one.claim) if one.claim else None
        log_action(Action.DISPUTE_ENDED, by, match, before=claim, undo_data=undo_data, **about)
        _flag(match)


def reopen_objection(objection: Objection, match: Match, by: Actor) -> None:
    objection.open = True
    objection.save(update_fields=["open"])
    log_action(Action.DISPUTE_REOPENED, by, match, after=objection.claim, objection=objection.pk)
    _flag(match)


def _flag(match: Match) -> None:
    match.disputed = match.objections.filter(open=True).exists()
    Match.objects.filter(pk=match.pk).update(disputed=match.disputed)
    # The desk hears of a dispute on every page, even while the match goes on.
    if match.round:
        bump_standings_version(match.round.stage)
