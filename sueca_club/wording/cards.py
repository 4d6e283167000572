"""What cards are called, and why a computer player would choose one."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.cards import Card, Suit
from engine.heuristics import Tip
from sueca_club.wording.labels import Labels

SUITS: Labels = {
    Suit.CLUBS: pgettext_lazy("suit", "clubs"),
    Suit.DIAMONDS: pgettext_lazy("suit", "diamonds"),
    Suit.SPADES: pgettext_lazy("suit", "spades"),
    Suit.HEARTS: pgettext_lazy("suit", "hearts"),
}
RANKS: Labels = {
    "A": pgettext_lazy("card", "ace"),
    "7": pgettext_lazy("card", "seven"),
    "K": pgettext_lazy("card", "king"),
    "J": pgettext_lazy("card", "jack"),
    "Q": pgettext_lazy("card", "queen"),
    "6": pgettext_lazy("card", "six"),
    "5": pgettext_lazy("card", "five"),
    "4": pgettext_lazy("card", "four"),
    "3": pgettext_lazy("card", "three"),
    "2": pgettext_lazy("card", "two"),
}
# A Portuguese pack has R, V and D in its corners.
LETTERS: Labels = {
    "A": pgettext_lazy("letter on an ace", "A"),
    "K": pgettext_lazy("letter on a king", "K"),
    "J": pgettext_lazy("letter on a jack", "J"),
    "Q": pgettext_lazy("letter on a queen", "Q"),
}
TIPS: Labels = {
    Tip.ONLY_CARD: _("It is the only card that you may play."),
    Tip.LEAD_ACE: _("Lead an ace early, while the others are likely to have its suit."),
    Tip.LEAD_MASTER: _("Nobody else has a higher card of this suit, and it is unlikely to be trumped."),
    Tip.LEAD_FOR_PARTNER: _("Your partner probably has none of this suit, and may trump it."),
    Tip.DRAW_TRUMPS: _("You have the top trump and a good share of the rest, so draw the others out."),
    Tip.LEAD_LOW: _("There is no good card to lead now, so give away as little as you can."),
    Tip.CLINCH: _("Count the points: this takes the trick, and your side past 60."),
    Tip.FEED_PARTNER: _("Your partner should take this trick, so feed it points."),
    Tip.LEAVE_TO_PARTNER: _("Your partner should take this trick. Do not spend a better card on it."),
    Tip.TAKE: _("This card should take the trick."),
    Tip.TRUMP: _("This trick is worth a trump."),
    Tip.FORCE: _("Go over the best card cheaply, so that the opponents must pay for the trick."),
    Tip.KEEP_TRUMPS: _("There is nothing in this trick. Keep your trumps for one that is worth taking."),
    Tip.PLAY_LOW: _("A better card would probably be wasted here, so play your cheapest."),
}


def name(card: Card) -> str:
    return gettext("%(rank)s of %(suit)s") % {"rank": RANKS[card.rank], "suit": SUITS[card.suit]}


def letter(card: Card) -> str:
    return str(LETTERS.get(card.rank, card.rank))
