"""The error of a measured slope against the step: a valley for each method."""

import numpy as np

from xorlesson.figures.drawing.chart import Axis, Chart
from xorlesson.figures.drawing.figure import Figure
from xorlesson.figures.drawing.numbers import power
from xorlesson.maths.numerical import slope_at

_X = 1


def figure() -> Figure:
    hs, exact = np.logspace(-13, -1, 37), np.exp(_X)
    central = np.abs([slope_at(np.exp, _X, h) - exact for h in hs])
    one_sided = np.abs((np.exp(_X + hs) - np.exp(_X)) / hs - exact)
    chart = Chart(
        Axis("h", [1e-13, 1e-9, 1e-5, 1e-1], log=True),
        Axis("error", [1e-12, 1e-8, 1e-4, 1], log=True),
    )
    picture = chart.svg(
        "Error against h makes a valley for each method. The central difference is best near "
        f"h = {power(hs[central.argmin()])}, with an error of {power(central.min())}. "
        f"The one-sided difference's least error is about {power(one_sided.min())}.",
        chart.line(hs, one_sided, "warm dashed"),
        chart.line(hs, central),
        chart.label(hs[0], 1e-11, "rounding", "ink"),
        chart.label(hs[-1], 1e-11, "truncation", "ink end"),
        chart.legend({"one-sided": "warm dashed", "central": ""}),
    )
    [factor] = {round(axis.ticks[1] / axis.ticks[0]) for axis in (chart.across, chart.up)}
    return Figure(
        picture,
        f"The error in the measured slope of `np.exp` at {_X}. On both axes, each mark is "
        f"{factor:,} times the one before.",
    )
