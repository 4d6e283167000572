"""Who may still enter, and what the door has counted."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Q, Sum
from django.utils import timezone

from engine.history import Status
from sueca_club.models import Stage, Tournament
from sueca_club.queries.entries.entries import places_left
from sueca_club.queries.rounds.rounds import drawn_rounds


def stages_open_to_entries(tournament: Tournament) -> list[Stage]:
    first = tournament.stages.filter(source=None, finished=False)
    return [stage for stage in first if not (stage.format_rules.bracket and drawn_rounds(stage).exists())]


def sign_up_is_open(tournament: Tournament) -> bool:
    in_time = tournament.deadline is None or timezone.now() <= tournament.deadline
    takes_sign_ups = tournament.takes_sign_ups and not tournament.finished
    return takes_sign_ups and in_time and bool(stages_open_to_entries(tournament))


@dataclass(frozen=True)
class DoorCount:
    entries: int
    checked_in: int
    unpaid: int
    meals: int
    waiting: int
    places_left: int | None
    collected: Decimal
    owed: Decimal


def door_count(tournament: Tournament) -> DoorCount:
    """Count entries, meals and fees. A withdrawn entry still eats and owes. A waiting one does neither."""
    entered = Q(removed=False)
    counts = tournament.entries.aggregate(
        entries=Count("pk", filter=entered),
        here=Count("pk", filter=entered & Q(checked_in=True)),
        payments=Count("pk", filter=(entered | Q(waiting=True)) & Q(paid=True)),
        unpaid=Count("pk", filter=entered & Q(paid=False)),
        diners=Sum("meals", filter=entered, default=0),
        queue=Count("pk", filter=Q(waiting=True)),
    )
    fee = tournament.fee or Decimal(0)
    return DoorCount(
        entries=counts["entries"],
        checked_in=counts["here"],
        unpaid=counts["unpaid"],
        meals=counts["diners"],
        waiting=counts["queue"],
        places_left=places_left(tournament),
        collected=fee * counts["payments"],
        owed=fee * counts["unpaid"],
    )


def not_checked_in(tournament: Tournament) -> list[int]:
    """Return the ids of the entries still to check in. It is empty if nobody at all has checked in."""
    active = tournament.entries.filter(removed=False, status=Status.ACTIVE).order_by("number")
    if not active.filter(checked_in=True).exists():
        return []
    return list(active.filter(checked_in=False).values_list("pk", flat=True))
