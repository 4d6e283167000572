"""A player's or a partnership's past."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from engine.careers import Record, record_of
from engine.scoring import Side
from sueca_club.models import Match, Partnership, Player, RatingPoint
from sueca_club.queries.rounds import WITH_PAIRS
from sueca_club.queries.sheets import sheets_of
from sueca_club.queries.tournaments import OUT_OF_THE_BIN


@dataclass(frozen=True)
class Career:
    record: Record
    chart: list[RatingPoint]
    # Most played first. A player meets players, and a partnership partnerships.
    partners: list[tuple[Partnership, Record]]
    opponents: list[tuple[Player | Partnership, Record]]


def partnerships_with(player: Player) -> Q:
    return Q(first=player) | Q(second=player)


def career_of(who: Player | Partnership) -> Career:
    pairs = Partnership.objects.filter(partnerships_with(who) if isinstance(who, Player) else Q(pk=who.pk))
    own = set(pairs.values_list("pk", flat=True))
    matches = Match.objects.filter(Q(pair_a__in=pairs) | Q(pair_b__in=pairs), OUT_OF_THE_BIN, counts=True)
    partners: defaultdict[Partnership, Record] = defaultdict(Record)
    opponents: defaultdict[Player | Partnership, Record] = defaultdict(Record)
    played = list(matches.select_related(*WITH_PAIRS).prefetch_related("round__stage").order_by("pk"))
    for sheet in sheets_of(played, match__in=matches):
        a, b = sheet.match.pair_a, sheet.match.pair_b
        side, pair, others = (Side.A, a, b) if a and a.pk in own else (Side.B, b, a)
        record = record_of(sheet.value, sheet.rules, side)
        if pair and record.played:
            partners[pair] += record
            for other in () if others is None else others.players if isinstance(who, Player) else (others,):
                opponents[other] += record
    return Career(
        sum(partners.values(), Record()),
        list(who.rating_points.order_by("on")),
        _most_played_first(partners) if isinstance(who, Player) else [],
        _most_played_first(opponents),
    )


def _most_played_first(records: Mapping[Any, Record]) -> list[tuple[Any, Record]]:
    return sorted(records.items(), key=lambda met: -met[1].played)
