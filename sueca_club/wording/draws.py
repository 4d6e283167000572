"""Why the draw paired a table as it did, and which of its aims it had to give up."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from engine.formats.swiss import pairs_on_bands
from engine.pairing.reasons import Why
from engine.pairing.swiss import Concession
from sueca_club.models import Match
from sueca_club.wording.labels import Labels

CONCESSIONS: Labels = {
    Concession.FORBIDDEN_MEETING: _("No draw keeps apart all who should not meet."),
    Concession.REMATCH: _("No draw avoids every repeat. The tables that have one are marked."),
    Concession.REPEATED_BYE: _("The bye had to go to an entry that has already had one."),
    Concession.DEAD_END: _("Some of the remaining rounds may have to repeat a match."),
    Concession.SAME_AFFILIATION: _("Some entries from the same place meet each other."),
}
MOVED_DOWN: Labels = {
    Why.ALONE: _("%(entry)s moved down: nobody else is on %(score)s."),
    Why.MET_EVERYONE: _("%(entry)s moved down: has met, or may not meet, everyone on %(score)s."),
    Why.ODD_GROUP: _("%(entry)s moved down: the odd one out on %(score)s."),
    Why.MAKES_ROOM: _("%(entry)s moved down from %(score)s, so that the other tables and rounds fit."),
}


def reason_for(match: Match) -> str:
    """Explain a table's pairing. Empty if it was typed in or swapped, or if the format gives no reasons."""
    if not (match.reason and match.round):
        return ""
    why, high = match.reason["why"], match.reason["high"]
    if why == Why.FIRST_ROUND:
        seeded = match.round.stage.options["seeded"]
        return gettext("First round, by rating.") if seeded else gettext("First round, by lot.")
    if pairs_on_bands(match.round.stage.plan):
        score = gettext("about as many card points")
        if why == Why.LEVEL:
            return gettext("Both on about as many card points.")
    else:
        score = ngettext("%(count)d point", "%(count)d points", abs(high)) % {"count": high}
        if why == Why.LEVEL:
            return gettext("Both on %(score)s.") % {"score": score}
    return str(MOVED_DOWN[why]) % {"entry": match.entry_a, "score": score}
