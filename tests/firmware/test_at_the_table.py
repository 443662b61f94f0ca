"""Buttons, lamps and sound, on a fake board whose clock starts just before its wrap."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ejd_device import selftest, signals, spin
from ejd_device.buttons import BOTH, LEFT, RIGHT
from ejd_device.panel import lamp_of
from tests.support.bench import Bench, FakeBoard

pytestmark = pytest.mark.usefixtures("polled_and_woken")


def lamps_shown(board, since=0):
    shown = [lamps for ms, lamps, _ in board.history if ms >= since]
    return [lamps for before, lamps in zip([None, *shown], shown, strict=False) if lamps != before]


def sounded(board, since=0):
    return any(hz for ms, _, hz in board.history if ms >= since)


@pytest.fixture
def bench():
    bench = Bench()
    bench.run(1000)
    return bench


def test_switching_on_sweeps_once_and_then_shows_the_last_roll(bench):
    assert lamps_shown(bench.board) == [1, 2, 4, 8, 16, 32, 0]
    face = bench.roll()
    bench.board.history.clear()
    bench.switch_on()
    bench.run(60_000)
    assert lamps_shown(bench.board) == [1, 2, 4, 8, 16, 32, 0, lamp_of(face)]


def test_a_press_during_the_sweep_rolls():
    bench = Bench()
    bench.run(100)
    assert [bench.roll()] == [made.face for made in bench.journal()]


@pytest.mark.parametrize("offset", range(4))
def test_lamp_and_chirp_answer_within_5_ms(bench, offset):
    resting = bench.roll()
    bench.run(500 + offset)
    bench.press(RIGHT, 4)
    assert (bench.face != resting, bench.board.hz) == (True, 3800)


def test_a_tap_lands_after_about_1200_ms_whatever_the_face(bench):
    took = {}
    while len(took) < 6:
        start = bench.board.ms
        face = bench.roll()
        took[face] = bench.board.ms - start
    assert all(1150 <= ms <= 1250 for ms in took.values()), took


@pytest.mark.parametrize("start", range(1, 7))
@pytest.mark.parametrize("face", range(1, 7))
def test_the_slow_down_walks_the_row_ever_slower_to_just_before_the_face(start, face):
    frames = list(spin.slow(lamp_of(start), lamp_of(face), 1050, 3800))
    path = [lamp_of(start)] + [lamps for lamps, _, _ in frames[::2]] + [lamp_of(face)]
    assert [spin.next_lamp(lamp) for lamp in path[:-1]] == path[1:]
    dwell = [chirp[2] + rest[2] for chirp, rest in zip(frames[::2], frames[1::2], strict=True)]
    assert dwell == sorted(dwell)


@given(
    presses=st.lists(
        st.tuples(
            st.sampled_from([LEFT, RIGHT]),
            st.lists(st.booleans(), max_size=10),
            st.integers(20, 6500),
            st.lists(st.booleans(), max_size=10),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_one_press_is_one_roll_however_it_bounces_and_lamp_journal_and_report_agree(presses):
    bench = Bench(oscillator="healthy")
    faces = []
    for button, bounce_down, held_ms, bounce_up in presses:
        bench.run(30)
        for closed in bounce_down:
            bench.press(button * closed, 1)
        bench.press(button, held_ms)
        for closed in bounce_up:
            bench.press(button * closed, 1)
        faces.append(bench.land())
    bench.run(2000)
    sides = ["left" if button == LEFT else "right" for button, *_ in presses]
    assert [(made.face, made.side) for made in bench.journal()] == list(zip(faces, sides, strict=True))
    assert [int(fields["face"]) for fields in bench.reports("roll")] == faces


def test_a_held_button_lands_by_itself_and_leaves_the_other_working(bench):
    bench.board.contacts = LEFT
    bench.run(4990)
    assert bench.journal() == []
    bench.run(1200)
    assert [bench.face] == [made.face for made in bench.journal()]
    bench.roll(RIGHT)
    bench.run(20_000)
    assert [made.side for made in bench.journal()] == ["left", "right"]


def test_presses_during_a_roll_change_nothing():
    quiet, pestered = Bench(), Bench()
    for bench in (quiet, pestered):
        bench.press(LEFT)
    for button in (RIGHT, RIGHT, LEFT, BOTH):
        pestered.run(100)
        pestered.press(button, 100)
    quiet.run(800)
    for bench in (quiet, pestered):
        bench.run(3000)
    assert pestered.board.history == quiet.board.history
    assert len(pestered.journal()) == 1


def test_a_new_press_is_taken_as_soon_as_the_lamp_has_landed(bench):
    bench.roll()
    bench.press(LEFT, 20)
    bench.land()
    assert len(bench.journal()) == 2


def test_the_roll_is_written_in_silence_and_before_the_slow_down(bench):
    board = bench.board
    write, seen = board.storage.write, []

    def slow_write(*arguments):
        seen.append((board.ms, board.hz))
        write(*arguments)
        board.pass_time(1200)

    board.storage.write = slow_write
    bench.roll()
    [(written_at, hz)] = seen
    assert hz == 0
    assert board.ms - written_at >= 1200 + 1000
    assert len(lamps_shown(board, written_at + 1)) >= 9


def test_switching_off_in_mid_spin_dodges_nothing(bench):
    bench.press()
    bench.run(100)
    [made] = bench.journal()
    bench.switch_on()
    bench.run(1000)
    assert bench.face == made.face


def test_a_shared_button_rolls_for_either_side(bench):
    bench.command("set", shared_button="on")
    bench.roll()
    assert bench.journal()[0].side == "either"


def held_at_switch_on(bench, button):
    bench.switch_on(held=button)
    bench.run(1000)
    bench.board.contacts = 0
    bench.run(40)


def test_right_held_at_switch_on_toggles_the_sound_and_it_is_remembered(bench):
    for sound in (False, True):
        held_at_switch_on(bench, RIGHT)
        bench.switch_on()
        start = bench.board.ms + 1
        bench.run(10)
        bench.roll()
        assert sounded(bench.board, start) == sound
    assert len(bench.journal()) == 2


def test_muting_does_not_overwrite_settings_that_could_not_be_read(bench):
    bench.board.storage.files["settings.json"] = newer = b'{"format": 3}'
    held_at_switch_on(bench, RIGHT)
    assert bench.board.storage.files["settings.json"] == newer


@pytest.mark.parametrize(("stuck", "other"), [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_a_button_stuck_from_switch_on_does_nothing_even_when_it_comes_free(stuck, other):
    bench = Bench(held=stuck)
    bench.run(15_000)
    bench.board.contacts = 0
    bench.run(5000)
    assert lamps_shown(bench.board) == [1, 2, 4, 8, 16, 32, 0]
    assert bench.board.storage.files == {}
    bench.switch_on(held=stuck)
    bench.run(100)
    assert [bench.roll(other)] == [made.face for made in bench.journal()]


def test_both_held_stops_at_the_repl():
    assert Bench(held=BOTH).board.at_repl


def test_moved_buttons_that_both_read_low_do_not_keep_the_device_from_starting(bench):
    bench.command("set", button_pins="0,1")
    bench.switch_on(held=BOTH)
    bench.run(12_000)
    assert not bench.board.at_repl
    assert bench.command("reset")[1]["button_pins"] == "5,6"


@pytest.mark.parametrize(
    ("oscillator", "sign"),
    [("healthy", signals.ALL), ("absent", selftest.NO_OSCILLATOR), ("stuck", selftest.BAD_OSCILLATOR)],
)
def test_the_self_test_tries_each_part_even_when_muted_and_makes_no_roll(oscillator, sign):
    board = FakeBoard(oscillator=oscillator)
    board.usb, board.volts = False, 7.7
    bench = Bench(board)
    bench.command("set", sound="off")
    held_at_switch_on(bench, LEFT)
    start = board.ms - 30
    for button, prompt in ((LEFT, selftest.LEFT_HALF), (RIGHT, selftest.RIGHT_HALF)):
        bench.run(3500)
        assert board.lamps == prompt
        bench.press(button)
    bench.run(8000)
    shown = list(dict.fromkeys(lamps for lamps in lamps_shown(board, start) if lamps))
    assert shown == [1, 2, 4, 8, 16, 32, selftest.LEFT_HALF, selftest.RIGHT_HALF, sign, 0b001111]
    assert sounded(board, start)
    assert bench.journal() == []
    assert [bench.roll()] == [made.face for made in bench.journal()]


def test_the_self_test_blinks_the_side_of_a_dead_button_and_goes_on(bench):
    held_at_switch_on(bench, LEFT)
    bench.run(16_000)
    assert lamps_shown(bench.board).count(selftest.LEFT_HALF) == 5
    assert bench.board.lamps == selftest.RIGHT_HALF
