"""The rolls that a host has asked for. Each waits until the host has taken the last one's report."""

from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.port import Port
    from ejd_device.roller import Roller

__all__ = ["HostRolls"]


class HostRolls:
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
