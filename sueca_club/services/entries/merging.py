"""Merging two entries that are one pair, entered twice or misspelt."""

from collections import Counter

from django.utils.translation import gettext as _

from engine.scoring import Side
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Action, Adjustment, Entry, Listing, Match, Prize, Stage
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.log import ENTERING
from sueca_club.queries.entries.entries import entered_or_waiting
from sueca_club.queries.rounds.rounds import SEATS, matches_of
from sueca_club.services.clubs.leftovers import delete_unused_players, players_added_in
from sueca_club.services.clubs.players import partnership_of
from sueca_club.services.database.locks import bump_version, lock
from sueca_club.services.history.log import atomic_action, fold_lines_so_far, log_action
from sueca_club.services.history.ratings import request_rating_rebuild
from sueca_club.services.rounds.catch_ups import add_catch_ups, has_whole_calendar
from sueca_club.services.rounds.discards import discard_unpublished
from sueca_club.services.rounds.progress import advance_stage

# What the entry that is kept takes from the duplicate, where it has none of its own.
_FILLED_IN = ("name", "affiliation", "phone", "checked_in", "members", "meals")


@atomic_action()
def merge_entries(entry_id: int, by: Actor, duplicate_id: int) -> Entry:
    """Give an entry the duplicate's results and payments, and take that off the list. There is no undo."""
    entry = lock(Entry, entry_id, by)
    duplicate = entered_or_waiting(entry.tournament).exclude(pk=entry.pk).filter(pk=duplicate_id).first()
    if duplicate is None or entry.listing is Listing.OFF:
        raise Invalid("unknown_entry", _("Choose another entry of this tournament."), "duplicate")
    if entry.waiting and not duplicate.waiting:
        detail = _("%(entry)s has a place, so merge this one into it.") % {"entry": duplicate}
        raise Conflict("entry_waiting", detail, "duplicate")
    stages = [participant.stage for participant in duplicate.participations.all()]
    whole = [stage for stage in stages if has_whole_calendar(stage)]
    for stage in stages:
        discard_unpublished(stage, by)
        _drop_clashes(stage, entry, duplicate)
    request_rating_rebuild(entry.tournament.club_id)
    _take_over_details(entry, duplicate)
    _take_over_play(entry, duplicate)
    for stage in stages:
        if stage in whole:
            add_catch_ups(stage, by)
        advance_stage(stage, by)
    # Nothing of a merge can be undone by itself.
    fold_lines_so_far()
    log_action(Action.ENTRIES_MERGED, by, entry, entries=[duplicate.pk])
    entering = entry.tournament.log.filter(entry=duplicate, action__in=ENTERING)
    made_with_it = players_added_in(list(entering.values_list("batch", flat=True)))
    delete_unused_players(made_with_it.filter(pk__in=[player.pk for player in duplicate.players]))
    bump_version(entry.tournament_id)
    return entry


def _drop_clashes(stage: Stage, entry: Entry, duplicate: Entry) -> None:
    """Delete the unplayed league matches that they would have twice. Refuse any other round with both."""
    both = {entry.pk, duplicate.pk}
    groups = set(stage.participants.filter(entry__in=both).values_list("group", flat=True)) - {None}
    matches = (matches_of(entry) | matches_of(duplicate)).filter(round__stage=stage).select_related("round")
    if len(groups) > 1 and matches.exists():
        raise Conflict(
            "different_entries", _("They play in different groups, so they are not one entry."), "duplicate"
        )
    is_league, rounds, met = stage.format_rules.calendar, set(), Counter[frozenset[int]]()
    for match in sorted(
        matches, key=lambda match: (not match.begun, entry.pk not in match.entry_ids, match.pk)
    ):
        opponents = frozenset(match.entry_ids) - both
        clashes = match.round_id in rounds or both <= set(match.entry_ids)
        if is_league and not match.begun and (clashes or met[opponents] > stage.plan.options.double):
            match.delete()
        elif clashes:
            detail = _("Both have a table in %(round)s, so they are not one entry.") % {"round": match.round}
            raise Conflict("different_entries", detail, "duplicate")
        else:
            rounds.add(match.round_id)
            met[opponents] += 1


def _take_over_details(entry: Entry, duplicate: Entry) -> None:
    # The log still names the duplicate, whose misspelt players may be deleted.
    gone = {
        "name": str(duplicate)[:NAME_LENGTH],
        "partnership": None,
        "player": None,
        "reserve": None,
        "phone": "",
    }
    Entry.objects.filter(pk=duplicate.pk).update(removed=True, waiting=False, **gone)
    for name in (*_FILLED_IN, *(() if entry.players else ("partnership", "player"))):
        setattr(entry, name, getattr(entry, name) or getattr(duplicate, name))
    entry.save()
    duplicate.payments.update(entry=entry)
    Prize.objects.filter(winner=duplicate).update(winner=entry)
    Adjustment.objects.filter(entry=duplicate).update(entry=entry)


def _take_over_play(entry: Entry, duplicate: Entry) -> None:
    """Seat the entry wherever the duplicate sat, and leave it a bye only in a round where it has no table."""
    for participant in duplicate.participations.all():
        if entry.participations.filter(stage=participant.stage_id).exists():
            participant.delete()
        else:
            participant.entry = entry
            participant.save()
    for match in matches_of(entry) | matches_of(duplicate):
        for seat in (*SEATS, "stranded", "sent_by_entry"):
            if getattr(match, f"{seat}_id") == duplicate.pk:
                setattr(match, seat, entry)
        for side in Side:
            if entry.pk in match.seats(side):
                setattr(match, f"pair_{side}_id", _pair_after_merge(match, side, entry, duplicate))
        match.version += 1
        match.save()
    taken = set(matches_of(entry).values_list("round__stage", "round__number"))
    for bye in [*entry.byes.all(), *duplicate.byes.all()]:
        if (bye.stage_id, bye.round_number) in taken:
            bye.delete()
        else:
            taken.add((bye.stage_id, bye.round_number))
            bye.entry = entry
            bye.save()


def _pair_after_merge(match: Match, side: Side, entry: Entry, duplicate: Entry) -> int | None:
    """Return the partnership to credit: the entry's in place of the duplicate's. Substitutes keep theirs."""
    pair_id: int | None = getattr(match, f"pair_{side}_id")
    if entry.player_id:
        players = list(Entry.objects.filter(pk__in=match.seats(side)).values_list("player", flat=True))
        return partnership_of(match.club_id, *players).pk if all(players) else None
    return entry.partnership_id if pair_id in (None, duplicate.partnership_id) else pair_id
