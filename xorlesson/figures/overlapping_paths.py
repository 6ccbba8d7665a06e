"""Every parameter's path at once, thicker where more of them share it."""

from collections import Counter
from itertools import pairwise

from xorlesson.figures.drawing.figure import Figure, text
from xorlesson.figures.drawing.named_values import forward_frame, lit
from xorlesson.figures.drawing.network_diagram import Diagram
from xorlesson.maths.examples import starting_network
from xorlesson.maths.paths import PARAMETERS, path

_BESIDE = {"a1[0]": (56, 180), "a1[1]": (337, 180), "z2[0]": (110, 278), "output": (110, 324)}


def figure() -> Figure:
    paths = [path(name) for name in PARAMETERS]
    through = Counter(stop for chain in paths for stop in chain)
    along = Counter(">".join(hop) for chain in paths for hop in pairwise(chain))
    counts = ", ".join(f"{through[stop]} cross {stop}" for stop in _BESIDE)
    picture = Diagram(thickness=along).svg(
        f"The paths from all {len(paths)} numbers to the loss merge like streams: {counts}.",
        *(text(x, y, f"{through[stop]} paths", "note") for stop, (x, y) in _BESIDE.items()),
    )
    caption = f"All {len(paths)} paths at once. A line's thickness shows how many share it."
    return Figure(picture, caption, forward_frame(starting_network()) | lit(paths))
