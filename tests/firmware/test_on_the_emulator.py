"""The firmware on the official MicroPython image. Time is emulated, so each test repeats exactly."""

import re

import pytest

from ejd_device import protocol
from tests.support.bench import journal_files
from tests.support.command import exported, running, until_it_says
from tests.support.emulator import EmulatedPico, image_with, on_both_images
from tests.support.pico_files import firmware, records_in

pytestmark = pytest.mark.emulator

LAMPS = range(16, 22)
PIEZO = (12, 13)
SHORT_SPIN = {"/ejd_data/settings.json": b'{"format": 1, "spin_ms": "100"}'}
FULL_JOURNAL = {f"/ejd_data/{path}": data for path, data in journal_files(10_990).items()}


def lit(pico):
    return [pin - 15 for pin in LAMPS if pico.level(pin)]


def booted(files=None, **options):
    pico = EmulatedPico(image_with(firmware() | (files or {})), **options)
    pico.run(900)
    return pico


def answer_ms(pico, pressed_at):
    """How long after a press both a lamp and the piezo had risen."""
    rises = [change for change in pico.changes if change.ms >= pressed_at and change.level]
    return (
        max(next(change.ms for change in rises if change.pin in pins) for pins in (LAMPS, PIEZO)) - pressed_at
    )


def tap(pico, pin=5, ms=20, then_ms=330):
    pressed_at = pico.now_ms
    pico.press(pin, ms)
    pico.run(ms + then_ms)
    return answer_ms(pico, pressed_at)


def command(name, **fields):
    return protocol.encode(protocol.COMMAND, name, [("tag", 7), *fields.items()])


def test_the_unchanged_sources_boot_and_the_logger_stores_a_press_and_prints_its_verdict():
    pico = EmulatedPico(image_with(firmware(compiled=False)))
    pico.read_until(b"status")
    with (
        pico.serve() as server,
        running("log", "heike", "yoshitsune", "--port", server.url, "--count", 1) as log,
    ):
        until_it_says(log, "Connected")
        server.call(pico.press, 5)
        printed = log.stdout.read()
        assert log.wait() == 0
    [face] = lit(pico)
    assert f"Ordinary Heike against Yoshitsune, face {face}: " in printed
    assert [roll["face"] for roll in exported()] == [made.face for made in records_in(pico.files())] == [face]


@on_both_images
@pytest.mark.parametrize("host", ["reading", "stalled"])
def test_the_first_lamp_is_lit_within_200_ms_and_a_tap_from_then_on_rolls(host, board):
    pico = EmulatedPico(image_with(firmware() | FULL_JOURNAL | SHORT_SPIN, board), board=board, host=host)
    pico.run_until(lambda: lit(pico), limit_ms=200)
    pico.run(2)
    assert tap(pico, then_ms=600) <= 5
    assert len(records_in(pico.files())) == 10_991


@pytest.mark.parametrize("host", ["reading", "stalled", "absent"])
def test_short_taps_are_answered_within_5_ms_and_bounce_makes_one_roll(host):
    pico = booted(SHORT_SPIN, host=host)
    faces = []
    for phase_ms in (0.0, 0.9, 1.7, 2.6, 3.4):
        pico.run(phase_ms)
        assert tap(pico, 6) <= 5
        faces += lit(pico)
    start = pico.now_ms
    for edge in range(20):
        for at_ms, first in ((start, 0), (start + 60, 1)):
            pico.drive(5, None if (edge + first) % 2 else 0, at_ms + edge / 2)
    pico.drive(5, 0, start + 10)
    pico.drive(5, None, start + 70)
    pico.run(600)
    assert [made.face for made in records_in(pico.files())] == faces + lit(pico)


@pytest.mark.parametrize(("host", "after_ms"), [("reading", 0.3), ("stalled", 1)])
def test_a_tap_lands_in_about_1200_ms_and_the_next_is_taken_at_once(host, after_ms):
    pico = booted(host=host)
    pico.write(command("hello") * 3)  # more replies than the USB buffer holds
    pico.run(100)
    start = pico.now_ms
    pico.press(5, 80)
    pico.run(1050)
    before = lit(pico)
    pico.run_until(lambda: lit(pico) != before)
    assert 1150 < pico.now_ms - start < 1300
    assert lit(pico) == [records_in(pico.files())[0].face]
    pico.run(after_ms)
    assert tap(pico, then_ms=120) <= 5
    assert len(records_in(pico.files())) == 2


def test_a_press_is_answered_within_5_ms_while_a_replay_reads_the_flash():
    pico = booted(FULL_JOURNAL | SHORT_SPIN)
    for delay_ms in (7, 11, 15):
        pico.write(command("replay", journal="j0123456789a", first=900, last=1020))
        pico.run(delay_ms)
        assert tap(pico, then_ms=450) <= 5
    assert len(re.findall(rb"< roll ", pico.read())) == 3


@pytest.mark.parametrize(
    ("oscillator", "health"),
    [("healthy", "healthy"), ("absent", "absent"), ("stuck", "faulty"), ("free", "faulty")],
)
def test_the_oscillator_is_counted_and_judged(oscillator, health):
    pico = booted(SHORT_SPIN, oscillator=oscillator)
    tap(pico, ms=1100 if oscillator == "healthy" else 60)
    [made] = records_in(pico.files())
    assert ([made.face], made.oscillator) == (lit(pico), health)
    assert f"oscillator={health}".encode() in pico.read()
    if oscillator == "healthy":
        assert made.count == pico.oscillator.edges > 65_536


@on_both_images
def test_asleep_on_battery_no_tap_is_missed_and_usb_ends_it(board):
    settings = b'{"format": 1, "spin_ms": "100", "sleep_minutes": "1"}'
    image = image_with(firmware() | {"/ejd_data/settings.json": settings}, board)
    pico = EmulatedPico(image, board=board, host="absent")
    pico.drive(22, 0)
    pico.set_voltage(26, 2.0)
    pico.run(900)
    tap(pico)
    faces = lit(pico)
    for wake_by in ("tap", "usb"):
        pico.mcu.clock.tick(61e9)  # A minute of polling takes minutes to emulate, so skip it.
        pico.run_until(lambda: not lit(pico), limit_ms=2000)
        naps = pico.naps.count
        pico.run(505)
        assert pico.naps.count > naps
        if wake_by == "tap":
            assert tap(pico, then_ms=0) <= 5
            # The next jump must come during the landing's tone. In a nap it would look like a hang.
            pico.run_until(lambda: pico.hertz(PIEZO[0]) == 4400)
            faces += lit(pico)
    pico.drive(22, None)
    pico.run(20)
    assert (lit(pico), pico.resets) == (faces[-1:], 0)
    assert [made.face for made in records_in(pico.files())] == faces


def test_idling_allocates_nothing():
    def heap_after(idle_ms):
        pico = booted()
        pico.run(idle_ms)
        pico.write(b"\x03")
        pico.read_until(b">>> ")
        pico.write(b"import gc; print('heap', gc.mem_alloc(), '.')\r")
        return int(re.search(rb"heap (\d+) \.", pico.read_until(b" .\r\n"))[1])

    # 500 more steps would take 8,000 bytes at one block each. The traceback's depth varies a little.
    assert abs(heap_after(2100) - heap_after(100)) < 300


def test_ctrl_c_parks_the_piezo_and_the_logger_restarts_the_device_and_loses_nothing():
    pico = booted(SHORT_SPIN)
    tap(pico)
    faces = lit(pico)
    pico.press(6, 30)
    pico.run(6)
    pico.write(b"\x03")
    assert b"KeyboardInterrupt" in pico.read_until(protocol.STOPPED_PROMPT.encode())
    assert ([pico.level(pin) for pin in (*PIEZO, 8)], lit(pico)) == ([0, 0, 0], [])
    pico.run(50)
    with pico.serve() as server, running("log", "--port", server.url, "--count", 1) as log:
        until_it_says(log, "Restarting")
        assert log.wait() == 0
    assert [roll["face"] for roll in exported()] == faces


def test_both_buttons_held_stop_at_the_repl():
    pico = EmulatedPico(image_with(firmware()))
    pico.drive(5, 0)
    pico.drive(6, 0)
    pico.read_until(protocol.SAFE_PROMPT.encode())
    assert lit(pico) == [1, 2, 5, 6]
