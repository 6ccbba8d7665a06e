"""Gradient descent on many networks of one shape, in the same few numpy calls."""

from collections.abc import Sequence

import numpy as np

from xorlesson.maths.backprop import backprop
from xorlesson.maths.containers import GROUPS, Dataset, Network
from xorlesson.maths.network import sigmoid
from xorlesson.maths.training import step

# Sharing calls pays only while numpy's cost per call outweighs the arithmetic.
MOST_PRODUCTS = 2_000  # rows times parameters
MOST_NETWORKS = 1_000  # at a time, which bounds the memory


def train_side_by_side(
    nets: Sequence[Network], data: Dataset, steps: int, learning_rate: float
) -> list[Network]:
    """Each network after training, side by side where that is faster."""
    if len(data.x) * nets[0].size > MOST_PRODUCTS:
        return [_train_alone(net.copy(), data, steps, learning_rate) for net in nets]
    chunks = (nets[i : i + MOST_NETWORKS] for i in range(0, len(nets), MOST_NETWORKS))
    return [end for chunk in chunks for end in _train_together(chunk, data, steps, learning_rate)]


def _train_alone(net: Network, data: Dataset, steps: int, learning_rate: float) -> Network:
    for _ in range(steps):
        net = step(net, backprop(net, data), learning_rate)
    return net


def _train_together(
    nets: Sequence[Network], data: Dataset, steps: int, learning_rate: float
) -> list[Network]:
    """`backprop` and `step`, with a last axis for the networks.

    The axes are r for rows, i for inputs, h for hidden units, o for outputs and n for networks.
    """
    W1, b1, W2, b2 = (np.stack([getattr(net, name) for net in nets], axis=-1) for name in GROUPS)
    x, y = data.x, data.y[..., np.newaxis]
    for _ in range(steps):
        a1 = sigmoid(np.einsum("ri,hin->rhn", x, W1) + b1)
        output = sigmoid(np.einsum("rhn,ohn->ron", a1, W2) + b2)
        d2 = (output - y) * (2 / y.size) * output * (1 - output)
        d1 = np.einsum("ron,ohn->rhn", d2, W2) * a1 * (1 - a1)
        W1 -= learning_rate * np.einsum("rhn,ri->hin", d1, x)
        b1 -= learning_rate * d1.sum(axis=0)
        W2 -= learning_rate * np.einsum("ron,rhn->ohn", d2, a1)
        b2 -= learning_rate * d2.sum(axis=0)
    return [Network(*(g[..., n].copy() for g in (W1, b1, W2, b2))) for n in range(len(nets))]
