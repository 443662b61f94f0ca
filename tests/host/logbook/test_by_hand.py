import pytest

from ejd.core.errors import EjdError
from ejd.core.roll import Roll
from ejd.logbook import Logbook
from ejd.logbook.by_hand import HandRolls


@pytest.fixture
def logbook():
    with Logbook() as logbook:
        yield logbook


def test_a_roll_by_hand_is_marked_and_answers_attacks(logbook):
    hand = HandRolls(logbook)
    rolls = [hand.add(4), hand.add(6, "right")]
    assert list(logbook.rolls()) == rolls
    assert [(roll.kind, roll.number, roll.side) for roll in rolls] == [
        ("hand", 1, "either"),
        ("hand", 2, "right"),
    ]
    assert all(roll.is_live_press and (roll.edges + roll.draw) % 6 + 1 == roll.face for roll in rolls)


@pytest.mark.parametrize("entered", [(0,), (7,), (True,), ("4",), (4, "host")])
def test_what_is_no_roll_is_refused(logbook, entered):
    with pytest.raises(EjdError):
        HandRolls(logbook).add(*entered)
    assert list(logbook.rolls()) == []


def test_one_taken_back_leaves_every_list_and_its_number_is_not_used_again(logbook):
    hand = HandRolls(logbook)
    first, slip = hand.add(1), hand.add(2)
    assert hand.take_back(slip.id) == hand.take_back(slip.id) == slip
    last = hand.add(3)
    assert list(logbook.rolls()) == logbook.newest_rolls(5) == [first, last]
    assert logbook.rolls_before(last.id, 5) == [first]
    assert (last.number, len(logbook.entries("taken-back"))) == (3, 1)


def test_a_device_s_roll_cannot_be_taken_back(logbook):
    pressed = logbook.add_roll(Roll("e661", "j1", 1, 1, "left", 1, 0, 0, "absent"), "pico", live=True)
    with pytest.raises(EjdError, match="entered by hand"):
        HandRolls(logbook).take_back(pressed.id)
