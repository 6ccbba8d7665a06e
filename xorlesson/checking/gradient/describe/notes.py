"""The paragraphs of a report that say why a group is in doubt, and where it was measured."""

from collections.abc import Callable, Mapping

import numpy as np

from xorlesson.checking import readings
from xorlesson.checking.gradient.describe.patterns import GUARD
from xorlesson.checking.gradient.measure.group_states import Outcome, State
from xorlesson.checking.gradient.measure.point import Point
from xorlesson.checking.report import Note, listed

LOSS_IS_RANDOM = Note(
    "The same parameters gave different losses, so the effect of a nudge cannot be measured. If "
    "the loss is random, as with dropout, seed it afresh in every call of both functions. Do not "
    "turn it off, which would hide a mistake in it. If the loss keeps something from call to "
    "call, reset that."
)
LOSS_IS_NOT_FINITE = Note(
    "The loss is NaN or infinite at or right beside these parameters, so it has no slope to "
    "measure. Look for an overflow, a division by zero or the logarithm of zero."
)
LOSS_IGNORES_PARAMS = Note(
    "The loss stayed exactly the same, even after large changes to the parameters. It seems to "
    "ignore its argument, or part of it. Does it read a global variable instead?"
)
LOSS_NEEDS_LISTS = Note(
    "A list of numbers is handed to your functions as an array, and that changed the loss: + and * "
    "mean other things for a list. Convert it at the top of both functions, with .tolist()."
)
LOSS_IS_FLOAT32 = Note(
    "The loss has only float32 precision, about 7 digits, and the effect of a small nudge is lost "
    "in its rounding. Work in float64 while you check.",
    readings.FLOAT32,
)
ONLY_HERE = Note(
    "They were compared only at these very parameters. At others nearby, the loss could not be "
    "used, or some of your slopes stayed the same, as if they had been stored beforehand."
)
_KINK = (
    "The loss has a kink at or very near these parameters, such as a ReLU makes at zero. "
    "There is no single slope at a kink"
)
_TOO_SMALL = Note(
    "Some slopes are too small to see through the rounding in the loss. Either the loss is "
    "almost flat, as in a saturated network, or part of it is worked out at a low precision, "
    "such as float32.",
    readings.SATURATION,
)
_DOUBTS = {
    State.SLIGHTLY_OFF: Note(
        "Some slopes differ from the measured ones by more than rounding, but too little to call "
        f"wrong. {GUARD}",
        readings.RELATIVE_ERROR,
    ),
    State.FLAT: Note(
        "Small nudges leave the loss exactly as it was, though your slopes say that it should "
        "change. Either the loss is flat here and they are wrong, or it is rounded to a low "
        "precision.",
        readings.STEP_SIZE,
    ),
    State.IGNORED: LOSS_IGNORES_PARAMS,
    State.KINKED: Note(f"{_KINK}. Try again with slightly different parameters.", readings.KINKS),
    State.ZERO: _TOO_SMALL,
    State.NOISY: _TOO_SMALL,
    State.NOT_FINITE: LOSS_IS_NOT_FINITE,
}


def doubts(outcomes: Mapping[str, Outcome]) -> list[Note]:
    return [_DOUBTS[outcome.state] for outcome in outcomes.values() if outcome.state in _DOUBTS]


def where_measured(outcomes: Mapping[str, Outcome]) -> list[Note]:
    """Which groups were judged at other parameters than the caller's, and why."""

    def those(test: Callable[[Outcome], bool]) -> str:
        return listed([name for name, o in outcomes.items() if o.state not in _DOUBTS and test(o)])

    notes = []
    if hidden := those(lambda o: o.here in (State.RIGHT, State.SLIGHTLY_OFF)):
        text = (
            f"Your own parameters hide the mistake in {hidden}, as zeros and ones often do. It "
            "shows at a point nearby, with every parameter moved a little, and the numbers for "
            "it come from there."
        )
        notes.append(Note(text))
    if kinked := those(lambda o: o.met_kink):
        notes.append(Note(f"{_KINK}, so {kinked} had to be measured beside it.", readings.KINKS))
    if faint := those(
        lambda o: o.here in _DOUBTS and o.here is not State.SLIGHTLY_OFF and not o.met_kink
    ):
        text = (
            f"Here the slopes of {faint} are zero, or could not be measured at the loss's "
            "precision, so the two functions were compared at other parameters."
        )
        notes.append(Note(text))
    return notes


def shapes(point: Point) -> list[Note]:
    """Mention slopes that had to gain or lose an axis of length one."""
    shapes = {n: (point.returned[n].shape, given.shape) for n, given in point.given.items()}
    odd = {name: pair for name, pair in shapes.items() if pair[0] != pair[1]}
    if not odd:
        return []
    harmful = [name for name, pair in odd.items() if np.broadcast_shapes(*pair) != pair[1]]
    name = (harmful or list(odd))[0]
    yours, own = odd[name]
    text = f"The slopes of {name} have shape {yours}, and were read as {own}."
    if not harmful:
        return [Note(f"{text} That does no harm in a step.")]
    grown = np.broadcast_shapes(yours, own)
    warning = f"Reshape them before a step: subtracting them would give shape {grown}."
    if len(yours) > len(own):
        warning += " If the extra axis is for a single row of data, check with more rows."
    return [Note(f"{text} {warning}", readings.SHAPES)]
