"""seconds_for gives the time of a call on a coarse clock and on a busy machine."""

import math
from types import SimpleNamespace

import pytest

from xorlesson import cost
from xorlesson.exercises import judge, load


@pytest.mark.parametrize("tick", [1e-9, 1e-4, 1e-3], ids=["native", "Chromium", "Firefox"])
@pytest.mark.parametrize("seconds", [2e-5, 8e-5, 4e-4, 7.7e-4, 1.3e-3])
@pytest.mark.parametrize("pause", [0, 4e-3], ids=["idle", "busy"])
def test_the_time_of_a_call_is_found_whatever_the_clock(monkeypatch, tick, seconds, pause):
    clock = SimpleNamespace(worked=0.0)

    def call(net, data):
        clock.worked += seconds

    def perf_counter():
        now = clock.worked + pause * (clock.worked // 4e-3)  # another program's turns
        return math.floor(now / tick) * tick

    # A browser has only this clock.
    monkeypatch.setattr(cost, "time", SimpleNamespace(perf_counter=perf_counter))
    assert cost.seconds_for(call, None, None) == pytest.approx(seconds, rel=0.25)


def test_a_long_call_counts_neither_its_waits_nor_other_threads(monkeypatch):
    calls = []
    clocks = SimpleNamespace(
        perf_counter=lambda: len(calls) * 0.048,
        process_time=lambda: len(calls) * 0.016,
        thread_time=lambda: len(calls) * 0.008,
    )
    monkeypatch.setattr(cost, "time", clocks)
    assert cost.seconds_for(lambda *_: calls.append(1), None, None) == pytest.approx(0.008)


@pytest.mark.parametrize("slowdown", [0.5, 2])
@pytest.mark.parametrize(
    ("passes", "verdict"), [("2 * large.size", "pass"), ("large.size", "fail")]
)
def test_an_estimate_is_judged_by_its_own_timing_if_the_machine_then_changes_speed(
    monkeypatch, slowdown, passes, verdict
):
    clock = SimpleNamespace(now=0.0, tick=0.02)

    def perf_counter():
        clock.now += clock.tick
        return clock.now

    monkeypatch.setattr(cost, "time", SimpleNamespace(perf_counter=perf_counter, clock=clock))
    source = load("estimate_cost").solution.replace("2 * large.size", passes)
    source += f"\nfrom xorlesson import cost\ncost.time.clock.tick *= {slowdown}"
    assert judge("estimate_cost", source).verdict == verdict
