"""The real device code on a fake board and a fake clock, and the real host code wired to it."""

import random

from ejd.link.base import Connector, Link
from ejd.link.errors import LinkLostError, NoDeviceError
from ejd.link.local import LocalBoard, MemoryStorage
from ejd.link.session import Session
from ejd_device import protocol, record
from ejd_device.buttons import LEFT
from ejd_device.device import Device
from ejd_device.ticks import TICKS_MASK
from tests.support.pico_files import records_in

NEAR_THE_WRAP = TICKS_MASK - 1500


def journal_files(rolls, journal="j0123456789a", seed=0):
    """The files of a journal that holds this many rolls, as {path: bytes} under the data folder."""
    chance = random.Random(seed)
    records = [
        record.Record(chance.randrange(9000), chance.randrange(6), "left", "healthy", 1).pack()
        for _ in range(rolls)
    ]
    return {
        f"journal/{journal}-{start + 1}.v1": b"".join(records[start : start + 1000])
        for start in range(0, rolls, 1000)
    }


class FakeBoard(LocalBoard):
    """`oscillator` is healthy, absent, stuck, or free (it ignores its enable)."""

    wakes = False

    def __init__(self, storage=None, oscillator="absent", seed=0):
        super().__init__("pico", "e6613852831a2b2c", storage or MemoryStorage())
        self.chance = random.Random(seed)
        self.ms = 0
        self.contacts = 0
        self.lamps = self.hz = 0
        self.history = []  # (ms, lamps, hz) at each change
        self.oscillator = oscillator
        self.oscillator_hz = 69_000
        self.enabled = False
        self.edges = 0
        self.usb = True
        self.volts = 9.0
        self.host_reads = True
        self.at_repl = False
        self.settings = None
        self._part_edge = 0

    def inputs(self):
        """What wakes a board that `wakes`, when it changes."""
        return self.contacts, self.usb, self.readable(), self.writable()

    def pass_time(self, ms):
        self.ms += ms
        if self.oscillator == "free" or (self.oscillator == "healthy" and self.enabled):
            edges, self._part_edge = divmod(self._part_edge + self.oscillator_hz * ms, 1000)
            self.edges += edges

    def wire(self, settings):
        self.settings = settings

    def show(self, lamps):
        self.lamps = lamps

    def tone(self, hz):
        self.hz = hz
        if not self.history or self.history[-1][1:] != (self.lamps, hz):
            self.history.append((self.ms, self.lamps, hz))

    def buttons(self):
        return self.contacts

    def run_oscillator(self, enabled):
        self.enabled = enabled

    def oscillator_level(self):
        return int(self.oscillator == "absent")

    def oscillator_edges(self):
        return self.edges & 0xFFFF

    def on_usb(self):
        return self.usb

    def battery_raw(self):
        return round((self.volts - 0.65) * 33 / 133 / 3.3 * 65535)

    def writable(self):
        return self.host_reads or len(self.to_host) < 256

    def micros(self):
        return (NEAR_THE_WRAP + self.ms * 1000) & TICKS_MASK

    def entropy(self):
        return self.chance.randbytes(16)

    def stop_at_repl(self):
        self.at_repl = True


class Bench:
    """A device that has just been switched on, with `held` buttons down."""

    def __init__(self, board=None, held=0, **options):
        self.board = board or FakeBoard(**options)
        self.switch_on(held)

    def switch_on(self, held=0):
        board = self.board
        board.contacts = held
        board.enabled = False
        board.to_host.clear()
        board.to_device.clear()
        self.waits = set()
        self._wait = 0
        self._inputs = None
        self.device = Device(board, self._ticks())

    def run(self, ms):
        """The device is stepped only when it has asked to be, or when its board wakes it."""
        end = self.board.ms + ms
        if self.board.wakes and self.board.inputs() != self._inputs:
            self._wait = 0
        while self.board.ms + self._wait <= end:
            self.board.pass_time(self._wait)
            wait = self.device.step(self._ticks())
            self.waits.add(wait)
            self._wait = wait or 1
            self._inputs = self.board.wakes and self.board.inputs()
        self._wait -= end - self.board.ms
        self.board.pass_time(end - self.board.ms)

    def press(self, button=LEFT, ms=80):
        self.board.contacts |= button
        self.run(ms)
        self.board.contacts &= ~button

    def land(self):
        """Run until the roll under way has landed, and return the lit face."""
        for _ in range(10_000):
            if not self.device.roller.phase:
                return self.face
            self.run(1)
        raise AssertionError("the lamp never landed")

    def roll(self, button=LEFT):
        self.press(button)
        return self.land()

    @property
    def face(self):
        assert self.board.lamps.bit_count() == 1, f"lamps {self.board.lamps:06b}"
        return self.board.lamps.bit_length()

    def journal(self):
        return records_in(self.board.storage.files)

    def reports(self, name=None):
        """What was sent since the last call: (name, fields) pairs, or the fields of those with a name."""
        self.run(30)
        *lines, rest = bytes(self.board.to_host).split(b"\r\n")
        self.board.to_host[:] = rest
        reports = [protocol.decode(protocol.REPORT, line) for line in lines]
        assert all(reports), lines
        return [fields for found, fields in reports if found == name] if name else reports

    def command(self, name, /, **fields):
        """Send a command; return its reply as (name, fields), or None."""
        self.board.to_device += protocol.encode(protocol.COMMAND, name, [("tag", 7), *fields.items()])
        self.run(200)
        return next((report for report in self.reports() if report[1].get("tag") == "7"), None)

    def _ticks(self):
        return (NEAR_THE_WRAP + self.board.ms) & TICKS_MASK


def on_battery(volts=9.0):
    board = FakeBoard()
    board.usb, board.volts = False, volts
    return Bench(board)


def asleep():
    """A device on its battery that has rolled once and gone to sleep, and the face that it rolled."""
    bench = on_battery()
    bench.command("set", sleep_minutes=1)
    face = bench.roll()
    bench.run(59_000)
    assert not bench.device.sleep.asleep
    bench.run(3000)
    assert bench.device.sleep.asleep
    return bench, face


class Cable(Connector, Link):
    """Joins a session to a bench. A read takes 20 ms of its time. The filters may spoil the traffic."""

    name = "the bench"

    def __init__(self, bench):
        self.bench = bench
        self.plugged = True
        self.to_host_filter = self.to_device_filter = lambda data: data
        self.extra_seconds = 0

    def session(self, logbook, seed=0):
        return Session(self, logbook, clock=self.clock, chance=random.Random(seed))

    def clock(self):
        return self.bench.board.ms / 1000 + self.extra_seconds

    def connect(self):
        if not self.plugged:
            self.extra_seconds += 0.5
            raise NoDeviceError("unplugged")
        del self.bench.board.to_host[:-256]  # With no host, the Pico keeps only the newest bytes.
        return self

    def read(self):
        if not self.plugged:
            self.extra_seconds += 0.5
            raise LinkLostError("unplugged")
        self.bench.run(20)
        data = bytes(self.bench.board.to_host)
        self.bench.board.to_host.clear()
        return self.to_host_filter(data)

    def write(self, data):
        if self.plugged:
            self.bench.board.to_device += self.to_device_filter(data)

    def close(self):
        pass


def poll_until(session, done, most_polls=20_000):
    """Poll until `done(events so far)`; return those events."""
    events = []
    for _ in range(most_polls):
        events += session.poll()
        if done(events):
            return events
    raise AssertionError(f"never happened; last events: {events[-5:]}")


def poll_for(session, seconds):
    """Poll for this much of the bench's time; return the events."""
    return [event for _ in range(round(seconds * 50)) for event in session.poll()]
