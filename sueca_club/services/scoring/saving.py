"""Saving a change to a sheet: whose word the result now is, and what follows in the tournament."""

from typing import Any

from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor, find
from sueca_club.models import Match, Role
from sueca_club.queries.rounds.rounds import others_in_play
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of
from sueca_club.services.database.locks import bump_standings_version
from sueca_club.services.rounds.progress import advance_stage
from sueca_club.services.sheets.log_data import Signature
from sueca_club.services.sheets.totals import rescore


def save_sheet(
    sheet: MatchSheet, by: Actor, set_aside: bool, signature: Signature | None = None
) -> MatchSheet:
    """Save a change to the hands or the ending. If that finishes the sheet, it is signed by the actor.

    An undo passes the `signature` that the sheet had before.
    """
    match = sheet.match
    if signature:
        signature.put_on(match)
    elif sheet.score.finished:
        match.sent_by, match.sent_by_entry = by.user, by.entry
        match.confirmed = sheet_policy.is_confirmed_by_sending(by, match)
    return store_and_advance(sheet, by, set_aside)


def store_and_advance(sheet: MatchSheet, by: Actor, set_aside: bool) -> MatchSheet:
    """Score and store a sheet, and settle its stage if that may have moved anyone.

    Most hands end nothing and most results close no round, so most calls read no history.
    """
    match = sheet.match
    counted_before, finished_before = match.counts, match.finished
    rescore(match, sheet, reseated=False)
    if match.round is None or not (match.finished or finished_before):
        return sheet
    stage = match.round.stage
    moves_nothing = not (match.counts or counted_before) and match.finished
    if moves_nothing or (match.counts and not stage.format_rules.bracket and others_in_play(match)):
        bump_standings_version(stage)
        return sheet
    # Only an organiser can agree to undo another table's play.
    advance_stage(stage, by, set_aside=set_aside and by.has(Role.ORGANISER, match.club_id))
    # A match that was reopened may have been forfeited again at once.
    return sheet if match.counts else sheet_of(find(Match, by, pk=match.pk))


def for_undo(match: Match, by: Actor, source: str = "") -> dict[str, Any] | None:
    """What an undo of this actor's change puts back. Undoing a phone's change is the desk's own word."""
    return Signature.of(match, source).as_json() if sheet_policy.is_staff(by, match) else None
