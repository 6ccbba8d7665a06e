"""Choose what to measure: first the groups that may be wrong, then the entries within them."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from xorlesson.checking.gradient.compare.comparison import Comparison, Direction, Measurement
from xorlesson.checking.gradient.compare.regions import candidates
from xorlesson.checking.gradient.compare.tolerances import (
    CLEAR,
    CLOSE,
    SLIGHT,
    leeway,
    norm,
    typical,
)
from xorlesson.checking.gradient.measure.differences import SAFETY, Differences
from xorlesson.checking.gradient.measure.noise import FIRST_STEP
from xorlesson.checking.gradient.measure.point import Point

_FEW_PARAMETERS = 64  # up to here, a group in doubt has every entry measured
_SMALL_GROUP = 256  # and up to here, so has a group with several wrong
_SAMPLE = 16
_MOST_ROUNDS = 16


def suspects(point: Point, names: Sequence[str]) -> Iterator[str]:
    """The groups in doubt. Test them all along one direction, then each half, and so on."""
    if not names or _agree(point, names):
        return
    if len(names) == 1:
        yield names[0]
    else:
        yield from suspects(point, names[: len(names) // 2])
        yield from suspects(point, names[len(names) // 2 :])


def _agree(point: Point, names: Sequence[str]) -> bool:
    """Whether one central difference leaves no room for a wrong entry in any of these groups."""
    up, down = (point.rise(point.moved(step, names)) for step in (FIRST_STEP, -FIRST_STEP))
    gap = abs((up - down) / (2 * FIRST_STEP) - point.given_slope(names))
    margin = 4 * point.least_noise / FIRST_STEP
    groups = [point.scales[name] * point.given[name] for name in names]
    numbers = [group.item() for group in groups if group.size == 1]
    if len(numbers) > _FEW_PARAMETERS:  # judge many scalars as if they were one array
        groups = [np.array(numbers), *(group for group in groups if group.size > 1)]
    few = _are_few(point)
    for group in groups:
        usual = typical(group)
        finest = leeway(float(np.abs(group).min()), usual) if few else usual
        if not (
            margin < CLEAR * usual and gap <= min(CLOSE * norm(group), margin + SLIGHT * finest)
        ):
            return False
    return True


def _are_few(point: Point) -> bool:
    return sum(group.size for group in point.groups.values()) <= _FEW_PARAMETERS


def investigate(group: Differences) -> Comparison:
    """Measure a group carefully, and find the entries behind any difference."""
    comparison = Comparison(group.given, group.point.groups[group.name], [])
    size, measurements = group.given.size, comparison.measurements
    if size <= 2 or _are_few(group.point):
        _add_entries(group, comparison, range(size))
        return comparison
    # One random direction can show a difference; it takes a second to prove a pattern.
    second = Direction(0, np.roll(group.whole.weights, 1))
    measurements += map(group.measure, [group.whole, second])
    worst = max(measurements, key=lambda measured: comparison.gap(measured) - measured.margin)
    if not comparison.gap(worst) > worst.margin + CLOSE * comparison.typical:
        return comparison
    for direction in filter(None, [_lone_suspects(comparison, worst), worst.direction]):
        entry = _bisect(group, direction, comparison.difference(worst))
        if comparison.is_only_fault(entry):
            measurements.append(entry)
            return comparison
    measurements.append(entry)
    if size <= _SMALL_GROUP:
        _add_entries(group, comparison, range(size))
    else:
        _sample(group, comparison, np.arange(size))
        _confine(group, comparison)
    return comparison


def _lone_suspects(comparison: Comparison, worst: Measurement) -> Direction | None:
    """The worst direction, cut down to the entries that could each explain both differences.

    With one wrong entry, the two differences are in the ratio of its two weights.
    """
    first, second = comparison.measurements
    a, b = first.direction.weights, second.direction.weights
    misfit = np.abs(b * comparison.difference(first) - a * comparison.difference(second))
    fits = misfit <= (first.margin + second.margin) / SAFETY  # a miss only costs more losses
    return Direction(0, worst.direction.weights * fits) if fits.any() else None


def _add_entries(group: Differences, comparison: Comparison, indices: Iterable[int]) -> None:
    known = {entry.direction.start for entry in comparison.entries()}
    comparison.measurements += (group.measure(Direction.of_entry(i)) for i in set(indices) - known)
    comparison.measurements.sort(key=lambda measured: measured.direction.start)


def _sample(group: Differences, comparison: Comparison, among: NDArray[np.intp]) -> None:
    """Measure some of these entries: a few at random, and those with the largest given slopes."""
    chance = np.random.default_rng(0).choice(among, _SAMPLE)
    largest = among[np.argsort(np.abs(group.given.ravel()[among]))[-_SAMPLE // 4 :]]
    _add_entries(group, comparison, np.concatenate([chance, largest]).tolist())


def _confine(group: Differences, comparison: Comparison) -> None:
    """Measure all that lies outside the rows or columns found wrong, until it agrees."""
    for _ in range(_MOST_ROUNDS):
        if not (regions := candidates(comparison)):
            return
        inside = regions[0].mask()
        outside = group.measure(Direction(0, group.whole.weights * ~inside))
        if comparison.confirms(outside):
            comparison.measurements.append(outside)
            _sample(group, comparison, np.flatnonzero(inside))
            return
        entry = _bisect(group, outside.direction, comparison.difference(outside))
        if inside[entry.direction.start] or not comparison.is_beyond(entry, CLEAR):
            return
        comparison.measurements.append(entry)


def _bisect(group: Differences, direction: Direction, gap: float) -> Measurement:
    """Follow the half that holds more of the `gap` in a direction, down to one entry."""
    start, weights = direction
    while middle := len(weights) // 2:
        left = Direction(start, weights[:middle])
        if left.weights.any() and weights[middle:].any():
            in_left = _share(group, left, gap)
        else:
            in_left = gap if left.weights.any() else 0.0
        if abs(in_left) >= abs(gap - in_left):
            weights, gap = left.weights, in_left
        else:
            start, weights, gap = start + middle, weights[middle:], gap - in_left
    return group.measure(Direction.of_entry(start))


def _share(group: Differences, part: Direction, gap: float) -> float:
    """How much of the `gap` lies in this part of its direction."""
    given = part.slope(group.given)
    share = given - group.central(part)
    # One wrong entry gives all of the gap or none. Anything else could come from a kink.
    if min(abs(share), abs(gap - share)) < abs(gap) / 20:
        return share
    return given - group.measure(part, goal=abs(gap) / 4).slope
