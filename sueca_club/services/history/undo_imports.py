"""Taking back a whole import: its steps last first, and then the entries and players that it made."""

from collections import Counter
from collections.abc import Callable, Mapping

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Bye, Entry, Listing, LogEntry, Participant, Payment, Round, Tournament
from sueca_club.models.log import ENTERING
from sueca_club.services.clubs.leftovers import delete_unused_entries
from sueca_club.services.database.locks import bump_version
from sueca_club.services.entries.entries import set_listing
from sueca_club.services.history.log import logged_as_one
from sueca_club.services.history.undo_handlers import UNDO_HANDLERS
from sueca_club.services.history.undoing import Undoing
from sueca_club.services.rounds.rounds import take_back_round

# The log counts what is taken back, and its preview shows that first.
_COUNTED: Mapping[str, str] = {
    **dict.fromkeys(ENTERING, "entered"),
    Action.RESULT_SET: "results",
    Action.PAYMENT_RECORDED: "payments",
}


def _undo_round_typed(undo: Undoing) -> None:
    if round_ := undo.stage.rounds.filter(number=undo.line.about["round"]).first():
        take_back_round(round_.pk, undo.by)


def _undo_groups_set(undo: Undoing) -> None:
    undo.stage.participants.update(group=None)


# These steps can be undone only as part of an import, which makes them where there was nothing.
IMPORT_HANDLERS: Mapping[str, Callable[[Undoing], object]] = {
    Action.ROUND_TYPED: _undo_round_typed,
    Action.GROUPS_SET: _undo_groups_set,
}


def take_back_import(tournament: Tournament, by: Actor, line: LogEntry, steps: list[LogEntry]) -> None:
    """Undo an import's steps. It is refused if that would lose play or money that was recorded since.

    The caller holds the lock.
    """
    handlers = {**UNDO_HANDLERS, **IMPORT_HANDLERS}
    entering = LogEntry.objects.filter(batch=line.batch, tournament=tournament, action__in=ENTERING)
    added = tournament.entries.filter(pk__in=entering.values("entry"))
    _require_none_merged_in(tournament, added)
    with logged_as_one(tournament, by, Action.IMPORT_TAKEN_BACK, always=True) as counts:
        counts.update(Counter(_COUNTED[step.action] for step in steps if step.action in _COUNTED))
        for step in reversed(steps):
            if step.action not in ENTERING:
                handlers[step.action](Undoing(step, by, set_aside=False))
        if payment := Payment.objects.filter(entry__in=added, struck=False).first():
            detail = _("%(entry)s has a payment that the import did not make. Strike that out first.")
            raise Conflict("changed_since", detail % {"entry": payment.entry})
        _take_off_the_list(tournament, by, added)
    delete_unused_entries(added, line.batch)
    if not (line.undo_data or {}).get("shows_numbers"):
        Tournament.objects.filter(pk=tournament.pk, entries=None).update(shows_numbers=False)
    bump_version(tournament.pk)


def _require_none_merged_in(tournament: Tournament, added: QuerySet[Entry]) -> None:
    """Refuse if an entry of the import now also stands for one that was there without it."""
    for merge in tournament.log.filter(action=Action.ENTRIES_MERGED, entry__in=added):
        if not added.filter(pk__in=merge.about["entries"]).exists():
            detail = _("Another entry has since been merged into %(entry)s, and would be lost with it.")
            raise Conflict("changed_since", detail % {"entry": merge.entry})


def _take_off_the_list(tournament: Tournament, by: Actor, added: QuerySet[Entry]) -> None:
    if Round.objects.filter(stage__tournament=tournament).exists():
        # One at a time, because each may change a calendar or a draft.
        for entry_id in added.order_by("-pk").values_list("pk", flat=True):
            set_listing(entry_id, by, Listing.OFF)
    else:
        Participant.objects.filter(entry__in=added).delete()
        Bye.objects.filter(entry__in=added).delete()
        added.update(removed=True, waiting=False)
