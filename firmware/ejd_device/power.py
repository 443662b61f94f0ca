"""USB or battery, and how much of the battery is left."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board

# Below this the 5 V regulator, behind its diode, is near the end of its headroom.
LOW_MV = 6600

_FULL_SCALE_MV = 3300 * (100 + 33) // 33
_SAMPLES = 4
_MEASURE_EVERY_MS = 1000


class Battery:
    def __init__(self, low_mv: int, recovered_mv: int, mv_per_lamp: int, diode_mv: int) -> None:
        self.low_mv = low_mv
        self.recovered_mv = recovered_mv
        self.mv_per_lamp = mv_per_lamp  # on the self-test's bar
        self.diode_mv = diode_mv  # lost between the terminals and the divider


# By the `battery` setting. Alkaline cells are near their end at 1.1 V, which sets both limits.
BATTERIES = {"9v": Battery(LOW_MV, 6900, 500, 650), "3aa": Battery(3300, 3450, 280, 0)}


def battery_mv(raw: int, kind: str = "9v") -> int:
    """The voltage at the battery's terminals, from a 16-bit reading of the divider."""
    return (raw * _FULL_SCALE_MV >> 16) + BATTERIES[kind].diode_mv


class Power:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._kind = "9v"
        self._due_ms = 0
        self.on_usb = True
        self.battery_mv = 0  # the last reading off USB; 0 until there is one
        self.low = False

    def set_battery(self, kind: str) -> None:
        """Rescale the last reading too: the setting is changed on USB, where no new one can be taken."""
        old, self._kind = BATTERIES[self._kind], kind
        new = BATTERIES[kind]
        if self.battery_mv and new is not old:
            self.battery_mv += new.diode_mv - old.diode_mv
            self.low = self.battery_mv < new.low_mv

    def step(self, elapsed: int) -> None:
        self._due_ms -= elapsed
        if self._due_ms <= 0 or self._board.on_usb() != self.on_usb:
            self.measure()

    def measure(self) -> None:
        self._due_ms = _MEASURE_EVERY_MS
        self.on_usb = self._board.on_usb()
        if self.on_usb:
            return  # Leakage from USB gives a false reading.
        total = 0
        for _ in range(_SAMPLES):
            total += self._board.battery_raw()
        battery = BATTERIES[self._kind]
        self.battery_mv = battery_mv(total // _SAMPLES, self._kind)
        self.low = self.battery_mv < (battery.recovered_mv if self.low else battery.low_mv)

    def gauge(self) -> int:
        """Two lamps for a battery that is nearly low, up to six for a fresh one."""
        battery = BATTERIES[self._kind]
        return min(6, 2 + (self.battery_mv - battery.low_mv) // battery.mv_per_lamp)
