"""Matching the sides of imported results to entries, and entering those that are missing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from django.utils.translation import gettext as _

from engine.history import Seats
from sueca_club.access.rights import Actor
from sueca_club.imports.entries import enter_planned
from sueca_club.imports.lists import LineFault, ListedEntry, ListedMatch
from sueca_club.imports.plans import Outcome, Plan, plan_entries, players_key, spelling
from sueca_club.imports.questions import NEW, Answers, Option, Question, require_answers
from sueca_club.imports.reading.doubts import Lookalikes
from sueca_club.models import Entry, Stage
from sueca_club.queries.entries.entries import entered_or_waiting
from sueca_club.queries.rounds.rounds import public_matches
from sueca_club.queries.rounds.stage_history import meetings_in

SAME = "same"

_Key = tuple[str, tuple[str, ...]]


def seat_sides(
    stage: Stage, by: Actor, listed: Sequence[ListedMatch], answers: Answers, *, preview: bool
) -> tuple[Plan, dict[ListedEntry, Seats]]:
    """Return the plan and each side's entry ids. A preview guesses at what is still in question."""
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
    lines = [
        (match, [resolved[entry] for side in (match.a, match.b) if side for entry in parts[side]])
        for match in listed
    ]
    mentioned = [(match.round, entry) for match, entries in lines for entry in entries]
    meant, slips = _misspellings(mentioned, entered, _drawn_in_place_of(stage, lines, entered), answers)
    resolved = {entry: meant.get(_key(whole), whole) for entry, whole in resolved.items()}
    distinct: dict[_Key, ListedEntry] = {}
    for entry in resolved.values():
        distinct.setdefault(_key(entry), entry)
    for (name, players), entry in distinct.items():
        if (teams[name] if not players else 0 if name else pairs[players]) > 1:
            cause = _(
                "More than one entry is called %(name)s. Rename one of them, here and on the entry list."
            )
            raise LineFault("ambiguous_side", entry.line, cause % {"name": entry})
    plan = plan_entries(stage.tournament, list(distinct.values()), answers, sides=True)
    for planned in plan.entries:
        if planned.outcome is Outcome.WAIT or (planned.entry and planned.entry.waiting):
            cause = _("%(entry)s is past the entry cap, and so cannot have played.")
            raise LineFault("past_the_cap", planned.listed.line, cause % {"entry": planned.listed})
    plan = replace(plan, other_questions=slips)
    if not preview:
        require_answers(plan.open_questions)
    enter_planned(stage.tournament, by, plan.added)
    ids = {_key(planned.listed): planned.entry.pk for planned in plan.entries if planned.entry}
    return plan, {side: tuple(ids[_key(resolved[entry])] for entry in parts[side]) for side in parts}


def _as_listed(entry: Entry) -> ListedEntry:
    return ListedEntry(0, entry.name, tuple(map(str, entry.players)))


def _drawn_in_place_of(
    stage: Stage, lines: list[tuple[ListedMatch, list[ListedEntry]]], entered: list[Entry]
) -> dict[_Key, ListedEntry]:
    """Return who sits where the list has a name that is not entered, as after a renaming or a substitution.

    A line's match is the published one of its known entries or, if it has none, the one at its table.
    """
    by_id = {entry.pk: _as_listed(entry) for entry in entered}
    ids = {text: pk for pk, entry in by_id.items() for text in _spellings(entry)}
    meetings = meetings_in(public_matches(stage))
    by_entry = {(one.round, entry): one.entries for one in meetings for entry in one.entries}
    by_table = {(one.round, one.table): one.entries for one in meetings}
    found: dict[_Key, ListedEntry] = {}
    for match, entries in lines:
        known = [ids[text] for entry in entries for text in _spellings(entry) if text in ids]
        unknown = [entry for entry in entries if ids.keys().isdisjoint(_spellings(entry))]
        seated = (
            by_entry.get((match.round, known[0])) if known else by_table.get((match.round, match.table or 0))
        )
        others = [by_id[pk] for pk in seated or () if pk not in known and pk in by_id]
        if len(others) == len(unknown):
            found.update(zip(map(_key, unknown), others, strict=True))
    return found


def _misspellings(
    mentioned: list[tuple[int, ListedEntry]],
    entered: list[Entry],
    drawn: Mapping[_Key, ListedEntry],
    answers: Answers,
) -> tuple[dict[_Key, ListedEntry], list[Question]]:
    """Ask about each side that is one typing slip from an entry, or from a side that plays more rounds.

    Ask too about each in whose place another was `drawn`. Return what those sides mean, and the questions.
    Two that play in one round cannot be the same.
    """
    rounds: defaultdict[_Key, set[int]] = defaultdict(set)
    for number, side in mentioned:
        rounds[_key(side)].add(number)
    known: dict[str, ListedEntry] = {}
    lookalikes = Lookalikes()

    def remember(side: ListedEntry) -> None:
        known.update(dict.fromkeys(_spellings(side), side))
        lookalikes.add((spelling(side.name), *players_key(side.players)))

    for entry in entered:
        remember(_as_listed(entry))
    firsts: dict[_Key, ListedEntry] = {}
    for _number, side in mentioned:
        firsts.setdefault(_key(side), side)
    played = {text: rounds[key] for key, side in firsts.items() for text in _spellings(side)}

    def rounds_of(side: ListedEntry) -> set[int]:
        return {number for text in _spellings(side) for number in played.get(text, ())}

    meant, questions, on_line = {}, [], Counter[int]()
    for key, side in sorted(firsts.items(), key=lambda item: -len(rounds[item[0]])):
        texts = [] if known.keys() & _spellings(side) else _spellings(side)
        like = [known[text] for text in _near(side, lookalikes) if texts and text in known]
        candidates = [*like, drawn[key]] if texts and key in drawn else like
        if other := next((one for one in candidates if rounds[key].isdisjoint(rounds_of(one))), None):
            on_line[side.line] += 1
            values = {"name": side, "other": other}
            options = [
                Option(SAME, _("It is %(other)s") % values),
                Option(NEW, _("Another entry, called %(name)s") % values),
            ]
            alike = _("“%(name)s” is very like “%(other)s”. Are they the same?")
            in_place = _("“%(name)s” is not entered, and “%(other)s” was drawn there. Are they the same?")
            text = (alike if other in like else in_place) % values
            questions.append(
                answers.ask(f"{side.line}.side{on_line[side.line]}", side.line, str(side), text, options)
            )
        if other and questions[-1].answer != NEW:
            meant[key] = replace(other, line=other.line or side.line)
        elif texts:
            remember(side)
    return meant, questions


def _near(side: ListedEntry, lookalikes: Lookalikes) -> list[str]:
    """Return the spellings that a side would have with a slip in its name, or in each player's."""
    players = ([name, *lookalikes.of(name)] for name in players_key(side.players))
    return [*lookalikes.of(spelling(side.name)), *map(" / ".join, product(*players))]


def _spellings(side: ListedEntry) -> list[str]:
    """Return a side's team name, and its players in either order."""
    players = players_key(side.players)
    return [text for text in (spelling(side.name), " / ".join(players), " / ".join(players[::-1])) if text]


def _key(entry: ListedEntry) -> _Key:
    return spelling(entry.name), players_key(entry.players)


def _entries_of(side: ListedEntry, size: int, teams: Counter[str]) -> list[ListedEntry]:
    """Return the entries on one side: its players where partners rotate, and otherwise just itself."""
    if size > 1:
        return [replace(side, name="", players=(name,), written="") for name in side.players or (side.name,)]
    return [ListedEntry(side.line, side.written) if teams[spelling(side.written)] else side]
