"""Runs under MicroPython: boots /main.py from littlefs on a NOR flash chip, and follows a script."""

import gc
import json
import sys

sys.path.append(sys.argv[1])

import fake_console
import fake_machine
import vfs

BLOCK, PAGE, BLOCKS = 4096, 256, 352
ERASED = b"\xff" * BLOCK
ERASE = 6

world = fake_machine.world
arguments = json.loads(sys.argv[4])
_results = open(sys.argv[3], "w")  # noqa: SIM115
image = open(sys.argv[2], "r+b")  # noqa: SIM115


class Chip:
    """Programming only clears bits. `writes` can note each (block, offset, page); an erase has no page."""

    def __init__(self, blocks):
        self.blocks = dict(blocks)
        self.writes = None

    @classmethod
    def from_image(cls):
        blocks = enumerate([image.read(BLOCK) for _ in range(BLOCKS)])
        return cls({block: data for block, data in blocks if data != ERASED})

    def readblocks(self, block, buffer, offset=0):
        buffer[:] = memoryview(self.blocks.get(block, ERASED))[offset : offset + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        for at in range(0, len(buffer), PAGE):
            self.apply((block, offset + at, bytes(buffer[at : at + PAGE])))

    def ioctl(self, operation, block):
        if operation == ERASE:
            self.apply((block, 0, None))
        return {4: BLOCKS, 5: BLOCK}.get(operation, 0)

    def apply(self, write, done=None):
        """`done(index, size)` gives the bits of each byte that a torn write got to."""
        if self.writes is not None:
            self.writes.append(write)
        block, offset, page = write
        content = self.blocks.get(block, ERASED)
        size = len(page or ERASED)
        old = content[offset : offset + size]
        new = page or ERASED
        if page and old != ERASED[:size]:
            new = bytes([old[i] & page[i] for i in range(size)])
        if done:
            new = bytes([old[i] ^ (old[i] ^ new[i]) & done(i, size) for i in range(size)])
        self.blocks[block] = content[:offset] + new + content[offset + size :]


class SwitchOff(BaseException):
    pass


class Time(fake_machine.Time):
    def sleep_ms(self, ms):
        world.pass_time(ms)


def mount(chip):
    """Raises where a Pico would reformat."""
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(chip, progsize=PAGE), "/")


def power_on(chip, script):
    """Runs the firmware until `script`, a generator that resumes at each of its sleeps, has ended."""

    def follow():
        try:
            next(script)
        except StopIteration:
            raise SwitchOff from None
        except Exception as error:  # The firmware would take it for its own, and restart.
            sys.print_exception(error, sys.stderr)
            sys.exit(1)

    mount(chip)
    world.on_sleep = follow
    sys.path = ["", ".frozen"]
    sys.modules.clear()
    sys.modules.update(fake_console.modules(Time()))
    gc.collect()
    try:
        with open("/main.py") as main:
            exec(main.read(), {"__name__": "__main__"})
    except SwitchOff:
        world.driven[5] = world.driven[6] = None


def wait(ms):
    end = world.ms + ms
    while world.ms < end:
        yield


def roll(pin=5):
    """Taps a button, and returns the face at the moment its lamp lands."""
    world.tap(pin, 8)
    world.hz = 0
    landing_hz = sys.modules["ejd_device.spin"].landing_hz(3800)
    limit = world.ms + 3000
    while world.hz != landing_hz:
        assert world.ms < limit, "the lamp never landed"
        yield
    [face] = world.lamps()
    return face


def tell(**result):
    _results.write(json.dumps(result) + "\n")
    _results.flush()
