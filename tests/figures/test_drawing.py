import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xorlesson import Dataset, random_network, slope_at
from xorlesson.figures.drawing.chart import Axis, Chart
from xorlesson.figures.drawing.input_map import input_map
from xorlesson.figures.drawing.named_values import slopes, stops
from xorlesson.figures.drawing.numbers import power, shown
from xorlesson.maths.network import sigmoid


def test_zero_is_never_shown_with_a_minus():
    assert [shown(-1e-9), shown(-0.0, "+.1f"), shown(-0.25)] == ["0.000", "+0.0", "−0.250"]


def test_powers_of_ten_are_written_as_in_code():
    assert list(map(power, [1e-13, 1e-5, 0.1, 1000, 1e5])) == [
        "1e-13",
        "1e-5",
        "0.1",
        "1,000",
        "1e5",
    ]


def test_a_logarithmic_axis_spaces_powers_of_ten_evenly_and_up_is_up():
    chart = Chart(Axis("", [1, 100], log=True), Axis("", [0, 2]))
    low, middle, high = np.array([chart.at(1, 0), chart.at(10, 1), chart.at(100, 2)])
    assert middle == pytest.approx((low + high) / 2)
    assert list(np.sign(high - low)) == [1, -1]


def test_a_map_has_the_first_input_across_and_the_second_up():
    top_left_quarter = input_map("", lambda x: 1.0 * (x[:, 0] < 0.5) * (x[:, 1] > 0.5))
    assert f'd="m0 0h20{"m-20 1h20" * 19}"' in top_left_quarter


@settings(max_examples=20, derandomize=True, deadline=None)
@given(outputs=st.integers(1, 2), seed=st.integers(0, 1000))
def test_the_slope_at_a_hidden_unit_is_the_one_that_a_nudge_measures(outputs, seed):
    net, row = random_network(2, 2, outputs, seed), Dataset([[1, -2]], [[1] * outputs])
    at = stops(net, row)

    def loss(a):
        return np.mean((sigmoid(net.W2 @ [a, at["a1[1]"]] + net.b2) - 1) ** 2)

    assert slopes(net, row)["a1[0]"] == pytest.approx(slope_at(loss, at["a1[0]"]), abs=1e-8)
