"""The path that the lessons follow, with a note beside each of its hops."""

from xorlesson.figures.drawing.figure import Figure, text
from xorlesson.figures.drawing.named_values import forward_frame, lit
from xorlesson.figures.drawing.network_diagram import Diagram
from xorlesson.maths.examples import starting_network
from xorlesson.maths.paths import path

PATH = path("W1[0][0]")
_BESIDE_HOPS = [(53, 110), (106, 158), (102, 258), (160, 302), (160, 348)]


def noted_hops(notes: list[str], description: str, caption: str) -> Figure:
    placed = [text(x, y, note, "note") for (x, y), note in zip(_BESIDE_HOPS, notes, strict=True)]
    frame = forward_frame(starting_network()) | lit([PATH])
    return Figure(Diagram().svg(description, *placed), caption, frame)
