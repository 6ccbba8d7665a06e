"""Run the steps of the check, and gather their results into a report."""

import math
from typing import Any

import numpy as np

from xorlesson.checking import readings
from xorlesson.checking.gradient.compare.tolerances import ROUGH
from xorlesson.checking.gradient.describe import findings, notes
from xorlesson.checking.gradient.describe.findings import Finding
from xorlesson.checking.gradient.describe.where_to_look import first_steps
from xorlesson.checking.gradient.describe.why_not_learning import advice
from xorlesson.checking.gradient.measure.differences import Differences
from xorlesson.checking.gradient.measure.group_states import Outcome, State, decide
from xorlesson.checking.gradient.measure.noise import fits_float32
from xorlesson.checking.gradient.measure.order import layer_order
from xorlesson.checking.gradient.measure.point import Point
from xorlesson.checking.gradient.measure.problem import Function, Problem, copied
from xorlesson.checking.report import Note, Report, assembled, listed

_MOST_MIXED_UP = 32  # every wrong group is compared with each of these
_REPEATS = 8  # a loss with little randomness in it can give the same value twice


def check_gradient(loss: Function, gradient: Function | None = None, params: Any = None) -> Report:
    """Check a gradient against slopes measured by nudging the parameters, there and nearby.

    The functions are called with float64 copies, and `params` is left as it was. If they load
    their argument into a model, it holds `params` afterwards, even after an error or Ctrl-C. The
    same arguments always give the same report.

    Args:
        loss: A function of `params` that returns one number. With no `gradient`, it returns
            `(loss, slopes)`, or the two the other way round.
        gradient: A function of `params` that returns the slopes, arranged like `params`. Keys
            may be marked, as in `dW1` or `grad_W1`, and extra ones are ignored.
        params: A number, an array or a `Network`, or lists, tuples, dicts and dataclasses of
            them. Evenly nested lists of plain numbers count as one array.

    Returns:
        A report on each group. Its verdict is "unsure" if something could not be measured.

    Raises:
        TypeError: If a function returns None, or the wrong kind of thing.
        ValueError: If the loss is not one number, the gradient lacks a group, or `params` holds
            anything but finite numbers.

    Examples:
        >>> check_gradient(lambda w: (w**2).sum(), lambda w: 2 * w, [1, 2]).verdict
        'pass'
        >>> check_gradient(lambda w: ((w**2).sum(), w), params=[1, 2]).verdict
        'fail'
    """
    if not callable(loss) or not (gradient is None or callable(gradient)):
        raise TypeError(
            "Expected functions, uncalled: check_gradient(loss, gradient, params), or "
            "check_gradient(function, params=...) for one that returns (loss, slopes)."
        )
    problem = Problem(loss, gradient, params)
    # A step may overflow where the caller's own parameters do not; the report covers that.
    with np.errstate(all="ignore"), problem.restoring():
        return _check(Point(problem, problem.start))


def _check(point: Point) -> Report:
    if not math.isfinite(point.loss):
        return _cannot_measure(notes.LOSS_IS_NOT_FINITE)
    again = Point(point.problem, point.groups)
    if not _is_same_loss(point, again.loss):
        return _cannot_measure(notes.LOSS_IS_RANDOM)
    unfit, remarks = _unfit_groups(point, again)
    report = _measure(point, unfit, remarks)
    in_doubt = report.verdict == "unsure" or unfit
    repeats = (point.problem.loss_at(copied(point.groups)) for _ in range(_REPEATS))
    if in_doubt and not all(_is_same_loss(point, loss) for loss in repeats):
        return _cannot_measure(notes.LOSS_IS_RANDOM)
    with_lists = None if report else point.problem.loss_with_lists()
    if with_lists is not None and not math.isclose(with_lists, point.loss, rel_tol=ROUGH):
        return _cannot_measure(notes.LOSS_NEEDS_LISTS)
    return report


def _is_same_loss(point: Point, loss: float) -> bool:
    return math.isclose(point.loss, loss, rel_tol=1e-13)


def _cannot_measure(why: Note) -> Report:
    return assembled("unsure", "no slope could be measured.", [], [why])


def _unfit_groups(point: Point, again: Point) -> tuple[dict[str, Finding], list[Note]]:
    """The groups that are wrong whatever the loss may be."""
    unfit, remarks = {}, []
    for name, given in point.given.items():
        if found := findings.malformed(name, given, point.groups[name].shape):
            unfit[name] = found
        elif found := findings.unsteady(name, given, again.given[name]):
            unfit[name] = found
            remarks.append(findings.CALLS_DISAGREE)
    return unfit, remarks


def _measure(point: Point, unfit: dict[str, Finding], remarks: list[Note]) -> Report:
    outcomes, is_general = decide(point, [name for name in point.groups if name not in unfit])
    found = _findings(outcomes)
    if any(f.verdict != "pass" for f in found.values()) and _ignores_params(point):
        remarks.append(notes.LOSS_IGNORES_PARAMS)
    elif _is_float32(point):
        found = {n: f if f.verdict == "fail" else Finding(n, "unsure") for n, f in found.items()}
        remarks.append(notes.LOSS_IS_FLOAT32)
    elif not point.changed:  # which would be the likelier cause of any doubt
        remarks += [*notes.doubts(outcomes), *notes.where_measured(outcomes)]
    remarks += notes.shapes(point)
    found |= unfit
    results = [found[name] for name in point.groups]
    if point.changed or findings.named(results, "fail"):
        return _failure(point, results, remarks)
    if unsure := findings.named(results, "unsure"):
        headline = f"the slopes of {listed(unsure)} could not be confirmed."
        return assembled("unsure", headline, [], [findings.listing(results), *remarks])
    remarks = remarks if is_general else [notes.ONLY_HERE, *remarks]
    headline = "your slopes and the measured ones agree to " + (
        "6 digits or better."
        if all(outcome.is_close for outcome in outcomes.values())
        else "3 digits or better, as far as the precision of the two functions allows."
    )
    return assembled("pass", headline, [], [*remarks, *advice(point)])


def _findings(outcomes: dict[str, Outcome]) -> dict[str, Finding]:
    wrong = {name: o.comparison for name, o in outcomes.items() if o.state is State.WRONG}
    given = {name: wrong[name].given for name in list(wrong)[:_MOST_MIXED_UP]}
    return {
        name: findings.mismatch(name, wrong[name], given)
        if name in wrong
        else Finding(name, "pass" if outcome.state is State.RIGHT else "unsure")
        for name, outcome in outcomes.items()
    }


def _ignores_params(point: Point) -> bool:
    if len(point.losses_seen) > 1:
        return False
    return all(Differences(point, name).is_ignored() for name in point.groups)


def _is_float32(point: Point) -> bool:
    # Far away, a saturated network gives round losses such as 0.5 at any precision.
    losses = [loss for loss in point.losses_seen if math.isclose(loss, point.loss, rel_tol=0.01)]
    return len(losses) > 1 and fits_float32(np.array(losses))


def _failure(point: Point, results: list[Finding], remarks: list[Note]) -> Report:
    wrong = findings.named(results, "fail")
    listing = findings.listing(results)._replace(reading=readings.READING_A_REPORT)
    if point.changed:
        headline = "the gradient function changes its arguments."
        changes = findings.changed_arguments(point.changed)
        return assembled(
            "fail", headline, wrong, [changes, *([listing] if wrong else []), *remarks]
        )
    steps = first_steps(results, layer_order(point))
    return assembled("fail", findings.blame(wrong), wrong, [listing, *remarks, *steps])
