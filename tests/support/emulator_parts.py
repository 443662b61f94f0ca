"""What is wired to the emulated RP2040. These hook the internals of rp2040py, whose version is pinned."""

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.usb import SIE_RESUME, SIE_STATUS, SIE_SUSPENDED
from rp2040py.usb.cdc import CDC_DTR, CDC_RTS, USBCDC

from ejd_device import pins


class UsbHost:
    """The laptop's end of the cable. `mode` may be changed at any time:

    reading    a program has the port open and reads it
    stalled    a program has the port open and reads nothing
    closed     plugged in, with the port closed
    absent     no host: the Pico is not enumerated until the mode changes
    suspended  the bus is idle: the cable is out, or the laptop sleeps. DTR stays as it was
    """

    def __init__(self, controller, mode):
        self.received = bytearray()
        self._controller = controller
        self._cdc = cdc = USBCDC(controller)
        self._mode = mode
        self._forget()

        self._enumerate, forget_device = controller.on_usb_enabled, controller.on_reset
        control_read, self._buffer_done = controller.on_endpoint_read, controller._indicate_buffer_ready
        self._set_lines = cdc._cdc_set_control_line_state

        def on_enabled():
            self._awaits_host = True
            self._update()

        def on_reset():
            forget_device()
            self._forget()

        def on_read(endpoint, size):
            # rp2040py answers at once with an empty packet, which keeps the CPU from ever sleeping.
            if endpoint != cdc._out_endpoint:
                return control_read(endpoint, size)
            self._room = size
            return self._update()

        def on_buffer_done(endpoint, out):
            if endpoint == cdc._in_endpoint and not out and self._mode != "reading":
                self._unacknowledged = True
            else:
                self._buffer_done(endpoint, out)

        def on_data(data):
            self._unread += data
            self._update()

        def write_register(offset, value):
            # rp2040py never lets the firmware clear this bit, as the chip does.
            if offset == SIE_STATUS and controller.raw_write_value & SIE_SUSPENDED:
                controller._sie_status &= ~SIE_SUSPENDED
            write(offset, value)

        write, controller.write_uint32 = controller.write_uint32, write_register
        controller.on_usb_enabled, controller.on_reset = on_enabled, on_reset
        controller.on_endpoint_read, controller._indicate_buffer_ready = on_read, on_buffer_done
        cdc.on_serial_data = on_data
        cdc._cdc_set_control_line_state = lambda: self._set_lines(self._lines)

    def _forget(self):
        self._awaits_host = self._unacknowledged = False
        self._room = 0
        self._unread = bytearray()
        self.unsent = bytearray()

    @property
    def enumerated(self):
        return self._cdc._initialized

    @property
    def mode(self):
        return self._mode

    @mode.setter
    def mode(self, mode):
        was_suspended, self._mode = self._mode == "suspended", mode
        if self.enumerated and was_suspended != (mode == "suspended"):
            self._signal(SIE_RESUME if was_suspended else SIE_SUSPENDED)
        if self.enumerated and self._lines != self._cdc.control_line_state:
            self._set_lines(self._lines)
        self._update()

    def reset(self, mode):
        """A bus reset, as at plugging in. The Pico is then enumerated afresh."""
        self._mode = mode
        self._cdc._on_controller_reset()
        self._forget()
        self._awaits_host = True
        self._update()

    def _signal(self, bit):
        self._controller._sie_status |= bit
        self._controller._sie_status_updated()

    @property
    def _lines(self):
        if self._mode == "suspended":
            return self._cdc.control_line_state
        return {"reading": CDC_DTR | CDC_RTS, "stalled": CDC_DTR | CDC_RTS, "closed": 0, "absent": 0}[
            self._mode
        ]

    def write(self, data):
        self.unsent += data
        self._update()

    def read(self, size=None):
        data = bytes(self.received[:size])
        del self.received[:size]
        return data

    def _update(self):
        if self._awaits_host and self._mode not in ("absent", "suspended"):
            self._awaits_host = False
            self._enumerate()
        if self._room and self.unsent and self._mode != "suspended":
            packet, self.unsent, self._room = self.unsent[: self._room], self.unsent[self._room :], 0
            self._controller.endpoint_read_done(self._cdc._out_endpoint, packet)
        if self._mode == "reading":
            self.received += self._unread
            self._unread.clear()
            if self._unacknowledged:
                self._unacknowledged = False
                self._buffer_done(self._cdc._in_endpoint, False)


class Oscillator:
    """The 555 on its standard pins, edge by edge. `mode` and `hertz` may be changed at any time:

    healthy    runs while enabled, low otherwise
    absent     not fitted: the pin is left to its pull-up
    stuck      low, enabled or not
    free       runs, enabled or not
    """

    def __init__(self, mcu, mode, hertz=69_000):
        self.hertz = hertz
        self.edges = 0  # rising edges, ever
        self.bursts = []  # the rising edges of each unbroken run
        self._output, self._enable = (mcu.gpio[pin] for pin in pins.OSCILLATOR)
        self._high = self._running = False
        self._alarm = mcu.clock.create_alarm(self._toggle)
        self._enable.add_listener(lambda *_: self.update())
        self.mode = mode

    @property
    def mode(self):
        return self._mode

    @mode.setter
    def mode(self, mode):
        self._mode = mode
        self.update()

    def update(self):
        enabled = self._enable.value == GPIOPinState.HIGH
        running = {"healthy": enabled, "absent": False, "stuck": False, "free": True}[self._mode]
        if running and not self._running:
            self.bursts.append(0)
            self._output.set_input_value(False)
            self._alarm.schedule(5e8 / self.hertz)
        elif not running:
            self._alarm.cancel()
            self._high = False
            if self._mode == "absent":
                self._output.release_input()
            else:
                self._output.set_input_value(False)
        self._running = running

    def _toggle(self):
        self._high = not self._high
        self.edges += self._high
        self.bursts[-1] += self._high
        self._output.set_input_value(self._high)
        self._alarm.schedule(5e8 / self.hertz)


class Naps:
    """Watches `lightsleep`, by the register in which it chooses the clocks that keep running."""

    _SLEEP_EN1, _USB_CLOCK = 0xAC, 1 << 11
    _CLK_SYS_CTRL, _FROM_PLL = 0x3C, 1

    def __init__(self, mcu):
        self.count = 0
        self.napping = False
        self.kept_usb = False  # whether the last one left the USB clock running
        self.slow_cycles = 0  # run with the system clock off its PLL, which rp2040py does not slow down
        self._slow_since = None
        self.hang_next = False
        self.on_waking = []  # each is called once
        self._mcu = mcu
        self._ended_ms = 0.0
        self._hang = mcu.clock.create_alarm(lambda: setattr(mcu.core, "enabled_interrupts", 0))
        self._chosen = self._all = 0x7FFF
        write, read = mcu.clocks.write_uint32, mcu.clocks.read_uint32

        def write_register(offset, value):
            if offset == self._CLK_SYS_CTRL:
                self._switch_system_clock(value & self._FROM_PLL)
            return self._choose(value) if offset == self._SLEEP_EN1 else write(offset, value)

        mcu.clocks.write_uint32 = write_register
        mcu.clocks.read_uint32 = lambda offset: self._chosen if offset == self._SLEEP_EN1 else read(offset)

    def reset(self):
        self._chosen, self.napping = self._all, False

    def stopped_ms(self):
        """The time so far in naps with the processor stopped. Going to sleep and waking are not in it."""
        return self._ended_ms + (self._idle_ms() - self._idle_before if self.napping else 0)

    def _switch_system_clock(self, from_pll):
        cycles = self._mcu.core.cycles
        if self._slow_since is not None:
            self.slow_cycles += cycles - self._slow_since
        self._slow_since = None if from_pll else cycles

    def _idle_ms(self):
        return self._mcu.clock.nanos / 1e6 - self._mcu.core.cycles / 125_000

    def _choose(self, clocks):
        self._chosen = clocks
        if clocks == self._all:
            self._ended_ms, self.napping = self.stopped_ms(), False
            while self.on_waking:
                self.on_waking.pop(0)()
            return
        self.kept_usb = bool(clocks & self._USB_CLOCK)
        if not self.napping:
            self.napping, self._idle_before = True, self._idle_ms()
            self.count += 1
            if self.hang_next:
                self.hang_next = False
                self._hang.schedule(500_000)


def mend_edge_counting(pwm):
    """rp2040py's slices never see their input, never wrap, and run free after a write to their divider."""

    def on_input(pin):
        channel = pwm.channels[pin // 2 % 8]
        if pin % 2 and channel.csr & 1:
            channel.gpio_b_changed()
            if channel.timer.counter > channel.timer.top:
                channel.timer.set(0)
        elif pin % 2:
            channel.last_b_value = channel.gpio_b_value

    def write_then_gate(channel, write):
        def write_register(offset, value):
            write(offset, value)
            channel.update_enable()

        return write_register

    pwm.gpio_on_input = on_input
    for channel in pwm.channels:
        channel.write_register = write_then_gate(channel, channel.write_register)
