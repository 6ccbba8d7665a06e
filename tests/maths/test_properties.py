"""What must hold for any widths, weights and data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

from xorlesson import (
    XOR,
    Dataset,
    Network,
    backprop,
    count_passes,
    forward,
    net_loss,
    numerical_gradient,
    random_network,
    slope_at,
    train,
    train_many,
)
from xorlesson.maths.train_many import MOST_NETWORKS, MOST_PRODUCTS


@st.composite
def problems(draw, weights=None):
    inputs, hidden, outputs, rows = (draw(st.integers(1, 4)) for _ in range(4))
    shapes = (hidden, inputs), (hidden,), (outputs, hidden), (outputs,)
    weights = st.floats(-3, 3) if weights is None else weights
    net = Network(*(draw(arrays(float, shape, elements=weights)) for shape in shapes))
    x = draw(arrays(float, (rows, inputs), elements=st.floats(-2, 2)))
    y = draw(arrays(float, (rows, outputs), elements=st.floats(0, 1)))
    return net, Dataset(x, y)


def assert_close(a, b, **tolerance):
    for name, numbers in a.groups().items():
        assert_allclose(numbers, getattr(b, name), **tolerance)


@given(problems())
def test_the_two_gradients_agree(problem):
    assert_close(backprop(*problem), numerical_gradient(*problem), rtol=1e-6, atol=1e-8)


@given(problems())
def test_measuring_takes_two_passes_a_parameter_and_backprop_one_in_all(problem):
    assert count_passes(numerical_gradient, *problem) == 2 * problem[0].size
    assert count_passes(backprop, *problem) == 1


@given(problems())
def test_one_row_gives_what_it_gives_among_many(problem):
    net, data = problem
    for alone, together in zip(forward(net, data.x[0]), forward(net, data.x), strict=True):
        assert_allclose(alone, together[0], atol=1e-12, strict=True)


@pytest.mark.filterwarnings("error")
@given(problems(weights=st.sampled_from([-1e4, 1e4, 0.0])))
def test_huge_weights_neither_overflow_nor_give_nan(problem):
    assert 0 <= net_loss(*problem) <= 1
    for gradient in (backprop, numerical_gradient):
        assert all(np.isfinite(slopes).all() for slopes in gradient(*problem).groups().values())


@given(problems())
def test_no_function_changes_its_arguments(problem):
    net, data = problem
    for array in (*net.groups().values(), data.x, data.y):
        array.flags.writeable = False
    before = net.copy()
    backprop(net, data)
    numerical_gradient(net, data)
    train(net, data, 0, 0.1).net.W1[:] = 9
    train(net, data, 2, 0.1, gradient=numerical_gradient)
    train_many([net], data, 2, 0.1)
    train_many([net], data, 0, 0.1)[0].W1[:] = 9
    assert net == before


@given(problems(), st.integers(1, 4), st.sampled_from([1, MOST_PRODUCTS]))
def test_training_side_by_side_equals_training_one_by_one(problem, count, repeats):
    net, data = problem
    data = Dataset(data.x.repeat(repeats, axis=0), data.y.repeat(repeats, axis=0))
    (hidden, inputs), outputs = net.W1.shape, len(net.b2)
    starts = [random_network(inputs, hidden, outputs, seed) for seed in range(count)]
    for start, end in zip(starts, train_many(starts, data, 5, 0.5), strict=True):
        assert_close(end, train(start, data, 5, 0.5).net, atol=1e-12, strict=True)


def test_more_networks_than_one_group_holds_come_back_in_order():
    starts = [random_network(2, 2, seed=seed) for seed in range(MOST_NETWORKS + 1)]
    for start, end in zip(starts, train_many(starts, XOR, 1, 2), strict=True):
        assert_close(end, train(start, XOR, 1, 2).net, atol=1e-12)


@given(*[st.floats(-10, 10)] * 3)
def test_the_central_difference_is_right_for_any_parabola(a, b, x):
    assert slope_at(lambda t: a * t**2 + b * t, x) == pytest.approx(2 * a * x + b, abs=1e-6)
