"""Decides which of the tuner's configurations compute the same thing, and which of those groups to trust."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ascsim._snapshot import Effect, Key, Mask

Effects = dict[Key, Effect]

# Tile sizes change the order of sums, so floats agree within a tolerance.
_TOLERANCES = {"float16": 4e-3, "bfloat16": 3e-2, "float32": 1e-4, "float64": 1e-10}
_TOLERANCES |= {"float8_e4m3fn": 0.125, "float8_e5m2": 0.25, "hifloat8": 0.25}
# Below this, float16 has a fixed absolute precision.
_SMALLEST_NORMAL_HALF = 2.0**-14
# A value that is this many times the tenth percentile is an outlier, such as the -1e9 of an attention mask.
_OUTLIER = 1000


def _typical_magnitude(values: NDArray[np.float64]) -> float:
    """The median magnitude, without zeros and outliers. A sum that cancels keeps a rounding error of that scale."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return float(np.median(sizes[sizes <= _OUTLIER * np.quantile(sizes, 0.1)])) if sizes.size else 0.0


def _unequal(ours: NDArray[Any], theirs: NDArray[Any], tolerance: float | None) -> Mask:
    unequal: Mask = ours.view(f"u{ours.itemsize}") != theirs.view(f"u{ours.itemsize}")
    if ours.dtype.name not in _TOLERANCES or not unequal.any():
        return unequal
    share = _TOLERANCES[ours.dtype.name] if tolerance is None else tolerance
    wide = theirs.astype(np.float64)
    scale = max(_typical_magnitude(wide), _SMALLEST_NORMAL_HALF if ours.dtype == np.float16 else 0)
    return ~np.isclose(ours.astype(np.float64), wide, rtol=share, atol=share * scale, equal_nan=True)


def _elements(mask: Mask, key: Key) -> str:
    return f"{mask.sum()} elements of argument {key!r}, first at {mask.argmax()}"


def _unread_input(ours: Effects, theirs: Effects) -> str:
    """The part that `ours` leaves out of an input that `theirs` reads whole; empty if there is none."""
    for key, effect in theirs.items():
        if effect.values is None and effect.read.all() and not ours[key].read.all():
            return f"it does not read {_elements(~ours[key].read, key)}"
    return ""


class Comparison:
    """Compares two runs by the elements of `outputs` that they store, and by the values that they store there."""

    def __init__(self, outputs: Collection[Key], tolerance: float | None) -> None:
        self._outputs = outputs
        self._tolerance = tolerance

    def _is_all_zero(self, effects: Effects) -> bool:
        stored = [each.values[each.stored] for key in self._outputs if (each := effects[key]).values is not None]
        return bool(stored) and not any(np.any(values != 0) for values in stored)

    def _omission(self, ours: Effects, theirs: Effects) -> str:
        """The work that `theirs` does and `ours` does not; empty if there is none."""
        for key in self._outputs:
            if (missing := theirs[key].stored & ~ours[key].stored).any():
                return f"it does not store {_elements(missing, key)}"
        # If the inputs are zeros, the values do not show what was skipped.
        return _unread_input(ours, theirs) if self._is_all_zero(theirs) else ""

    def _wrong_values(self, ours: Effects, theirs: Effects) -> str:
        for key in self._outputs:
            a, b = ours[key].values, theirs[key].values
            if a is None or b is None:
                continue
            both = ours[key].stored & theirs[key].stored
            wrong = np.zeros_like(both)
            wrong[both] = _unequal(a[both], b[both], self._tolerance)
            if wrong.any():
                first = wrong.argmax()
                return f"it gives other values in {_elements(wrong, key)}: {a[first]} against {b[first]}"
        return ""

    def difference(self, ours: Effects, theirs: Effects) -> str:
        """How `ours` differs from `theirs`; empty if they agree."""
        return (
            self._omission(ours, theirs)
            or self._wrong_values(ours, theirs)
            or ("it stores or reads more elements" if self._omission(theirs, ours) else "")
        )

    def is_incomplete(self, ours: Effects, theirs: Effects) -> bool:
        """Whether the two differ because `ours` skips a part of the work."""
        if self._omission(theirs, ours):
            return False
        if self._wrong_values(ours, theirs):
            return bool(_unread_input(ours, theirs)) and not _unread_input(theirs, ours)
        return bool(self._omission(ours, theirs))
