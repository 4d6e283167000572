"""Rotating partners: individuals enter, and each round gives them a new partner."""

from collections import Counter, defaultdict

from engine.formats.base import Drawn, Format, Options, Plan, meetings_of
from engine.history import Bye, ByeKind, History, Meeting
from engine.outcomes import Verdict
from engine.pairing.rotation import Player, rotate
from engine.pairing.swiss import Concession

USUAL_ROUNDS = 6


class RotatingPartners(Format):
    name = "rotation"
    options = frozenset({"rounds"})
    rank_by = ("points", "game_difference", "games_won")
    side_size = 2
    # Not everyone sits out equally often, so sitting out scores what an average round does.
    bye = Verdict.DRAW

    def expected_rounds(self, options: Options, entries: int) -> int:
        return options.rounds or min(USUAL_ROUNDS, max(entries, 4) - 1)

    def waits_for(self, history: History) -> list[Meeting]:
        return []

    def draw(self, plan: Plan, history: History, seed: int) -> Drawn:
        number = history.rounds + 1
        partners: defaultdict[int, list[int]] = defaultdict(list)
        opponents: defaultdict[int, list[int]] = defaultdict(list)
        for meeting in history.meetings:
            for side, others in ((meeting.a, meeting.b), (meeting.b, meeting.a)):
                for entry, partner in (side, side[::-1]):
                    partners[entry].append(partner)
                    opponents[entry].extend(others)
        sat_out = Counter(bye.entry for bye in history.byes if bye.kind is ByeKind.DRAWN)
        players = [
            Player(player.id, tuple(partners[player.id]), tuple(opponents[player.id]), sat_out[player.id])
            for player in history.available(number)
        ]
        rounds = self.expected_rounds(plan.options, len(history.competitors))
        rotation = rotate(players, rounds_left=rounds - history.rounds, seed=seed)
        return Drawn(
            meetings_of(number, rotation.tables),
            tuple(Bye(number, entry) for entry in rotation.sitting_out),
            concessions=frozenset({Concession.REMATCH} if rotation.repeats_partner else ()),
        )
