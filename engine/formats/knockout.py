"""Knockout: a seeded bracket, or a fresh draw by lot before each round.

A slot is a match or a bye in one round. Every slot sends exactly one entry on, so that a correction changes
who sits in a seat and never the shape of the bracket. After a double no-show that entry is only a
placeholder, and is marked as out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from engine.errors import Code, RuleError
from engine.formats.base import Amendments, Drawn, Format, Options, Plan
from engine.history import Bye, ByeKind, Competitor, History, Meeting, Seats
from engine.pairing.knockout import Slot, bracket, bracket_size
from engine.pairing.swiss import Entrant, pair_round
from engine.scoring import Side


class Knockout(Format):
    name = "knockout"
    options = frozenset({"seeded", "third_place"})
    rank_by = ("rounds_passed", "third_place")
    defaults = Options(seeded=True)
    bracket = True

    def expected_rounds(self, options: Options, entries: int) -> int:
        return bracket_size(entries).bit_length() - 1

    def is_fully_drawn(self, plan: Plan, history: History) -> bool:
        return len(_slots(history, history.rounds)) == 1

    def is_settled(self, options: Options, number: int) -> bool:
        return options.seeded and number > 1

    def draw(self, plan: Plan, history: History, seed: int) -> Drawn:
        number = history.rounds + 1
        field = _field(history)
        if not plan.options.seeded:
            slots = _draw_by_lot(field, seed)
        elif number > 1 and len(field) == bracket_size(len(field)):
            slots = [(a.id, b.id) for a, b in zip(field[::2], field[1::2], strict=True)]
        else:
            # Equal seeds go by lot, so that neither the order of entry nor a group's number earns a bye.
            slots = bracket(sorted(_shuffled(field, seed), key=lambda entry: entry.seed))
        played = [(slot, a, b) for slot, (a, b) in enumerate(slots) if b is not None]
        drawn = Drawn(
            tuple(Meeting(number, n, (a,), (b,), slot=slot) for n, (slot, a, b) in enumerate(played, 1)),
            tuple(Bye(number, a, slot=slot) for slot, (a, b) in enumerate(slots) if b is None),
        )
        return _with_third_place(plan, history, drawn)

    def typed(
        self, plan: Plan, history: History, tables: Sequence[tuple[Seats, Seats]], byes: Mapping[int, ByeKind]
    ) -> Drawn:
        drawn = super().typed(plan, history, tables, dict.fromkeys(byes, ByeKind.DRAWN))
        self.check_draw(plan, history)
        still_in = {entry.id for entry in _field(history)}
        if play_off := _third_place_entries(plan, history):
            # The third-place match is added in any case, whether or not it was typed.
            kept = [table for table in tables if {*table[0], *table[1]} != set(play_off)]
            drawn = super().typed(plan, history, kept, dict.fromkeys(byes, ByeKind.DRAWN))
        named = {entry for meeting in drawn.meetings for entry in meeting.entries} | set(byes)
        if gone := named - still_in:
            raise RuleError(Code.NO_LONGER_IN, entries=sorted(gone))
        if forgotten := still_in - named:
            raise RuleError(Code.LEFT_OUT, entries=sorted(forgotten))
        return _with_third_place(plan, history, drawn)

    def draw_figures(self, plan: Plan, history: History) -> Mapping[int, int]:
        return {entry.id: 1 for entry in _field(history)} if history.rounds else {}

    def amend(self, plan: Plan, history: History) -> Amendments:
        """Reseat the later rounds to match the present results.

        While a match has no result, one of its two entries holds the seat that it leads to.
        """
        reseated: list[Meeting | Bye] = []
        out: set[tuple[int, int]] = set()
        provisional: set[tuple[int, int]] = set()
        earlier = _slots(history, 1)
        for number in range(2, history.rounds + 1):
            current = _slots(history, number, third_place=True)
            stand_ins = _stand_ins(_slots(history, number - 1), earlier)
            for slot, old in current.items():
                new = _reseated(old, earlier, stand_ins)
                if new != old:
                    current[slot] = new
                    reseated.append(new)
                out |= {(number, entry) for entry in _placeholders(new, earlier, out)}
                sources = [source for _, source in _sources(new) if source is not None and source in earlier]
                if any(_advancing(earlier[at]) is None or (number - 1, at) in provisional for at in sources):
                    provisional.add((number, slot))
            earlier = current
        return Amendments(tuple(reseated), out=frozenset(out), provisional=frozenset(provisional))

    def _check_field(self, plan: Plan, history: History) -> None:
        if not history.rounds:
            super()._check_field(plan, history)


def _slots(history: History, number: int, *, third_place: bool = False) -> dict[int, Meeting | Bye]:
    """Return a round's matches and byes by slot, in order. The third-place match is included on request."""
    meetings = (meeting for meeting in history.meetings if third_place or not meeting.third_place)
    found: list[Meeting | Bye] = [*meetings, *history.byes]
    return {item.slot: item for item in sorted(found, key=lambda item: item.slot) if item.round == number}


def _advancing(slot: Meeting | Bye | None, *, loser: bool = False) -> int | None:
    """Return the entry that a slot sends on, or None until it has a result. With no winner, that is side a.

    With `loser`, return the match's other entry.
    """
    if isinstance(slot, Bye):
        return slot.entry
    if slot is None or slot.result is None:
        return None
    return slot.entries[(slot.result.winner is Side.B) != loser]


def _field(history: History) -> list[Competitor]:
    """Return the entries that go into the next round, in the order of the bracket."""
    if not history.rounds:
        return history.available(1)
    by_id = {entry.id: entry for entry in history.competitors}
    sent = (_advancing(slot) for slot in _slots(history, history.rounds).values())
    return [by_id[entry] for entry in sent if entry is not None]


def _shuffled(field: Sequence[Competitor], seed: int) -> list[Competitor]:
    shuffled = sorted(field, key=lambda entry: entry.id)
    Random(seed).shuffle(shuffled)
    return shuffled


def _draw_by_lot(field: Sequence[Competitor], seed: int) -> list[Slot]:
    """Draw a round by lot, with enough byes that later rounds need none."""
    shuffled = _shuffled(field, seed)
    byes = bracket_size(len(shuffled)) - len(shuffled)
    resting, playing = shuffled[:byes], shuffled[byes:]
    entrants = [Entrant(entry.id, 0, avoid=entry.avoid, affiliation=entry.affiliation) for entry in playing]
    return [*pair_round(entrants, rounds_left=1, seed=seed).tables, *((entry.id, None) for entry in resting)]


def _third_place_entries(plan: Plan, history: History) -> Seats:
    """Return the losing semi-finalists if the next round has a third-place match, or else nothing."""
    semis = list(_slots(history, history.rounds).values())
    if not plan.options.third_place or len(semis) != 2 or any(isinstance(semi, Bye) for semi in semis):
        return ()
    return tuple(entry for semi in semis if (entry := _advancing(semi, loser=True)) is not None)


def _with_third_place(plan: Plan, history: History, drawn: Drawn) -> Drawn:
    if not (losers := _third_place_entries(plan, history)):
        return drawn
    match = Meeting(history.rounds + 1, 2, losers[:1], losers[1:], slot=1, third_place=True)
    return replace(drawn, meetings=(*drawn.meetings, match))


def _sources(slot: Meeting | Bye) -> Iterable[tuple[int, int | None]]:
    """Return each entry in a slot, with the slot of the round before that it came from."""
    if isinstance(slot, Bye):
        return [(slot.entry, slot.source)]
    return zip(slot.entries, slot.sources, strict=True)


def _stand_ins(before: Mapping[int, Meeting | Bye], after: Mapping[int, Meeting | Bye]) -> dict[int, int]:
    """Map each entry in a round as it was to the entry that has its seat after reseating."""
    return {
        old: new
        for slot in before
        for (old, _), (new, _) in zip(_sources(before[slot]), _sources(after[slot]), strict=True)
    }


def _reseated(
    slot: Meeting | Bye, earlier: Mapping[int, Meeting | Bye], stand_ins: Mapping[int, int]
) -> Meeting | Bye:
    """Return a slot with the entries that the round before now sends it. A changed match loses its result."""
    loser = isinstance(slot, Meeting) and slot.third_place
    seats = []
    for seated, source in _sources(slot):
        right = None if source is None else _advancing(earlier.get(source), loser=loser)
        seats.append(stand_ins.get(seated, seated) if right is None else right)
    if isinstance(slot, Bye):
        return replace(slot, entry=seats[0])
    if tuple(seats) == slot.entries:
        return slot
    return replace(slot, a=(seats[0],), b=(seats[1],), result=None)


def _placeholders(
    slot: Meeting | Bye, earlier: Mapping[int, Meeting | Bye], out: set[tuple[int, int]]
) -> Iterable[int]:
    """Yield the entries in a slot that only hold a place, because nobody won a match that led to it."""
    for entry, source in _sources(slot):
        before = None if source is None else earlier.get(source)
        nobody_won = isinstance(before, Meeting) and before.result and before.result.winner is None
        if nobody_won or (slot.round - 1, entry) in out:
            yield entry
