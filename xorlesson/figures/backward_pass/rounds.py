"""Networks whose slopes can be worked out by hand, and the answers that count for each slope."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from xorlesson.figures.backward_pass.rules import Formula, Rule, factors, rules, slope
from xorlesson.figures.drawing.named_values import parameters, slopes, stops
from xorlesson.figures.drawing.network_diagram import output_names
from xorlesson.maths.arrays import entries
from xorlesson.maths.containers import Dataset, Network

_INPUTS = [-2, -1, 0, 0.5, 1, 2, 3]
_WEIGHTS = [-3, -2, -1.5, -0.5, 0.5, 1.5, 2, 3]
_ACTIVATIONS = [0.1, 0.2, 0.3, 0.4, 0.7, 0.8, 0.9]  # at 0.6, z × (1 − z) is near a × (1 − a)
_SMALLEST_SLOPE = 0.03  # but for zero: two decimal places would say little of a smaller one
_MOST_DRIFT = 0.07  # how far rounding may carry a right answer, as a share of it
_HAIR = 1e-9  # so that a tie may be rounded either way


class Range(NamedTuple):
    low: float
    high: float


class Round:
    """One network and one row of data."""

    def __init__(self, net: Network, row: Dataset) -> None:
        self.net, self.row = net, row
        self.shape = (net.W1.shape[1], net.b1.size, net.b2.size)
        self.rules = list(rules(*self.shape))
        self.targets = dict(zip(output_names(row.y.size), row.y[0], strict=True))
        self.slopes = slopes(net, row)
        self.values = _values(net, row)
        # A reader may take the values as shown, or work them out afresh from the weights as shown.
        as_shown = {box: round(value, 2) for box, value in self.values.items()}
        afresh = _values(Network(*(group.round(2) for group in net.groups().values())), row)
        self._readings = [factors(each, self.targets) for each in (self.values, as_shown, afresh)]
        self._right: dict[str, Range] = {}
        for rule in self.rules:
            self._right[slope(rule.box)] = self.answers(rule.formula)

    def right(self, rule: Rule) -> Range:
        return self._right[slope(rule.box)]

    def answers(self, formula: Formula) -> Range:
        """All that a formula can give, rounded or not, from any right answers to earlier slopes."""
        carried = {
            name: self._right[name] for path in formula for name in path if name in self._right
        }
        results = []
        # No slope is multiplied by itself, so the extremes come from the ends of the ranges.
        for reading, ends in product(self._readings, product(*carried.values())):
            known = reading | dict(zip(carried, ends, strict=True))
            results.append(sum(math.prod(known[name] for name in path) for path in formula))
        low = min(_roundings(min(results) - _HAIR))
        high = max(_roundings(max(results) + _HAIR))
        return Range(_outwards(low, math.floor), _outwards(high, math.ceil))

    def is_fair(self) -> bool:
        """Whether two decimal places are enough to tell each right answer from a wrong one."""
        return all(map(self._is_precise, self.rules)) and all(map(self._shows_slips, self.rules))

    def _is_precise(self, rule: Rule) -> bool:
        exact, (low, high) = self.slopes[rule.box], self.right(rule)
        return max(exact - low, high - exact) <= max(_MOST_DRIFT * abs(exact), 0.006)

    def _shows_slips(self, rule: Rule) -> bool:
        """No slip passes for right, unless it changes nothing. At a fork, each can be named."""
        right = self.right(rule)
        slips = [found for _, slip in rule.slips() if (found := self.answers(slip)) != right]
        is_fork = len(rule.formula) > 1
        pairs = combinations([right, *slips], 2) if is_fork else product([right], slips)
        return all(one.high < other.low or other.high < one.low for one, other in pairs)


def _values(net: Network, row: Dataset) -> dict[str, float]:
    return entries({"x": row.x[0]}) | parameters(net) | stops(net, row)


def _roundings(value: float) -> Iterator[float]:
    """To two or more decimal places, or to one where that loses little."""
    fewest = 1 if math.isclose(round(value, 1), value, rel_tol=0.05) else 2
    return (round(value, places) for places in range(fewest, 7))


def _outwards(value: float, to_whole: Callable[[float], int]) -> float:
    """To three decimal places, which keeps the page small."""
    return to_whole(round(value * 1000, 6)) / 1000


def fair_round(random: np.random.Generator, inputs: int, hidden: int, outputs: int) -> Round:
    while True:
        x = random.choice(_INPUTS, inputs)
        W1, b1, a1 = _layer(random, x, hidden)
        W2, b2, _ = _layer(random, a1, outputs)
        net, row = Network(W1, b1, W2, b2), Dataset([x], [random.integers(2, size=outputs)])
        if _is_instructive(net, row) and (drawn := Round(net, row)).is_fair():
            return drawn


def _is_instructive(net: Network, row: Dataset) -> bool:
    """Some input is not zero, no slope is tiny, and the paths of a fork pull opposite ways."""
    at = slopes(net, row)
    paths = [at[f"z2[{k}]"] * weight for k, weight in enumerate(net.W2[:, 0])]
    smallest = min(abs(value) for value in at.values() if value)
    is_opposed = len(paths) == 1 or math.prod(paths) < 0
    return bool(row.x.any() and smallest >= _SMALLEST_SLOPE and is_opposed)


def _layer(random: np.random.Generator, x: np.ndarray, units: int) -> tuple[np.ndarray, ...]:
    """Round weights, with whatever biases make the activations round too."""
    W, a = random.choice(_WEIGHTS, (units, len(x))), random.choice(_ACTIVATIONS, units)
    return W, np.log(a / (1 - a)) - W @ x, a
