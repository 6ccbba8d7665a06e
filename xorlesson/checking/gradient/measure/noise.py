"""Estimate the rounding noise in a loss, by watching it along a line.

`rise` gives the change in the loss for a step along that line.
"""

import math
import sys
from collections.abc import Callable

import numpy as np

from xorlesson.maths.arrays import Array

# Steps, as fractions of a group's scale.
FIRST_STEP = 1e-6
LARGEST_STEP = 3e-2

# At even spacing, a staircase can pass for a straight line.
_OFFSETS = np.sqrt(np.array([0, 2, 7, 19, 37, 53, 79, 107, 149]) / 149)


def fits_float32(numbers: Array) -> bool:
    """Whether there are numbers other than zero, and none with more digits than float32 holds."""
    return bool(numbers.any() and (numbers.astype(np.float32) == numbers).all())


def largest_step(scale: float) -> float:
    """Entries that are all tiny may still need an ordinary step to move the loss."""
    return LARGEST_STEP * max(1.0, scale)


def scatter(rise: Callable[[float], float], scale: float) -> float:
    """How far the loss strays from a smooth curve; 0 only if no step changes it at all."""
    span = FIRST_STEP * scale / 3
    while True:
        rises = np.array([rise(span * offset) if offset else 0.0 for offset in _OFFSETS])
        levels = sorted(set(rises))
        if not np.isfinite(rises).all():
            return math.inf
        if len(levels) == len(rises):
            curve = np.polyval(np.polyfit(_OFFSETS, rises, deg=3), _OFFSETS)
            return max(2 * float(np.abs(rises - curve).max()), sys.float_info.min)
        span *= 10  # equal losses may mean that rounding swallowed the step
        if span > 2 * largest_step(scale):
            return float(np.diff(levels).min()) if len(levels) > 1 else 0.0


def coarse_rounding(rise: Callable[[float], float], given_slope: float, scale: float) -> float:
    """The rounding in a coarse term of the loss that small steps leave unchanged.

    A finer term, such as a float64 penalty added to a float32 loss, keeps the loss smooth. It
    shows as a large step that agrees with the given slope where a small one does not, by
    more than the loss's curve accounts for.
    """
    steps = [FIRST_STEP * scale, *(LARGEST_STEP * scale / part for part in (300, 20, 1, 0.25))]
    gaps = [(rise(step) - rise(-step)) / (2 * step) - given_slope for step in steps]
    rounding = 0.0
    for n in range(1, len(steps)):
        curve = (gaps[n - 1] - gaps[0]) * (steps[n] / steps[n - 1]) ** 2
        if abs(gaps[n]) < abs(gaps[0]) / 4 and abs(gaps[0] + curve) > abs(gaps[0]) * 0.7:
            rounding = max(rounding, 2 * steps[n] * abs(gaps[n]))
    return rounding
