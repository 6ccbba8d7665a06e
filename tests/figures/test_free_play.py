import pytest

from xorlesson import XOR, random_network, starting_network, train
from xorlesson.figures.drawing.named_values import parameters
from xorlesson.figures.free_play import compute

START = parameters(starting_network())


@pytest.mark.parametrize("steps", [1, 7, 333])
def test_it_shows_the_run_that_its_python_makes(steps):
    result, names = compute(1.5, steps, seed=3), {}
    exec(result["python"], names)
    run = train(random_network(2, 2, seed=3), XOR, steps, 1.5)
    assert names["run"].net == run.net
    assert parameters(names["trained"]) == pytest.approx(parameters(run.net), rel=1e-5)
    assert result["frames"][-1]["loss"] == f"{run.losses[-1]:.3f}"


@pytest.mark.parametrize("rate", [200, 500, 1e4, 1e9, 1e100])
def test_a_stuck_run_is_shown_from_its_true_start_to_its_true_end(rate):
    first, *_, last = compute(rate, 200, numbers=START)["frames"]
    run = train(starting_network(), XOR, 200, rate)
    assert [first["loss"], last["loss"]] == [f"{run.losses[step]:.3f}" for step in (0, -1)]
    for name, value in parameters(run.net).items():
        assert float(last[name].replace("−", "-")) == pytest.approx(value, rel=0.05, abs=0.005)


@pytest.mark.parametrize(
    ("value", "text"), [(150.1, "150.1"), (-2345.6, "−2346"), (-1.26e7, "−1.3e7")]
)
def test_a_large_number_keeps_its_digits(value, text):
    assert compute(1, 1, numbers=START | {"b2[0]": value})["frames"][0]["b2[0]"] == text


@pytest.mark.parametrize(("rate", "steps"), [(0, 10), (2, 0), (2, 20_001), (2, 2.5)])
def test_bad_settings_are_refused(rate, steps):
    with pytest.raises(ValueError, match="expected"):
        compute(rate, steps)
