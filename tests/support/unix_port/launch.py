"""Runs under MicroPython: boots /main.py from a littlefs image, as a Pico would. See ../unix_pico.py."""

import gc
import json
import select
import sys

import fake_console
import fake_machine
import vfs

world = fake_machine.world
flash_file = open(sys.argv[1], "r+b")  # noqa: SIM115
questions = open(int(sys.argv[2]), "rb")  # noqa: SIM115
answers = open(int(sys.argv[3]), "wb")  # noqa: SIM115
asked = select.poll()
asked.register(questions, select.POLLIN)


class Flash:
    def readblocks(self, block, buffer, offset=0):
        flash_file.seek(block * 4096 + offset)
        flash_file.readinto(buffer)

    def writeblocks(self, block, buffer, offset=0):
        flash_file.seek(block * 4096 + offset)
        flash_file.write(buffer)

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * 4096)
        return {4: 352, 5: 4096}.get(operation, 0)


class Allocations:
    """Counts the bytes allocated over the next few sleeps."""

    sleeps_left = before = total = 0

    def start(self, sleeps):
        self.sleeps_left = sleeps + 1
        self.before = -1

    def step(self):
        if self.before < 0:
            gc.collect()
            self.before = gc.mem_alloc()
        self.sleeps_left -= 1
        if not self.sleeps_left:
            self.total = gc.mem_alloc() - self.before
            answer(self.total)


allocations = Allocations()


def answer(value):
    answers.write(json.dumps(value) + "\n")


def serve_the_test():
    if allocations.sleeps_left:
        allocations.step()
        return
    for _ in asked.ipoll(0):
        question = questions.readline()
        if not question:
            sys.exit()
        value = eval(question)
        if not allocations.sleeps_left:
            answer(value)


def interrupt():
    answer(None)
    raise KeyboardInterrupt


def repl():
    """Just enough of it: a prompt after each line, and a soft reboot at Ctrl-D."""
    typed = select.poll()
    typed.register(sys.stdin, select.POLLIN)
    sys.stdout.write("\r\n" + sys.ps1)
    while True:
        serve_the_test()
        key = sys.stdin.buffer.read(1) if typed.poll(2) else b""
        if key == b"\x04":
            sys.stdout.write("\r\nMPY: soft reboot\r\n")
            return
        if key == b"\r":
            sys.stdout.write("\r\nSyntaxError: invalid syntax\r\n" + sys.ps1)


world.on_sleep = serve_the_test
exec(sys.argv[4])
vfs.umount("/")
vfs.mount(vfs.VfsLfs2(Flash(), progsize=256), "/")
sys.path = ["", ".frozen"]
while True:
    sys.ps1 = ">>> "
    sys.modules.clear()
    sys.modules.update(fake_console.modules(fake_machine.Time()))
    gc.collect()
    try:
        with open("/main.py") as main:
            exec(main.read(), {"__name__": "__main__"})
    except fake_machine.WatchdogReset:
        world.registers = world.kept
        continue
    except (KeyboardInterrupt, Exception) as error:
        sys.print_exception(error)
    repl()
