"""Boxes joined by arrows, for what is not the network's own diagram."""

import math

from xorlesson.figures.drawing.figure import text

Point = tuple[float, float]


def box(centre: Point, width: float, *lines: str, lit: bool = False) -> str:
    x, y = centre
    height = 16 * len(lines) + 10
    top = y - height / 2
    return (
        f'<rect class="{"lit" if lit else ""}" x="{x - width / 2:g}" y="{top:g}" '
        f'width="{width:g}" height="{height}" rx="5"/>'
    ) + "".join(text(x, top + 17 + 16 * i, line, "middle") for i, line in enumerate(lines))


def arrow(start: Point, end: Point, style: str = "") -> str:
    """The style is lit, or back for a dashed arrow that carries a slope."""
    (x0, y0), (x1, y1) = start, end
    angle = math.degrees(math.atan2(y1 - y0, x1 - x0))
    return (
        f'<g class="arrow {style}"><path d="M{x0:.0f} {y0:.0f}L{x1:.0f} {y1:.0f}"/>'
        f'<path class="tip" d="M1 0l-8 -3.5v7z" '
        f'transform="translate({x1:.0f} {y1:.0f}) rotate({angle:.0f})"/></g>'
    )
