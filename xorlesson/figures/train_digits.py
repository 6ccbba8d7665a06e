"""Train on the digits in the page's Python, with our `deep_backprop` or the reader's."""

import time
from collections.abc import Generator, Iterator, Mapping
from typing import Any

import numpy as np

from xorlesson import deep
from xorlesson.digits_dataset import digits
from xorlesson.figures.drawing.chart import Axis, Chart
from xorlesson.figures.drawing.digit_runs import BATCH, EPOCHS, RATE, image, readings, start
from xorlesson.figures.drawing.figure import NEEDS_PYTHON, Figure, Frame, button, panel, svg, text
from xorlesson.maths.containers import Dataset
from xorlesson.maths.deep import Gradient
from xorlesson.parameters import read_gradient

_SIGMOID_RATE = 8  # squared error's slopes are far smaller than cross-entropy's
_MOST_IMAGES, _ACROSS, _GAP = 42, 7, 48
_CHART = Chart(
    Axis("epoch", range(0, EPOCHS + 1, 5)),
    Axis("loss on the training images", [1e-3, 1e-2, 0.1, 1, 10], log=True),
)


def figure() -> Figure:
    *_, run = _epochs(start(), RATE, deep.backprop)
    controls = (
        button("yours", "Train with yours", primary=True)
        + button("ours", "Train with ours")
        + button("stop", "Stop")
    )
    body = panel(
        '<div data-key="chart"/>',
        f'<div class="controls {NEEDS_PYTHON}">{controls}</div>',
        '<p class="question" data-key="whose"/><p class="status" role="status" data-key="status"/>',
    )
    return Figure(
        body + '<div class="misread" data-key="misread"/>',
        "Under each misread test image: the digit that it is, then the digit that was read.",
        {"whose": "Our deep_backprop, run when this page was made.", **_result(run, "")},
        title="Train on the digits",
        data={"chart@markup": _curve([]), "misread@markup": "", "status": "Starting…"},
    )


def compute(answer: Mapping[str, Any] | None = None) -> Generator[Frame, None, Frame]:
    """Yield a frame for each epoch, and return the last. `answer` holds the reader's names."""
    gradient: Any = deep.backprop if answer is None else answer.get("deep_backprop")
    if not callable(gradient):
        raise ValueError("Your code has no function named deep_backprop.")
    output, rate, note = "softmax", RATE, ""
    if not _agrees_with_ours(gradient, "softmax"):
        output, rate = "sigmoid", _SIGMOID_RATE
        note = (
            " Your code does not give a softmax's slopes yet, so this network ends in sigmoids, "
            f"with a learning rate of {rate:g}. Its loss is squared error, on another scale."
        )
        if not _agrees_with_ours(gradient, "sigmoid"):
            note += " Its slopes differ from ours there too: press the exercise's Check."

    began = time.perf_counter()
    for run in _epochs(start(output), rate, gradient):
        status = f"Epoch {len(run.losses) - 1} of {EPOCHS}."
        yield {"chart@markup": _curve(run.losses), "status": status}
    return _result(run, f" Training took {time.perf_counter() - began:.1f} seconds.{note}")


def _agrees_with_ours(gradient: Gradient, output: str) -> bool:
    training, _ = digits()
    rows = Dataset(training.x[:BATCH], training.y[:BATCH])
    net = start(output)
    ours = read_gradient(deep.backprop(net, rows), net)
    try:
        theirs = read_gradient(gradient(net, rows), net)
        return all(np.allclose(theirs[name], ours[name]) for name in ours)
    except Exception:  # if training meets the same error, it is shown then, with its line
        return False


def _epochs(net: list[deep.Layer], rate: float, gradient: Gradient) -> Iterator[deep.Run]:
    """The run so far, after each epoch."""
    training, _ = digits()
    losses: list[float] = []
    for epoch in range(EPOCHS):
        net, latest = deep.train(net, training, 1, rate, BATCH, seed=epoch, gradient=gradient)
        losses = losses[:-1] + latest
        yield deep.Run(net, losses)


def _curve(losses: list[float]) -> str:
    if not losses:
        return _CHART.svg("No loss to show yet.")
    shown = np.clip(losses, _CHART.up.ticks[0], _CHART.up.ticks[-1])
    return _CHART.svg(
        f"The loss goes from {losses[0]:.3g} to {losses[-1]:.3g} by epoch {len(losses) - 1}.",
        _CHART.line(range(len(losses)), shown),
    )


def _result(run: deep.Run, afterword: str) -> Frame:
    _, testing = digits()
    pairs = readings(run.net, testing)
    misread = [row for row, (true, read) in enumerate(pairs) if true != read]
    right = len(pairs) - len(misread)

    drawn = misread[:_MOST_IMAGES]
    heading = (
        f"The first {len(drawn)} of the {len(misread)} that it misreads"
        if drawn != misread
        else f"The {len(misread)} that it misreads"
    )
    shapes = [text(6, 12, heading)]
    for place, row in enumerate(drawn):
        x, y = 6 + place % _ACROSS * _GAP, 22 + place // _ACROSS * 62
        shapes.append(image(testing.x[row], x, y, 40))
        shapes.append(text(x + 20, y + 54, "{} as {}".format(*pairs[row]), "middle"))
    description = f"{heading}: " + ", ".join("{} as {}".format(*pairs[row]) for row in drawn)
    height = 22 + 62 * len(range(0, len(drawn), _ACROSS))
    return {
        "chart@markup": _curve(run.losses),
        "status": f"It reads {right} of the {len(pairs)} test images rightly: "
        f"{right / len(pairs):.1%}.{afterword}",
        "misread@markup": svg("digits", 340, height, description, *shapes),
    }
