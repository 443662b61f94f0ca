"""On a board that wakes it, the device asks for few steps. Tests with `polled_and_woken` cover the rest."""

import pytest

from ejd_device.buttons import LEFT, RELEASE_MS
from tests.support.bench import Bench, FakeBoard, asleep


@pytest.fixture(autouse=True)
def boards_wake(monkeypatch):
    monkeypatch.setattr(FakeBoard, "wakes", True)


def steps_in(bench, ms):
    step, steps = bench.device.step, []
    bench.device.step = lambda now: steps.append(now) or step(now)
    bench.run(ms)
    return len(steps)


@pytest.mark.parametrize("trouble", ["none", "stuck button", "unread port", "low battery"])
def test_idle_it_asks_for_about_a_step_a_second(trouble):
    bench = Bench(held=LEFT if trouble == "stuck button" else 0)
    bench.board.host_reads = trouble != "unread port"
    bench.board.usb, bench.board.volts = trouble != "low battery", 6.0
    for _ in range(4):
        bench.command("roll", count=2)
    bench.run(11_000)
    assert steps_in(bench, 30_000) <= 31


def test_asleep_the_blink_keeps_its_time():
    bench, _ = asleep()
    bench.board.history.clear()
    bench.run(9000)
    times = [ms for ms, _, _ in bench.board.history]
    assert [ms - times[0] for ms in times] == [0, 40, 3000, 3040, 6000, 6040]


@pytest.mark.parametrize("gap_ms", [1, 5, RELEASE_MS - 1])
def test_a_contact_that_opens_for_a_moment_is_still_held(gap_ms):
    bench = Bench()
    for _ in range(10):
        bench.press(LEFT, 30)
        bench.run(gap_ms)
        assert bench.journal() == []
    bench.land()
    assert len(bench.journal()) == 1


def test_the_next_press_has_its_answer_before_the_lamp_lands():
    bench = Bench()
    for _ in range(12):
        bench.press()
        seen = []
        bench.board.arm = lambda buttons, lamps, hz, seen=seen: buttons and seen.append((bench.face, lamps))
        face = bench.land()
        assert seen[0] == ((face - 2) % 6 + 1, 1 << face % 6)
        bench.board.arm = lambda *_: None


def test_the_board_is_armed_whenever_a_press_would_roll_and_only_then():
    bench = Bench()
    armed = []
    bench.board.arm = lambda buttons, lamps, hz: armed.append(buttons)
    bench.run(1000)
    assert set(armed) == {3}
    bench.press()
    assert armed[-1] == 0
    bench.land()
    assert armed[-1] == 3
    bench.command("mode", name="watch", seconds=1)
    assert armed[-1] == 0
    bench.run(1000)
    assert armed[-1] == 3
