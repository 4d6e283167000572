"""The events of a tournament's stream, which say only that there is a new version to fetch."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from sueca_club.access.rights import find
from sueca_club.api.auth import Credentials
from sueca_club.exceptions import NotFound
from sueca_club.live import topics
from sueca_club.live.streams import Feed, Stream, encode
from sueca_club.models import Tournament
from sueca_club.queries import versions
from sueca_club.queries.rounds.changeover import LONGEST_SENDING

MIN_REST_SECONDS = 0.25


class TournamentStream(Stream):
    """The stream of a page. A `prompt` one, such as the desk's or the wall's, is not slowed by a crowd."""

    def __init__(self, tournament: Tournament, credentials: Credentials, *, prompt: bool) -> None:
        pk = tournament.pk
        feeds: Mapping[Feed, list[str]] = {
            Opening(pk, prompt): [],
            Changes(pk, prompt): [topics.tournament(pk), topics.club(tournament.club_id)],
            Scores(pk, prompt): [topics.scores(pk), topics.results(pk), topics.RECHECK],
        }
        super().__init__(feeds, is_visitor=credentials == Credentials())
        self.credentials = credentials
        # The version of the names, rules and seats that it was last told of.
        self.layout = ""


@dataclass(frozen=True)
class Opening(Feed):
    """Sends the tournament's version to the streams that lack it, and ends those that may not see it."""

    tournament_id: int
    prompt: bool

    # Each reader fetches a page when it is told, so a large hall's are asked to spread that out.
    readers_per_second: ClassVar[int] = 50

    def refresh(self, streams: Sequence[TournamentStream]) -> Collection[str]:
        seen = {
            credentials: self._seen_with(credentials) for credentials in {one.credentials for one in streams}
        }
        tournament = next(filter(None, seen.values()), None)
        version = versions.of_play(tournament) if tournament else ""
        layout = versions.of_layout(tournament, versions.epoch_in(version)) if tournament else ""
        scores_only = all(stream.layout == layout for stream in streams)
        # A new round is fetched soon, also when the slower feed of scores is the first to find it.
        spread = len(streams) // (self if scores_only else Opening).readers_per_second
        about = {"tournament": self.tournament_id, "version": version}
        notice = encode(about | {"spread": spread, "scores_only": scores_only})
        for stream in streams:
            if seen[stream.credentials] is None:
                stream.end()
            elif stream.version != version:
                stream.version, stream.layout = version, layout
                stream.send(notice)
        return ()

    def _seen_with(self, credentials: Credentials) -> Tournament | None:
        try:
            by = credentials.actor()
            return find(Tournament, by, pk=self.tournament_id) if by else None
        except NotFound:
            return None


class Changes(Opening):
    """Sends the version after a new round, or any other change but a score."""

    yields_to_draws = True

    def pause_before(self, streams: int) -> float:
        # A crowd then fetches once for a round's last result and the next draw, after the phones are served.
        return min(streams // Opening.readers_per_second, LONGEST_SENDING.seconds)

    def pause_after(self, streams: int, seconds_taken: float) -> float:
        between_events = streams // self.readers_per_second - self.pause_before(streams)
        return max(MIN_REST_SECONDS, between_events, 3 * seconds_taken)


class Scores(Changes):
    """Sends the version after a hand or a result, at a slower pace, since in a large hall they never stop."""

    readers_per_second = 10
