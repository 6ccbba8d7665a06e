"""The patterns that a wrong group's slopes may follow, and what each one suggests.

A pattern is a function that gives a clue, or None if the measurements do not prove it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xorlesson.checking.gradient.compare.comparison import Comparison
from xorlesson.checking.gradient.compare.tolerances import CLEAR, CLOSE, ROUGH, norm
from xorlesson.maths.arrays import Array
from xorlesson.parameters import Groups

GUARD = (
    "Is there a guard constant, such as 1e-7 inside a logarithm or a root, in only one of the two "
    "functions? That may be meant. Set it to zero and check again."
)
_CLIPPING = "Are the slopes clipped? That may be meant. Leave the clipping out and check again."
_OTHER_WHOLE_FACTORS = {
    4: "Or is a sigmoid's slope, which is 1/4 at zero, missing or extra?",
    **dict.fromkeys((10, 100, 1000), "Or is a learning rate in the slopes?"),
}


class Clue(NamedTuple):
    """What was `proved`, and a `hint` at the cause. A `local` fault starts in this very group."""

    proved: str = ""
    hint: str = ""
    local: bool = False


class Wrong(NamedTuple):
    """A group's `comparison`, and the slopes given for the `others` that are wrong.

    The arrays have one number for each entry that was measured and is wrong.
    """

    comparison: Comparison
    others: Groups
    yours: Array
    measured: Array
    margin: Array
    weights: Array

    @classmethod
    def of(cls, comparison: Comparison, others: Groups) -> "Wrong":
        entries = comparison.wrong_entries()
        at = [entry.direction.start for entry in entries]
        yours, weights = comparison.given.ravel()[at], comparison.params.ravel()[at]
        measured = np.array([entry.slope for entry in entries])
        margin = np.array([entry.margin for entry in entries]) + CLOSE * np.abs(measured)
        return cls(comparison, others, yours, measured, margin, weights)

    @property
    def slope(self) -> str:
        """What a claim about these entries is about."""
        return "wrong slope" if self.comparison.is_complete else "wrong slope measured"


def clue_in(comparison: Comparison, others: Groups) -> Clue:
    wrong = Wrong.of(comparison, others)
    return next(filter(None, (pattern(wrong) for pattern in PATTERNS)), Clue())


def _all_zero(wrong: Wrong) -> Clue | None:
    if wrong.comparison.given.any():
        return None
    return Clue("Every slope you give is zero.", "Is a slope left unset, or multiplied by zero?")


def _transposed(wrong: Wrong) -> Clue | None:
    given = wrong.comparison.given
    # A matrix that is not square can be transposed too, and then forced back into shape.
    if given.ndim != 2 or not wrong.comparison.fits(given.reshape(given.shape[::-1]).T.copy()):
        return None
    return Clue("It is transposed: the right slopes, with rows and columns swapped.", local=True)


def _another_groups(wrong: Wrong) -> Clue | None:
    for name, slopes in wrong.others.items():
        fits = slopes.shape == wrong.comparison.given.shape and wrong.comparison.fits(slopes)
        if fits and slopes.any():
            hint = "Are the slopes in the order of the parameters? Backprop finds the last first."
            return Clue(f"Its true slopes are the ones that you give for {name}.", hint, local=True)
    return None


def _misplaced(wrong: Wrong) -> Clue | None:
    if not (wrong.comparison.is_complete and _varies(wrong, wrong.measured)):
        return None
    if (np.abs(np.sort(wrong.yours) - np.sort(wrong.measured)) > 2 * wrong.margin.max()).any():
        return None
    hint = "Is it flipped or shifted, or flattened in another order than the parameters?"
    return Clue("It has the right numbers, but in the wrong places.", hint, local=True)


def _common_factor(wrong: Wrong) -> Clue | None:
    comparison = wrong.comparison
    clear = [m for m in comparison.measurements if abs(m.slope) > m.margin]
    if not clear:
        return None
    best = max(clear, key=lambda measured: abs(measured.slope))
    ratio = best.direction.slope(comparison.given) / best.slope
    if not 0 < abs(ratio) < math.inf:
        return None
    wholes = [float(np.rint(ratio)), 1 / (float(np.rint(1 / ratio)) or 1)]
    factors = [factor for factor in wholes if 1e-4 < abs(factor) < 1e4]
    # Any one number is some multiple of any other, so a factor that is not whole needs two.
    for factor in [*factors, ratio] if len(clear) > 1 else factors:
        if comparison.fits(comparison.given / factor):
            return Clue(f"Every slope {_off_by(factor)}.", _cause_of_factor(factor, comparison))
    return None


def _cause_of_factor(factor: float, comparison: Comparison) -> str:
    times = max(abs(factor), 1 / abs(factor))
    if factor < 0:
        return "Is a subtraction the wrong way round, or are these steps instead of slopes?"
    if times < 1.02:
        return GUARD
    if factor < 1 and _is_round(norm(comparison.given)) and not _is_whole(times):
        return f"Together they have a length of {norm(comparison.given):g}. {_CLIPPING}"
    if factor < 2e-6:
        return (
            f"Do you measure them with h = {math.sqrt(factor):.3g}? Writing / 2 * h for / (2 * h) "
            "makes every slope h² times the right size."
        )
    if any(math.isclose(times, log, rel_tol=CLEAR) for log in (math.log(10), 1 / math.log(2))):
        return "Is a logarithm to base 10 or 2 in one function, and a natural one in the other?"
    if math.isclose(times, 2):
        return "Is the 2 from a square, or a half in the loss, in only one of the two functions?"
    if _is_whole(times):
        return (
            f"Is {times:.0f} the number of rows, or of outputs? One function may take a sum where "
            f"the other takes a mean. {_OTHER_WHOLE_FACTORS.get(round(times), '')}"
        ).strip()
    return (
        "Is a factor of the chain rule missing, or is there an extra one, such as a learning rate?"
    )


def _clipped(wrong: Wrong) -> Clue | None:
    yours, measured = wrong.yours, wrong.measured
    limit = float(np.abs(wrong.comparison.given).max())
    at_limit = (np.abs(yours) == limit) & (measured / yours > 1)
    if not (yours.size and at_limit.all() and (_is_round(limit) or _varies(wrong, measured))):
        return None
    return Clue(f"Each {wrong.slope} is cut off at a size of {limit:g}.", _CLIPPING, local=True)


def _constant_gap(wrong: Wrong) -> Clue | None:
    gap = _multiple(wrong, wrong.yours - wrong.measured, of=np.ones_like(wrong.yours))
    if gap is None or not _varies(wrong, wrong.yours):
        return None
    return Clue(
        f"Each {wrong.slope} is too {'high' if gap > 0 else 'low'} by a constant, {abs(gap):.4g}.",
        "Is something added to these slopes that has no term in the loss, or the other way round?",
        local=True,
    )


def _penalty(wrong: Wrong) -> Clue | None:
    for what, slopes in (("weight", wrong.weights), ("sign of the weight", np.sign(wrong.weights))):
        rate = _multiple(wrong, wrong.yours - wrong.measured, of=slopes)
        if rate and _varies(wrong, wrong.yours) and np.ptp(np.abs(wrong.weights)) > 0:
            side = "much" if rate > 0 else "little"
            return Clue(
                f"In each {wrong.slope}, the gap is {abs(rate):.4g} × the {what}.",
                "Is a penalty on the weights in only one of the two functions, or of a different "
                f"size in each? The gradient has too {side} of it.",
                local=True,
            )
    return None


def _missing_mask(wrong: Wrong) -> Clue | None:
    zero = (np.abs(wrong.measured) <= wrong.margin) & (wrong.margin < CLEAR * np.abs(wrong.yours))
    rest = Wrong(wrong.comparison, {}, *(numbers[~zero] for numbers in wrong[2:]))
    factor = _multiple(rest, rest.yours, of=rest.measured)
    if zero.sum() < (1 if factor else 2):
        return None
    proved = f"Each {wrong.slope} should be zero"
    if not zero.all():
        proved = f"{proved}, or {_off_by(factor)}" if factor else "Some slopes should be zero"
    hint = "Is a mask, such as dropout's or a ReLU's, used on the way forward but not back?"
    return Clue(f"{proved}.", hint)


def _extra_mask(wrong: Wrong) -> Clue | None:
    zero = wrong.yours == 0
    if zero.sum() < 2:
        return None
    which = f"Each {wrong.slope} is" if zero.all() else "Some of your slopes are"
    return Clue(
        f"{which} zero where the true one is not.",
        "Is a mask used only on the way back, or a different one? Does a loop miss some entries?",
    )


def _whole_factors(wrong: Wrong) -> Clue | None:
    if not _varies(wrong, wrong.measured):
        return None
    ratios = wrong.measured / wrong.yours
    for size, times in (("small", ratios), ("large", 1 / ratios)):
        wholes = np.rint(times)
        exact = np.abs(times / wholes - 1) <= np.minimum(wrong.margin / abs(wrong.measured), ROUGH)
        if (exact & (wholes > 1) & (wholes < 100)).all():
            factors = ", ".join(f"{whole:.0f}" for whole in np.unique(wholes)[:6])
            return Clue(
                f"Each {wrong.slope} is too {size} by a whole factor ({factors}).",
                "Is an index used more than once? table[indices] += ... counts a repeated index "
                "once; np.add.at counts it every time."
                if size == "small"
                else "Are these entries added more than once, or not divided by a count?",
                local=True,
            )
    return None


def _factor_in_part(wrong: Wrong) -> Clue | None:
    if (factor := _multiple(wrong, wrong.yours, of=wrong.measured)) is None:
        return None
    hint = "Do these entries take another branch, such as one side of a leaky ReLU?"
    return Clue(f"Each {wrong.slope} {_off_by(factor)}.", hint)


def _all_slightly_off(wrong: Wrong) -> Clue | None:
    comparison = wrong.comparison
    entries = [entry for entry in comparison.entries() if abs(entry.slope) > entry.margin]
    widespread = 2 * sum(comparison.gap(entry) > entry.margin for entry in entries) > len(entries)
    widespread &= len(entries) >= min(2, comparison.given.size)
    gaps = np.array([comparison.gap(measured) for measured in comparison.measurements])
    sizes = np.array([comparison.size(measured) for measured in comparison.measurements])
    if not (widespread and norm(gaps) < 0.02 * norm(sizes)):
        return None
    return Clue(
        hint="The differences are small beside the slopes. Is a weak path left out, such as from "
        f"one time step to the next? {GUARD}"
    )


def _factor_for_each_line(wrong: Wrong) -> Clue | None:
    comparison = wrong.comparison
    if comparison.given.ndim != 2 or not comparison.is_complete:
        return None
    given = comparison.given
    measured = np.reshape([entry.slope for entry in comparison.entries()], given.shape)
    for axis, line in ((1, "row"), (0, "column")):
        squares = (given * given).sum(axis, keepdims=True)
        factors = (given * measured).sum(axis, keepdims=True) / np.where(squares, squares, 1)
        witnesses = np.count_nonzero(given, axis=axis).max() > 1 and np.count_nonzero(factors) > 1
        if witnesses and comparison.fits(given * factors):
            return Clue(
                f"Each {line} of it is off by a factor of its own.",
                f"If a {line} belongs to a unit, is its activation's slope missing, taken at the "
                "wrong value, or made with a dot product? Is the wrong slope passed back to it? "
                "If it belongs to an input, is the wrong input used?",
            )
    return None


# The first that fits is reported, so the ones that explain most come first.
PATTERNS: tuple[Callable[[Wrong], Clue | None], ...] = (
    _all_zero,
    _transposed,
    _another_groups,
    _common_factor,
    _misplaced,
    _clipped,
    _constant_gap,
    _penalty,
    _whole_factors,
    _missing_mask,
    _extra_mask,
    _factor_in_part,
    _all_slightly_off,
    _factor_for_each_line,
)


def _multiple(wrong: Wrong, values: Array, of: Array) -> float | None:
    """The one number that turns `of` into `values`, if unlike entries bear it out precisely."""
    if not _varies(wrong, wrong.measured) or not of.any():
        return None
    best = np.argmax(np.abs(of) / wrong.margin)
    factor = float(values[best] / of[best])
    allowed = 2 * wrong.margin * max(1.0, abs(factor) if of is wrong.measured else 0.0)
    allowed += CLOSE * np.abs(values)
    precise = allowed < 10 * ROUGH * np.abs(values)
    return factor if precise.sum() > 1 and (abs(values - factor * of) <= allowed).all() else None


def _varies(wrong: Wrong, values: Array) -> bool:
    """Whether there are values of different sizes. Equal ones would fit any pattern."""
    return values.size > 1 and bool(np.ptp(np.abs(values)) > 10 * wrong.margin.max())


def _off_by(factor: float) -> str:
    size = abs(factor)
    if math.isclose(factor, -1, rel_tol=CLOSE):
        return "has the wrong sign"
    if _is_whole(size) or _is_whole(1 / size):
        amount = f"{max(size, 1 / size):.0f} times too {'large' if size > 1 else 'small'}"
    else:
        amount = f"{size:.{5 if abs(size - 1) < ROUGH else 4}g} times the right size"
    return f"{'has the wrong sign and ' if factor < 0 else ''}is {amount}"


def _is_whole(number: float) -> bool:
    return 1.5 < number < 1e4 and math.isclose(number, round(number), rel_tol=CLOSE)


def _is_round(number: float) -> bool:
    """Whether it has just two digits, as a limit that someone chose would."""
    return math.isclose(number, float(f"{number:.2g}"), rel_tol=CLOSE / 10)
