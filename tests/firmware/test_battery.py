import pytest

from ejd_device import power, signals
from ejd_device.device import NAP_MS
from ejd_device.panel import lamp_of
from tests.support.bench import Bench, asleep, on_battery


def test_the_divider_is_read_as_volts_at_the_terminals():
    # 8.35 V after the diode, over 100 k and 33 k, is 2.0718 V of 3.3.
    assert power.battery_mv(41_145) == pytest.approx(9000, abs=2)


@pytest.mark.usefixtures("polled_and_woken")
def test_a_low_battery_blinks_two_lamps_each_minute_and_gives_the_result_back():
    bench = on_battery(6.4)
    bench.run(3000)
    assert [lamps for _, lamps, _ in bench.board.history].count(signals.LOW_BATTERY) == 3
    face = bench.roll()
    bench.board.history.clear()
    bench.run(70_000)
    assert [lamps for _, lamps, _ in bench.board.history].count(signals.LOW_BATTERY) == 3
    assert bench.face == face
    assert bench.command("hello")[1]["low"] == "1"


def test_a_warning_leaves_a_fresh_result_time_to_be_read():
    bench = on_battery()
    face = bench.roll()
    bench.board.volts = 6.0
    bench.board.history.clear()
    bench.run(3000)
    assert {lamps for _, lamps, _ in bench.board.history} == {lamp_of(face)}


def test_on_usb_it_neither_sleeps_nor_believes_the_ghost_voltage():
    bench = Bench()
    bench.board.volts = 4.0
    bench.run(6 * 60_000)
    status = bench.command("hello")[1]
    assert (NAP_MS in bench.waits, status["low"], status["battery_mv"]) == (False, "0", "0")


def test_asleep_it_naps_briefly_in_silence_and_blinks_the_last_result():
    bench, face = asleep()
    bench.board.history.clear()
    bench.run(9000)
    assert max(bench.waits) <= 15
    assert {(lamps, hz) for _, lamps, hz in bench.board.history} == {(0, 0), (lamp_of(face), 0)}
    assert len(bench.board.history) == 6


@pytest.mark.parametrize("offset", range(0, NAP_MS, 3))
@pytest.mark.usefixtures("polled_and_woken")
def test_the_tap_that_wakes_it_rolls(offset):
    bench, face = asleep()
    bench.run(offset)
    bench.press(ms=20)
    assert [face, bench.land()] == [made.face for made in bench.journal()]
    assert not bench.device.sleep.asleep


@pytest.mark.usefixtures("polled_and_woken")
def test_plugging_in_usb_ends_the_sleep():
    bench, face = asleep()
    bench.board.usb = True
    bench.run(NAP_MS)
    assert (bench.device.sleep.asleep, bench.face) == (False, face)


def test_it_may_nap_only_on_battery_in_silence_with_no_host_about():
    bench = on_battery()
    bench.run(1500)
    assert not bench.device.may_nap()  # A host may be enumerating it.
    bench.run(1000)
    assert bench.device.may_nap()
    bench.press()
    while bench.device.roller.phase or bench.board.hz:
        assert not bench.device.may_nap()
        bench.run(1)
    assert (bench.device.may_nap(), bench.face) == (True, bench.journal()[0].face)
    bench.command("hello")
    assert not bench.device.may_nap()
    bench.run(5000)
    assert bench.device.may_nap()
    bench.board.usb = True
    bench.run(5)
    assert not bench.device.may_nap()


def test_with_naps_off_it_never_naps_but_still_goes_dark():
    bench = on_battery()
    bench.command("set", naps="off", sleep_minutes=1)
    bench.run(62_000)
    assert (bench.device.sleep.asleep, bench.device.may_nap()) == (True, False)


def test_it_does_not_nap_while_a_roll_is_held_only_in_ram():
    def fail(*_):
        raise OSError(28, "full")

    bench = on_battery()
    bench.board.storage.write = fail
    bench.roll()
    bench.run(10_000)
    assert not bench.device.may_nap()


def three_cells(volts):
    """Their divider has no diode before it, which the fake board's has."""
    return volts + 0.65


@pytest.mark.parametrize(("volts", "low"), [(4.7, "0"), (3.4, "0"), (3.2, "1")])
def test_three_aa_cells_have_their_own_limit(volts, low):
    bench = on_battery(three_cells(volts))
    bench.command("set", battery="3aa")
    bench.switch_on()
    bench.run(3000)
    status = bench.command("hello")[1]
    assert (int(status["battery_mv"]), status["low"]) == (pytest.approx(1000 * volts, abs=3), low)


def test_naming_the_battery_over_usb_ends_a_false_warning_at_once():
    bench = on_battery(three_cells(4.5))
    bench.board.usb = True
    assert bench.command("hello")[1]["low"] == "1"
    bench.command("set", battery="3aa")
    status = bench.command("hello")[1]
    assert (int(status["battery_mv"]), status["low"]) == (pytest.approx(4500, abs=3), "0")
    assert "9v+or+3aa" in bench.command("set", battery="aa")[1]["text"]


@pytest.mark.parametrize(("volts", "lamps"), [(3.35, 2), (3.9, 4), (4.5, 6)])
def test_the_self_tests_bar_spans_the_life_of_aa_cells(volts, lamps):
    bench = on_battery(three_cells(volts))
    bench.command("set", battery="3aa")
    bench.run(1000)
    assert bench.device.power.gauge() == lamps
