from django.db.models import QuerySet

from sueca_club.models import Club, LogEntry, Match, Tournament
from sueca_club.queries.entries import WITH_PLAYERS
from sueca_club.queries.rounds import SEATS, WITH_PAIRS


def log_of(subject: Club | Tournament | Match) -> QuerySet[LogEntry]:
    """Newest first."""
    entries = ("entry", "by_entry", *(f"match__{seat}" for seat in SEATS))
    named = [f"{entry}__{way}" for entry in entries for way in WITH_PLAYERS]
    lines = subject.log.select_related("by_user", "player", "tournament", "stage", "match__round")
    lines = lines.defer("undo_data")
    return lines.prefetch_related(*named, *(f"match__{way}" for way in WITH_PAIRS)).order_by("-pk")
