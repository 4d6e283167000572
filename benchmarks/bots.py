"""Plays the computer player against random legal play. Exits 1 when the target is missed.

Run as `python -m benchmarks.bots`.
"""

import platform
import sys
from collections import Counter
from random import Random
from statistics import pstdev
from time import process_time

from engine.bots import play_hand
from engine.cards import SEATS
from engine.rules import HALF_PACK, PACK_POINTS, PRESETS, Rules
from engine.scoring import RubberScore, Side

RUBBERS = 2000
MIN_SHARE_WON = 0.9
HANDS = 10_000


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"\nRubbers won of {RUBBERS}, against random legal play")
    shares = {}
    for preset, skill in (*(("classic", skill) for skill in (0, 0.25, 0.5, 0.75, 1)), ("simple", 1)):
        won = sum(_winner(skill, PRESETS[preset], seed) is Side.A for seed in range(RUBBERS))
        shares[preset, skill] = won / RUBBERS
        print(f"{preset:8} skill {skill:4.2f} {won:6} {won / RUBBERS:7.1%}")
    _among_equals()
    if shares["classic", 1] < MIN_SHARE_WON:
        print(f"\nMISSED: full skill won {shares['classic', 1]:.1%}, not {MIN_SHARE_WON:.0%}")
        return 1
    print("\nThe target is met.")
    return 0


def _winner(skill: float, rules: Rules, seed: int) -> Side | None:
    """Play one rubber between a side a of this skill and a side b that plays at random."""
    # The first deal goes round the table, so that neither side has the shown trump more often.
    score, dealer, seeds = RubberScore(), seed % SEATS, Random(seed)
    while not score.finished:
        played = play_hand((skill, 0, skill, 0), dealer=dealer, rules=rules, seed=seeds.getrandbits(64))
        score, dealer = score.after(played.hand, rules), (dealer + 1) % SEATS
    return score.winner


def _among_equals() -> None:
    """Print how hands end among four players of full skill, and how long one takes."""
    start = process_time()
    hands = [
        play_hand((1, 1, 1, 1), dealer=seed % SEATS, rules=PRESETS["classic"], seed=seed).hand
        for seed in range(HANDS)
    ]
    seconds = process_time() - start
    points = [hand.points_a or 0 for hand in hands]
    best = Counter(max(points_a, PACK_POINTS - points_a) for points_a in points)
    print(f"\n{HANDS} hands among four players of full skill")
    print(f"60-60               {best[HALF_PACK] / HANDS:7.1%}")
    print(f"91 or more          {sum(count for high, count in best.items() if high >= 91) / HANDS:7.1%}")
    print(f"all ten tricks      {sum(hand.all_tricks for hand in hands) / HANDS:7.2%}")
    print(f"standard deviation  {pstdev(points):7.1f}")
    print(f"ms of processor time a hand: {1000 * seconds / HANDS:.2f}")


if __name__ == "__main__":
    sys.exit(main())
