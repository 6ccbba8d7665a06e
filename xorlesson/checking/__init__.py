"""Two checkers and their `report`: `gradient` for anyone's code, `backprop` for the lessons'."""

from xorlesson.checking import readings
from xorlesson.checking.backprop.check import check_backprop, check_deep_backprop
from xorlesson.checking.gradient.check import check_gradient
from xorlesson.checking.readings import Reading
from xorlesson.checking.report import Report

__all__ = [
    "Reading",
    "Report",
    "check_backprop",
    "check_deep_backprop",
    "check_gradient",
    "readings",
]
