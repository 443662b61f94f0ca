"""The unchanged firmware under the MicroPython interpreter, on real littlefs, behind a pseudo-terminal."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.pico_files import PICO, filesystem_with, firmware, read_filesystem
from tests.support.tools import need, wait_until

# The Pico has about 230 KB. Objects here are twice the size, so this is the tighter limit.
HEAP = "230K"


class UnixPico:
    """`port` keeps its name across `switch_off` and `switch_on`. `files` are added to the firmware's."""

    def __init__(self, folder, files=None, compiled=True):
        if sys.platform == "win32":
            pytest.skip("needs a pseudo-terminal")
        self._interpreter = need("micropython")
        self.port = str(folder / "ttyPICO")
        self._flash = folder / "flash.bin"
        self._flash.write_bytes(filesystem_with(firmware(compiled) | (files or {})))
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.switch_off()

    def switch_on(self, before=""):
        """`before` is code to run first, such as "world.drive(5, 0)"."""
        import tty

        device_end, self.host_end = os.openpty()
        tty.setraw(self.host_end)
        os.symlink(os.ttyname(self.host_end), self.port)
        questions, ask = os.pipe()
        hear, answers = os.pipe()
        launch = Path(__file__).with_name("unix_port") / "launch.py"
        arguments = [launch, self._flash, str(questions), str(answers), before]
        self._process = subprocess.Popen(
            [self._interpreter, "-X", f"heapsize={HEAP}", *arguments],
            stdin=device_end,
            stdout=device_end,
            pass_fds=(questions, answers),
        )
        for descriptor in (device_end, questions, answers):
            os.close(descriptor)
        self._ask, self._hear = os.fdopen(ask, "w", buffering=1), os.fdopen(hear)
        self.eval("None")
        return self

    def switch_off(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
            self._ask.close()
            self._hear.close()
            os.unlink(self.port)
            os.close(self.host_end)

    def eval(self, expression):
        """Evaluate in launch.py while the firmware sleeps. `world` is fake_machine.World."""
        self._ask.write(expression + "\n")
        answer = self._hear.readline()
        assert answer, "the interpreter has stopped"
        return json.loads(answer)

    def run(self, ms):
        end = self.eval("world.ms") + ms
        wait_until(lambda: self.eval("world.ms") >= end)

    def roll(self, pin=5):
        """Tap a button, and return the face that stays lit."""
        self.eval(f"world.tap({pin})")
        self.run(1500)
        [face] = self.eval("world.lamps()")
        return face

    def files(self):
        return read_filesystem(PICO, self._flash.read_bytes())
