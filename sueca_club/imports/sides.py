"""Matching the sides of imported results to entries, and entering those that are missing."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.history import Seats
from sueca_club.access.rights import Actor
from sueca_club.imports.entries import enter_planned
from sueca_club.imports.lists import ListedEntry, ListedMatch, fault
from sueca_club.imports.plans import Answers, Outcome, Plan, plan_entries, players_key, spelling
from sueca_club.models import Stage
from sueca_club.queries.entries.entries import entered_or_waiting

_Key = tuple[str, tuple[str, ...]]


def seat_sides(
    stage: Stage, by: Actor, listed: Sequence[ListedMatch], answers: Answers, *, preview: bool
) -> tuple[Plan, dict[ListedEntry, Seats]]:
    """Return the plan and each side's entry ids. A preview treats a name still in question as someone new."""
    entered = list(entered_or_waiting(stage.tournament))
    teams = Counter(spelling(entry.name) for entry in entered if entry.name)
    pairs = Counter(players_key(entry.players) for entry in entered)
    sides = [side for match in listed for side in (match.a, match.b) if side]
    parts = {side: _entries_of(side, stage.format_rules.side_size, teams) for side in sides}
    # A side may be given in full once, and by its name or its players alone after that.
    mentions = [entry for entries in parts.values() for entry in entries]
    in_full: dict[_Key, ListedEntry] = {}
    for entry in mentions:
        if entry.name and entry.players:
            in_full[spelling(entry.name), ()] = in_full["", players_key(entry.players)] = entry
    resolved = {entry: in_full.get(_key(entry), entry) for entry in mentions}
    distinct: dict[_Key, ListedEntry] = {}
    for entry in resolved.values():
        distinct.setdefault(_key(entry), entry)
    for (name, players), entry in distinct.items():
        if (teams[name] if not players else 0 if name else pairs[players]) > 1:
            cause = _(
                "More than one entry is called %(name)s. Rename one of them, here and on the entry list."
            )
            raise fault("ambiguous_side", entry.line, cause % {"name": entry})
    plan = plan_entries(stage.tournament, list(distinct.values()), answers, sides=True)
    for planned in plan.entries:
        if planned.outcome is Outcome.WAIT or (planned.entry and planned.entry.waiting):
            cause = _("%(entry)s is past the entry cap, and so cannot have played.")
            raise fault("past_the_cap", planned.listed.line, cause % {"entry": planned.listed})
    if not preview:
        plan.require_answers()
    enter_planned(stage.tournament, by, plan.added)
    ids = {_key(planned.listed): planned.entry.pk for planned in plan.entries if planned.entry}
    return plan, {side: tuple(ids[_key(resolved[entry])] for entry in parts[side]) for side in parts}


def _key(entry: ListedEntry) -> _Key:
    return spelling(entry.name), players_key(entry.players)


def _entries_of(side: ListedEntry, size: int, teams: Counter[str]) -> list[ListedEntry]:
    """Return the entries on one side: its players where partners rotate, and otherwise just itself."""
    if size > 1:
        return [ListedEntry(side.line, players=(name,)) for name in side.players or (side.name,)]
    return [ListedEntry(side.line, side.written) if teams[spelling(side.written)] else side]
