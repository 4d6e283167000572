"""The career of a player or a partnership: their record, partners, opponents and rating chart."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from engine.careers import Record, record_of
from engine.scoring import Side
from sueca_club.models import Match, Partnership, Player, RatingPoint
from sueca_club.queries import caching
from sueca_club.queries.entries.entries import partnerships_with
from sueca_club.queries.history.ratings import iter_results
from sueca_club.queries.tournaments.tournaments import OUT_OF_THE_BIN
from sueca_club.queries.versions import digest_of

# By the ids of one's own partnership and of the opponents'. A team that is only a name has none.
Records = dict[tuple[int, int | None], Record]


@dataclass(frozen=True)
class Career:
    record: Record
    chart: list[RatingPoint]
    # Most played first. A player meets players, and a partnership partnerships.
    partners: list[tuple[Partnership, Record]]
    opponents: list[tuple[Player | Partnership, Record]]


def career_of(who: Player | Partnership) -> Career:
    """Return a career. Its sheets are scored again only if one has changed; names and ratings are fresh."""
    own = partnerships_with(who) if isinstance(who, Player) else Partnership.objects.filter(pk=who.pk)
    matches = Match.objects.filter(Q(pair_a__in=own) | Q(pair_b__in=own), OUT_OF_THE_BIN, counts=True)
    own_ids = sorted(own.values_list("pk", flat=True))
    # Merging two players changes who sat at a match, and leaves its version alone.
    sheets = list(matches.order_by("pk").values_list("pk", "version", "pair_a", "pair_b"))
    records = caching.cached(f"career.{digest_of(own_ids, sheets)}", lambda: _records(matches, set(own_ids)))

    pair_ids = {pk for met in records for pk in met if pk}
    pairs = Partnership.objects.select_related("first", "second").in_bulk(pair_ids)
    partners: defaultdict[Partnership, Record] = defaultdict(Record)
    opponents: defaultdict[Player | Partnership, Record] = defaultdict(Record)
    for (pair, against), record in records.items():
        partners[pairs[pair]] += record
        if others := pairs.get(against):
            for other in others.players if isinstance(who, Player) else (others,):
                opponents[other] += record
    return Career(
        sum(partners.values(), Record()),
        list(who.rating_points.order_by("on")),
        _most_played_first(partners) if isinstance(who, Player) else [],
        _most_played_first(opponents),
    )


def _records(matches: QuerySet[Match], own: Collection[int]) -> Records:
    records: Records = {}
    for match in iter_results(matches):
        a, b = match.sides
        side, met = (Side.A, (a, b)) if a in own else (Side.B, (b, a))
        if (record := record_of(match.sheet, match.rules, side)).played:
            records[met] = records.get(met, Record()) + record
    return records


def _most_played_first(records: Mapping[Any, Record]) -> list[tuple[Any, Record]]:
    return sorted(records.items(), key=lambda met: -met[1].played)
