"""Credit assignment and backpropagation, taught on a nine-number XOR network."""

from importlib import import_module
from typing import TYPE_CHECKING

from xorlesson.api import (
    backprop,
    forward,
    net_loss,
    numerical_gradient,
    random_network,
    slope_at,
    train,
    train_many,
)
from xorlesson.maths.containers import Dataset, Network
from xorlesson.maths.examples import XOR, hand_built_network, starting_network
from xorlesson.maths.network import Pass
from xorlesson.maths.training import Run

if TYPE_CHECKING:
    from xorlesson import deep
    from xorlesson.checking import Report, check_backprop, check_deep_backprop, check_gradient
    from xorlesson.cost import count_passes, seconds_for
    from xorlesson.digits_dataset import digits

__all__ = [
    "XOR",
    "Dataset",
    "Network",
    "Pass",
    "Report",
    "Run",
    "backprop",
    "check_backprop",
    "check_deep_backprop",
    "check_gradient",
    "count_passes",
    "deep",
    "digits",
    "forward",
    "hand_built_network",
    "net_loss",
    "numerical_gradient",
    "random_network",
    "seconds_for",
    "slope_at",
    "starting_network",
    "train",
    "train_many",
]

# Loaded on first use, so that importing the package takes little more than importing numpy.
_LAZY = {
    "Report": "checking",
    "check_backprop": "checking",
    "check_deep_backprop": "checking",
    "check_gradient": "checking",
    "count_passes": "cost",
    "digits": "digits_dataset",
    "seconds_for": "cost",
}

if not TYPE_CHECKING:  # a type checker would take it to mean that every name exists

    def __getattr__(name: str) -> object:
        if name == "deep":
            return import_module("xorlesson.deep")
        if name not in _LAZY:
            raise AttributeError(f"module 'xorlesson' has no attribute {name!r}")
        return getattr(import_module(f"xorlesson.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
