"""What the numbers prove about each group, knowing nothing of the code behind them."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from xorlesson.checking import readings
from xorlesson.checking.gradient.compare.comparison import Comparison, Direction, Measurement
from xorlesson.checking.gradient.compare.regions import confinement
from xorlesson.checking.gradient.compare.tolerances import CLEAR, norm
from xorlesson.checking.gradient.describe.patterns import clue_in
from xorlesson.checking.report import Note, Verdict, listed
from xorlesson.maths.arrays import Array, entry_name
from xorlesson.parameters import Groups

_LABELS = {"fail": "wrong", "unsure": "not sure", "pass": "right"}

_MOST_DETAILS = 2  # so that a report keeps to one screen

_ONE_APART = "What sets that entry apart? Is it a bias, or at one end of a loop or a slice?"
_RUN_APART = "What do those entries belong to? If this vector holds several layers, find theirs."
_LINES_APART = (
    "What sets those apart? Are they biases, or at one end of a loop or a slice? Is their index "
    "used more than once? table[indices] += ... counts it only once."
)


class Finding(NamedTuple):
    """The verdict on one group, with one `entry` as evidence and the words that `lead` up to it.

    The `pattern` is proved, and the `hint` is only worth a look. A `local` fault is of a kind
    that no later layer could have passed back.
    """

    name: str
    verdict: Verdict
    pattern: str = ""
    hint: str = ""
    local: bool = False
    lead: str = ""
    entry: str = ""


CALLS_DISAGREE = Note(
    "Two calls with the same arguments gave different slopes. Does the function keep something "
    "from one call to the next, such as a total that is never set back to zero, or use random "
    "numbers?",
    readings.TRAINING,
)


def changed_arguments(names: Sequence[str]) -> Note:
    return Note(
        f"The function changed its arguments: {listed(names)}. It should only report slopes, "
        "and leave any step to the training loop. If it nudges a number, it must put it back.",
        readings.TRAINING,
    )


def named(findings: Iterable[Finding], verdict: Verdict) -> list[str]:
    return [finding.name for finding in findings if finding.verdict == verdict]


def blame(wrong: Sequence[str]) -> str:
    return f"the slopes of {listed(wrong)} are wrong."


def listing(findings: Sequence[Finding]) -> Note:
    """The groups' verdicts, the strongest clue first. Groups that are alike share one entry."""
    few = len(named(findings, "fail")) <= _MOST_DETAILS
    alike: dict[tuple[str, str], list[Finding]] = {}
    for found in sorted(findings, key=strength):
        apart = found.verdict == "fail" and (few or found.local)
        key = (found.verdict, found.pattern or (found.name if apart else ""))
        if key not in alike and len(alike) >= _MOST_DETAILS:
            key, found = (found.verdict, "the rest"), Finding(found.name, found.verdict)
        alike.setdefault(key, []).append(found)
    lines = []
    for first, *others in alike.values():
        lines.append(f"{listed([f.name for f in (first, *others)])}: {_LABELS[first.verdict]}")
        entry = first.entry and f"{'For example,' if others else first.lead} {first.entry}"
        lines += (textwrap.indent(text, "  ") for text in (first.pattern, entry) if text)
    return Note("\n".join(lines))


def strength(finding: Finding) -> tuple[int, bool, bool]:
    """A key that sorts the strongest clue first."""
    return list(_LABELS).index(finding.verdict), not finding.pattern, not finding.local


def compare(name: str, given: Array, measured: Array, margin: float = 1e-9) -> Finding:
    """Judge the given slopes against ones that were each measured to within `margin`."""
    if found := malformed(name, given, measured.shape):
        return found
    entries = [Measurement(Direction.of_entry(i), s, margin) for i, s in enumerate(measured.flat)]
    comparison = Comparison(given, np.zeros_like(given), entries)
    return mismatch(name, comparison, {}) if comparison.wrong_entries() else Finding(name, "pass")


def malformed(name: str, given: Array, shape: tuple[int, ...]) -> Finding | None:
    """What makes the given slopes unfit to compare, if anything."""
    if given.shape != shape:
        text = f"It has shape {given.shape}; expected {shape}, a slope for each parameter."
        hint = "Is a sum missing, or along the wrong axis? Are the groups in the right order?"
        if given.shape == shape[::-1]:
            text, hint = f"{text} Is it transposed?", ""
    elif not math.isfinite(norm(given)):
        index = int(np.argmin(np.isfinite(given)))
        found = "NaN" if np.isnan(given.flat[index]) else "infinite"
        text = f"The slope of {_entry(name, given, index)} is {found}."
        hint = "Is there an overflow, a division by zero or the logarithm of zero?"
    else:
        return None
    return Finding(name, "fail", text, hint, local=True)


def unsteady(name: str, first: Array, second: Array) -> Finding | None:
    """How two answers to the same question differ, if they do."""
    if first.shape != second.shape:
        entry = f"the shape of {name}: {first.shape}, then {second.shape}."
    elif (first == second).all() or norm(first - second) <= CLEAR * norm(first):
        return None
    else:
        at = _first_largest(np.nan_to_num(np.abs(first - second), nan=math.inf))
        values = _side_by_side({"first call": first.flat[at], "second call": second.flat[at]})
        entry = f"{_entry(name, first, at)}:\n{values}"
    return Finding(name, "fail", local=True, lead="Two calls disagree about", entry=entry)


def mismatch(name: str, comparison: Comparison, others: Groups) -> Finding:
    """The pattern in the differences, if there is one, and the worst entry with both values.

    The `others` are the slopes given for groups that this one may have been mixed up with.
    """
    pattern, hint, local = clue_in(comparison, others)
    wrong, size = comparison.wrong_entries(), comparison.given.size
    if not wrong:
        pattern = pattern or "Nudging all its entries at once does not change the loss as they say."
        return Finding(name, "fail", pattern, hint, local)
    worst = wrong[_first_largest(np.array([comparison.gap(entry) for entry in wrong]))]
    lead = "Worst entry," if comparison.is_complete else "Worst entry found,"
    if size == 1:
        lead = "At"
    elif len(wrong) == 1 and comparison.is_only_fault(worst):
        lead, hint, local = f"Just one entry of {size:,} is off,", hint or _ONE_APART, True
    elif region := confinement(comparison):
        pattern = f"It is off only in {region}. {pattern}".strip()
        hint = hint or (_RUN_APART if comparison.given.ndim == 1 else _LINES_APART)
    where = _entry(name, comparison.given, worst.direction.start)
    entry = f"{where}:\n{_both_values(comparison, worst)}"
    return Finding(name, "fail", pattern, hint, local, lead, entry)


def _both_values(comparison: Comparison, entry: Measurement) -> str:
    yours = entry.direction.slope(comparison.given)
    if abs(entry.slope) <= entry.margin:
        return _side_by_side({"yours": yours, "measured": 0.0})
    if abs(yours) < 1e-12 * abs(entry.slope):
        yours = 0.0
    digits = 4 if entry.margin < CLEAR * abs(entry.slope) else 2
    return _side_by_side({"yours": yours, "measured": entry.slope}, digits)


def _side_by_side(values: dict[str, float], least_digits: int = 4) -> str:
    a, b = values.values()
    digits = next((n for n in range(least_digits, 6) if _show(a, n) != _show(b, n)), 6)
    width = max(map(len, values))
    return "\n".join(f"  {label:{width}} {_show(value, digits)}" for label, value in values.items())


def _show(value: float, digits: int) -> str:
    # Rounding twice keeps a tie such as 0.15625 from being tipped by its last digits.
    return f"{float(f'{value:.7g}') + 0.0: .{digits}g}"


def _first_largest(sizes: Array) -> int:
    """The first of the entries that are largest but for rounding."""
    return int(np.argmax(sizes >= sizes.max() * (1 - 1e-3)))


def _entry(name: str, group: Array, index: int) -> str:
    return entry_name(name, tuple(map(int, np.unravel_index(index, group.shape))))
