import pytest

from engine.cards import PACK, Card, Suit, deal, first_leader
from engine.errors import Code
from engine.rules import PRESETS
from tests.engine.refusals import refused


def test_the_pack_has_forty_different_cards_worth_120():
    assert (len(PACK), len(set(PACK)), sum(card.points for card in PACK)) == (40, 40, 120)


def test_a_suit_runs_from_the_ace_and_the_seven_down_to_the_two():
    hearts = sorted((card for card in PACK if card.suit is Suit.HEARTS), key=lambda card: -card.strength)
    assert " ".join(map(str, hearts)) == "AH 7H KH JH QH 6H 5H 4H 3H 2H"
    assert [card.points for card in hearts] == [11, 10, 4, 3, 2, 0, 0, 0, 0, 0]


def test_a_card_reads_back_from_its_text():
    assert Card.parse("7H") == Card("7", Suit("H"))
    assert tuple(Card.parse(str(card)) for card in PACK) == PACK


@pytest.mark.parametrize("text", ["", "7", "H7", "7h", "7X", "1H", "7HH", " 7H", "8H\n", None, 7, ["7H"]])
def test_other_text_is_not_a_card(text):
    with refused(Code.NOT_A_CARD, card=str(text)):
        Card.parse(text)


def test_long_text_is_not_quoted_whole():
    with refused(Code.NOT_A_CARD, card="x" * 12):
        Card.parse("x" * 1000)


@pytest.mark.parametrize("text", ["8H", "9S", "10C", "TD"])
def test_eights_nines_and_tens_are_not_in_the_pack(text):
    with refused(Code.NOT_IN_PACK, card=text):
        Card.parse(text)
    with refused(Code.NOT_IN_PACK, card=text):
        Card(text[:-1], Suit(text[-1]))


@pytest.mark.parametrize(
    ("card", "best", "beats"),
    [("7C", "KC", True), ("QC", "JC", False), ("AD", "2C", False), ("2H", "AC", True), ("AC", "2H", False)],
)
def test_with_hearts_trumps_a_card_wins_by_rank_in_its_suit_or_by_trumping(card, best, beats):
    assert Card.parse(card).beats(Card.parse(best), Suit.HEARTS) is beats


def test_a_deal_gives_ten_cards_each_and_shows_the_dealers_last():
    dealt = deal(7, dealer=2)
    assert [len(cards) for cards in dealt.held] == [10, 10, 10, 10]
    assert {card for cards in dealt.held for card in cards} == set(PACK)
    assert dealt.shown == dealt.held[2][9]


def test_the_seed_alone_fixes_the_order_of_the_pack():
    assert deal(7, dealer=2) == deal(7, dealer=2)
    assert deal(7, dealer=2).held[3] == deal(7, dealer=0).held[1]
    assert len({deal(seed, dealer=0) for seed in range(-50, 50)}) == 100


def test_any_card_can_be_the_shown_one():
    assert {deal(seed, dealer=0).shown for seed in range(400)} == set(PACK)


def test_the_seat_after_the_dealer_leads_anticlockwise_and_the_seat_before_clockwise():
    assert [first_leader(dealer, PRESETS["classic"]) for dealer in range(4)] == [1, 2, 3, 0]
    assert [first_leader(dealer, PRESETS["simple"]) for dealer in range(4)] == [3, 0, 1, 2]


@pytest.mark.parametrize("seat", [-1, 4, True, "1"])
def test_the_dealer_must_have_a_seat(seat):
    with refused(Code.NOT_A_SEAT, seat=seat):
        deal(1, dealer=seat)
