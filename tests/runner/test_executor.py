"""Scripts and sessions, as the doc tests and the command run them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xorlesson.runner import executor
from xorlesson.runner.replay import printed_by
from xorlesson.runner.unavailable import obstacles

SESSION = """\
# A comment may come first.
>>> for n in [1, 2]:
...     n
...
1
2
>>> print("a\\n\\nb")
a

b
>>> _ + 1
3"""


def test_a_session_prints_what_a_real_prompt_shows():
    assert printed_by([("session", SESSION)]) == executor.shown_output(SESSION) == "1\n2\na\n\nb\n3"


def test_a_prompt_in_a_docstring_does_not_make_a_session():
    assert printed_by([("script", '"""\n>>> 1 / 0\n"""\n2\nprint(3)')]) == "3"


@given(st.lists(st.integers() | st.text() | st.none(), min_size=1, max_size=5))
def test_a_session_shows_each_value_but_none(values):
    session = "\n".join(f">>> {value!r}\nstale" for value in values)
    shown = [repr(value) for value in values if value is not None]
    assert printed_by([("session", session)]) == "\n".join(shown)


def test_an_answer_is_not_the_main_module_and_may_hold_a_dataclass():
    source = "import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: 'int' = 1\n"
    names = executor.load(source + "if __name__ == '__main__': 1 / 0", "answer")
    assert names["A"]().n == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("import matplotlib.pyplot as plt", "use matplotlib"),
        ("from scipy import optimize", "use scipy"),
        ("import math, asyncio", "use asyncio"),
        ("from xorlesson import site", "use xorlesson.site"),
        ("from urllib.request import urlopen", "use urllib.request"),
        ("def ask(): return input()", "input()"),
    ],
)
def test_what_a_page_lacks_is_found_at_its_line(line, words):
    [(number, reason)] = obstacles(f">>> import numpy.linalg, urllib.parse, xorlesson\n>>> {line}")
    assert number == 2
    assert words in reason
