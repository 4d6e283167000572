"""A log line that is being undone, and the checks that its subject has not changed since."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor, find
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Entry, LogEntry, Match, Round, Stage
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.database.locks import lock
from sueca_club.services.sheets.log_data import Signature, hand_to_json


@dataclass(frozen=True)
class Undoing:
    """One line that is being undone, with the records that it names as they are now."""

    line: LogEntry
    by: Actor
    set_aside: bool

    @property
    def before(self) -> dict[str, Any]:
        return self.line.before or {}

    @property
    def after(self) -> dict[str, Any]:
        return self.line.after or {}

    @property
    def saved(self) -> dict[str, Any]:
        return self.line.undo_data or {}

    @property
    def signature(self) -> Signature | None:
        return Signature(**self.saved) if self.saved else None

    @property
    def match(self) -> Match:
        """The line's match, locked and read again at each use."""
        require_unchanged(self.line.match_id is not None)
        return lock(Match, self.line.match_id or 0, self.by)

    @property
    def stage(self) -> Stage:
        require_unchanged(self.line.stage_id is not None)
        return lock(Stage, self.line.stage_id or 0, self.by)

    @property
    def entry(self) -> Entry:
        return find(Entry, self.by, pk=self.line.entry_id)

    @property
    def round(self) -> Round:
        # A round that was drawn anew has the same number, and is not the one that this line is about.
        redone = (Action.ROUND_TAKEN_BACK, Action.DRAW_ASKED, Action.ROUND_TYPED)
        stage, number = self.stage, self.line.about["round"]
        later = self.later(stage=stage, action__in=redone, about__round__lte=number, undone=False)
        require_unchanged(not later.exists() and stage.rounds.filter(number=number).exists())
        return stage.rounds.get(number=number)

    def later(self, **lookup: Any) -> QuerySet[LogEntry]:
        return LogEntry.objects.filter(pk__gt=self.line.pk, **lookup).order_by("pk")

    def values_before(self, allowed: Collection[str]) -> dict[str, Any]:
        """Return the line's old values, or refuse if it names any that are not allowed."""
        if not self.before.keys() <= set(allowed):
            raise Conflict("cannot_undo", _("That kind of change cannot be undone from the log."))
        return self.before

    def require_still(self, current: Mapping[str, Any]) -> None:
        """Refuse unless the current values are those that the line left."""
        require_unchanged(all(current.get(name) == value for name, value in self.after.items()))

    def require_same_seats(self) -> None:
        """Refuse if other entries have been seated at the line's match since."""
        match = self.match
        if reseated := self.later(match=match, action=Action.RESEATED).first():
            require_unchanged((reseated.before or {})["entries"] == list(match.entry_ids))
        require_unchanged(not self.later(match=match, action=Action.STOOD_IN, undone=False).exists())
        if match.round:
            # If a later swap reached this table, one of the two that it swapped still sits there.
            require_unchanged(
                all(pair.isdisjoint(match.entry_ids) for pair in self.swaps_in_force(match.round))
            )

    def swaps_in_force(self, round_: Round) -> list[set[int]]:
        """Return the pairs of entries swapped after this line, less any that the next swap took back."""
        pairs: list[set[int]] = []
        swaps = self.later(stage=round_.stage_id, action=Action.SEATS_SWAPPED, about__round=round_.number)
        for swap in swaps:
            pair = set((swap.after or {})["entries"])
            pairs = pairs[:-1] if pairs[-1:] == [pair] else [*pairs, pair]
        return pairs

    def require_same_hand(self) -> int:
        """Return the id of the line's hand, or refuse if it is not as the line left it."""
        hand_id: int = self.line.about["hand"]
        live = {line.id: hand_to_json(line.value) for line in sheet_of(self.match).hands}
        require_unchanged(live.get(hand_id) == self.line.after)
        return hand_id


def require_unchanged(holds: bool) -> None:
    """Refuse the undo unless this condition on the present state holds."""
    if not holds:
        raise Conflict("changed_since", _("That has changed since. Undo the later change first."))
