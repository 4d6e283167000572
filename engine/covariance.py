"""What the rating filter believes: the players' mean skills, and two ways to keep their covariance."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from math import sqrt
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

# A table observes a1 + a2 - b1 - b2.
SIGNS = (1.0, 1.0, -1.0, -1.0)


class Estimates(Protocol):
    """Means and covariance, by the index that a player got on first playing."""

    def add(self, variance: float) -> None: ...
    def mean(self, player: int) -> float: ...
    def covariance(self, first: int, second: int) -> float: ...
    def drift(self, player: int, variance: float) -> None: ...
    def update(self, four: Sequence[int], observed: float, noise: float) -> None: ...
    def saved(self) -> dict[str, Any]: ...


class FullCovariance:
    """A row for each player: the covariance with everyone and, last, the mean. One product updates both."""

    def __init__(self, matrix: Matrix | None = None) -> None:
        self._hold(np.zeros((0, 1)) if matrix is None else matrix)

    def __reduce__(self) -> tuple[type[Self], tuple[Matrix]]:
        # A copy needs views of its own matrix.
        return type(self), (self.matrix,)

    def _hold(self, matrix: Matrix) -> None:
        self.size, self.matrix = len(matrix), matrix
        # At a club's size, making numpy's arrays and views costs as much as the sums, so they are made once.
        self._rows = list(matrix)
        self._cells: Any = matrix.data
        self._spread, self._scale, self._change = np.empty(self.size + 1), np.empty(()), np.empty_like(matrix)
        self._down, self._across = self._spread[:-1, None], self._spread[None]

    def add(self, variance: float) -> None:
        new = self.size
        matrix = np.zeros((new + 1, new + 2))
        matrix[:new, :new], matrix[:new, -1] = self.matrix[:, :new], self.matrix[:, -1]
        matrix[new, new] = variance
        self._hold(matrix)

    def mean(self, player: int) -> float:
        return float(self.matrix.item(player, -1))

    def covariance(self, first: int, second: int) -> float:
        return float(self.matrix.item(first, second))

    def drift(self, player: int, variance: float) -> None:
        self._cells[player, player] += variance

    def update(self, four: Sequence[int], observed: float, noise: float) -> None:
        a1, a2, b1, b2 = four
        rows, spread = self._rows, self._spread
        np.add(rows[a1], rows[a2], spread)
        spread -= rows[b1]
        spread -= rows[b2]
        shared = spread.item
        spread[-1] = shared(-1) - observed
        self._scale[()] = sqrt(shared(a1) + shared(a2) - shared(b1) - shared(b2) + noise)
        spread /= self._scale
        self.matrix -= self._down.dot(self._across, self._change)

    def saved(self) -> dict[str, Any]:
        # As bytes, because writing players² numbers in decimal would cost more than the rest of an update.
        return {"size": self.size, "matrix": b64encode(self.matrix.astype("<f8").tobytes()).decode()}


class PartnerCovariance:
    """Keeps each player's covariance with their latest partner alone, so an update costs the same always."""

    def __init__(self, full: FullCovariance, partners: dict[int, int]) -> None:
        self.means: list[float] = full.matrix[:, -1].tolist()
        self.variances: list[float] = full.matrix.diagonal().tolist()
        self.links = {
            player: (partner, full.covariance(player, partner))
            for player, partner in partners.items()
            if partners[partner] == player
        }

    def add(self, variance: float) -> None:
        self.means.append(0.0)
        self.variances.append(variance)

    def mean(self, player: int) -> float:
        return self.means[player]

    def covariance(self, first: int, second: int) -> float:
        if first == second:
            return self.variances[first]
        partner, shared = self.links.get(first, (None, 0.0))
        return shared if partner == second else 0.0

    def drift(self, player: int, variance: float) -> None:
        self.variances[player] += variance

    def update(self, four: Sequence[int], observed: float, noise: float) -> None:
        signed = list(zip(four, SIGNS, strict=True))
        spread = {p: sum(sign * self.covariance(p, q) for q, sign in signed) for p in four}
        variance = sum(sign * spread[p] for p, sign in signed) + noise
        surprise = observed - sum(sign * self.means[p] for p, sign in signed)
        pairs = [(p, q, self.covariance(p, q)) for p, q in (four[:2], four[2:])]
        for player in four:
            self.means[player] += spread[player] * surprise / variance
            self.variances[player] -= spread[player] ** 2 / variance
            if link := self.links.pop(player, None):
                del self.links[link[0]]
        for p, q, before in pairs:
            shared = before - spread[p] * spread[q] / variance
            self.links[p], self.links[q] = (q, shared), (p, shared)

    def saved(self) -> dict[str, Any]:
        return {"means": self.means, "variances": self.variances, "links": list(self.links.items())}


def restore_estimates(saved: dict[str, Any]) -> Estimates:
    if "matrix" in saved:
        matrix = np.frombuffer(b64decode(saved["matrix"]), "<f8")
        return FullCovariance(matrix.astype(float).reshape(saved["size"], saved["size"] + 1))
    bounded = PartnerCovariance(FullCovariance(), {})
    bounded.means, bounded.variances = saved["means"], saved["variances"]
    bounded.links = {player: (partner, shared) for player, (partner, shared) in saved["links"]}
    return bounded
