"""The first few images of each digit."""

from xorlesson.digits_dataset import digits
from xorlesson.figures.drawing.digit_runs import SIDE, image
from xorlesson.figures.drawing.figure import Figure, svg, text

_EACH, _GAP = 4, 34


def figure() -> Figure:
    training, _ = digits()
    shapes = []
    for digit, is_it in enumerate(training.y.T):
        shapes.append(text(17 + digit * _GAP, 12, str(digit), "middle"))
        for place, pixels in enumerate(training.x[is_it == 1][:_EACH]):
            shapes.append(image(pixels, 2 + digit * _GAP, 20 + place * _GAP, 30))
    description = f"{_EACH} coarse, blocky images of each handwritten digit. No two are the same."
    return Figure(
        svg("digits", 340, 20 + _EACH * _GAP, description, *shapes),
        f"Some of the training images, each {SIDE} pixels by {SIDE}.",
    )
