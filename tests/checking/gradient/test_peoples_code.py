"""Mistakes of the kinds that people report, in code arranged as they arrange it."""

import numpy as np
import pytest

from tests.checking.backprop.sample_backprops import words
from tests.checking.gradient import zoo
from xorlesson import check_gradient

NET = zoo.network((3, 4, 2), rows=7, activation="tanh")


def normal(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def says(report, *phrases):
    for phrase in phrases:
        assert phrase in words(report)


@pytest.mark.parametrize("forgets_gain", [False, True])
def test_a_mistake_that_gains_of_one_would_hide(forgets_gain):
    above = normal(5, 3)

    def run(p):
        gain = 1 if forgets_gain else p["gain"]
        slopes = {"dx": above * gain * np.cos(p["x"]), "dgain": (above * np.sin(p["x"])).sum(0)}
        return (above * p["gain"] * np.sin(p["x"])).sum(), slopes

    report = check_gradient(run, params={"x": above[::-1], "gain": np.ones(3)})
    assert report.wrong == ["x"] * forgets_gain
    assert ("hide the mistake in x" in words(report)) == forgets_gain


@pytest.mark.parametrize("sign", [1, -1])
def test_a_backward_pass_whose_cache_was_filled_beforehand(sign):
    x = normal(3)
    params = {"W": normal(4, 3), "v": normal(4)}
    cache = np.tanh(params["W"] @ x)
    report = check_gradient(
        lambda p: p["v"] @ np.tanh(p["W"] @ x),
        lambda p: {"W": sign * np.outer(p["v"] * (1 - cache**2), x), "v": cache},
        params,
    )
    assert report.wrong == ([] if sign == 1 else ["W"])
    assert ("only at these very parameters" in words(report)) == (sign == 1)


def test_a_forgotten_gain_is_not_taken_for_a_cache():
    above = normal(4)
    report = check_gradient(
        lambda p: above @ (p["gain"] * p["x"]),
        lambda p: {"x": above, "gain": above * p["x"]},
        {"x": above[::-1], "gain": np.ones(4)},
    )
    assert report.wrong == ["x"]


def test_a_penalty_that_biases_of_zero_would_hide():
    report = check_gradient(
        lambda p: NET.loss(p) + 0.1 * p["b1"] @ p["b1"],
        NET.gradient,
        NET.params | {"b1": np.zeros(4)},
    )
    assert report.wrong == ["b1"]
    says(report, "at a point nearby", "the gap is 0.2 × the weight", "has too little of it")


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_matrix_stays_a_matrix():
    W, x = np.matrix(normal(3, 3)), normal(3, 3).T
    assert check_gradient(lambda W: np.square(W * x).sum(), lambda W: 2 * W * x * x.T, W)
    assert check_gradient(lambda W: np.power(W, 3).sum(), lambda W: 3 * W * W, W).wrong


@pytest.mark.parametrize(
    ("bug", "place"),
    [
        ("bias zero", "Start with the lines for params[0][0] that"),
        ("activation slope dropped", "way back from params[1][1] to params[0][0] and params[1][0]"),
    ],
)
def test_biases_and_weights_in_separate_lists(bug, place):
    net = NET.with_bug(bug, layer=1)

    def apart(groups):
        return [groups["b1"], groups["b2"]], [groups["W1"], groups["W2"]]

    def run(lists):
        (b1, b2), (W1, W2) = lists
        groups = {"W1": W1, "b1": b1, "W2": W2, "b2": b2}
        return net.loss(groups), apart(net.gradient(groups))

    says(check_gradient(run, params=apart(net.params)), place)


def test_a_sum_for_a_mean():
    report = check_gradient(NET.loss, NET.with_bug("sum for mean", layer=2).gradient, NET.params)
    says(report, "7 times too large", "Is 7 the number of rows")


@pytest.mark.parametrize(
    ("shape", "remark"), [((1, 4), "does no harm"), ((4, 1), "would give shape (4, 4)")]
)
def test_a_right_slope_that_lacks_an_axis_of_length_one(shape, remark):
    report = check_gradient(
        lambda b: np.sin(b).sum(), lambda b: np.cos(b).ravel(), normal(4).reshape(shape)
    )
    assert report
    says(report, remark)


def test_a_penalty_that_puts_ones_in_the_column_of_biases():
    report = check_gradient(
        lambda W: np.sin(W).sum() + 0.01 * (W[:, 1:] ** 2).sum(),
        lambda W: np.cos(W) + 0.02 * np.c_[np.ones(len(W)), W[:, 1:]],
        normal(6, 21),
    )
    says(report, "off only in column 0", "too high by a constant, 0.02")


@pytest.mark.parametrize("above", [np.ones((6, 8)), normal(6, 8)], ids=["alike", "unlike"])
def test_an_embedding_with_a_repeated_index(above):
    tokens = [3, 70, 3, 12, 70, 70]

    def gradient(table):
        slopes = np.zeros_like(table)
        slopes[tokens] += above * np.cos(table[tokens])
        return slopes

    report = check_gradient(lambda t: (above * np.sin(t[tokens])).sum(), gradient, normal(90, 8))
    says(report, "off only in rows 3 and 70", "table[indices] += ...")


def test_a_kernel_whose_last_row_is_missed():
    def gradient(kernels):
        slopes = np.cos(kernels)
        slopes[:, :, -1] = 0
        return slopes

    report = check_gradient(lambda k: np.sin(k).sum(), gradient, normal(4, 2, 3, 3))
    says(report, "off only in index 2 along axis 2", "Does a loop miss some entries?")


def test_dropout_that_is_left_out_on_the_way_back():
    def loss(w, seed):
        return np.sin(w) @ (np.random.default_rng(seed).random(12) < 0.8) / 0.8

    says(check_gradient(lambda w: loss(w, None), np.cos, normal(12)), "seed it", "not turn it off")
    report = check_gradient(lambda w: loss(w, 0), np.cos, normal(12))
    says(report, "should be zero, or is 0.8 times the right size", "Is a mask")


def test_clipping_and_a_guard_constant_may_be_meant():
    clipped = check_gradient(lambda w: w @ w, lambda w: (2 * w).clip(-3, 3), [0.5, -4, 1])
    says(clipped, "cut off at a size of 3", "That may be meant")
    guarded = check_gradient(lambda p: -np.log(p + 1e-4).sum(), lambda p: -1 / p, [0.02, 0.05])
    says(guarded, "guard constant", "That may be meant")


def test_when_every_group_is_wrong_it_says_where_to_start():
    def gradient(p):
        return zoo.Specimen(p, NET.x, NET.y**2, "tanh").gradient(p)

    report = check_gradient(NET.loss, gradient, NET.params)
    says(report, "through W2 and b2, also wrong", "Start at the slope of the loss", "Try one row")


def test_a_dot_product_in_the_activations_slope():
    x = normal(3)

    def run(p):
        h = zoo.sigmoid(p["W"] @ x)
        return p["v"] @ h, {"W": np.outer(p["v"] * np.dot(h, 1 - h), x), "v": h}

    report = check_gradient(run, params={"W": normal(4, 3), "v": normal(4)})
    says(report, "Each row of it", "dot product", "way back from v to W")


def test_a_nudge_that_is_not_put_back_comes_first():
    def measure(w):
        slopes = np.zeros(3)
        for i in range(3):
            w[i] += 1e-3
            up = np.prod(w)
            w[i] -= 2e-3
            slopes[i] = (up - np.prod(w)) / 2e-3
        return slopes

    report = check_gradient(np.prod, measure, normal(3))
    assert "changes its arguments" in report.paragraphs[0]
    assert "guard" not in words(report)


@pytest.mark.parametrize(
    ("gain", "named"), [(0, "all zero"), (0.005, "are tiny"), (1, None), (3000, "saturated")]
)
def test_right_code_is_told_what_else_stops_learning(gain, named):
    net = zoo.network((3, 4, 2), rows=7, gain=gain, bias=0)
    report = check_gradient(net.loss, net.gradient, net.params)
    assert report
    says(report, "the learning rate, the starting weights and the scale of the inputs")
    causes = [cause for cause in ("all zero", "are tiny", "saturated") if cause in words(report)]
    assert causes == ([named] if named else [])


def test_a_line_fit_is_never_called_saturated():
    x = 50 + 10 * normal(30)

    def run(p):
        error = p[0] * x + p[1] - (40 * x + 900)
        return np.mean(error**2), [2 * np.mean(error * x), 2 * np.mean(error)]

    for params in ([0, 0], [40, 900], [1e6, 1e4]):
        report = check_gradient(run, params=params)
        assert report
        assert "saturat" not in str(report)
    with pytest.raises(ValueError, match=r"diverged.*lower the learning rate"):
        check_gradient(run, params=[np.inf, 0])
