"""The official MicroPython image on an emulated RP2040, driven only through its pins, flash and USB.

Time is emulated and passes only inside `run` and `run_until`, so a test repeats exactly.
"""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pytest
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.simulator import Simulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from ejd.flash.boards import BOARDS, FLASH_START
from ejd.flash.filesystem import build_filesystem
from ejd.flash.uf2 import Uf2
from tests.support.emulator_parts import Naps, Oscillator, UsbHost, mend_edge_counting
from tests.support.emulator_server import serve
from tests.support.pico_files import PICO, read_filesystem

on_both_images = pytest.mark.parametrize("board", [PICO, BOARDS["pico-w"]], ids=lambda board: board.name)

FLASH_SIZE = 2 * 1024 * 1024
CYCLE_MS = 1000 / 125_000_000
_PWM_FUNCTION = 4
_RESET_CHOICE = 0x40010008
_READ_UNIQUE_ID, _FLASH_WRITES = 0x4B, (0x02, 0x20, 0xD8)  # flash chip commands: program and two erases


def micropython_path(board=PICO):
    """A board's official image. Skips the test without it, in CI too: it is never committed."""
    variable = "EJD_MICROPYTHON_UF2" if board == PICO else "EJD_MICROPYTHON_W_UF2"
    cached = platformdirs.user_cache_path("ejd", appauthor=False) / board.micropython_file
    path = Path(os.environ.get(variable) or cached)
    if not path.is_file():
        pytest.skip(f"no {path}: set {variable}, or let `ejd image --board {board.name}` download it")
    return path


def image_with(files, board=PICO):
    """UF2 bytes: MicroPython and a filesystem of {path: bytes}."""
    micropython = Uf2.parse(micropython_path(board).read_bytes())
    return micropython.overlaid(build_filesystem(board, files)).to_bytes()


class PinChange(NamedTuple):
    ms: float
    pin: int
    level: int | None  # None: no longer an output


class EmulatedPico:
    """A Pico at the moment of switching on. `image` is UF2 bytes, or an earlier `flash_dump()`.

    `host` is a mode of `UsbHost`, and `oscillator` one of `Oscillator`.
    """

    def __init__(
        self,
        image,
        *,
        board=PICO,
        host="reading",
        oscillator="absent",
        unique_id=b"\xe6\x61\x38\x52\x83\x1a\x2b\x2c",
    ):
        self._board = board
        self._simulator = Simulator()
        self.mcu = self._simulator.rp2040
        self.mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self.mcu.load_bootrom(BOOTROM_B1)
        self.mcu.watchdog.on_watchdog_trigger = self._watchdog_fires
        if image.startswith(b"UF2\n"):
            image = Uf2.parse(image).read(FLASH_START, FLASH_SIZE)
        self._flash = memoryview(self.mcu.flash)
        self._flash[: len(image)] = image

        self.changes = []  # every PinChange of an output, oldest first
        self.swings = []  # (ms, pin, hertz) for each of those changes that PWM made
        self.resets = 0
        self.flash_writes = 0  # pages programmed and sectors erased
        self.cut_power_at_write = None  # a value of flash_writes: the power fails, and returns, instead
        self._levels = dict.fromkeys(range(len(self.mcu.gpio)))
        for pin in self._levels:
            self.mcu.gpio[pin].add_listener(lambda state, _, pin=pin: self._record(pin, state))
        mend_edge_counting(self.mcu.pwm)
        self._hook_flash_chip(unique_id)
        self.usb = UsbHost(self.mcu.usb_ctrl, host)
        self.oscillator = Oscillator(self.mcu, oscillator)
        self.naps = Naps(self.mcu)
        self.deaf_naps = False  # whether the pins stand still during a nap, as they do with their clock off
        self._pause = self.mcu.clock.create_alarm(lambda: setattr(self._simulator, "stopped", True))
        self.mcu.leave_reset()

    # Time

    @property
    def now_ms(self):
        return self.mcu.clock.nanos / 1e6

    def run(self, ms):
        self._simulator.stopped = False
        self._pause.schedule(ms * 1e6)
        while not self._simulator.stopped:
            execute_batch(self._simulator, 1)

    def run_until(self, predicate, limit_ms=5000, step_ms=1):
        """The predicate's first true value. Fails the test if `limit_ms` pass first."""
        deadline = self.now_ms + limit_ms
        while not (result := predicate()):
            assert self.now_ms < deadline, (
                f"not within {limit_ms} ms; USB had {bytes(self.usb.received[-600:])}"
            )
            self.run(step_ms)
        return result

    def busy_share(self, ms):
        """Run, and return the share of that time in which the CPU was awake."""
        cycles = self.mcu.core.cycles
        self.run(ms)
        return (self.mcu.core.cycles - cycles) * CYCLE_MS / ms

    def at(self, ms, action):
        """Call `action` when `now_ms` reaches `ms`."""
        self.mcu.clock.create_alarm(action).schedule(max(0, ms - self.now_ms) * 1e6)

    # Pins

    def drive(self, pin, level, at_ms=None):
        """Drive an input to 0 or 1, or with None leave it to its pull resistor."""
        if at_ms is not None:
            self.at(at_ms, lambda: self.drive(pin, level))
        elif self.deaf_naps and self.naps.napping:
            self.naps.on_waking.append(lambda: self.drive(pin, level))
        elif level is None:
            self.mcu.gpio[pin].release_input()
        else:
            self.mcu.gpio[pin].set_input_value(bool(level))

    def press(self, pin, ms=80, at_ms=None):
        """Ground a pin for a while, starting now or at `at_ms`. No time passes in this call."""
        self.drive(pin, 0, at_ms)
        self.drive(pin, None, (self.now_ms if at_ms is None else at_ms) + ms)

    def level(self, pin):
        """What the Pico drives a pin to, or None if it is not an output."""
        return self._levels[pin]

    def hertz(self, pin):
        """The pitch at which PWM is driving a pin; 0 if it is not."""
        timer = self.mcu.pwm.channels[pin // 2 % 8].timer
        running = self.mcu.gpio[pin].function_select == _PWM_FUNCTION and timer.enable
        return round(1000 / CYCLE_MS / timer.prescaler / (timer.top + 1)) if running else 0

    def set_voltage(self, pin, volts):
        self.mcu.adc.channel_values[pin - 26] = min(4095, round(volts / 3.3 * 4096))

    def _record(self, pin, state):
        level = {GPIOPinState.LOW: 0, GPIOPinState.HIGH: 1}.get(state)
        if level != self._levels[pin]:
            self._levels[pin] = level
            self.changes.append(PinChange(self.now_ms, pin, level))
            if hertz := self.hertz(pin):
                self.swings.append((self.now_ms, pin, hertz))

    # USB serial

    def write(self, data):
        self.usb.write(data)

    def read(self):
        """What has arrived since the last read."""
        return self.usb.read()

    def read_until(self, ending, limit_ms=5000):
        """Run until `ending` arrives, and read up to and including it."""
        self.run_until(lambda: ending in self.usb.received, limit_ms)
        return self.usb.read(self.usb.received.index(ending) + len(ending))

    def serve(self):
        """A context manager: runs the Pico in a thread, behind a loopback URL. See `Server`."""
        return serve(self)

    # Flash and power

    def flash_dump(self):
        return bytes(self._flash[:FLASH_SIZE])

    def files(self):
        start = self._board.filesystem_start - FLASH_START
        return read_filesystem(self._board, bytes(self._flash[start : start + self._board.filesystem_size]))

    def power_cycle(self):
        """Switch off and on. The flash, the wiring and `now_ms` carry on."""
        sram = memoryview(self.mcu.sram)
        sram[:] = bytes(len(sram))
        self.mcu.watchdog.reset()
        self._reset(from_watchdog=False)

    def _watchdog_fires(self):
        # With its ring oscillator stopped by a nap, the chip boots only if that is reset too.
        if not self.naps.napping or self.mcu.read_uint32(_RESET_CHOICE) & 1:
            self._reset(from_watchdog=True)

    def _reset(self, from_watchdog):
        self.resets += 1
        self.naps.reset()
        self.mcu.enter_reset(from_watchdog=from_watchdog)
        for pin in self._levels:
            self._record(pin, self.mcu.gpio[pin].value)
        self.oscillator.update()
        self.mcu.leave_reset()

    def _hook_flash_chip(self, unique_id):
        ssi = self.mcu.ssi
        shift_byte, apply_command = ssi._shift_byte, ssi._apply_command

        def shift(byte):
            answer = shift_byte(byte)
            # The id follows the command and four dummy bytes.
            if ssi._tx_buffer[0] == _READ_UNIQUE_ID and 6 <= len(ssi._tx_buffer) < 6 + len(unique_id):
                return unique_id[len(ssi._tx_buffer) - 6]
            return answer

        def apply():
            if ssi._tx_buffer and ssi._tx_buffer[0] in _FLASH_WRITES:
                self.flash_writes += 1
                if self.flash_writes == self.cut_power_at_write:
                    ssi._tx_buffer = bytearray()
                    self.at(self.now_ms, self.power_cycle)
            apply_command()

        ssi._shift_byte, ssi._apply_command = shift, apply
