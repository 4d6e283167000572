"""Whether an entry that has no match to play can expect another."""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum, auto

from django.db.models import Q

from engine.history import Status
from engine.scoring import Side
from sueca_club.models import Entry, Round, Stage
from sueca_club.queries.rounds.rounds import expected_rounds, public_matches
from sueca_club.queries.rounds.stage_history import published_rounds


class Prospect(StrEnum):
    PLAYS_ON = auto()
    # It plays on if it qualifies for a stage that is not yet drawn.
    MAY_QUALIFY = auto()
    OUT = auto()


def prospects_of(entries: Collection[Entry], stage: Stage | None) -> dict[int, Prospect]:
    """Return each entry's prospect. `stage` is the latest that has begun with these entries in it."""
    active = {entry.pk for entry in entries if entry.status == Status.ACTIVE}
    playing_on = active if stage is None else _with_rounds_to_come(active, stage)
    found = {entry.pk: Prospect.OUT for entry in entries} | dict.fromkeys(playing_on, Prospect.PLAYS_ON)
    if stage and active - playing_on:
        found |= dict.fromkeys(active - playing_on, _prospect_after(stage))
    return found


def _prospect_after(stage: Stage) -> Prospect:
    undrawn = Stage.objects.filter(tournament=stage.tournament_id).exclude(rounds__state__in=Round.PUBLIC)
    sources = set(undrawn.filter(Q(source=stage.position) | Q(source=None)).values_list("source", flat=True))
    return Prospect.PLAYS_ON if None in sources else Prospect.MAY_QUALIFY if sources else Prospect.OUT


def _with_rounds_to_come(entry_ids: set[int], stage: Stage) -> set[int]:
    if stage.finished or not entry_ids:
        return set()
    if stage.format_rules.bracket:
        return entry_ids - _knocked_out(entry_ids, stage)
    return entry_ids if published_rounds(stage) < expected_rounds(stage) else set()


def _knocked_out(entry_ids: set[int], stage: Stage) -> set[int]:
    """Return the entries whose latest match in a bracket leads to no other."""
    matches = public_matches(stage)
    slots = Counter(matches.filter(third_place=False).values_list("round__number", flat=True))
    byes = Counter(stage.byes.values_list("round_number", flat=True))
    own = matches.filter(Q(entry_a__in=entry_ids) | Q(entry_b__in=entry_ids))
    third_place, is_out = stage.plan.options.third_place, {}
    rows = own.values_list("round__number", "counts", "winner", "entry_a", "entry_b")
    for number, counts, winner, *seats in rows:
        for side, entry_id in zip(Side, seats, strict=True):
            if winner == side:
                goes_on = slots[number] + byes[number] > 1
            else:
                # The losers of two semi-finals may still meet for third place.
                goes_on = third_place and (slots[number], byes[number]) == (2, 0)
            is_out[entry_id] = counts and not goes_on
    return {entry_id for entry_id in entry_ids if is_out.get(entry_id)}
