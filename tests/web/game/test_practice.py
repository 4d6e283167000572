import re
from html import unescape
from random import Random

import pytest

from engine.cards import PACK, Card, Deal, deal
from engine.play import Play
from engine.rules import PRESETS
from sueca_club.web.game import rubber
from sueca_club.web.game.rubber import rebuild, secret_deal
from sueca_club.wording import cards as words
from tests.web.pages import text

CLASSIC, SIMPLE = PRESETS["classic"], PRESETS["simple"]
# Seat 3 deals and shows the two of hearts. Seat 0 is the visitor, and leads.
HELD = (
    "AC 7C 2C AD 2D 3S 4S 5S AH 3H",
    "KC 3C 7D 3D 4D AS 2S 6S 7H 4H",
    "JC 4C 5C KD 5D 7S QS KH 5H 6H",
    "QC 6C JD QD 6D KS JS JH QH 2H",
)


@pytest.fixture(autouse=True)
def _same_deals_every_run(settings):
    settings.SECRET_KEY = "a fixed key"


@pytest.fixture
def known_deal(monkeypatch):
    held = tuple(tuple(map(Card.parse, cards.split())) for cards in HELD)
    monkeypatch.setattr(rubber, "deal", lambda seed, dealer: Deal(held, dealer))


def table(client, cards="", **more):
    return client.get("/practice/", {"deal": "abc", "cards": cards, **more})


def moves(reply):
    """What each button that is not disabled would send."""
    buttons = re.findall(r'<button name="cards" value="([^"]*)"([^>]*)>', reply.content.decode())
    return [value for value, rest in buttons if "disabled" not in rest]


def whole_rubber(client, **more):
    cards = ""
    while True:
        reply = table(client, cards, **more)
        yield cards, reply
        if not moves(reply):
            return
        cards = moves(reply)[0]


def test_a_rubber_is_played_with_no_database_and_no_cookie(client):
    # Without the `db` fixture, any query fails the test.
    replies = [reply for _, reply in whole_rubber(client)]
    assert {reply.status_code for reply in replies} == {200}
    assert "win the rubber" in text(replies[-1])
    assert not client.cookies


def test_each_visit_gets_a_new_deal(client):
    first, second = (client.get("/practice/").context["nonce"] for _ in range(2))
    assert secret_deal(first, 1, CLASSIC) != secret_deal(second, 1, CLASSIC)


def test_a_page_names_the_cards_that_the_visitor_may_see_and_no_others(client):
    for cards, reply in whole_rubber(client):
        play = rebuild("abc", cards, CLASSIC).play
        hidden = {card for held in play.held[1:] for card in held} - {play.shown}
        # The chart of the card order comes after the form, and is the same on every page.
        form = unescape(reply.content.decode()).split("</form>")[0].lower()
        named = {card for card in PACK if words.name(card) in form}
        assert named >= {*play.held[0], *play.table.cards, play.shown}
        assert not named & hidden


def test_the_reply_is_the_same_to_the_byte_wherever_the_hidden_cards_lie(client, monkeypatch):
    def hidden_cards_dealt_anew(nonce, number, rules):
        dealt = secret_deal(nonce, number, rules)
        hidden = [card for held in dealt.held[1:] for card in held if card != dealt.shown]
        Random(0).shuffle(hidden)
        others = (tuple(hidden[:10]), tuple(hidden[10:20]), (*hidden[20:], dealt.shown))
        assert others != dealt.held[1:]
        return Deal((dealt.held[0], *others), dealt.dealer)

    before = table(client)
    monkeypatch.setattr(rubber, "secret_deal", hidden_cards_dealt_anew)
    assert table(client).content == before.content


def test_all_that_the_browser_holds_gives_another_deal_without_the_secret_key(client, settings):
    sent = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', table(client).content.decode())
    assert sent == [("deal", "abc")]
    dealt = secret_deal("abc", 1, CLASSIC)
    assert secret_deal("abc", 1, CLASSIC) == dealt
    settings.SECRET_KEY = "another site's key"
    assert not set(secret_deal("abc", 1, CLASSIC).held) & set(dealt.held)


def test_the_seed_of_a_deal_is_in_no_reply(client, monkeypatch):
    seeds = []
    monkeypatch.setattr(rubber, "deal", lambda seed, dealer: seeds.append(seed) or deal(seed, dealer))
    reply = table(client).serialize().decode()
    [seed] = seeds
    assert seed.bit_length() > 200
    assert str(seed) not in reply
    assert f"{seed:x}" not in reply


def test_other_rules_or_a_later_hand_do_not_show_another_part_of_the_same_pack():
    deals = [secret_deal("abc", number, rules) for number in range(1, 6) for rules in (CLASSIC, SIMPLE)]
    assert len({held for one in deals for held in one.held}) == 40


@pytest.mark.parametrize(("rules", "dealers"), [(CLASSIC, [3, 0, 1, 2, 3]), (SIMPLE, [1, 2, 3, 0, 1])])
def test_the_visitor_leads_first_and_the_deal_moves_on(rules, dealers):
    assert [secret_deal("abc", number, rules).dealer for number in range(1, 6)] == dealers
    assert Play(secret_deal("abc", 1, rules), rules).table.turn == 0


@pytest.mark.usefixtures("known_deal")
def test_the_table_shows_trumps_the_shown_card_and_a_suggestion_with_its_reason(client):
    page = text(table(client))
    assert "Trumps: hearts Zé dealt, and holds the shown card." in page
    assert "Ace of diamonds. Lead an ace early" in page


@pytest.mark.usefixtures("known_deal")
def test_the_points_are_counted_as_tricks_are_taken(client):
    # Rui plays his three, Inês feeds her jack, and Zé plays his six.
    page = text(table(client, "AC"))
    assert "You took it, with 14 card points." in page
    assert re.findall(r"(?:Us|Them) (\d+) card points", page) == ["14", "0"]


@pytest.mark.usefixtures("known_deal")
def test_only_legal_cards_are_offered_or_accepted(client):
    # Rui takes the spade with his ace, and leads a small club.
    reply = table(client, "3S")
    assert "Your turn. Follow clubs." in text(reply)
    assert moves(reply) == ["3SAC", "3S7C", "3S2C"]
    assert table(client, "3SAH").status_code == 400


@pytest.mark.usefixtures("known_deal")
@pytest.mark.parametrize("cards", ["KC", "ACAC", "A", "8H", "AC-", "-", "é\x00", "AC" * 5000])
def test_an_address_that_does_not_fit_the_deal_offers_a_new_rubber(client, cards):
    reply = table(client, cards)
    assert reply.status_code == 400
    assert "Start a new rubber" in text(reply)


def test_a_tied_hand_is_explained_and_carried(client):
    def first_hand(nonce):
        cards = ""
        while not (play := rebuild(nonce, cards, CLASSIC).play).table.finished:
            cards += str(play.legal[0])
        return nonce, cards, play.played.hand.points_a

    nonce, cards, _ = next(one for one in map(first_hand, map(str, range(1000))) if one[2] == 60)
    assert "The hand is tied At 60–60 nobody scores" in text(table(client, cards, deal=nonce))
    assert "Hand 2 · a tie is carried" in text(table(client, f"{cards}-", deal=nonce))


def test_no_hand_follows_the_end_of_the_rubber(client):
    *_, (cards, _) = whole_rubber(client)
    assert [table(client, cards + more).status_code for more in ("", "-", "AH")] == [200, 400, 400]


def test_a_stage_lends_its_house_rules_but_not_its_length(client, make_stage):
    stage = make_stage(2, format="swiss", rules={"preset": "simple", "games_to_win": 15})
    reply = table(client, stage=stage.pk)
    assert "you must follow it or play a trump" in text(reply)
    assert "One rubber to 4 games" in text(reply)
    assert [seat["place"] for seat in reply.context["seats"]] == ["left", "far", "right"]
    assert f'name="stage" value="{stage.pk}"' in reply.content.decode()


def test_a_stage_that_is_private_or_unknown_is_not_found(client, club, make_stage):
    stage = make_stage(2, format="swiss")
    club.public = False
    club.save()
    assert {table(client, stage=pk).status_code for pk in (stage.pk, 999, "x", "9" * 30)} == {404}
