"""The loss from two starts: one that solves XOR, and one that stalls."""

from xorlesson.figures.drawing.chart import Axis, Chart
from xorlesson.figures.drawing.checked_words import checked
from xorlesson.figures.drawing.figure import Figure
from xorlesson.figures.drawing.training_run import RATE
from xorlesson.maths.examples import XOR, random_network, starting_network
from xorlesson.maths.training import train

_STEPS = 5000


def figure() -> Figure:
    solved = train(starting_network(), XOR, _STEPS, RATE).losses
    runs = (train(random_network(2, 2, seed=s), XOR, _STEPS, RATE).losses for s in range(100))
    seed, stalled = next((s, losses) for s, losses in enumerate(runs) if losses[-1] > 0.1)
    steps = [*range(0, 800, 25), *range(800, _STEPS + 1, 200)]  # closer where the loss moves
    chart = Chart(Axis("step", range(0, _STEPS + 1, 1000)), Axis("loss", [0, 0.1, 0.2, 0.3]))
    picture = chart.svg(
        f"Loss against step. The starting network {checked('falls', solved[-1] - solved[0])} from "
        f"{solved[0]:.2f} to {solved[-1]:.4f}. A random start levels off at {stalled[-1]:.2f}.",
        chart.line(steps, [solved[step] for step in steps]),
        chart.line(steps, [stalled[step] for step in steps], "warm dashed"),
        chart.label(_STEPS, solved[-1] + 0.02, "the starting network", "end"),
        chart.label(_STEPS, stalled[-1] + 0.02, f"random start, seed {seed}", "warm end"),
    )
    return Figure(picture, "The same code from two starts. One solves XOR and the other stalls.")
