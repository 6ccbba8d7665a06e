"""The starting network, on the row that the lessons follow."""

from xorlesson.figures.drawing.figure import Figure
from xorlesson.figures.drawing.named_values import described, forward_frame
from xorlesson.figures.drawing.network_diagram import Diagram
from xorlesson.maths.examples import starting_network


def figure() -> Figure:
    net = starting_network()
    frame = forward_frame(net)
    caption = f"The whole network. The {net.size} square boxes are its numbers."
    return Figure(Diagram().svg(described(frame)), caption, frame)
