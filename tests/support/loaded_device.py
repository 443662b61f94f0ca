"""The real firmware as a stand-in for a Pico: a test chooses its faces, and pulls its cable."""

from ejd.link.base import Connector, Link
from ejd.link.errors import LinkLostError, NoDeviceError
from ejd.link.local import LocalLink
from ejd.link.virtual import VirtualBoard
from tests.support.tools import wait_until


class LoadedDevice(Connector):
    """Pass it to `serve(real=...)`. It stays switched on while unplugged, as on its battery."""

    def __init__(self, plugged=True):
        self.board = VirtualBoard()
        self.board.kind, self.board.device_id = "pico", "e6614103e7000001"
        self.plugged = plugged
        self._running = LocalLink(self.board, "the test's port")
        self.device = self._running._device
        self.device.set_mode("quick", 3_600_000)
        wait_until(lambda: self.board._sampled)

    def press(self, face, side="left"):
        """Returns once the lamp has landed. With no oscillator, the draw alone decides the face."""
        self.device.rolls.randomizer.draw = lambda identity: face - 1
        before = self.device.rolls.flash.shown
        wait_until(lambda: not self.device.buttons.down and not self.device.roller.phase)
        self.board.tap(side)
        wait_until(lambda: self.device.rolls.flash.shown > before)

    def switch_off(self):
        self._running.close()

    def connect(self):
        if not self.plugged:
            raise NoDeviceError("No Pico is attached.")
        return _Cable(self)


class _Cable(Link):
    name = "the test's port"

    def __init__(self, device):
        self._device = device

    def read(self):
        data = self._device._running.read()
        if not self._device.plugged:
            raise LinkLostError("The device has gone. Plug it in again.")
        return data

    def write(self, data):
        self._device._running.write(data)

    def close(self):
        pass
