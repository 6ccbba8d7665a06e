"""Break the text or the code, and see the doc tests say where."""

import inspect
import re

import pytest
from sybil.example import SybilFailure

from tests.project_copy import PROJECT
from xorlesson.maths.network import sigmoid

LINE = "docs/lessons/3052-from-probing-to-a-derivative.md"
SLOPE = "docs/lessons/3053-measuring-a-slope.md"
CREDIT = "docs/lessons/credit-assignment.md"
BACKPROP = "docs/lessons/backpropagation.md"
DEPTH = "docs/lessons/any-depth.md"


def failures(project, *arguments):
    code, output = project.run("pytest", "-q", *arguments)
    assert code == 1, output
    return output


@pytest.mark.parametrize(
    ("page", "true", "false"),
    [
        (BACKPROP, "sigmoid = a × (1 − a)", "sigmoid = a × (1 + a)"),
        (BACKPROP, "| (hidden, inputs) |", "| (inputs, hidden) |"),
        (BACKPROP, "| (1, 2) |", "| (2, 1) |"),
        (BACKPROP, "28%", "90%"),
        (SLOPE, "near `h = 1e-5`", "near `h = 1e-9`"),
        (CREDIT, "must go **down**", "must go **up**"),
        (BACKPROP, "That is two<!--", "That is nine<!--"),
        (DEPTH, "The sum grows", "The sum shrinks"),
        (CREDIT, "[[ 0.0785", "[[ 0.0786"),
    ],
)
def test_a_lie_in_a_lesson_fails(prove, page, true, false):
    text = (PROJECT / page).read_text(encoding="utf-8")
    with pytest.raises(SybilFailure) as failure:
        prove(text.replace(true, false, 1))
    line = text[: text.index(true)].count("\n") + 1
    assert line - 20 < failure.value.example.line <= line  # where its paragraph or example starts


def test_a_claim_sees_a_later_example_and_not_the_hidden_name_that_it_replaced(prove):
    page = "```python setup\nw = 1\n```\n\n```python\nw = 2\n```\n\nIt is {}<!-- = w -->."
    prove(page.format(2))
    with pytest.raises(SybilFailure, match="The page says 1, but w is 2"):
        prove(page.format(1))


def test_a_claim_sees_a_later_setup_and_not_a_standalone_examples_name(prove):
    page = (
        "```python standalone\nw = 1\n```\n\n```python setup\nw = 2\n```\n\nIt is {}<!-- = w -->."
    )
    prove(page.format(2))
    with pytest.raises(SybilFailure, match="The page says 1, but w is 2"):
        prove(page.format(1))


@pytest.mark.parametrize("address", ["lessons/page.md", "reference/page.md"])
def test_a_syntax_error_in_an_example_is_reported_at_its_own_line(prove, address):
    with pytest.raises(SybilFailure, match=r"page.md, line 3:\n    w = = 2\nSyntaxError"):
        prove("```python\nw = 1\nw = = 2\n```", address)


def test_a_false_direction_in_a_figure_fails_at_its_own_line(project):
    line = project.edit("xorlesson/figures/sigmoid.py", "checked('rises'", "checked('falls'")
    output = failures(project, "docs/test_figures.py", "-k", "sigmoid")
    assert f"sigmoid.py:{line}" in output
    assert "The figure says falls" in output


def test_a_factor_dropped_from_backprop_fails_its_lesson(project):
    project.edit("xorlesson/maths/backprop.py", " * (1 - a1)", "")
    assert "backpropagation.md, line" in failures(project, "-x", BACKPROP)


def test_a_changed_starting_weight_fails_the_home_page(project):
    project.edit("xorlesson/maths/examples.py", "[[0.5, 0.4]", "[[0.9, 0.4]")
    line = project.edit("docs/index.md", "0.31<!--", "0.31<!--")
    assert f"index.md, line {line}: The page says 0.31" in failures(project, "docs/index.md")


def test_a_fault_in_the_package_is_reported_at_its_own_line(project):
    line = project.edit("xorlesson/maths/line.py", "    return x, y", "    return x[9], y")
    assert re.search(rf"maths/line.py, line {line}:\n.*\nIndexError", failures(project, LINE))


def test_a_fault_in_the_package_is_not_blamed_on_an_exercise(project):
    line = project.edit("xorlesson/maths/numerical.py", "/ (2 * h)", "/ [][0]")
    output = failures(project, "docs/test_exercises.py", "-k", "best_h")
    assert re.search(rf"numerical.py, line {line}: .*IndexError", output)


def test_a_fault_in_an_example_is_reported_where_that_line_was_written(prove):
    code = "import numpy as np; Array = None\n# embed: xorlesson.maths.network.sigmoid\n{}"
    page = f"---\ntitle: A\n---\n```python\n{code}\n```"
    with pytest.raises(SybilFailure) as failure:
        prove(page.format("sigmoid('z')"))
    lines, first = inspect.getsourcelines(sigmoid)
    assert "page.md, line 7:\n    sigmoid('z')" in str(failure.value)
    assert f"network.py, line {first + len(lines) - 1}:\n    return" in str(failure.value)
    with pytest.raises(SybilFailure, match="line 7: the page cannot use pytest"):
        prove(page.format("import pytest"))


def test_a_fault_in_an_embedded_module_is_not_taken_for_a_misspelt_name(project):
    line = project.edit("xorlesson/maths/line.py", "import numpy as np", "np = [].missing")
    code, output = project.run("pytest", "-q", LINE)
    assert code != 0
    assert f"line.py:{line}" in output
    assert "there is no function" not in output


def test_a_false_number_in_an_exercise_is_reported_in_its_toml(project):
    toml = "xorlesson/exercises/parabola_slopes/exercise.toml"
    line = project.edit(toml, "Give the line a bend", "Give the 7 lines a bend")
    assert f"{toml}, line {line}: Nothing checks '7'" in failures(project, LINE)


def test_a_block_outside_a_fence_and_a_number_typed_into_a_caption_are_noticed(project):
    project.write("docs/lessons/new.md", "So:\n\n    >>> 1 + 1\n    3\n")
    project.write("xorlesson/figures/new.py", 'CAPTION = "It peaks at 0.3."')
    output = failures(project, "docs", "-k", "new.md or new.py")
    assert "put each example in a fence" in output
    assert "new.py, line 1: work out 0.3" in output
