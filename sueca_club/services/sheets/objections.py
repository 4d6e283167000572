"""Storing objections, and keeping `Match.disputed` in step with them."""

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
    """Store and log an objection, noting whether it keeps the result from counting."""
    values = hand_to_json(claim) if claim else None
    row = match.objections.create(
        side=sheet_policy.side_of(by, match) or "",
        hand_id=hand.id if hand else None,
        claim=values,
        key=key,
        holds=sheet_policy.would_hold(match, hand),
    )
    log_action(Action.DISPUTE_RAISED, by, match, after=values, number=hand and hand.number, objection=row.pk)
    _update_disputed(match)


def objections_to(sheet: MatchSheet, hand: HandLine | None) -> list[ObjectionLine]:
    """Return the open objections to one hand or, with None, those to the whole sheet."""
    return [objection for objection in sheet.objections if objection.hand == hand]


def close_objections(
    match: Match, objections: Iterable[ObjectionLine], by: Actor, undo_data: dict[str, Any] | None = None
) -> None:
    """Close and log these objections. The caller must then read the sheet again, and save it."""
    for objection in objections:
        Objection.objects.filter(pk=objection.id).update(open=False)
        about: dict[str, Any] = {"objection": objection.id, "number": objection.number}
        claim = hand_to_json(objection.claim) if objection.claim else None
        log_action(Action.DISPUTE_ENDED, by, match, before=claim, undo_data=undo_data, **about)
        _update_disputed(match)


def reopen_objection(objection: Objection, match: Match, by: Actor) -> None:
    objection.open = True
    objection.save(update_fields=["open"])
    log_action(Action.DISPUTE_REOPENED, by, match, after=objection.claim, objection=objection.pk)
    _update_disputed(match)


def _update_disputed(match: Match) -> None:
    match.disputed = match.objections.filter(open=True).exists()
    Match.objects.filter(pk=match.pk).update(disputed=match.disputed)
    # Every page of the desk shows disputes, even those of a match that is still being played.
    if match.round:
        bump_standings_version(match.round.stage)
