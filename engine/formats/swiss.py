"""Swiss: a set number of rounds, each against a new opponent on a similar score."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from engine.formats.base import Drawn, Format, Options, Plan, meetings_of
from engine.history import Bye, ByeKind, History
from engine.outcomes import Verdict
from engine.pairing.reasons import explain
from engine.pairing.swiss import Entrant, pair_by_rank, pair_round, score_bands, suggested_rounds
from engine.standings import Ranking, Standings


class Swiss(Format):
    name = "swiss"
    options = frozenset({"rounds", "seeded"})
    rank_by = ("points", "buchholz_cut1", "buchholz", "game_difference")
    bye = Verdict.WIN

    def expected_rounds(self, options: Options, entries: int) -> int:
        return options.rounds or suggested_rounds(max(entries, 2))

    def draw(self, plan: Plan, history: History, seed: int) -> Drawn:
        number = history.rounds + 1
        totals = self._totals(plan, history)
        entrants = self._entrants(plan, history, totals)
        if number == 1 and plan.options.seeded:
            draw = pair_by_rank(entrants, seed=seed)
        else:
            rounds = self.expected_rounds(plan.options, len(history.competitors))
            draw = pair_round(entrants, rounds_left=rounds - history.rounds, seed=seed)
        return Drawn(
            meetings_of(number, [((a,), (b,)) for a, b in draw.tables]),
            () if draw.bye is None else (Bye(number, draw.bye, slot=len(draw.tables)),),
            dict(enumerate(explain(entrants, draw))),
            draw.concessions,
            figures=totals if history.rounds else {},
        )

    def draw_figures(self, plan: Plan, history: History) -> Mapping[int, int]:
        return self._totals(plan, history) if history.rounds else {}

    def _totals(self, plan: Plan, history: History) -> dict[int, int]:
        """Return the figure that each entry is paired on: its table points, or its card points."""
        measure = "card_points" if pairs_on_bands(plan) else "points"
        table = Standings(history, plan.rules, Ranking((measure,), plan.ranking.points), self.bye)
        return {row.entry: row.measures[measure] for row in table.rows}

    def _entrants(self, plan: Plan, history: History, totals: Mapping[int, int]) -> list[Entrant]:
        """Return the entries available for the next round as the draw needs them, strongest seed first."""
        field = sorted(history.available(history.rounds + 1), key=lambda entry: (entry.seed, entry.id))
        scores = {entry.id: totals[entry.id] for entry in field}
        if pairs_on_bands(plan):
            scores = score_bands(scores)
        met: defaultdict[int, list[int]] = defaultdict(list)
        for meeting in history.meetings:
            met[meeting.a[0]].append(meeting.b[0])
            met[meeting.b[0]].append(meeting.a[0])
        byes = Counter(bye.entry for bye in history.byes if bye.kind is ByeKind.DRAWN)
        return [
            Entrant(e.id, scores[e.id], tuple(met[e.id]), byes[e.id], e.avoid, e.affiliation) for e in field
        ]


def pairs_on_bands(plan: Plan) -> bool:
    """Return whether a stage pairs on bands of card points, as it does if it ranks by them first.

    The card points themselves are too finely spread to pair on.
    """
    return plan.ranking.rank_by[0] == "card_points"
