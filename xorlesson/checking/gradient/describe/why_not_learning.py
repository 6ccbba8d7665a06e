"""What else may stop a model from learning, when its gradient is right."""

import numpy as np

from xorlesson.checking import readings
from xorlesson.checking.gradient.compare.tolerances import typical
from xorlesson.checking.gradient.measure.point import Point, starting_size
from xorlesson.checking.report import Note, listed
from xorlesson.maths.arrays import Array

_IN_GENERAL = Note(
    "If it still does not learn, look at the learning rate, the starting weights and the scale of "
    "the inputs."
)


def advice(point: Point) -> list[Note]:
    """What the parameters show, if anything, and then the usual suspects."""
    shown = _equal_start(point) or _tiny_start(point) or _saturation(point)
    return [shown, _IN_GENERAL] if shown else [_IN_GENERAL]


def _equal_start(point: Point) -> Note | None:
    names = [
        name
        for name, group in point.groups.items()
        if group.size
        and group.squeeze().ndim == 2
        and np.ptp(group) == 0
        and _repeats(point.given[name])
    ]
    if not names or len(point.groups) == 1:
        return None
    same = "equal" if any(point.groups[name].any() for name in names) else "zero"
    return Note(
        f"The weights in {listed(names)} are all {same}, and every unit gets the same slopes. "
        "Units that start alike stay alike, so start from random weights."
    )


def _repeats(slopes: Array) -> bool:
    """Whether all the rows are the same, or all the columns."""
    table = slopes.squeeze()
    return any(np.ptp(table, axis=axis).max() <= 1e-12 * typical(table) for axis in (0, 1))


def _tiny_start(point: Point) -> Note | None:
    tiny = [
        name
        for name, group in point.groups.items()
        if group.squeeze().ndim > 1 and 0 < typical(group) < starting_size(group) / 8
    ]
    if not (tiny and (weak := _weaker(point, point.ordinary(1.0), tiny, times=10))):
        return None
    group = point.groups[weak[0]]
    return Note(
        f"The weights in {weak[0]} are tiny, about {typical(group):.1g}, and their slopes are far "
        f"smaller than with weights of about {starting_size(group):.1g}. From a tiny start, "
        "learning can stall."
    )


def _saturation(point: Point) -> Note | None:
    if not any(typical(group) > 4 * starting_size(group) for group in point.groups.values()):
        return None
    ordinary = point.ordinary()
    flat = _weaker(point, ordinary, list(point.groups), times=1000)
    # Slopes are small at a minimum too, but there they grow again as the parameters move on.
    further = point.at({name: np.asarray(1.5 * group) for name, group in point.groups.items()})
    if not (further and (flat := _weaker(further, ordinary, flat, times=1000))):
        return None
    return Note(
        f"Some parameters are large, and the slopes of {listed(flat)} are under a thousandth of "
        "what they are with small ones. That is the mark of saturated or dead units, which "
        "hardly learn.",
        readings.SATURATION,
    )


def _weaker(point: Point, other: Point | None, names: list[str], times: float) -> list[str]:
    """The groups whose slopes are so many times smaller at `point` than at `other`."""
    if other is None:
        return []
    floor = 1e-9 * other.largest_slope  # below this, slopes are rounding at both points
    return [
        n for n in names if max(times * typical(point.given[n]), floor) < typical(other.given[n])
    ]
