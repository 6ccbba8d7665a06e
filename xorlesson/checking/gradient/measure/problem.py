"""The caller's functions and parameters: call them on copies, and leave all as it was."""

import weakref
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from numbers import Number
from typing import Any, TypeAlias

import numpy as np

from xorlesson.maths.arrays import Array, as_floats, require_finite
from xorlesson.parameters import Groups, Layout, contents

Function: TypeAlias = Callable[[Any], Any]


class Problem:
    """A loss, its gradient and the parameters to `start` from. One function may give both."""

    def __init__(self, loss: Function, gradient: Function | None, params: Any) -> None:
        self._loss = loss if gradient else lambda params: _split(loss(params))[0]
        self._gradient = gradient or (lambda params: _split(loss(params))[1])
        self._params = params
        self._layout = Layout(params)
        is_object = hasattr(params, "__dict__") and not hasattr(params, "__len__")
        if is_object and contents(params) is None:
            raise ValueError(
                f"params is of type {type(params).__name__}; expected its weights, such as "
                '{"W": model.W}, with functions that load them into it.'
            )
        self.start = copied(self._layout.read(params, "params"))
        if not any(group.size for group in self.start.values()):
            raise ValueError("params is empty; expected at least one number.")
        try:
            for name, group in self.start.items():
                require_finite(name, group)
        except ValueError as error:
            raise ValueError(
                f"{error} If training led here, it diverged. Check at the starting parameters; "
                "if they pass, lower the learning rate or scale the inputs down."
            ) from None
        # Separate copies, as a gradient may read arrays that the loss kept from its argument.
        self._for_loss, self._for_gradient = copied(self.start), copied(self.start)

    def spare(self, groups: Groups) -> Groups:
        """Copies that last until the next call. Fresh memory can cost as much as a loss does."""
        return _filled(self._for_loss, groups)

    def loss_at(self, spare: Groups) -> float:
        """The loss at groups that nobody else needs, as it may write to them."""
        value = self._loss(self._layout.build(spare))
        return float(value) if isinstance(value, float) else _one_number(value)

    def loss_with_lists(self) -> float | None:
        """The loss at `params` as they were given, if it takes the lists of numbers in them."""
        if self._layout.has_lists:
            with suppress(Exception):
                return _one_number(self._loss(deepcopy(self._params)))
        return None

    def evaluate(self, groups: Groups) -> tuple[float, Groups, list[str]]:
        """The loss, the slopes, and the groups that the gradient function changed."""
        # The loss goes first, as a backward pass may use what a forward pass stored.
        loss = self.loss_at(self.spare(groups))
        argument = self._layout.build(_filled(self._for_gradient, groups))
        slopes = copied(self._layout.read(self._gradient(argument), "the gradient"))
        try:
            after = self._layout.read(argument, "params")
        except (TypeError, ValueError):
            return loss, slopes, ["params"]
        return loss, slopes, [n for n in groups if not np.array_equal(groups[n], after[n])]

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """Afterwards, leave `params` and any model that the functions load as they were."""
        with ExitStack() as undo:
            _save(self._params, undo)
            undo.callback(self._reload)
            yield

    def _reload(self) -> None:
        """A model that holds its weights can only be reached through the caller's functions."""
        watched: list[weakref.ref[Array]] = []
        # The loss goes last, in case the gradient function also updates the weights.
        for function in (self._gradient, self._loss):
            groups = copied(self.start)
            watched += map(weakref.ref, groups.values())
            with suppress(Exception):
                function(self._layout.build(groups))
        del groups
        # A model that kept a copy gets its own arrays back, which an optimiser may share.
        if any(group() is not None for group in watched):
            for function in (self._loss, self._gradient):
                with suppress(Exception):
                    function(self._params)


def copied(groups: Groups) -> Groups:
    """Plain, writable copies, each laid out row by row."""
    return {name: group.copy() for name, group in groups.items()}


def _filled(spare: Groups, groups: Groups) -> Groups:
    for name, group in groups.items():
        spare[name][...] = group
    return spare


def _save(value: Any, undo: ExitStack) -> None:
    """Arrange to put back whatever is overwritten in `value`, at any depth."""
    if isinstance(value, np.ndarray):
        if value.flags.writeable:
            undo.callback(np.copyto, value, value.copy())
        return
    parts = dict(enumerate(value)) if isinstance(value, list) else contents(value) or {}
    if isinstance(value, list):
        undo.callback(value.__setitem__, slice(None), list(value))
    elif isinstance(value, MutableMapping):
        undo.callback(value.update, parts)
    elif parts and hasattr(value, "__dict__"):
        undo.callback(vars(value).update, dict(vars(value)))
    for part in parts.values():
        _save(part, undo)


def _split(answer: Any) -> tuple[Any, Any]:
    """The loss and the slopes, from `loss, slopes`, `slopes, loss` or `loss, dW, db`."""
    if not isinstance(answer, tuple | list) or len(answer) < 2:
        raise TypeError(
            f"The function returned a value of type {type(answer).__name__}; with no separate "
            "gradient function, expected (loss, slopes)."
        )
    if _is_number(answer[-1]) and not _is_number(answer[0]):
        answer = [answer[-1], *answer[:-1]]
    return answer[0], answer[1] if len(answer) == 2 else answer[1:]


def _is_number(value: Any) -> bool:
    return isinstance(value, Number) or getattr(value, "size", None) == 1


def _one_number(value: Any) -> float:
    if value is None:
        raise TypeError("The loss returned None; expected one number.")
    if isinstance(value, tuple | dict):
        raise TypeError(
            f"The loss returned a {type(value).__name__}; expected one number. For one function "
            "that returns (loss, slopes), use check_gradient(function, params=...)."
        )
    array = as_floats("The loss", value)
    if array.size != 1:
        raise ValueError(
            f"The loss returned an array of shape {array.shape}; expected one number. "
            "Does it return the outputs, or an error for each row, instead of their mean?"
        )
    return float(array.item())
