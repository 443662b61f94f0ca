"""The real commands against the official MicroPython image on the emulated RP2040."""

import sys

import pytest

from ejd.cli.terminal.console import Console
from ejd.flash import image, laptop_provider
from ejd.flash.boards import BOARDS, FLASH_START
from ejd.flash.filesystem import build_filesystem
from ejd.flash.firmware import firmware_files
from ejd.flash.micropython import local_micropython
from ejd.flash.uf2 import Uf2
from ejd_device import pins
from tests.support.bench import journal_files
from tests.support.command import ejd, json_lines
from tests.support.emulator import EmulatedPico, image_with, micropython_path, on_both_images
from tests.support.pico_files import firmware, read_filesystem
from tests.support.stand_ins import boot_drive
from tests.support.stand_ins import ejd as ejd_in_process

pytestmark = [pytest.mark.emulator, pytest.mark.timeout(1200)]

FIRST_LAMP_MS = 200


def lit(pico):
    return [face for face, pin in enumerate(pins.LAMPS, 1) if pico.level(pin)]


def roll(pico, button=pins.BUTTONS[0]):
    """Press, and return the face that is lit once the light has landed."""
    pico.press(button)
    pico.run(2000)
    (face,) = lit(pico)
    return face


def first_lamp_ms(pico):
    cold = EmulatedPico(pico.flash_dump(), host="absent")
    cold.run_until(lambda: lit(cold))
    return cold.now_ms


def flash(server, *arguments):
    result = ejd("flash", "--port", server.url, *arguments)
    assert f"on {server.url} runs firmware" in result.stdout, result.stderr
    return result.stderr


@on_both_images
def test_an_image_boots_and_rolls_with_its_baked_settings_over_a_used_filesystem(tmp_path, board):
    path = tmp_path / "ejd.uf2"
    result = ejd(
        "image",
        "--board",
        board.name,
        "--micropython",
        micropython_path(board),
        "-o",
        path,
        "--set",
        "button_pins=2,3",
    )
    assert "SHA-256" not in result.stderr
    old_files = {f"/{n % 30}/{n}": bytes([n]) * 5000 for n in range(board.filesystem_blocks // 4)}
    used = Uf2.parse(image_with(old_files, board))
    flashed = used.overlaid(Uf2.parse(path.read_bytes()).pages).read(FLASH_START, 2 << 20)
    pico = EmulatedPico(flashed, board=board)
    pico.run(1000)
    assert f"roll face={roll(pico, button=3)} side=right number=1".encode() in pico.read()
    assert {name for name in pico.files() if not name.startswith("/ejd_data/")} == set(firmware())


def test_without_littlefs_micropython_starts_with_an_empty_filesystem(monkeypatch):
    monkeypatch.setattr(image, "find_spec", lambda _: None)
    written, _ = image.drive_image(local_micropython(micropython_path(), None, Console()), erase=True)
    used = Uf2.parse(image_with({"/main.py": b"while True: pass"}))
    pico = EmulatedPico(used.overlaid(Uf2.parse(written).pages).read(FLASH_START, 2 << 20))
    pico.run(1000)
    pico.write(b"\r")
    pico.read_until(b">>> ")
    assert pico.files() == {}


def after_default_write(used):
    """A Pico with `used` in its flash, after the image that `ejd flash --board pico` writes to the drive."""
    written, _ = image.drive_image(local_micropython(micropython_path(), None, Console()), erase=False)
    return EmulatedPico(used.overlaid(Uf2.parse(written).pages).read(FLASH_START, 2 << 20))


def test_replacing_micropython_keeps_the_journal():
    files = firmware() | {f"/ejd_data/{path}": content for path, content in journal_files(30).items()}
    pico = after_default_write(Uf2.parse(image_with(files)))
    pico.run(1000)
    assert f"roll face={roll(pico)} side=left number=31".encode() in pico.read()


def test_a_pico_w_that_was_named_as_a_pico_keeps_its_files():
    board, files = BOARDS["pico-w"], {"/ejd_data/settings.json": b'{"format": 1, "sound": "off"}'}
    pico = after_default_write(Uf2(board.family, {}).overlaid(build_filesystem(board, files)))
    with pico.serve() as server:
        assert "ejd flash --board pico-w" in ejd("flash", "--port", server.url, "--yes").stderr
    start = board.filesystem_start - FLASH_START
    assert read_filesystem(board, pico.flash_dump()[start : start + board.filesystem_size]) == files


def test_a_pico_that_was_named_as_a_pico_w_keeps_its_journal(tmp_path, monkeypatch):
    def official(board, reporter):
        return local_micropython(micropython_path(board), board, reporter)

    monkeypatch.setattr(laptop_provider, "official_micropython", official)
    files = firmware() | {f"/ejd_data/{path}": content for path, content in journal_files(30).items()}
    pico, drive = after_default_write(Uf2.parse(image_with(files))), boot_drive(tmp_path / "RPI-RP2")
    with pico.serve() as server:
        result = ejd_in_process("flash", "--drive", drive, "--port", server.url, "--board", "pico-w", "--yes")
    assert (result.exit_code, "is used instead" in result.stderr) == (0, True), result.stderr
    assert (drive / "ejd.uf2").read_bytes() == image.drive_image(official(BOARDS["pico"], Console()), False)[
        0
    ]
    assert pico.files() == files


def test_the_firmware_runs_as_windows_on_arm_compiles_it(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "mpy_cross", None)
        files = firmware_files()
    pico = EmulatedPico(image_with(files))
    pico.run(1000)
    assert f"roll face={roll(pico)} side=left number=1".encode() in pico.read()


@on_both_images
def test_bare_micropython_becomes_a_device_and_later_flashes_keep_every_roll(board):
    pico = EmulatedPico(micropython_path(board).read_bytes(), board=board)
    with pico.serve() as server:
        assert "each verified" in flash(server)
    assert pico.files() == firmware()
    assert first_lamp_ms(pico) < FIRST_LAMP_MS
    faces = [roll(pico) for _ in range(3)]

    with pico.serve() as server:
        assert "up to date" in flash(server)
        logged = ejd("log", "--port", server.url, "--count", 3, "--json")
    assert [line["face"] for line in json_lines(logged.stdout)] == faces


def test_an_update_cut_by_a_power_failure_loses_nothing_and_is_repaired():
    data = {f"/ejd_data/{path}": content for path, content in journal_files(2500).items()}
    data["/ejd_data/settings.json"] = b'{"format": 1, "sound": "off"}\n'
    before = {
        "/main.py": firmware()["/main.py"],
        "/ejd_device/pins.py": firmware(False)["/ejd_device/pins.py"],
    } | data
    pico = EmulatedPico(image_with(before))
    pico.cut_power_at_write = 20
    with pico.serve() as server:
        assert "interrupted" in ejd("flash", "--port", server.url).stderr
        assert pico.resets == 1
        assert server.call(pico.files).items() >= before.items()
        flash(server)
    assert pico.files() == firmware() | data
    assert first_lamp_ms(pico) < FIRST_LAMP_MS


def test_another_program_is_saved_and_its_watchdog_does_not_cut_in(ejd_home):
    program = b"import machine, time\ndog = machine.WDT(timeout=200)\n"
    program += b"while 1:\n dog.feed(); time.sleep_ms(20)\n"
    pico = EmulatedPico(image_with({"/main.py": program}))
    pico.run(300)
    with pico.serve() as server:
        assert "left as it is" in ejd("flash", "--port", server.url, keys="n\n").stderr
    assert (pico.files(), pico.resets) == ({"/main.py": program}, 0)
    assert [path.read_bytes() for path in ejd_home.glob("saved-programs/*/main.py")] == [program]


def test_the_doctor_restarts_a_device_that_thonny_stopped_and_finds_a_stuck_oscillator():
    pico = EmulatedPico(image_with(firmware()), oscillator="stuck")
    pico.read_until(b"status")
    pico.write(b"\x03")
    pico.read_until(b">>> ")
    pico.write(b"\x01\x04")  # A soft reboot in the raw REPL runs no main.py.
    pico.read_until(b"soft reboot")
    with pico.serve() as server:
        result = ejd("doctor", "--port", server.url)
    assert "was stopped at the REPL" in result.stdout
    assert "FAULT  The oscillator does not run: GP7 (pin 10) stays low." in result.stdout
    assert "1 fault found" in result.stdout
