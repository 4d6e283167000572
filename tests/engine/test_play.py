import pytest

from engine.cards import Card, Deal, Suit
from engine.errors import Code
from engine.play import Play, Revoke, Trick, parse_record, replay
from engine.rules import PRESETS
from engine.scoring import Hand, Side
from tests.engine.refusals import refused

CLASSIC, SIMPLE = PRESETS["classic"], PRESETS["simple"]

# Hearts are trumps and seat 1 leads. Each line is a trick, with its winner and points.
TRICKS = [
    "AC 2C KC 3C",  # 1, 15
    "4C 7C 5C QC",  # 2, 12
    "AD 2D JD 3D",  # 2, 14
    "4D 7D 5D QD",  # 3, 12
    "AS 2S KS 3S",  # 3, 15
    "4S 7S 5S QS",  # 0, 12
    "JC 6C 2H 6S",  # 2, 3
    "KD 3H 4H 6D",  # 0, 4
    "AH 5H KH 6H",  # 0, 15
    "JS QH 7H JH",  # 2, 18
]
RECORD = " ".join(TRICKS).split()


def cards(text):
    return tuple(map(Card.parse, text.split()))


def replayed(texts=RECORD, rules=CLASSIC, leader=1, trump="H"):
    return replay(parse_record(texts), trump=Suit(trump), leader=leader, rules=rules)


def swapped(*pairs):
    other = dict(pairs) | {b: a for a, b in pairs}
    return [other.get(text, text) for text in RECORD]


def test_a_record_gives_its_tricks_and_its_hand():
    played = replayed()
    assert played.trick_winners == (1, 2, 2, 3, 3, 0, 2, 0, 0, 2)
    assert [trick.points for trick in played.tricks] == [15, 12, 14, 12, 15, 12, 3, 4, 15, 18]
    assert played.tricks[7] == Trick(leader=2, cards=cards("KD 3H 4H 6D"), winner=0, points=4)
    assert (played.hand, played.revoke) == (Hand(78), None)
    assert (played.cards, played.leader, played.trump) == (parse_record(RECORD), 1, Suit.HEARTS)


def test_the_same_cards_from_the_next_seat_go_to_the_other_side():
    assert replayed(leader=2).hand == Hand(42)


@pytest.mark.parametrize(("leader", "points_a"), [(0, 120), (1, 0)])
def test_all_ten_tricks_are_noticed(leader, points_a):
    a_suit_each = [rank + suit for rank in "A7KJQ65432" for suit in "HCDS"]
    assert replayed(a_suit_each, leader=leader).hand == Hand(points_a, all_tricks=True)


def test_120_points_without_the_last_trick_is_not_all_tricks():
    # Seat 0 has nine trumps and a club, which seat 1 takes.
    middle = [rank + suit for rank in "7KJQ654" for suit in "HCDS"]
    played = replayed(
        ["AH", "AC", "2H", "AS", *middle, "3H", "AD", "3D", "3S", "2C", "3C", "2D", "2S"], leader=0
    )
    assert (played.trick_winners[-2:], played.hand) == ((0, 1), Hand(120, all_tricks=False))


def test_a_discard_while_holding_the_suit_led_is_a_revoke_under_both_rules():
    # Seat 3 throws a spade on the first club, and plays clubs later.
    for rules in (CLASSIC, SIMPLE):
        played = replayed(swapped(("KC", "6S")), rules)
        assert (played.revoke, played.hand) == (Revoke(trick=1, seat=3), Hand(revoke_by=Side.B))


def test_trumping_while_holding_the_suit_led_is_a_revoke_only_where_one_must_follow():
    # Seat 2 trumps the second club trick, which it won anyway, and keeps its seven for the seventh.
    texts = swapped(("7C", "2H"))
    assert replayed(texts, CLASSIC).revoke == Revoke(trick=2, seat=2)
    assert (replayed(texts, SIMPLE).revoke, replayed(texts, SIMPLE).hand) == (None, Hand(78))


def test_only_the_first_revoke_counts():
    second = ("2D", "6S")
    assert replayed(swapped(second)).revoke == Revoke(trick=3, seat=3)
    played = replayed(swapped(second, ("3C", "JS")))
    assert (played.revoke, played.hand) == (Revoke(trick=1, seat=0), Hand(revoke_by=Side.A))


@pytest.mark.parametrize(
    ("texts", "code", "values"),
    [
        ([*RECORD[:6], "8H", *RECORD[7:]], Code.NOT_IN_PACK, {"place": 7, "card": "8H"}),
        ([*RECORD[:39], "joker"], Code.NOT_A_CARD, {"place": 40, "card": "joker"}),
        ([*RECORD[:11], "KC", *RECORD[12:]], Code.CARD_REPEATED, {"place": 12, "first": 3, "card": "KC"}),
        (RECORD[:39], Code.RECORD_TOO_SHORT, {"place": 40, "count": 39}),
        ([], Code.RECORD_TOO_SHORT, {"place": 1, "count": 0}),
        (RECORD * 2, Code.RECORD_TOO_LONG, {"place": 41, "count": 80}),
    ],
)
def test_a_malformed_record_is_refused_at_its_place(texts, code, values):
    with refused(code, **values):
        parse_record(texts)


def test_replay_checks_cards_that_were_not_parsed_as_a_record():
    whole = parse_record(RECORD)
    with refused(Code.CARD_REPEATED, place=40, first=1):
        replay([*whole[:39], whole[0]], trump=Suit.HEARTS, leader=1, rules=CLASSIC)
    with refused(Code.RECORD_TOO_SHORT, place=37):
        replay(whole[:36], trump=Suit.HEARTS, leader=1, rules=CLASSIC)
    with refused(Code.NOT_A_SEAT, seat=4):
        replay(whole, trump=Suit.HEARTS, leader=4, rules=CLASSIC)


def after_the_ace_of_clubs(rules, dealer, second):
    """Return a hand in which seat 1 has led the ace of clubs, and the dealer shows a heart."""
    held = [cards("5D 2H"), cards("AC 2S"), cards(second), cards("4D 3H")]
    play = Play(Deal(tuple(held), dealer), rules)
    play.put(Card.parse("AC"))
    return play


@pytest.mark.parametrize(
    ("rules", "dealer", "held", "legal"),
    [
        (CLASSIC, 0, "2C 7D KC 4H", "2C KC"),
        (CLASSIC, 0, "7D 3S 4H", "7D 3S 4H"),
        (SIMPLE, 2, "2C 7D KC 4H", "2C KC 4H"),
        (SIMPLE, 2, "7D 3S 4H", "7D 3S 4H"),
    ],
)
def test_the_legal_cards_follow_the_house_rule_and_trumping_is_never_forced(rules, dealer, held, legal):
    assert tuple(after_the_ace_of_clubs(rules, dealer, held).legal) == cards(legal)


def test_an_illegal_card_is_refused_and_changes_nothing():
    play = after_the_ace_of_clubs(CLASSIC, 0, "2C 7D")
    with refused(Code.MUST_FOLLOW, card="7D"):
        play.put(Card.parse("7D"))
    with refused(Code.CARD_NOT_HELD, card="KC"):
        play.put(Card.parse("KC"))
    assert (play.table.turn, tuple(play.held[2]), tuple(play.table.cards)) == (2, cards("2C 7D"), cards("AC"))
