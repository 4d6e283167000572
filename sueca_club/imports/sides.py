"""Which entries the sides of imported results are. Those that are missing are entered."""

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
    """In a preview, a name that is still in question is tried as someone new."""
    entered = list(entered_or_waiting(stage.tournament))
    teams = Counter(spelling(entry.name) for entry in entered if entry.name)
    pairs = Counter(players_key(entry.players) for entry in entered)
    sides = [side for one in listed for side in (one.a, one.b) if side]
    parts = {side: _entries_of(side, stage.format_rules.side_size, teams) for side in sides}
    # A side may be given in full once, and by its name or its players alone after that.
    full = [one for side in parts.values() for one in side if one.name and one.players]
    short = {key: one for one in full for key in ((spelling(one.name), ()), ("", players_key(one.players)))}
    distinct: dict[_Key, ListedEntry] = {}
    for one in (one for side in parts.values() for one in side):
        whole = short.get(_key(one), one)
        distinct.setdefault(_key(whole), whole)
    for (name, players), one in distinct.items():
        if (teams[name] if not players else 0 if name else pairs[players]) > 1:
            cause = _(
                "More than one entry is called %(name)s. Rename one of them, here and on the entry list."
            )
            raise fault("ambiguous_side", one.line, cause % {"name": one})
    plan = plan_entries(stage.tournament, list(distinct.values()), answers, sides=True)
    for planned in plan.entries:
        if planned.outcome is Outcome.WAIT or (planned.entry and planned.entry.waiting):
            cause = _("%(entry)s is past the entry cap, and so cannot have played.") % {
                "entry": planned.listed
            }
            raise fault("past_the_cap", planned.listed.line, cause)
    if not preview:
        plan.require_answers()
    enter_planned(stage.tournament, by, plan.added)
    ids = {_key(planned.listed): planned.entry.pk for planned in plan.entries if planned.entry}
    return plan, {
        side: tuple(ids[_key(short.get(_key(one), one))] for one in entries)
        for side, entries in parts.items()
    }


def _key(one: ListedEntry) -> _Key:
    return spelling(one.name), players_key(one.players)


def _entries_of(side: ListedEntry, size: int, teams: Counter[str]) -> list[ListedEntry]:
    if size > 1:
        return [ListedEntry(side.line, players=(name,)) for name in side.players or (side.name,)]
    return [ListedEntry(side.line, side.written) if teams[spelling(side.written)] else side]
