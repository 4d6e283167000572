"""Finding the cheapest Swiss draw of one round without solving the complete graph.

The entrants stand in a line, highest score first. A seat is an index in the line: seats 0 and 1 share a
table, then 2 and 3, and so on. No draw has smaller score gaps than that, so only the few flawed tables need
work. They are first mended by exchanging entrants on equal scores. Around each one that is left, a window of
seats is solved exactly, and is widened until a lower bound proves that nothing outside it could help.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations

from engine.pairing.costs import Costs, Flaw, is_affiliated, is_barred, is_flawed
from engine.pairing.entrants import Entrant, Pairing, Phantom
from engine.pairing.matching import Matching, match_all, ordered

# Proving that an affiliation cannot be kept apart can take the complete graph, too slow in a larger field.
MAX_EXACT_AFFILIATIONS_SIZE = 256
# Seats on either side of a flawed table in its first window. Even, so that windows hold whole tables.
FIRST_REACH = 4
# Time grows with the cube of a window and memory with the square: this one takes about half a second.
MAX_WINDOW_SIZE = 384
# The size of the pieces in which the line is solved when a window would be larger than that.
APPROXIMATE_WINDOW_SIZE = 64


def cheapest_tables(line: Sequence[Entrant], costs: Costs) -> list[Pairing]:
    """Return the tables of least total cost, top table first.

    `line` has an even length and is in order of score, with any phantom last. docs/swiss-draw.md lists the
    very large cases in which the result is only close to the cheapest.
    """
    line = list(line)
    exact = len(line) <= MAX_EXACT_AFFILIATIONS_SIZE
    barred = _mend(line, _seats_where(is_barred, line), is_barred)
    # Mend one affiliation at a time, or another's exchange could put a useful seat behind its search.
    together = sorted(_seats_where(is_affiliated, line), key=lambda seat: line[seat].affiliation or "")
    affiliated = _mend(line, together, is_flawed)
    stuck = [seat for seat in barred if is_barred(line[seat], line[seat + 1])]
    if exact:
        stuck += affiliated

    @cache
    def solve(window: range) -> list[Pairing] | None:
        return _solve_window(line, window, costs, unit=1 if exact else costs.gap)

    windows = _merge([_widen(range(seat, seat + 2), FIRST_REACH, len(line)) for seat in stuck])
    while True:
        if any(len(window) > MAX_WINDOW_SIZE for window in windows):
            return _approximate_tables(line, costs)
        if all(map(solve, windows)):
            break
        windows = _merge([w if solve(w) else _widen(w, len(w) // 4 * 2, len(line)) for w in windows])

    tables = list(zip(line[::2], line[1::2], strict=True))
    for window in windows:
        tables[window.start // 2 : window.stop // 2] = solve(window) or []
    return tables


def top_first(tables: list[Pairing]) -> list[Pairing]:
    return sorted(tables, key=lambda table: (-table[0].score, -table[1].score))


def seats_of(tables: list[Pairing], line: Sequence[Entrant]) -> Matching:
    """Return the tables as pairs of indexes in the line."""
    # By identity, since the phantom's id may be a real entry's.
    seats = {id(entrant): seat for seat, entrant in enumerate(line)}
    return [ordered(seats[id(a)], seats[id(b)]) for a, b in tables]


def _seats_where(flaw: Flaw, line: list[Entrant]) -> list[int]:
    """Return the first seat of each table that has the flaw."""
    return [2 * table for table, found in enumerate(map(flaw, line[::2], line[1::2])) if found]


def _mend(line: list[Entrant], seats: list[int], flaw: Flaw) -> list[int]:
    """Rid the tables at `seats` of a flaw by exchanging entrants on equal scores, in place.

    Return the seats of the tables that still have it.
    """
    searches: dict[tuple[int, str | None], Iterator[int]] = {}

    def is_sound(seat: int) -> bool:
        return not flaw(line[seat & ~1], line[seat | 1])

    def exchange(seat: int) -> bool:
        """Exchange a seat's entrant for one that leaves both tables sound, and return whether one did."""
        entrant = line[seat]
        if type(entrant) is Phantom:
            return False
        others = _level_seats(line, seat)
        if flaw is is_flawed:
            # A seat that was no use to one member is seldom of use to the next. Searching afresh for each
            # would be quadratic when one affiliation fills the field.
            others = searches.setdefault((entrant.score, entrant.affiliation), others)
        for other in others:
            line[seat], line[other] = line[other], line[seat]
            if is_sound(seat) and is_sound(other):
                return True
            line[seat], line[other] = line[other], line[seat]
        return False

    left = [seat for seat in seats if not (is_sound(seat) or exchange(seat + 1) or exchange(seat))]
    return [seat for seat in left if not is_sound(seat)]


def _level_seats(line: list[Entrant], seat: int) -> Iterator[int]:
    """Yield the other seats on the same score, starting from the next and wrapping round."""
    real = len(line) - (type(line[-1]) is Phantom)
    start = bisect_left(line, -line[seat].score, hi=seat, key=lambda entrant: -entrant.score)
    stop = bisect_right(line, -line[seat].score, lo=seat, hi=real, key=lambda entrant: -entrant.score)
    return chain(range(seat + 1, stop), range(start, seat))


def _widen(window: range, reach: int, size: int) -> range:
    return range(max(0, window.start - reach), min(size, window.stop + reach))


def _merge(windows: list[range]) -> list[range]:
    """Return the windows in order, with those that overlap joined."""
    merged: list[range] = []
    for window in sorted(windows, key=lambda window: window.start):
        if merged and window.start < merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, window.stop))
        else:
            merged.append(window)
    return merged


def _solve_window(line: list[Entrant], window: range, costs: Costs, unit: int) -> list[Pairing] | None:
    """Return a window's cheapest tables, or None if a wider window might save a whole `unit` of cost."""
    inside = line[window.start : window.stop]
    cost, tables = _solve(inside, costs)
    edges = {inside[0].score} if window.start else set()
    if window.stop < len(line):
        edges.add(inside[-1].score)
    min_gap_cost = sum(map(costs.of_gap, inside[::2], inside[1::2]))
    if edges and cost > min_gap_cost and cost // unit > _lower_bound(inside, edges, costs) // unit:
        return None
    return tables


def _approximate_tables(line: list[Entrant], costs: Costs) -> list[Pairing]:
    """Return tables close to the cheapest, for a large field in which the exact answer would take minutes.

    The line is solved in fixed pieces. An exchange then mends any barred table, unless one of its entrants is
    barred from about half the field.
    """
    tables: list[Pairing] = []
    for start in range(0, len(line), APPROXIMATE_WINDOW_SIZE):
        tables += _solve(line[start : start + APPROXIMATE_WINDOW_SIZE], costs)[1]

    for index in range(len(tables)):
        if is_barred(*tables[index]):
            _exchange_anywhere(tables, index)
    return top_first(tables)


def _exchange_anywhere(tables: list[Pairing], index: int) -> None:
    """Mend a barred table by an exchange with the nearest table that allows it, whatever the scores."""
    a, b = tables[index]
    for other in sorted(range(len(tables)), key=lambda other: abs(other - index))[1:]:
        for c, d in (tables[other], tables[other][::-1]):
            first, second = _seated(a, c), _seated(b, d)
            if not (is_barred(*first) or is_barred(*second)):
                tables[index], tables[other] = first, second
                return


def _seated(a: Entrant, b: Entrant) -> Pairing:
    """Return two entrants as a table: the higher score first, and a phantom second."""
    return (b, a) if a.score < b.score or type(a) is Phantom else (a, b)


def _solve(inside: list[Entrant], costs: Costs) -> tuple[int, list[Pairing]]:
    """Return the cost and the tables of the cheapest draw of these entrants alone."""
    cost, matching = match_all(len(inside), lambda i, j: costs.of(inside[i], inside[j]))
    return cost, top_first([(inside[i], inside[j]) for i, j in matching])


def _lower_bound(inside: list[Entrant], edges: set[int], costs: Costs) -> int:
    """Return a lower bound on a window's share of the cost of the whole draw.

    It is the window's least cost if each score in `edges`, where the window meets the rest of the line, had
    an endless supply of entrants with no flaws. Neither dropping flaws nor adding two equal entrants can
    raise the best cost. No table would then reach across such a score, since splitting one of that score's
    own tables is cheaper. So each window stands alone, and the bounds add up to a bound on the whole draw.
    """
    kept = [entrant for entrant in inside if entrant.score not in edges]
    bars = [0] * len(kept)
    for i, j in combinations(range(len(kept)), 2):
        if is_barred(kept[i], kept[j]):
            bars[i] += 1
            bars[j] += 1
    # This many are as good as endless: two who both went to one edge would do better together unless barred.
    enough = max(bars, default=0) + 1
    nodes = kept.copy()
    for score in sorted(edges):
        present = sum(entrant.score == score for entrant in inside)
        nodes += [Entrant(0, score)] * (enough + (enough + present) % 2)

    def cost(i: int, j: int) -> int:
        return costs.of(nodes[i], nodes[j]) if j < len(kept) else costs.of_gap(nodes[i], nodes[j])

    return match_all(len(nodes), cost)[0]
