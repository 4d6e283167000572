"""Slow, plain answers to check the Swiss draw against. They share no code with it."""

from functools import cache
from itertools import combinations

import rustworkx

BYE = None


def seated(draw):
    return [*draw.tables, *([(draw.bye, BYE)] if draw.bye is not None else [])]


def table_flaws(field, a, b):
    """Return a table's flaws, most serious first.

    They are a forbidden meeting, a rematch, earlier meetings, earlier byes, the squared score gap and a
    shared affiliation.
    """
    entrant = field[a]
    if b is BYE:
        return 0, 0, 0, entrant.byes, (entrant.score - min(e.score for e in field.values())) ** 2, 0
    other = field[b]
    return (
        int(a in other.avoid or b in entrant.avoid),
        int(b in entrant.opponents),
        entrant.opponents.count(b),
        0,
        (entrant.score - other.score) ** 2,
        int(entrant.affiliation is not None and entrant.affiliation == other.affiliation),
    )


def flaws(entrants, tables):
    field = {e.id: e for e in entrants}
    assert sorted(e for table in tables for e in table if e is not BYE) == sorted(field)
    return tuple(map(sum, zip(*(table_flaws(field, a, b) for a, b in tables), strict=True)))


def seats(entrants):
    return tuple(e.id for e in entrants) + (BYE,) * (len(entrants) % 2)


def every_draw(ids):
    if not ids:
        yield ()
    for index in range(1, len(ids)):
        for rest in every_draw(ids[1:index] + ids[index + 1 :]):
            yield ((ids[0], ids[index]), *rest)


def least_by_brute_force(entrants):
    field = {e.id: e for e in entrants}

    @cache
    def least(ids):
        if not ids:
            return (0,) * 6
        return min(
            tuple(map(int.__add__, table_flaws(field, ids[0], ids[i]), least(ids[1:i] + ids[i + 1 :])))
            for i in range(1, len(ids))
        )

    return least(seats(entrants))


def least_on_complete_graph(entrants):
    field = {e.id: e for e in entrants}
    ids = seats(entrants)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(ids)
    for i, j in combinations(range(len(ids)), 2):
        forbidden, rematch, met, byes, gap, affiliated = table_flaws(field, ids[i], ids[j])
        cost = (forbidden << 80) + (rematch << 70) + (met << 55) + (byes << 45) + (gap << 10) + affiliated
        graph.add_edge(i, j, (1 << 90) - cost)
    matching = rustworkx.max_weight_matching(graph, weight_fn=lambda weight: weight)
    return flaws(entrants, [(ids[min(pair)], ids[max(pair)]) for pair in matching])


def least_with_rounds_to_follow(entrants, later_rounds):
    """Return the least flaws of a draw that `later_rounds` more can follow, or None if there is none.

    None of those rounds may have a forbidden meeting, a rematch or a second bye.
    """
    clean = [
        frozenset(draw) for draw in every_draw(seats(entrants)) if flaws(entrants, draw)[:4] == (0, 0, 0, 0)
    ]

    def can_follow(draws, rounds):
        return not rounds or any(
            can_follow([other for other in draws[index + 1 :] if not other & draw], rounds - 1)
            for index, draw in enumerate(draws)
        )

    for draw in sorted(clean, key=lambda draw: flaws(entrants, draw)):
        if can_follow([other for other in clean if not other & draw], later_rounds):
            return flaws(entrants, draw)
    return None
