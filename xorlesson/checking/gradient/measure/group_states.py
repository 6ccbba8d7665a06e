"""Reach an outcome for each group: at the caller's parameters, and then at others."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from xorlesson.checking.gradient.compare.comparison import Comparison, Measurement
from xorlesson.checking.gradient.compare.tolerances import CLEAR, CLOSE, ROUGH, SLIGHT, norm
from xorlesson.checking.gradient.measure.differences import SAFETY, Differences
from xorlesson.checking.gradient.measure.point import Point
from xorlesson.checking.gradient.measure.search import investigate, suspects

_NEGLIGIBLE = 1e-7  # of the largest slopes: what float32 leaves when large terms cancel
_MANY = 1000
_SPREADS = (0.3, -0.3, 2.5)  # the last is enough to carry a slope back through many sigmoids


class State(Enum):
    """What the measurements say about a group."""

    RIGHT = auto()
    WRONG = auto()
    SLIGHTLY_OFF = auto()
    ZERO = auto()  # the given and the measured slopes are both zero, as far as can be seen
    FLAT = auto()  # no step changes the loss, though the given slopes are not zero
    IGNORED = auto()  # the same, and no huge change does either
    KINKED = auto()
    NOISY = auto()  # rounding in the loss hides the slopes
    NOT_FINITE = auto()


_DECIDED = (State.RIGHT, State.WRONG, State.SLIGHTLY_OFF)


class Outcome(NamedTuple):
    """A group's state with the evidence. If that is from elsewhere, `here` is the first state."""

    state: State
    comparison: Comparison
    here: State | None = None

    @property
    def is_close(self) -> bool:
        """Whether the slopes agree to 6 digits."""
        return all(self.comparison.is_within(m, CLOSE) for m in self.comparison.measurements)

    @property
    def met_kink(self) -> bool:
        return self.here is State.KINKED or any(m.met_kink for m in self.comparison.measurements)


def decide(point: Point, names: Sequence[str]) -> tuple[dict[str, Outcome], bool]:
    """Each group's outcome, and whether the slopes could be compared at a general point too."""
    outcomes = _compare(point, names)

    def revise(other: Point | None, done: Sequence[State]) -> bool:
        if other is None:
            return False
        todo = [n for n, o in outcomes.items() if o.state not in done and other.can_compare(n)]
        seconds = _compare(other, todo)
        if _were_stored(point, other, outcomes | seconds):
            return False
        for name, second in seconds.items():
            if _overrules(second, outcomes[name], point, name):
                outcomes[name] = second._replace(here=outcomes[name].here or outcomes[name].state)
        return True

    # If the loss reads a group from a global, the two functions agree only where they started.
    ignores = any(outcome.state is State.IGNORED for outcome in outcomes.values())
    is_general = revise(point.nearby(), done=_DECIDED if ignores else [State.WRONG])
    for spread in _SPREADS:
        if any(outcome.state not in _DECIDED for outcome in outcomes.values()):
            revise(point.ordinary(spread), done=_DECIDED)
    proved = [
        o.comparison.typical for o in outcomes.values() if o.state is State.RIGHT and o.is_close
    ]
    largest = max(proved, default=0.0)
    return {name: _judge_zeros(outcome, largest) for name, outcome in outcomes.items()}, is_general


def _were_stored(point: Point, other: Point, latest: dict[str, Outcome]) -> bool:
    """Whether the slopes seem to come from values stored at `point`, and so hold only there.

    True if a group in doubt has the same slopes at both points, and so has every right one.
    """
    same = {name for name in latest if np.array_equal(point.given[name], other.given[name])}
    right = {name for name, outcome in latest.items() if outcome.state is State.RIGHT}
    return bool(same - right) and not right - same


def _compare(point: Point, names: Sequence[str]) -> dict[str, Outcome]:
    outcomes = {
        name: Outcome(State.RIGHT, Comparison(point.given[name], point.groups[name], []))
        for name in names
    }
    for name in suspects(point, [name for name in names if point.groups[name].size]):
        group = Differences(point, name)
        comparison = investigate(group)
        outcomes[name] = Outcome(_state(group, comparison), comparison)
    return outcomes


def _state(group: Differences, comparison: Comparison) -> State:
    measurements, margin = comparison.measurements, comparison.margin
    if any(_refutes(group, comparison, measured) for measured in reversed(measurements)):
        if any(measured.slope for measured in measurements) or not group.is_flat():
            return State.WRONG
        return State.IGNORED if group.is_ignored() else State.FLAT
    beyond = [measured for measured in measurements if comparison.is_beyond(measured, SLIGHT)]
    if margin < ROUGH * comparison.typical:
        if not beyond:
            return State.RIGHT
        if all(comparison.is_within(measured, ROUGH) for measured in beyond):
            return State.SLIGHTLY_OFF
    if margin == math.inf:
        return State.NOT_FINITE
    # Two kinks can cancel in the loss and still make the given slopes jump.
    if any(m.met_kink for m in measurements) or group.name in group.point.kinked:
        return State.KINKED
    noise = group.point.gradient_noise[group.name]
    return State.ZERO if norm(comparison.given) <= 4 * noise and not beyond else State.NOISY


def _refutes(group: Differences, comparison: Comparison, measured: Measurement) -> bool:
    """Whether a difference is clear, and more than rounding of any kind could explain."""
    gap = comparison.gap(measured)
    return (
        comparison.is_beyond(measured, CLEAR)
        and gap > max(SAFETY * measured.margin, _NEGLIGIBLE * group.point.largest_slope)
        and (_stands_alone(comparison, measured) or gap > group.widest_margin(measured))
    )


def _stands_alone(comparison: Comparison, measured: Measurement) -> bool:
    """Whether one entry is off and a great many are right. Rounding would not single one out."""
    is_entry = len(measured.direction.weights) == 1
    return is_entry and comparison.given.size > _MANY and comparison.is_only_fault(measured)


def _overrules(second: Outcome, first: Outcome, point: Point, name: str) -> bool:
    """Whether an outcome from elsewhere should replace the one at the caller's `point`."""
    if second.state is State.WRONG:
        return True
    if first.state in _DECIDED:
        return first.state is State.RIGHT and second.state is State.SLIGHTLY_OFF
    here = first.comparison
    if first.state is second.state is State.ZERO:
        return second.comparison.margin < here.margin
    # Being right elsewhere is not enough if slopes of an ordinary size did not move the loss here.
    ordinary = max(point.largest_slope, abs(point.loss) / max(1.0, point.scales[name]))
    return second.state is State.RIGHT and (
        first.state in (State.ZERO, State.KINKED, State.NOT_FINITE)
        or here.typical < ROUGH * ordinary
        or all(here.is_within(measured, 10 * ROUGH) for measured in here.measurements)
    )


def _judge_zeros(outcome: Outcome, largest: float) -> Outcome:
    """Believe a measured zero if another group shows how small a slope the loss can reveal."""
    comparison = outcome.comparison
    if comparison.margin < CLOSE * largest:
        if outcome.state is State.ZERO:
            return Outcome(State.RIGHT, Comparison(comparison.given, comparison.params, []))
        if outcome.state is State.FLAT and comparison.typical > CLEAR * largest:
            return Outcome(State.WRONG, comparison)
    return outcome
