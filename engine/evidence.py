"""Turning a sheet into measurements for the rating filter. Walkovers and revoked hands give none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.match import Sheet, score_match
from engine.rules import PACK_POINTS, Rules
from engine.scoring import Hand, Score, score_until_end


@dataclass(frozen=True)
class Evidence:
    """One measurement: side a's card points over some hands, or else the games of a race to `target`."""

    # A race to n games lasts about n hands and a little more, so a count of hands can stand in for it.
    target: int
    total_a: int | None = None
    hands: int | None = None
    games: Score | None = None


def evidence_of(sheet: Sheet, rules: Rules) -> Iterator[Evidence]:
    """Yield the evidence of each rubber that counts, or of the whole match if its slip has card points."""
    score = score_match(sheet, rules)
    target = rules.fixed_hands or rules.games_to_win
    if sheet.is_typed:
        if points := sheet.slip.card_points:
            yield Evidence(target, points[0], sum(points) // PACK_POINTS)
        else:
            for rubber in score.rubbers:
                # A rubber that time cut short counts as a race to its higher score.
                if length := target if rubber.finished else min(target, max(rubber.games)):
                    yield Evidence(length, games=rubber.games)
    elif sheet.counts_hands:
        for hands, rubber in zip(sheet.rubbers, score.rubbers, strict=False):
            if rated := [hand for hand in hands[: len(rubber.gains)] if not hand.revoke_by]:
                yield _evidence_of_hands(rated, rules)


def _evidence_of_hands(hands: Sequence[Hand], rules: Rules) -> Evidence:
    """Return the evidence of a rubber's hands: their card points if all were counted, or else their games."""
    if all(hand.points_a is not None for hand in hands):
        return Evidence(len(hands), sum(hand.points_a or 0 for hand in hands), len(hands))
    games = score_until_end(hands, rules).games
    # A rubber that was cut short, or has lost its revoked hands, counts as a race to its higher score.
    return Evidence(len(hands) if rules.fixed_hands else min(rules.games_to_win, max(games)), games=games)
