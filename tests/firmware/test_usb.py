"""The Pico's own USB writer against each state of the bus, with the real logger at the other end."""

import pytest

from ejd.logbook import Logbook
from ejd_device import protocol
from ejd_device.buttons import LEFT, RIGHT
from ejd_device.usb import UsbOutput
from tests.support.bench import Bench, Cable, FakeBoard, poll_for
from tests.support.unix_port.fake_usb import Usb
from tests.support.usb_walk import walk

HELLO = protocol.encode(protocol.COMMAND, "hello", [("tag", 1)])


class UsbBoard(FakeBoard):
    wakes = True

    def __init__(self, mode="reading", seed=0):
        super().__init__(seed=seed)
        self.bus = bus = Usb(lambda packet: self.to_host.extend(packet) or True, self.pass_time, mode)
        self.output = UsbOutput(bus.write, bus.writable, lambda: bus.control)

    def collect(self):
        self.output.nudge(False)  # once a roll

    def read_byte(self):
        byte = super().read_byte()
        if byte == 10:
            self.output.nudge(True)
        return byte

    def writable(self):
        return self.output.room() > 0

    def write(self, data, start, end):
        return self.output.write(data, start, end)


def prompt_roll(bench, button=LEFT):
    bench.run(30)
    start = bench.board.ms
    bench.press(button, 80)
    face = bench.land()
    assert next(ms for ms, _, hz in bench.board.history if ms >= start and hz == 3800) <= start + 1
    assert bench.board.ms - start < 1250
    return face


def logged(bench, tmp_path):
    with Logbook(tmp_path / "logbook.sqlite") as logbook, Cable(bench).session(logbook) as session:
        poll_for(session, 6)
        return [(roll.number, roll.face) for roll in logbook.rolls()]


def test_the_stand_in_stalls_a_writer_that_trusts_the_poll():
    bus = Usb(lambda packet: True, lambda ms: None)
    bus.set_mode("suspended")
    for _ in range(257):
        assert bus.writable()
        bus.write(b"x", 0, 1)
    assert bus.stalls == 1


@pytest.mark.parametrize("before", ["reading", "stalled"])
def test_hundreds_of_rolls_on_a_suspended_bus_are_prompt_and_all_reach_the_host(before, tmp_path):
    bench = Bench(UsbBoard(before))
    bench.board.to_device += HELLO * 3
    bench.run(100)
    bench.board.bus.set_mode("suspended")
    faces = [prompt_roll(bench) for _ in range(300)]
    bench.board.bus.set_mode("reading")
    assert logged(bench, tmp_path) == list(enumerate(faces, 1))
    assert bench.board.bus.stalls == 0


@pytest.mark.parametrize("seed", range(20))
def test_no_walk_through_the_states_of_usb_delays_a_press_or_loses_a_roll(seed, tmp_path):
    bench = Bench(UsbBoard("absent", seed))
    bus, faces = bench.board.bus, []
    for move in walk(seed, 25):
        bench.board.to_device += HELLO * move.hellos
        bench.run(seed % 5)
        (bus.reset if move.reset else bus.set_mode)(move.mode)
        faces += [prompt_roll(bench, (LEFT, RIGHT)[press % 2]) for press in range(move.presses)]
    bus.set_mode("reading")
    assert logged(bench, tmp_path) == list(enumerate(faces, 1))
    assert bus.stalls == 0


def test_a_terminal_that_only_listens_hears_again_after_a_suspend():
    bench = Bench(UsbBoard())
    bench.run(100)
    bench.board.bus.set_mode("suspended")
    faces = [bench.roll() for _ in range(3)]
    bench.board.bus.set_mode("reading")
    faces.append(bench.roll())
    bench.run(100)
    assert [int(fields["face"]) for fields in bench.reports("roll")] == faces


def test_with_no_host_the_newest_lines_are_kept_whole():
    bench = Bench(UsbBoard("closed"))
    faces = [bench.roll() for _ in range(40)]
    bench.board.bus.set_mode("reading")
    bench.run(100)
    assert [int(fields["face"]) for fields in bench.reports("roll")][-8:] == faces[-8:]


def test_a_host_still_gets_answers_if_no_packet_is_ever_seen(tmp_path):
    board = UsbBoard()
    board.output = UsbOutput(board.bus.write, board.bus.writable, lambda: 0)
    bench = Bench(board)
    face = bench.roll()
    with Logbook(tmp_path / "logbook.sqlite") as logbook, Cable(bench).session(logbook) as session:
        poll_for(session, 9)
        assert [roll.face for roll in logbook.rolls()] == [face]
