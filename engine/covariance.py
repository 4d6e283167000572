"""The state of the rating filter: each player's mean skill, and two ways to keep the covariances."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from math import sqrt
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

# A result measures the skills a1 + a2 - b1 - b2.
SIGNS = (1.0, 1.0, -1.0, -1.0)


class Estimates(Protocol):
    """The means and covariances of players' skills. A player is the index at which they were added."""

    def mean(self, player: int) -> float: ...
    def covariance(self, first: int, second: int) -> float: ...

    def add(self, variance: float) -> None:
        """Add a player with a mean of 0 and this variance."""

    def drift(self, player: int, variance: float) -> None:
        """Add to a player's variance, for time that has passed."""

    def update(self, players: Sequence[int], observed: float, noise: float) -> None:
        """Apply the Kalman update for a1 + a2 - b1 - b2 measured as `observed`, with variance `noise`."""

    def saved(self) -> dict[str, Any]:
        """Return the state as JSON values, for `restore_estimates`."""


class FullCovariance:
    """Exact estimates, which keep the covariance of every two players.

    The matrix has a row for each player, with the mean in an extra last column, so that one outer product
    updates both.
    """

    def __init__(self, matrix: Matrix | None = None) -> None:
        self._set_matrix(np.zeros((0, 1)) if matrix is None else matrix)

    def __reduce__(self) -> tuple[type[Self], tuple[Matrix]]:
        # A copy or a pickle goes through `__init__`, so that its views are of its own matrix.
        return type(self), (self.matrix,)

    def _set_matrix(self, matrix: Matrix) -> None:
        """Take a new matrix, and make the views and buffers that `update` reuses."""
        self.size, self.matrix = len(matrix), matrix
        # At a club's size, making them for each update would cost as much as the arithmetic.
        self._rows = list(matrix)
        self._cells: Any = matrix.data
        self._cross, self._scale, self._change = np.empty(self.size + 1), np.empty(()), np.empty_like(matrix)
        self._cross_column, self._cross_row = self._cross[:-1, None], self._cross[None]

    def add(self, variance: float) -> None:
        new = self.size
        matrix = np.zeros((new + 1, new + 2))
        matrix[:new, :new], matrix[:new, -1] = self.matrix[:, :new], self.matrix[:, -1]
        matrix[new, new] = variance
        self._set_matrix(matrix)

    def mean(self, player: int) -> float:
        return float(self.matrix.item(player, -1))

    def covariance(self, first: int, second: int) -> float:
        return float(self.matrix.item(first, second))

    def drift(self, player: int, variance: float) -> None:
        self._cells[player, player] += variance

    def update(self, players: Sequence[int], observed: float, noise: float) -> None:
        a1, a2, b1, b2 = players
        rows, cross = self._rows, self._cross
        # Each player's covariance with the measured difference, and last, the expected difference.
        np.add(rows[a1], rows[a2], cross)
        cross -= rows[b1]
        cross -= rows[b2]
        item = cross.item
        cross[-1] = item(-1) - observed
        # Divided by the measurement's standard deviation, its outer product is the whole change.
        self._scale[()] = sqrt(item(a1) + item(a2) - item(b1) - item(b2) + noise)
        cross /= self._scale
        self.matrix -= self._cross_column.dot(self._cross_row, self._change)

    def saved(self) -> dict[str, Any]:
        # As bytes, because writing players² numbers in decimal would cost more than the rest of an update.
        return {"size": self.size, "matrix": b64encode(self.matrix.astype("<f8").tobytes()).decode()}


class PartnerCovariance:
    """Approximate estimates, which keep a covariance only for two who are each other's latest partner.

    An update moves only the four at the table, so it costs the same in a club of any size.
    """

    def __init__(self, full: FullCovariance, partners: dict[int, int]) -> None:
        self.means: list[float] = full.matrix[:, -1].tolist()
        self.variances: list[float] = full.matrix.diagonal().tolist()
        # For each player, their partner and the covariance of the two.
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

    def update(self, players: Sequence[int], observed: float, noise: float) -> None:
        signed = list(zip(players, SIGNS, strict=True))
        # Each player's covariance with the measured difference.
        cross = {p: sum(sign * self.covariance(p, q) for q, sign in signed) for p in players}
        variance = sum(sign * cross[p] for p, sign in signed) + noise
        surprise = observed - sum(sign * self.means[p] for p, sign in signed)
        pairs = [(p, q, self.covariance(p, q)) for p, q in (players[:2], players[2:])]
        for player in players:
            self.means[player] += cross[player] * surprise / variance
            self.variances[player] -= cross[player] ** 2 / variance
            if link := self.links.pop(player, None):
                del self.links[link[0]]
        for p, q, before in pairs:
            shared = before - cross[p] * cross[q] / variance
            self.links[p], self.links[q] = (q, shared), (p, shared)

    def saved(self) -> dict[str, Any]:
        return {"means": self.means, "variances": self.variances, "links": list(self.links.items())}


def restore_estimates(saved: dict[str, Any]) -> Estimates:
    """Rebuild either kind of estimates from what its `saved` returned."""
    if "matrix" in saved:
        matrix = np.frombuffer(b64decode(saved["matrix"]), "<f8")
        return FullCovariance(matrix.astype(float).reshape(saved["size"], saved["size"] + 1))
    estimates = PartnerCovariance(FullCovariance(), {})
    estimates.means, estimates.variances = saved["means"], saved["variances"]
    estimates.links = {player: (partner, shared) for player, (partner, shared) in saved["links"]}
    return estimates
