"""Storing a match's ending, and the totals and flags that are derived from its sheet."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from engine.match import Ending
from engine.scoring import Side
from engine.slips import Slip
from sueca_club.access import sheet_policy
from sueca_club.models import Club, Match
from sueca_club.queries.rounds.changeover import is_changing_rounds
from sueca_club.queries.rounds.rounds import RUSH, SEATS, others_in_play
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of
from sueca_club.services.history.ratings import request_rating_rebuild, request_rating_update

# A hand that claims to be older is taken to come from a phone whose clock is wrong.
_MAX_WAIT_ON_PHONE = timedelta(days=7)
# Left out of a save that changes no seat: SQLite rewrites an index whenever its column is set.
_SEATING = ("id", "club", "round", "key", "table", "slot", "pair_a", "pair_b", *SEATS)
_BESIDES_SEATING = tuple(field.name for field in Match._meta.fields if field.name not in _SEATING)


def rescore(match: Match, sheet: MatchSheet | None = None, *, reseated: bool = True) -> MatchSheet:
    """Copy the score from a match's sheet to its columns, raise its version and save it.

    If the result counts or used to count, a rating update is requested. Nothing else in the stage changes.
    Pass `reseated=False` if the table and the seats are as stored.
    """
    sheet = sheet or sheet_of(match)
    score, counted_before = sheet.score, match.counts
    result = score.result
    match.begun = bool(sheet.hands) or (match.ending != Ending.PLAYED and not match.forfeited)
    match.finished, match.counts = score.finished, sheet_policy.counts(sheet)
    match.winner = result.winner or ""
    match.rubbers_a, match.rubbers_b = result.rubbers
    match.games_a, match.games_b = result.games
    match.card_points_a, match.card_points_b = result.card_points
    match.card_points_missing = result.card_points_missing
    match.rubber_games = [list(rubber.games) for rubber in score.rubbers]
    match.version, match.changed_at = match.version + 1, timezone.now()
    if match.counts or counted_before:
        if match.play_order is not None:
            request_rating_rebuild(match.club_id)
        elif match.begun:
            match.played_on = _day_played(sheet)
            match.play_order = request_rating_update(match.club_id, at_once=_is_calm(match))
    match.save(update_fields=None if reseated else _BESIDES_SEATING)
    return sheet


def _is_calm(match: Match) -> bool:
    """Return whether to rate a result at once. In a rush, or just before a draw, the due-work task does."""
    if others := others_in_play(match):
        return others < RUSH and not is_changing_rounds(match.club_id)
    return not (match.round and match.round.stage.auto_draw)


def _day_played(sheet: MatchSheet) -> date:
    """Return the match's date in the calendar, or else that of the hand that ended it. It is never ahead."""
    match, club = sheet.match, sheet.match.club
    ended = sheet.hands[-1].played_at if sheet.hands and match.ending == Ending.PLAYED else None
    is_credible = ended is not None and timezone.now() - ended < _MAX_WAIT_ON_PHONE
    return min(match.when.day or timezone.localdate(ended if is_credible else None, club.zone), club.today)


def update_played_on(matches: QuerySet[Match], day: date | None, club: Club) -> None:
    """Move results to their new date and have the ratings rebuilt. An empty or future date is ignored."""
    if day and day <= club.today:
        moved = matches.exclude(play_order=None).exclude(played_on=day)
        if moved.update(played_on=day):
            request_rating_rebuild(club.pk)


def store_ending(
    match: Match, ending: Ending = Ending.PLAYED, at_fault: Side | None = None, slip: Slip | None = None
) -> None:
    """Set a match's ending, by default none, and store its slip. Call `rescore` next, to save the match."""
    slip = slip or Slip()
    match.ending, match.at_fault, match.forfeited = ending, at_fault or "", False
    match.stranded_id = None
    match.typed_points_a, match.typed_points_b = slip.card_points or (None, None)
    match.revision, match.confirmed = match.revision + 1, True
    match.rubbers.update(typed_a=None, typed_b=None)
    for number, (a, b) in enumerate(slip.games, 1):
        match.rubbers.update_or_create(number=number, defaults={"typed_a": a, "typed_b": b})
