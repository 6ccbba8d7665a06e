"""The time for one gradient as the network grows, by measuring and by backprop."""

import math
from collections.abc import Sequence

import numpy as np

from xorlesson.api import backprop, numerical_gradient
from xorlesson.cost import seconds_for
from xorlesson.figures.drawing.chart import Axis, Chart
from xorlesson.figures.drawing.figure import Figure
from xorlesson.maths.containers import Dataset
from xorlesson.maths.examples import XOR, random_network

_WIDTHS = [2, 4, 8, 16, 32, 64, 128]


def figure() -> Figure:
    nets = [random_network(width, width) for width in _WIDTHS]
    rows = [Dataset(np.random.default_rng(0).random((len(XOR.y), n)), XOR.y) for n in _WIDTHS]
    sizes = [net.size for net in nets]
    slow, fast = (
        [seconds_for(gradient, net, data) for net, data in zip(nets, rows, strict=True)]
        for gradient in (numerical_gradient, backprop)
    )
    finding = (
        f"Measuring took {slow[0] / fast[0]:.0f} times as long with {sizes[0]} parameters, "
        f"and {slow[-1] / fast[-1]:,.0f} times as long with {sizes[-1]:,}."
    )
    chart = Chart(_covering("parameters", sizes), _covering("seconds for a gradient", slow + fast))
    picture = chart.svg(
        f"Time against size, for measuring and for backprop. {finding}",
        chart.line(sizes, slow, "warm dashed"),
        chart.dots(sizes, slow, "warm"),
        chart.line(sizes, fast),
        chart.dots(sizes, fast),
        chart.legend({"measuring": "warm dashed", "backprop": ""}),
    )
    return Figure(picture, f"Timed on {len(XOR.y)} rows, as this page was built. {finding}")


def _covering(label: str, values: Sequence[float]) -> Axis:
    low, high = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
    return Axis(label, [10.0**exponent for exponent in range(low, high + 1)], log=True)
