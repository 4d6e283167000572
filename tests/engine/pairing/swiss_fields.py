"""Seeded fields and events for the tests of the Swiss draw."""

from dataclasses import replace

from engine.pairing.swiss import Draw, Entrant, pair_round


def field_of(scores, met=(), **settings):
    """Return entrants numbered from 1 with these scores. Each of `settings` maps an id to its value."""
    return [
        Entrant(
            entry,
            score,
            tuple(a if b == entry else b for a, b in met if entry in (a, b)),
            **{name: values[entry] for name, values in settings.items() if entry in values},
        )
        for entry, score in enumerate(scores, start=1)
    ]


def meetings(draw):
    return {frozenset(table) for table in draw.tables}


def after(entrants, draw, random):
    """Return the field after the draw has been played at random, with one match in five drawn."""
    field = {e.id: e for e in entrants}
    for a, b in draw.tables:
        points = random.choice([0, 0, 1, 2, 2])
        for entry, opponent, won in ((a, b, points), (b, a, 2 - points)):
            old = field[entry]
            field[entry] = replace(old, score=old.score + won, opponents=(*old.opponents, opponent))
    if draw.bye is not None:
        old = field[draw.bye]
        field[draw.bye] = replace(old, score=old.score + 2, byes=old.byes + 1)
    return list(field.values())


def play(entrants, rounds, random):
    """Play an event at random, and yield each round's field and draw."""
    for rounds_left in range(rounds, 0, -1):
        draw = pair_round(entrants, rounds_left=rounds_left, seed=random.getrandbits(32))
        yield entrants, draw
        entrants = after(entrants, draw, random)


def random_field(size, random):
    """Return a field with a past: rounds paired by score with no regard for rematches, then withdrawals."""
    ids = random.sample(range(3 * size + 3), size + random.randrange(3))
    clubs = random.choice([[None], [None, "a", "b"], ["a", "a", "b"], [*"abcdefghij"]])
    avoid_share, start_spread = random.choice([0, 0.2, 0.6]), random.choice([0, 0, 3, 40])
    entrants = [
        Entrant(
            entry,
            random.randint(-start_spread, 0),
            avoid=frozenset(random.sample(ids, min(3, size)) if random.random() < avoid_share else ()),
            affiliation=random.choice(clubs),
        )
        for entry in ids
    ]
    for _ in range(random.randrange(13)):
        order = [e.id for e in sorted(entrants, key=lambda e: -e.score + 2 * random.random())]
        bye = order.pop() if len(order) % 2 else None
        tables = tuple(zip(order[::2], order[1::2], strict=True))
        entrants = after(entrants, Draw(tables, bye, frozenset()), random)
    return entrants[:size]
