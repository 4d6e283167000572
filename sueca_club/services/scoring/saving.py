"""The last step of a change to a sheet: signing it, storing its totals and advancing its stage."""

from typing import Any

from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor, find
from sueca_club.models import Match, Role
from sueca_club.queries.rounds.rounds import others_in_play
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of
from sueca_club.services.database.locks import bump_standings_version
from sueca_club.services.rounds.progress import advance_stage
from sueca_club.services.sheets.log_data import Signature, signature_to_json
from sueca_club.services.sheets.totals import rescore


def save_sheet(
    sheet: MatchSheet, by: Actor, set_aside: bool, signature: Signature | None = None
) -> MatchSheet:
    """Record who finished a sheet and whether it needs confirming, then call `store_and_advance`.

    An undo passes the `signature` that the sheet had before, which is put back instead.
    """
    match = sheet.match
    if signature:
        signature.restore_on(match)
    elif sheet.score.finished:
        match.sent_by, match.sent_by_entry = by.user, by.entry
        match.confirmed = sheet_policy.is_confirmed_by_sending(by, match)
    return store_and_advance(sheet, by, set_aside)


def store_and_advance(sheet: MatchSheet, by: Actor, set_aside: bool) -> MatchSheet:
    """Store a sheet's totals with `rescore`, and call `advance_stage` if other matches may be affected.

    That reads the whole stage, so it is skipped for a hand that ends no match and, outside a bracket, for a
    result that closes no round.
    """
    match = sheet.match
    counted_before, finished_before = match.counts, match.finished
    rescore(match, sheet, reseated=False)
    if match.round is None or not (match.finished or finished_before):
        return sheet
    stage = match.round.stage
    not_counted_yet = match.finished and not (match.counts or counted_before)
    if not_counted_yet or (match.counts and not stage.format_rules.bracket and others_in_play(match)):
        bump_standings_version(stage)
        return sheet
    # Only an organiser can agree to undo another table's play.
    advance_stage(stage, by, set_aside=set_aside and by.has(Role.ORGANISER, match.club_id))
    # If this reopened the match of an entry that has left, `advance_stage` has forfeited it again.
    return sheet if match.counts else sheet_of(find(Match, by, pk=match.pk))


def undo_signature(match: Match, by: Actor, source: str = "") -> dict[str, Any] | None:
    """Return the signature for an undo to put back. None for a phone's change: the desk signs that undo."""
    return signature_to_json(match, source) if sheet_policy.is_staff(by, match) else None
