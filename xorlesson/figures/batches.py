"""The loss after each epoch, with all of the rows in a step and with a batch of them."""

from xorlesson import deep
from xorlesson.digits_dataset import digits
from xorlesson.figures.drawing.chart import Axis, Chart
from xorlesson.figures.drawing.digit_runs import BATCH, EPOCHS, unit_normal_start
from xorlesson.figures.drawing.figure import Figure


def figure() -> Figure:
    training, _ = digits()
    whole, batched = (
        deep.train(unit_normal_start(), training, EPOCHS, 2, batch).losses
        for batch in (len(training.x), BATCH)
    )
    chart = Chart(Axis("epoch", range(0, EPOCHS + 1, 5)), Axis("loss", [0, 0.2, 0.4, 0.6]))
    epochs = range(EPOCHS + 1)
    picture = chart.svg(
        f"From {whole[0]:.2f}, the loss reaches {whole[-1]:.2f} with all rows at once, "
        f"and {batched[-1]:.2f} with batches.",
        chart.line(epochs, whole, "warm dashed"),
        chart.line(epochs, batched),
        chart.label(6, whole[3], "all rows at once", "warm"),
        chart.label(1, batched[1] + 0.03, f"batches of {BATCH}"),
    )
    return Figure(picture, "The same start, the same rows, and the same number of epochs.")
