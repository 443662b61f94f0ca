"""What a host has asked for that outlasts its command: rolls, and a mode."""

from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.port import Port
    from ejd_device.roller import Roller

__all__ = ["HostRolls", "Modes"]


class HostRolls:
    """Each roll waits until the host has taken the last one's report."""

    def __init__(self, roller: "Roller", port: "Port") -> None:
        self._roller = roller
        self._port = port
        self.owed = 0
        self.animate = False

    def request(self, count: int, animate: bool) -> None:
        self.owed = count
        self.animate = animate

    def landed(self) -> None:
        self.owed = max(0, self.owed - 1)

    def step(self, spin_ms: int) -> None:
        if self.wait_ms():
            return
        if self.animate:
            self._roller.begin("host", 0, spin_ms)
        else:
            self._roller.roll_for_host_at_once()

    def wait_ms(self) -> int:
        return 0 if self.owed and not self._port.queued else NEVER


class Modes:
    """What a press does. A mode times out, in case the host is unplugged."""

    def __init__(self) -> None:
        self.name = "normal"
        self._remaining_ms = 0
        self._reported_down = 0

    def set(self, name: str, ms: int, down: int) -> None:
        self.name = name if ms else "normal"
        self._remaining_ms = ms
        self._reported_down = down

    def step(self, elapsed: int) -> None:
        if self._remaining_ms:
            self._remaining_ms = max(0, self._remaining_ms - elapsed)
            if not self._remaining_ms:
                self.name = "normal"

    def wait_ms(self) -> int:
        return self._remaining_ms or NEVER

    def buttons_changed(self, down: int) -> bool:
        """In watch mode, whether the buttons differ from those last reported."""
        if self.name != "watch" or down == self._reported_down:
            return False
        self._reported_down = down
        return True
