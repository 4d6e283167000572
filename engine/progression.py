"""Stages that feed one another: who qualifies, and the one final order of places."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.errors import Code, RuleError
from engine.formats.base import Format, Options
from engine.history import Status
from engine.standings import Row


@dataclass(frozen=True)
class Qualifiers:
    """Places `first` to `last` of each group of the stage at a position, from 1."""

    stage: int
    first: int
    last: int


@dataclass(frozen=True)
class Step:
    """A stage, as far as the other stages are concerned."""

    format: Format
    options: Options
    qualifiers: Qualifiers | None = None


@dataclass(frozen=True)
class Qualified:
    entry: int
    seed: int
    origin: int | None


@dataclass(frozen=True)
class Place:
    entry: int
    place: int
    shared: bool
    # The position of the last stage that it played in.
    stage: int
    # Whether the place can bring a prize, an honour or season points.
    earns: bool = True


def check_steps(steps: Sequence[Step]) -> None:
    """Refuse a set-up that no number of entries could play."""
    if len({step.format.side_size for step in steps}) > 1:
        raise RuleError(Code.MIXED_SIDE_SIZES)
    for position, step in enumerate(steps, 1):
        if (takes := step.qualifiers) is None:
            continue
        if not 1 <= takes.stage < position:
            raise RuleError(Code.SOURCE_NOT_EARLIER, stage=position, source=takes.stage)
        if not 1 <= takes.first <= takes.last:
            raise RuleError(Code.PLACES_BACKWARDS, stage=position)
        for other, earlier in enumerate(steps[: position - 1], 1):
            rival = earlier.qualifiers
            if (
                rival
                and rival.stage == takes.stage
                and rival.first <= takes.last
                and takes.first <= rival.last
            ):
                raise RuleError(Code.PLACES_OVERLAP, stage=position, other=other)
        count = (takes.last - takes.first + 1) * steps[takes.stage - 1].options.groups
        if count < (least := step.format.least_entries(step.options)):
            raise RuleError(Code.TOO_FEW_ENTRIES, count=count, least=least)


def field_sizes(steps: Sequence[Step], entries: int) -> list[int]:
    """How many play in each stage. Raises if a stage asks for places that will not exist."""
    sizes: list[int] = []
    for position, step in enumerate(steps, 1):
        if (takes := step.qualifiers) is None:
            sizes.append(entries)
            continue
        source, groups = sizes[takes.stage - 1], steps[takes.stage - 1].options.groups
        group_sizes = [source // groups + (group < source % groups) for group in range(groups)]
        if takes.last > group_sizes[0]:
            raise RuleError(Code.TOO_MANY_QUALIFIERS, stage=position, last=takes.last, size=group_sizes[0])
        sizes.append(sum(max(min(takes.last, size) - takes.first + 1, 0) for size in group_sizes))
        if sizes[-1] < (least := step.format.least_entries(step.options)):
            raise RuleError(Code.TOO_FEW_ENTRIES, count=sizes[-1], least=least)
    return sizes


def qualify(
    rows: Sequence[Row], takes: Qualifiers, above: Collection[int] = (), below: Collection[int] = ()
) -> list[Qualified]:
    """Who goes on. Those who left are passed over, and so are those whom a parallel tier already has.

    `above` and `below` are the entries of such tiers, which keep them even if a correction moved them.
    """
    found = []
    for group, members in groupby(rows, key=lambda row: row.group):
        ranked = list(members)
        gone_up = sum(row.entry in above for row in ranked)
        free = [
            r for r in ranked if r.status is Status.ACTIVE and r.entry not in above and r.entry not in below
        ]
        start, stop = max(takes.first - 1 - gone_up, 0), max(takes.last - gone_up, 0)
        for line in (start, stop):
            if 0 < line < len(free) and free[line - 1].place == free[line].place:
                level = [row.entry for row in free if row.place == free[line].place]
                raise RuleError(Code.TIE_ON_LINE, entries=level, place=free[line].place)
        # Those who share a place share a seed: their order in the table is only the order of entry.
        seeds: dict[int, int] = {}
        for position, row in enumerate(free[start:stop], 1):
            found.append(Qualified(row.entry, seeds.setdefault(row.place, position), group))
    return found


def final_order(steps: Sequence[Step], tables: Mapping[int, Sequence[Row]]) -> list[Place]:
    """One order for the tournament, from the rows of each stage that has begun, by position.

    A later stage reorders the places that fed it. Equal places in different groups are shared.
    """
    roots = [position for position in tables if steps[position - 1].qualifiers is None]
    if not roots:
        return []
    keys: dict[int, tuple[tuple[int, ...], int]] = {}

    def place_within(position: int, path: tuple[int, ...]) -> None:
        for row in tables[position]:
            # One who qualified has played, whatever became of it in the later stage.
            absent = row.never_played and not path
            behind = 2 if row.status is Status.DISQUALIFIED else int(absent)
            keys[row.entry] = (behind, *path, row.place, 1), position
        for later, step in enumerate(steps, 1):
            if later in tables and step.qualifiers and step.qualifiers.stage == position:
                place_within(later, (*path, step.qualifiers.first, 0))

    place_within(max(roots), ())
    sharing = Counter(key for key, _ in keys.values())
    places: list[Place] = []
    for key, level in groupby(sorted(keys, key=lambda entry: (keys[entry], entry)), key=lambda e: keys[e][0]):
        place = len(places) + 1
        places += [Place(entry, place, sharing[key] > 1, keys[entry][1], not key[0]) for entry in level]
    return places
