from xorlesson import api
from xorlesson.checking import Report, readings
from xorlesson.cost import latest_timings, seconds_for
from xorlesson.exercises.answers import numbers
from xorlesson.exercises.estimate_cost.starter import images, large, small
from xorlesson.exercises.outcome import right, wrong
from xorlesson.maths.examples import XOR

# The nearest mistake is half the real time, so the lower bound is midway to it, as a ratio.
_LOWEST, _HIGHEST = 0.5**0.5, 2


def check(estimate: object) -> Report:
    seconds = float(numbers("`estimate`", estimate))
    if seconds <= 0:
        return wrong("Set `estimate` to a number of seconds above 0.")
    real = 2 * large.size * _one_pass()
    if _LOWEST < seconds / real < _HIGHEST:
        return right(f"You said {_rounded(seconds)} s. The real run is about {_rounded(real)} s.")
    side = "low" if seconds < real else "high"
    verdict = f"{_rounded(seconds)} s is too {side} for this machine."
    return wrong(f"{verdict} {_advice(seconds, real)}", readings.MEASURING)


def _one_pass() -> float:
    """The reader's own timing if there is one, as a machine's speed can double within a second."""
    while latest_timings:
        function, net, data, seconds = latest_timings.pop()
        if function is api.net_loss and net.size == large.size and data.x.shape == images.x.shape:
            return seconds
    # A busy moment only ever lengthens a reading, so the shortest is the truest.
    seconds = min(seconds_for(api.net_loss, large, images) for _ in range(3))
    latest_timings.clear()
    return seconds


def _rounded(seconds: float) -> str:
    return f"{float(f'{seconds:.3g}'):,g}"


def _advice(seconds: float, real: float) -> str:
    """One number cannot prove how it was reached, so this says only what it is near."""
    growth = large.size / small.size
    timed = seconds_for(api.numerical_gradient, small, XOR)
    guesses = {
        timed: "the time for the small network. The estimate is for the large one.",
        timed * growth: "what scaling by the number of parameters gives. But a pass does not "
        "stay as quick when the network grows.",
        timed * growth**2: "what scaling by the square of the growth gives. But a small pass is "
        "mostly overhead, which does not grow. Time a large one.",
        real / 2: "the time of one pass for each parameter. How many does a slope take?",
    }
    near = [text for guess, text in guesses.items() if 1 / 1.5 < seconds / guess < 1.5]
    advice = " It is also near ".join(near)
    return f"It is near {advice}" if near else "Count the passes, and find what one of them costs."
