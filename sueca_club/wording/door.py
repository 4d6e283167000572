"""Messages about an entry being added at the door."""

from django.utils.translation import gettext as _

from sueca_club.models import Entry, Player


def already_entered(player: Player, entry: Entry) -> str:
    values = {"player": player, "number": entry.number, "entry": entry}
    if entry.waiting:
        return _("%(player)s is already on the waiting list: %(entry)s.") % values
    return _("%(player)s is already entered, as number %(number)d: %(entry)s.") % values
