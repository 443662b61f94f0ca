"""The Raspberry Pi Pico as a board. It loads before the first lamp, and each import would cost 10 ms."""

import binascii
import gc
import os
import sys
import time

from machine import ADC, PWM, Pin, mem32, unique_id

from ejd_device.pins import LEFT, RIGHT, STEADY
from ejd_device.settings import pwm_slice
from ejd_device.startup import Startup
from ejd_device.storage import FileStorage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ejd_device.pico_events import PicoEvents
    from ejd_device.settings import Settings

DATA_FOLDER = "/ejd_data"

_RP2350 = "RP2350" in sys.implementation._machine

# SIO's registers for all the outputs at once, as in the Pico SDK.
_GPIO_OUT = 0xD0000010
_GPIO_OUT_XOR = 0xD0000028 if _RP2350 else 0xD000001C

# The PWM registers, as in the Pico SDK. The RP2350's slices have the same layout at another address.
_PWM_BASE = 0x400A8000 if _RP2350 else 0x40050000
_SLICE_SIZE = 0x14
_CSR, _DIV, _CTR, _TOP = 0x00, 0x04, 0x08, 0x10
_COUNT_RISING_EDGES = 0x21
_DIVIDE_BY_ONE = 0x10
_PWM_FUNCTION = 4

_EITHER_EDGE = Pin.IRQ_FALLING | Pin.IRQ_RISING

# The stubs make ticks opaque; the device does its own wrapping arithmetic on them.
_ticks_us: "Any" = time.ticks_us


class PicoBoard:
    kind = "pico"
    wakes = True

    def __init__(self) -> None:
        self.device_id = binascii.hexlify(unique_id()).decode()
        self.storage = FileStorage(DATA_FOLDER)
        self._events: "PicoEvents | None" = None
        self.changed = False  # an input has changed since `buttons` was last called
        self._wiring: object = None
        self._taken: list[Pin] = []
        self._watched: list[Pin] = []
        self._lamp_pins: "tuple[int, ...]" = ()
        self._piezo: list[Pin] = []
        self._oscillator: list[Pin] = []
        # A mask has one bit for each GPIO, as the registers do.
        self._lamp_mask = self._dark_mask = self._armed_mask = 0
        self._armed_lamps = -1
        self._hz = 0
        self._armed = self._armed_hz = self._latched = 0

    def wire(self, settings: "Settings") -> None:
        if settings.wiring == self._wiring:
            return  # A press would be lost between letting go of the pins and taking them again.
        self.all_off()
        for pin in self._taken:
            pin.init(Pin.IN)
        self._taken = []

        self._lamp_pins = settings.lamp_pins
        self._lamp_mask = 0
        self._armed_lamps = -1
        for number in settings.lamp_pins:
            self._output_pin(number, int(settings.lamps_active_low))
            self._lamp_mask |= 1 << number
        self._dark_mask = self._lamp_mask if settings.lamps_active_low else 0
        # Pull-ups throughout: the RP2350's pull-downs latch (erratum E9).
        self.left, self.right = [self._take(Pin(pin, Pin.IN, Pin.PULL_UP)) for pin in settings.button_pins]
        self._watched = [self.left, self.right]

        self._piezo = [self._output_pin(pin, 0) for pin in settings.piezo_pins]
        for index, pin in enumerate(self._piezo):
            self._pwm = PWM(pin, freq=4000, duty_u16=32768, invert=index == 1)
        self._sound(0)

        self._oscillator = []
        if settings.oscillator_pins:
            counted, enable = settings.oscillator_pins
            self._oscillator = [
                self._take(Pin(counted, Pin.ALT, Pin.PULL_UP, alt=_PWM_FUNCTION)),
                self._output_pin(enable, 0),
            ]
            registers = _PWM_BASE + _SLICE_SIZE * pwm_slice(counted)
            mem32[registers + _CSR] = 0
            mem32[registers + _DIV] = _DIVIDE_BY_ONE
            mem32[registers + _TOP] = 0xFFFF
            mem32[registers + _CSR] = _COUNT_RISING_EDGES
            self._counter = registers + _CTR

        self.usb: "Pin | None" = None
        if settings.power_pins:
            self.usb = self._take(Pin(settings.power_pins[0], Pin.IN, Pin.PULL_UP))
            self._watched.append(self.usb)
            self._battery = ADC(Pin(settings.power_pins[1]))

        for pin in self._watched:
            pin.irq(self.on_edge, _EITHER_EDGE, hard=True)
        self._wiring = settings.wiring

    def all_off(self) -> None:
        """Leave every part off, whatever state the device was in."""
        self._wiring = None
        self._armed = self._latched = 0
        for pin in self._watched:
            pin.irq(None)
        self._sound(0)
        self._light(self._dark_mask)
        self.run_oscillator(False)

    # The interrupt's lamp and chirp must stay until the device has read the press from `buttons`.
    # It can fire in the middle of `show` or `tone`, so each checks again afterwards and restores them.

    def show(self, lamps: int) -> None:
        if not self._latched:
            self._light(self._mask_of(lamps))
            if self._latched:
                self._light(self._armed_mask)

    def tone(self, hz: int) -> None:
        if hz != self._hz and not self._latched:
            self._sound(hz)
            if self._latched:
                self._sound(self._armed_hz)

    def buttons(self) -> int:
        self.changed = False
        down = (0 if self.left() else LEFT) | (0 if self.right() else RIGHT)
        if self._latched:
            down |= self._latched
            self._latched = 0
        return down

    def arm(self, buttons: int, lamps: int, hz: int) -> None:
        if self._latched:
            return
        if lamps != self._armed_lamps:
            self._armed_lamps = lamps
            self._armed_mask = self._mask_of(lamps)
        self._armed_hz = hz
        self._armed = buttons
        if self.changed:
            self.on_edge(None)  # Respond to an edge that came before the board was armed.

    def on_edge(self, _pin: object) -> None:
        """A hard interrupt: it runs even during a garbage collection, queues nothing and cannot allocate."""
        pressed = self._armed & ((0 if self.left() else LEFT) | (0 if self.right() else RIGHT))
        if pressed:
            # The lamp comes first. This is `_light`, written out to save the call.
            mem32[_GPIO_OUT_XOR] = (mem32[_GPIO_OUT] ^ self._armed_mask) & self._lamp_mask
            self._armed = 0
            self._latched = pressed
            self._sound(self._armed_hz)
        self.changed = True

    def run_oscillator(self, enabled: bool) -> None:
        if self._oscillator:
            self._oscillator[1](enabled)

    def oscillator_level(self) -> int:
        return self._oscillator[0]() if self._oscillator else 1

    def oscillator_edges(self) -> int:
        return mem32[self._counter] if self._oscillator else 0

    def on_usb(self) -> bool:
        return self.usb is None or self.usb() == 1

    def battery_raw(self) -> int:
        return self._battery.read_u16()

    def events(self) -> "PicoEvents":
        """Loaded at its first use, which is after the first lamp."""
        if self._events is None:
            from ejd_device.pico_events import PicoEvents

            self._events = PicoEvents(self)
        return self._events

    def readable(self) -> bool:
        return self.events().readable()

    def read_byte(self) -> int:
        return self.events().read_byte()

    def writable(self) -> bool:
        return self.events().output.room() > 0

    def write(self, data: bytes, start: int, end: int) -> int:
        return self.events().output.write(data, start, end)

    def micros(self) -> int:
        return int(_ticks_us())

    def entropy(self) -> bytes:
        return bytes(os.urandom(16))

    def collect(self) -> None:
        gc.collect()

    def stop_at_repl(self) -> None:
        from ejd_device.pico_loop import SafeMode

        raise SafeMode

    def _mask_of(self, lamps: int) -> int:
        """The levels of the lamps' pins that light these lamps."""
        mask = self._dark_mask
        for number in self._lamp_pins:
            if lamps & 1:
                mask ^= 1 << number
            lamps >>= 1
        return mask

    def _light(self, mask: int) -> None:
        mem32[_GPIO_OUT_XOR] = (mem32[_GPIO_OUT] ^ mask) & self._lamp_mask

    def _sound(self, hz: int) -> None:
        self._hz = hz
        if not self._piezo:
            return
        self._pwm.deinit()  # A running slice would take up the new pitch only at the end of its cycle.
        if hz > STEADY:
            self._pwm.freq(hz)
            for pin in self._piezo:
                pin.init(Pin.ALT, alt=_PWM_FUNCTION)
        else:
            # A stopped PWM can leave a pin high, and DC ages a piezo.
            level = hz == STEADY
            for pin in self._piezo:
                pin.init(Pin.OUT, value=level)
                level = False

    def _take(self, pin: Pin) -> Pin:
        self._taken.append(pin)
        return pin

    def _output_pin(self, number: int, level: int) -> Pin:
        return self._take(Pin(number, Pin.OUT, value=level))


def run() -> None:
    """Run the device until Ctrl-C or safe mode."""
    board = PicoBoard()
    try:
        try:
            startup: "Startup | None" = Startup(board)
        except Exception:
            startup = None  # The loop tries again, and knows what to do with a failure.
        from ejd_device.pico_loop import run_until_safe_mode  # Most of the code loads behind the first lamp.

        lamps = run_until_safe_mode(board, board.events(), startup)
    finally:
        board.all_off()
    board.show(lamps)
