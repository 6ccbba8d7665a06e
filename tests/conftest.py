import pytest
from hypothesis import settings

from xorlesson import count_passes
from xorlesson.cost import latest_timings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def steady_clock(monkeypatch):
    """Time by a formula, so that no test hangs on how busy the machine is."""

    def seconds_for(function, net, data):
        passes = count_passes(function, net, data)
        return passes * (1e-5 + 4e-10 * net.size)

    monkeypatch.setattr("xorlesson.exercises.estimate_cost.check.seconds_for", seconds_for)
    monkeypatch.setattr("xorlesson.cost.seconds_for", seconds_for)
    latest_timings.clear()
