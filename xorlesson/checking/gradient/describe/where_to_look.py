"""Where to start looking for a fault."""

from collections.abc import Callable, Sequence

from xorlesson.checking.gradient.describe.findings import Finding, named, strength
from xorlesson.checking.report import Note, listed

_MOST_HINTS = 2
_SHRINK = (
    "Try one row of data, or one time step: if that passes, the fault is in how they are combined."
)


def first_steps(findings: Sequence[Finding], is_behind: Callable[[str, str], bool]) -> list[Note]:
    """What is worth a look, and where to start.

    `is_behind(a, b)` is true only if group `a` is known to reach the loss through `b` alone.
    """
    hints = dict.fromkeys(found.hint for found in sorted(findings, key=strength) if found.hint)
    steps = [Note(f"Worth a look: {hint}") for hint in list(hints)[:_MOST_HINTS]]
    wrong = [found.name for found in findings if found.verdict == "fail" and not found.local]
    right = named(findings, "pass")
    if not wrong or (steps and len(findings) == 1):
        return steps
    last = [a for a in wrong if not any(is_behind(a, b) for b in reversed(wrong))] or wrong
    if len(wrong) < len(findings):
        return [*steps, Note(_border(last, last != wrong, right, is_behind))]
    start = "Start at the slope of the loss itself, and work back."
    if last != wrong:
        start = f"The other groups reach the loss through {listed(last)}, also wrong. {start}"
    return [*steps, Note(start if steps else f"{start} {_SHRINK}")]


def _border(
    last: list[str], has_more: bool, right: list[str], is_behind: Callable[[str, str], bool]
) -> str:
    """Where to start, given the wrong groups that lie behind no other wrong one."""
    for gate in right:
        if all(is_behind(a, gate) for a in last) and not any(is_behind(a, gate) for a in right):
            return (
                f"{gate} is right, and the way from {listed(last)} to the loss runs through it. "
                f"Start on the way back from {gate} to {listed(last)}, with any activation's "
                "slope or mask."
            )
    others = " The other wrong groups lie further from the loss." if has_more else ""
    unshared = " that the right groups do not use" if right else ""
    return f"Start with the lines for {listed(last)}{unshared}.{others}"
