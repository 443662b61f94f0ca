import _thread
import threading

import pytest

import ejd
from ejd.api.in_order import InOrder
from ejd.core.roll import StoredRoll
from tests.support import command


def test_a_virtual_device_is_rolled_and_pressed_from_code_and_prints_nothing(capfd):
    with ejd.connect(virtual=True) as device:
        asked = device.roll()
        pressed = [device.press(side) for side in ("left", "right", "right")]
        assert list(device.rolls(timeout=0)) == pressed
        assert list(device.rolls(timeout=0)) == []
    assert [roll.side for roll in (asked, *pressed)] == ["host", "left", "right", "right"]
    assert [roll.as_dict() for roll in (asked, *pressed)] == command.exported()
    assert capfd.readouterr() == ("", "")
    for use in (device.roll, device.rolls, device.press):
        with pytest.raises(ejd.EjdError, match="closed"):
            use()


def test_ctrl_c_and_close_each_end_the_rolls():
    with ejd.connect(virtual=True) as device:
        threading.Timer(0.2, _thread.interrupt_main).start()
        assert list(device.rolls()) == []
        threading.Timer(0.2, device.close).start()
        assert list(device.rolls()) == []


def test_the_logbooks_rolls_are_those_of_the_export():
    command.ejd("roll", "--virtual", "--count", 2, "heike", "yoshitsune")
    command.ejd("log", "--by-hand", keys="4")
    with ejd.open_logbook() as logbook:
        rolls, unread = list(logbook.rolls()), logbook.rolls()
    assert [roll.as_dict() for roll in rolls] == command.exported()
    attack = ejd.load_chart().attack("heike", "yoshitsune")
    assert rolls[0].verdict.text == attack.verdict(rolls[0].face).text
    assert (rolls[2].face, rolls[2].verdict) == (4, None)
    with pytest.raises(ejd.EjdError, match="closed"):
        next(unread)


def test_a_roll_waits_for_an_earlier_one_whose_line_was_lost():
    def arrive(now, *numbers, is_fetching=False):
        order.add(
            [StoredRoll("d", "j", n, 1, "left", 1, 0, 0, "absent", "pico", "now", "", n) for n in numbers]
        )
        return [roll.number for roll in order.release(now, is_fetching)]

    order = InOrder()
    assert arrive(0, 3, is_fetching=True) == []
    assert arrive(0, 1, 2) == [1, 2, 3]
    assert arrive(1, 5) == []
    assert arrive(2, 4) == [4, 5]
    assert arrive(3, 7) == []
    assert arrive(20) == [7]
