"""Hold each exercise's starter to failing its check, and its solution to passing."""

import re
import traceback
from contextlib import contextmanager
from pathlib import Path

import pytest

from xorlesson.checking import Report
from xorlesson.exercises import ExerciseError, judge, load
from xorlesson.exercises.catalogue import FOLDER, folders, line_of, mistake_at, mistake_behind
from xorlesson.exercises.judging import check_answer
from xorlesson.exercises.tapping import has_taps, taps_of
from xorlesson.runner.executor import describe_error, readers_frames
from xorlesson.runner.replay import printed_by
from xorlesson.runner.unavailable import obstacles
from xorlesson.site.cache import PACKAGE
from xorlesson.site.proof.claims import faults_in
from xorlesson.site.proof.page import public_names


@pytest.mark.parametrize("name", folders())
def test_the_starter_fails_and_the_solution_passes(name):
    try:
        exercise = load(name)
        prove_starter(exercise)
        prove_solution(exercise)
        if not exercise.show_solution:
            prove_explanation(exercise)
        if has_taps(name):
            prove_taps(exercise)
        return
    except ExerciseError as error:
        mistake = str(error)
    pytest.fail(mistake, pytrace=False)


def prove_starter(exercise):
    printed, report = try_out(exercise, "starter")
    if printed:
        raise mistake_in(exercise, "starter", "a starter should print nothing", "print(")
    if report:
        raise mistake_in(exercise, "starter", "the starter already passes the check")


def prove_solution(exercise):
    printed, report = try_out(exercise, "solution")
    if not report:
        raise mistake_in(exercise, "solution", f"the check refuses the solution:\n{report}")
    if not exercise.prints_timings and printed.split() != exercise.output.split():
        raise mistake_at(exercise.name, "output", f"the solution's output is:\n{printed}")


def prove_explanation(exercise):
    """No page holds this one, so no page's test reads its claims."""
    names = public_names()
    printed_by([("solution", exercise.solution)], names)
    for paragraph in exercise.explanation.split("\n\n"):
        for _, fault in faults_in(paragraph, names, is_lesson=True):
            raise mistake_at(exercise.name, "explanation", fault)


def prove_taps(exercise):
    """The page must call an option right just when the check would."""
    taps, file = taps_of(exercise.name), FOLDER / exercise.name / "taps.py"
    right = [option.code for each in taps.questions for option in each.options if option.is_right]
    for number, question in enumerate(taps.questions):
        if sum(option.is_right for option in question.options) != 1:
            raise ExerciseError(file, 1, f"{question.text!r} should have one right option")
        for option in question.options:
            code = "\n".join([taps.code, *right[:number], option.code, *right[number + 1 :]])
            if judge(exercise.name, code).verdict != ("pass" if option.is_right else "fail"):
                raise ExerciseError(file, 1, f"the check disagrees about this answer:\n{code}")


def try_out(exercise, part):
    """What the starter or the solution prints, and what the check says of it."""
    source = getattr(exercise, part)
    with blaming(exercise, part):
        printed = printed_by([(part, source)])
    for line, reason in obstacles(source):
        raise mistake_in(exercise, part, reason, source.split("\n")[line - 1])
    with blaming(exercise, part):
        report = check_answer(exercise, source, part)
        if not isinstance(report, Report):
            raise TypeError(f"check returned {report!r}; expected right(...) or wrong(...)")
    return printed, report


@contextmanager
def blaming(exercise, part):
    try:
        yield
    except (Exception, SystemExit) as error:
        if frames := readers_frames(error, [part]):
            mistake = mistake_in(exercise, part, describe_error(error, []), frames[-1].line)
        else:
            check = exercise.check.__code__
            mistake = mistake_behind(error, check.co_filename, check.co_firstlineno)
        last = traceback.extract_tb(error.__traceback__)[-1]
        if PACKAGE / "maths" in Path(last.filename).parents:
            raise ExerciseError(last.filename, last.lineno, f"called from {mistake}") from None
        raise mistake from None


def mistake_in(exercise, part, problem, code=None):
    """Points to the line that holds `code`, or else to where the answer is defined."""
    file = FOLDER / exercise.name / f"{part}.py"
    if not file.exists():
        return mistake_at(exercise.name, "mend", problem)
    needs = "|".join(exercise.needs)
    wanted = re.escape(code.strip()) if code else rf"^(def |class |# embed: .*\.)?({needs})\b"
    return ExerciseError(file, line_of(exercise.name, file.name, wanted), problem)
