import numpy as np

from xorlesson import Dataset
from xorlesson.deep import LOCAL_SLOPES, Layer, Slopes, forward


def last_d(activation: str, output: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The loss's slope at the last layer's sums."""
    local = LOCAL_SLOPES[activation](output)
    return 2 * (output - y) / y.size * local


# embed: xorlesson.maths.deep.deep_backprop
