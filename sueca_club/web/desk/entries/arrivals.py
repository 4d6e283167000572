"""What the desk is told once it has added or admitted an entry."""

from django.db.models import Count, Max
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sueca_club.models import Entry, Round
from sueca_club.queries.entries.entries import is_past_cap
from sueca_club.queries.rounds.rounds import matches_of


def describe_arrival(entry: Entry) -> str:
    """Give an entry's number, and say if it passes the cap or has a league's matches to catch up on."""
    if entry.waiting:
        return _("The list is full, so %(entry)s is on the waiting list.") % {"entry": entry}
    sentences = [_("%(entry)s is number %(number)d.") % {"entry": entry, "number": entry.number}]
    if is_past_cap(entry.tournament):
        sentences.append(
            _("The list is now past its limit of %(cap)d.") % {"cap": entry.tournament.entry_cap}
        )
    to_play = matches_of(entry).filter(round__state__in=Round.PUBLIC, finished=False)
    if (figures := to_play.aggregate(count=Count("pk"), round=Max("round__number")))["count"]:
        text = ngettext(
            "It has %(count)d match to play, in round %(round)d.",
            "It has %(count)d matches to play, the last in round %(round)d.",
            figures["count"],
        )
        sentences.append(text % figures)
    return " ".join(sentences)
