"""Backprops for the lesson's network as readers write them: one right, the rest by editing it."""

import numpy as np

import xorlesson
from xorlesson.runner import executor

RIGHT = """\
def backprop(net, data):
    x, y = data.x, data.y
    z1, a1, z2, output = forward(net, x)
    error = output - y
    d2 = 2 * error / y.size * output * (1 - output)
    dW2 = d2.T @ a1
    db2 = d2.sum(axis=0)
    d1 = (d2 @ net.W2) * a1 * (1 - a1)
    dW1 = d1.T @ x
    db1 = d1.sum(axis=0)
    return Network(dW1, db1, dW2, db2)
"""


def written_with(*edits):
    """The right backprop, after each edit has replaced its old text with its new."""
    source = RIGHT
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    namespace = {name: getattr(xorlesson, name) for name in ("forward", "Network", "XOR")}
    namespace |= {"np": np, "sigmoid": lambda z: 1 / (1 + np.exp(-z)), "kept": {}}
    executor.run(source, "mine.py", namespace)
    return namespace["backprop"]


def words(report):
    """A report's text without its line breaks."""
    return " ".join(str(report).split())


def causes(report):
    return [text for text in report.paragraphs if text.startswith("Cause")]
