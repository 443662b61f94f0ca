"""MicroPython's USB serial output in each state of the bus. It runs under CPython and MicroPython alike.

It follows the behaviour of shared/tinyusb/mp_usbd_cdc.c in MicroPython 1.28 and TinyUSB's cdc_device.c.
"""

BUFFER = 256
PACKET = 64
STALL_MS = 500
TOGGLE = 0x2000


class Usb:
    """`mode` is what the host is doing:

    absent     it has not enumerated the Pico
    closed     it has, and the port is closed
    stalled    a program has the port open and reads nothing
    reading    a program has the port open and reads it
    suspended  the bus is idle: the cable is out, or the laptop sleeps. DTR stays as it was

    `deliver` takes a packet for the host, or returns False. `stall` is told how long a write spun.
    """

    def __init__(self, deliver, stall, mode="reading"):
        self._deliver = deliver
        self._stall = stall
        self.stalls = 0
        self.dtr = False
        self.reset(mode)

    def reset(self, mode):
        """A bus reset, as at plugging in: whatever was waiting is lost."""
        self.buffer = b""
        self.in_flight = None
        self.control = 0  # the IN endpoint's buffer control register
        self._toggle = 0
        self.dtr = False
        self.set_mode(mode)

    def set_mode(self, mode):
        opened = not self.dtr and mode in ("reading", "stalled")
        self.mode = mode
        if mode != "suspended":
            self.dtr = mode in ("reading", "stalled")
        if opened:  # Resuming flushes nothing, but opening the port does.
            self._flush()
        self.run()

    def hears(self):
        return self.mode in ("reading", "stalled")

    def writable(self):
        self.run()
        return not self.hears() or len(self.buffer) < BUFFER

    def write(self, data, start, size):
        data = data[start : start + size]
        taken = 0
        while taken < size:
            room = BUFFER - len(self.buffer) if self.dtr else size
            if not room:
                self.stalls += 1
                self._stall(STALL_MS)
                break
            self.buffer = (self.buffer + data[taken : taken + room])[-BUFFER:]
            taken = min(size, taken + room)
            self._flush()
            self.run()
        return taken

    def run(self):
        while self.in_flight is not None and self.mode == "reading" and self._deliver(self.in_flight):
            whole, self.in_flight = len(self.in_flight) == PACKET, None
            self._flush(even_nothing=whole)

    def _flush(self, even_nothing=False):
        if (
            self.mode not in ("absent", "suspended")
            and self.in_flight is None
            and (self.buffer or even_nothing)
        ):
            self.in_flight, self.buffer = self.buffer[:PACKET], self.buffer[PACKET:]
            self.control = self._toggle | len(self.in_flight)
            self._toggle ^= TOGGLE
