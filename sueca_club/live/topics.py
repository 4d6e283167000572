"""The topics under which changes are announced. A topic says where to look, never what changed."""

from sueca_club.models import Match

# On this topic every open stream is compared with the database, in case an announcement was lost.
RECHECK = "recheck"


def club(club_id: int) -> str:
    """Return the topic of a club's settings, staff and players."""
    return f"club {club_id}"


def tournament(tournament_id: int) -> str:
    """Return the topic of what concerns everyone in a tournament, such as its rounds, names and rules."""
    return f"tournament {tournament_id}"


def results(tournament_id: int) -> str:
    """Return the topic of a tournament's finished matches."""
    return f"results {tournament_id}"


def scores(tournament_id: int) -> str:
    """Return the topic of all of a tournament's sheets."""
    return f"scores {tournament_id}"


def entry(entry_id: int) -> str:
    """Return the topic of an entry's matches."""
    return f"entry {entry_id}"


def friendly(match_id: int) -> str:
    return f"friendly {match_id}"


def of_sheet(match: Match) -> list[str]:
    """Return the topics that a change to a match's sheet belongs to."""
    if match.round is None:
        return [friendly(match.pk)]
    return [scores(match.round.stage.tournament_id), *map(entry, match.entry_ids)]
