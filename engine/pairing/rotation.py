"""The draw for rotating partners: a new partner each round, with sitting out shared evenly."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from random import Random

from engine.errors import Code, RuleError
from engine.pairing.swiss import Concession, Draw, Entrant, pair_round

Partners = tuple[int, int]
# One round before it has tables: who sits out, and the partners of the rest.
LineUp = tuple[tuple[int, ...], tuple[Partners, ...]]
# How many choices of who sits out are tried before a repeated partner is accepted.
MAX_TRIES = 60
# Bounds on the search for rounds ahead. A larger field has partners to spare for more rounds than are played.
MAX_PLAYERS_PLANNED = 31
MAX_STEPS = 3000


@dataclass(frozen=True)
class Player:
    """A player as the draw sees them, with one id for each past partner and opponent."""

    id: int
    partners: tuple[int, ...] = ()
    opponents: tuple[int, ...] = ()
    sat_out: int = 0


@dataclass(frozen=True)
class Rotation:
    """One round's draw. Each table is two pairs of partners."""

    tables: tuple[tuple[Partners, Partners], ...]
    sitting_out: tuple[int, ...]
    repeats_partner: bool


def rotate(players: Sequence[Player], *, rounds_left: int, seed: int) -> Rotation:
    """Draw a round: who sits out, who partners whom, and which pairs meet.

    Partners come from a search of the rounds ahead where that is needed and succeeds. Otherwise they come
    from a Swiss draw with everyone level, in which past partners stand for past opponents.
    """
    by_id = {player.id: player for player in players}
    if planned := _plan_ahead(players, rounds_left, Random(seed)):
        return Rotation(_tables(planned[1], by_id, seed), planned[0], repeats_partner=False)
    best: tuple[int, tuple[int, ...], Draw] | None = None
    for out in islice(_sit_out_choices(players, Random(seed)), MAX_TRIES):
        field = [Entrant(player.id, 0, player.partners) for player in players if player.id not in out]
        # The Swiss draw looks ahead only with the same field in every round.
        draw = pair_round(field, rounds_left=1 if out else rounds_left, seed=seed)
        repeats = sum(by_id[a].partners.count(b) for a, b in draw.tables)
        if best is None or repeats < best[0]:
            best = repeats, out, draw
        if not repeats:
            break
    if best is None:
        raise RuleError(Code.TOO_FEW_ENTRIES, count=len(players), least=4)
    _, out, draw = best
    return Rotation(_tables(draw.tables, by_id, seed), out, Concession.REMATCH in draw.concessions)


def partners_by_lot(players: Sequence[int], *, seed: int) -> list[Partners]:
    """Pair an even number of players at random."""
    if len(players) % 2:
        raise RuleError(Code.ODD_PLAYERS, count=len(players))
    hat = Random(seed).sample(players, len(players))
    return list(zip(hat[::2], hat[1::2], strict=True))


def _sit_out_choices(players: Sequence[Player], random: Random) -> Iterator[tuple[int, ...]]:
    """Yield every fair choice of who sits out, in which nobody sits out again until all have."""
    queue = sorted(players, key=lambda player: player.id)
    random.shuffle(queue)
    queue.sort(key=lambda player: player.sat_out)
    spare = len(queue) % 4
    if len(queue) < 4:
        return
    cutoff = queue[spare - 1].sat_out if spare else -1
    due = tuple(player.id for player in queue if player.sat_out < cutoff)
    level = [player.id for player in queue if player.sat_out == cutoff]
    for chosen in combinations(level, spare - len(due)):
        yield (*due, *chosen)


def _plan_ahead(players: Sequence[Player], rounds: int, random: Random) -> LineUp | None:
    """Return a line-up after which as many rounds as can be found repeat no partner.

    Return None if nobody sits out, the field is too large, no planning is needed or the search finds nothing.
    """
    seated = len(players) // 4 * 4
    if not 4 <= seated < len(players) <= MAX_PLAYERS_PLANNED:
        return None
    # By Dirac's theorem, new partners exist for all while each has partnered fewer than half of those seated.
    if max(len(player.partners) for player in players) + rounds <= seated // 2:
        return None
    unused_pairs = sum(b.id not in a.partners for a, b in combinations(players, 2))
    for ahead in range(min(rounds, unused_pairs // (seated // 2)), 1, -1):
        if line_up := _first_of_run(players, ahead, random, iter(range(MAX_STEPS))):
            return line_up
    return None


def _first_of_run(
    players: Sequence[Player], rounds: int, random: Random, steps: Iterator[int]
) -> LineUp | None:
    """Search for a run of `rounds` fair line-ups with no repeated partner, and return its first.

    Return None if there is no such run, or if `steps` runs out.
    """
    for out in _sit_out_choices(players, random):
        seated = sorted((player for player in players if player.id not in out), key=lambda player: player.id)
        random.shuffle(seated)
        for pairs in _new_partners(seated, steps):
            if rounds == 1 or _first_of_run(_after(players, pairs), rounds - 1, random, steps):
                return out, pairs
        if next(steps, None) is None:
            break
    return None


def _new_partners(players: Sequence[Player], steps: Iterator[int]) -> Iterator[tuple[Partners, ...]]:
    """Yield every way to give all these players a new partner, until `steps` runs out."""
    if not players:
        yield ()
        return
    first, *rest = players
    for other in rest:
        if other.id not in first.partners and next(steps, None) is not None:
            for pairs in _new_partners([player for player in rest if player is not other], steps):
                yield ((first.id, other.id), *pairs)


def _after(players: Sequence[Player], pairs: Sequence[Partners]) -> list[Player]:
    """Return the players as they would be after a round in which these pairs play and the rest sit out."""
    partner = dict(pairs) | {b: a for a, b in pairs}
    return [
        replace(player, partners=(*player.partners, partner[player.id]))
        if player.id in partner
        else replace(player, sat_out=player.sat_out + 1)
        for player in players
    ]


def _tables(
    pairs: Sequence[Partners], players: Mapping[int, Player], seed: int
) -> tuple[tuple[Partners, Partners], ...]:
    """Match the pairs against each other, so that players face those whom they have faced least."""
    pair_of = {player: index for index, pair in enumerate(pairs) for player in pair}
    entrants = []
    for index, pair in enumerate(pairs):
        faced = Counter(pair_of.get(other, index) for player in pair for other in players[player].opponents)
        del faced[index]
        entrants.append(Entrant(index, 0, tuple(faced.elements())))
    return tuple((pairs[a], pairs[b]) for a, b in pair_round(entrants, rounds_left=1, seed=seed).tables)
