"""Robust least squares on the logarithms of times and parameters, by Gauss-Newton steps.

Nearly all the cost lies in the slopes, which take a replay of each row for each parameter. So they are measured only
on the way to the fit of all rows, and the fits that leave a family out follow the same slopes.
"""

import collections
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ascsim._calibration.measurements import Key, Measured

Array = NDArray[np.float64]

# Both the errors and the parameters' distances from their starting values have Cauchy's loss, with these scales. A row
# that is much further off shows a missing mechanism, and so it pulls less. Clear evidence can move a parameter far.
_NOISE = 0.15
_SPREAD = 0.5
# A family of one row against the starting value of one parameter.
_ROW_WEIGHT = 3
_LONGEST_MOVE = 0.6
_NUDGE = 0.08
_ROUNDS = 3


class Fit:
    """Parameters are held as the logarithms of their ratios to `start`."""

    def __init__(self, rows: Sequence[Measured], start: Mapping[Key, float]) -> None:
        self._rows, self._start = rows, start
        # Rows of one family repeat each other's evidence, so each counts for less in a larger one.
        sizes = collections.Counter(row.fold for row in rows)
        self._weights = np.array([_ROW_WEIGHT * sizes[row.fold] ** -0.5 for row in rows])
        self._slopes: list[Array] = []

        shifts = np.zeros(len(start))
        for row in rows:
            row.predict(start)
        self._first_errors = errors = self._errors(shifts, self._weights)
        for done in range(_ROUNDS):
            if done == _ROUNDS - 1:  # Estimates drift as the parameters move away from the last whole replay.
                for row in rows:
                    row.predict(self._values(shifts))
                errors = self._errors(shifts, self._weights)
            self._slopes.append(np.array([self._row_slopes(at, shifts, errors[at]) for at in range(len(rows))]))
            shifts, errors = self._improve(shifts, errors, self._slopes[-1], self._weights)
        self.parameters = self._values(self._improve(shifts, errors, self._slopes[-1], self._weights)[0])

    def without(self, fold: str) -> dict[Key, float]:
        """Starts again from the beginning, and reads none of that fold's times."""
        weights = self._weights * [row.fold != fold for row in self._rows]
        shifts, errors = np.zeros(len(self._start)), np.where(weights > 0, self._first_errors, 0)
        for slopes in [*self._slopes, self._slopes[-1]]:
            shifts, errors = self._improve(shifts, errors, slopes, weights)
        return self._values(shifts)

    def _values(self, shifts: Array) -> dict[Key, float]:
        return {key: float(self._start[key] * np.exp(shift)) for key, shift in zip(self._start, shifts, strict=True)}

    def _errors(self, shifts: Array, weights: Array) -> Array:
        values = self._values(shifts)
        return np.array([row.error(values) if weight else 0 for row, weight in zip(self._rows, weights, strict=True)])

    def _row_slopes(self, at: int, shifts: Array, error: float) -> Array:
        """A row does not depend on most parameters, so those that did not matter last time are nudged together."""
        slopes = np.zeros(len(shifts))
        applies = np.array([self._rows[at].has(key) for key in self._start])
        mattered = self._slopes[-1][at] != 0 if self._slopes else np.zeros(len(shifts), bool)
        groups = [*np.flatnonzero(mattered)[:, None], *np.array_split(np.flatnonzero(applies & ~mattered), 4)]
        while groups:
            group = groups.pop()
            nudged = shifts.copy()
            nudged[group] += _NUDGE
            change = self._rows[at].error(self._values(nudged)) - error if len(group) else 0
            if abs(change) < 3e-4:
                continue
            if len(group) == 1:
                slopes[group] = change / _NUDGE
            else:
                groups += np.array_split(group, min(len(group), 3))
        return slopes

    @staticmethod
    def _loss(shifts: Array, errors: Array, weights: Array) -> float:
        return float(weights @ np.log1p((errors / _NOISE) ** 2) + np.log1p((shifts / _SPREAD) ** 2).sum())

    def _improve(self, shifts: Array, errors: Array, slopes: Array, weights: Array) -> tuple[Array, Array]:
        """One step, if replays confirm that it helps."""
        move: Array = np.zeros(len(shifts))
        for _ in range(20):  # Reweighting finds the least loss of the linear model.
            weighted = slopes.T * weights / (_NOISE**2 + (errors + slopes @ move) ** 2)
            pull = 1 / (_SPREAD**2 + (shifts + move) ** 2)
            move[:] = -np.linalg.solve(weighted @ slopes + np.diag(pull), weighted @ errors + pull * shifts)
        for share in (1, 0.4):
            moved = shifts + share * np.clip(move, -_LONGEST_MOVE, _LONGEST_MOVE)
            new_errors = self._errors(moved, weights)
            if self._loss(moved, new_errors, weights) < self._loss(shifts, errors, weights):
                return moved, new_errors
        return shifts, errors
