import doctest
from itertools import product
from pathlib import Path
from random import Random

import pytest

from engine.bots import choose, play_hand, suggest
from engine.cards import PACK, Card, Deal, deal, first_leader
from engine.errors import Code
from engine.heuristics import Tip
from engine.play import Play, replay
from engine.rules import PRESETS, Direction, Follow, Rules
from tests.engine.refusals import refused

CLASSIC = PRESETS["classic"]
under_every_rule = pytest.mark.parametrize(
    "rules",
    [Rules(direction=direction, follow=follow) for direction, follow in product(Direction, Follow)],
    ids=lambda rules: f"{rules.direction}-{rules.follow}",
)


def hands(rules, count):
    for seed in range(count):
        skills = Random(seed).choices((0, 0.5, 1), k=4)
        yield seed, play_hand(skills, dealer=seed % 4, rules=rules, seed=seed)


@under_every_rule
def test_a_hand_has_120_points_and_no_side_has_1_or_119(rules):
    for _, played in hands(rules, 300):
        a, b = (sum(one.points for one in played.tricks if one.winner % 2 == side) for side in (0, 1))
        assert (a + b, played.hand.points_a) == (120, a)
        assert a not in (1, 119)


@under_every_rule
def test_computer_players_play_the_cards_dealt_and_never_revoke(rules):
    for seed, played in hands(rules, 300):
        dealt = deal(seed, seed % 4)
        assert (played.trump, played.leader) == (dealt.shown.suit, first_leader(seed % 4, rules))
        assert replay(played.cards, trump=played.trump, leader=played.leader, rules=rules) == played
        # Judged here without the engine's own idea of what is legal.
        held = [set(cards) for cards in dealt.held]
        for trick in played.tricks:
            led = trick.cards[0].suit
            allowed = {led, played.trump} if rules.follow is Follow.SUIT_OR_TRUMP else {led}
            for step, card in enumerate(trick.cards):
                own = held[(trick.leader + step) % 4]
                assert card.suit in allowed or all(other.suit is not led for other in own)
                own.remove(card)


def with_hidden_cards_shuffled(dealt, so_far, seat, rules, chance):
    """Return a hand in play that looks the same from one seat, with the cards it cannot see dealt anew."""
    known = {*so_far, *dealt.held[seat], dealt.shown}
    hidden = [card for card in PACK if card not in known]
    chance.shuffle(hidden)
    held = tuple(tuple(card if card in known else hidden.pop() for card in cards) for cards in dealt.held)
    play = Play(Deal(held, dealt.dealer), rules)
    for card in so_far:
        # Laid directly, because in the new deal an earlier discard may be a revoke.
        play.held[play.table.turn].remove(card)
        play.table.put(card)
    return play


@under_every_rule
def test_a_choice_does_not_depend_on_hidden_cards(rules):
    for seed, played in hands(rules, 20):
        dealt, chance = deal(seed, seed % 4), Random(seed)
        play = Play(dealt, rules)
        for count, card in enumerate(played.cards):
            other = with_hidden_cards_shuffled(dealt, played.cards[:count], play.table.turn, rules, chance)
            assert count > 8 or other.held != play.held
            assert suggest(other) == suggest(play)
            assert choose(other, 0.5, Random(count)) == choose(play, 0.5, Random(count))
            play.put(card)


def test_the_same_seed_plays_the_same_hand():
    first, again, other = (play_hand([0.5] * 4, dealer=0, rules=CLASSIC, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_more_skill_takes_more_points_from_the_same_deals():
    def points(skill):
        skills = (skill, 0, skill, 0)
        return sum(play_hand(skills, dealer=n % 4, rules=CLASSIC, seed=n).hand.points_a for n in range(300))

    assert points(0) < points(0.5) < points(1)


@pytest.mark.parametrize("skills", [(1, 1, 1), (1, 1, 1, 1.1), (-0.1, 0, 0, 0), (float("nan"), 0, 0, 0)])
def test_each_seat_needs_a_skill_from_0_to_1(skills):
    with refused(Code.SKILLS_OUT_OF_RANGE):
        play_hand(skills, dealer=0, rules=CLASSIC, seed=1)


def test_the_documented_example_gives_what_it_says():
    page = Path(__file__).parents[2] / "docs/card-play.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


def advice(held, so_far="", dealer=3, shown="2H"):
    """Return the card and the tip suggested to the next player after the cards played `so_far`.

    Hearts are trumps, and the seat after the dealer led first.
    """
    play = Play(Deal(((Card.parse(shown),),) * 4, dealer), CLASSIC)
    for text in so_far.split():
        play.table.put(Card.parse(text))
    play.held[play.table.turn] = [Card.parse(text) for text in held.split()]
    card, tip = suggest(play)
    return str(card), tip


@pytest.mark.parametrize(
    ("held", "so_far", "card", "tip"),
    [
        ("7C AC 3D 4S 5H", "", "AC", Tip.LEAD_ACE),
        ("7C 3D 4S 5H", "AC 2C 3C 4C", "7C", Tip.LEAD_MASTER),
        ("7C 3D 4D 5H", "", "3D", Tip.LEAD_LOW),
        ("AH KH 6H 5H 3D", "", "AH", Tip.DRAW_TRUMPS),
        ("KC 3D 5H", "AC 2C 3S 4C", "KC", Tip.LEAD_FOR_PARTNER),
        ("KC 2C 5H", "3C AC 4C", "KC", Tip.FEED_PARTNER),
        ("AC 2C 5H", "3C 7C 4C", "2C", Tip.LEAVE_TO_PARTNER),
        ("AH 3D", "3C AC 4C", "3D", Tip.LEAVE_TO_PARTNER),
        ("7C 2C 5H", "3C 4C KC", "7C", Tip.TAKE),
        ("5H 3D", "AC 4C KC", "5H", Tip.TRUMP),
        ("5H 3D", "5C 4C 6C", "3D", Tip.KEEP_TRUMPS),
        ("7C 2C 5H", "AC", "2C", Tip.PLAY_LOW),
        ("6C 2C 5H", "4C", "6C", Tip.FORCE),
        ("7C 3D 5H", "AC", "7C", Tip.ONLY_CARD),
    ],
)
def test_the_advice_is_cafe_wisdom(held, so_far, card, tip):
    assert advice(held, so_far) == (card, tip)


def test_an_ace_is_not_led_into_an_opponent_who_has_none_of_its_suit():
    assert advice("AC 3D 5H", "7C 3S 2C 4C") == ("3D", Tip.LEAD_LOW)


def test_the_shown_card_is_remembered():
    # Seat 2 follows to a trump lead, and the dealer plays after it.
    assert advice("7H 3H", "4H 5H", shown="2H") == ("7H", Tip.TAKE)
    assert advice("7H 3H", "4H 5H", shown="AH") == ("3H", Tip.PLAY_LOW)


def test_the_points_are_counted_to_take_the_trick_that_reaches_61():
    # Side b has 59, and its seat 1 plays last to a queen and a jack.
    won = "2C AC 3C 7C  AD 2D 7D 3D  AS 2S JS 3S  JD 4D 5D 6D  4C 6C 5C KS"
    assert advice("5H 3H 6S", f"{won} QC 4S JC") == ("3H", Tip.CLINCH)
