"""Computer players, whose skill runs from random legal play (0) to always following the heuristics (1)."""

from collections.abc import Sequence
from random import Random

from engine.cards import SEATS, Card, deal
from engine.errors import Code, RuleError
from engine.heuristics import Advice, advise
from engine.play import Play, Played
from engine.rules import Rules


def suggest(play: Play) -> Advice:
    """Return the card that a player of full skill plays next, and why, from what that player can see."""
    return advise(play.held[play.table.turn], play.table, play.shown, play.dealer)


def choose(play: Play, skill: float, random: Random) -> Card:
    """Return the suggested card with probability `skill`, and otherwise a random legal card."""
    return suggest(play).card if random.random() < skill else random.choice(play.legal)


def play_hand(skills: Sequence[float], *, dealer: int, rules: Rules, seed: int) -> Played:
    """Deal a hand and play it out. `skills` has one figure for each seat, from 0 to 1."""
    if len(skills) != SEATS or not all(0 <= skill <= 1 for skill in skills):
        raise RuleError(Code.SKILLS_OUT_OF_RANGE)
    play = Play(deal(seed, dealer), rules)
    random = Random(f"play {seed}")
    while not play.table.finished:
        play.put(choose(play, skills[play.table.turn], random))
    return play.played
