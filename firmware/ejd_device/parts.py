"""The device's parts, and the settings that apply to them. `Device` adds the step that drives them."""

from ejd_device import settings, signals
from ejd_device.buttons import Buttons
from ejd_device.host_requests import HostRolls, Modes
from ejd_device.oscillator import Oscillator
from ejd_device.panel import Panel
from ejd_device.port import Port
from ejd_device.power import Power
from ejd_device.roller import Roller
from ejd_device.rolls import Rolls
from ejd_device.sleep import Sleep
from ejd_device.warnings import Warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board
    from ejd_device.settings import Settings
    from ejd_device.startup import Startup


class Parts:
    def __init__(self, board: "Board", startup: "Startup", crash: str) -> None:
        self.board = board
        self.crash = crash
        self.settings = startup.settings
        self.settings_error = startup.settings_error
        self.rolls = Rolls(board)
        self.face = self.rolls.face_at_start
        self.buttons = Buttons(startup.held)
        self.oscillator = Oscillator(board)
        self.power = Power(board)
        self.panel = Panel(board)
        self.port = Port(board)
        self.roller = Roller(board, self.panel, self.oscillator, self.rolls)
        self.host_rolls = HostRolls(self.roller, self.port)
        self.modes = Modes()
        self.sleep = Sleep(self.panel, self.power)
        self.warnings = Warnings(self.panel, self.power)
        self._apply_settings()

    def set_mode(self, mode: str, ms: int) -> None:
        self.modes.set(mode, ms, self.buttons.down)

    def change_settings(self, new: "Settings") -> None:
        """Save and apply. If the board or the flash refuses them, the old ones stay."""
        rewired = new.wiring != self.settings.wiring
        self.panel.hold(0)
        try:
            self.board.wire(new)
            settings.save(self.board.storage, new)
            self.settings = new
            self.settings_error = ""
        finally:
            if self.settings is not new:
                self.board.wire(self.settings)
            self._apply_settings()
            self.panel.hold(self.panel.resting)
            if rewired:
                self.buttons.down |= self.board.buttons()
            self.oscillator.reset_health()

    def toggle_sound(self) -> None:
        sound = not self.settings.sound
        self.settings = self.settings.changed({"sound": "on" if sound else "off"})
        self._apply_settings()
        self.panel.hold(0)
        # Saving over a file that could not be read would throw away the owner's wiring.
        if not self.settings_error:
            try:
                settings.save(self.board.storage, self.settings)
            except OSError as error:
                self.rolls.flash_error = repr(error)
                self.warnings.flash_failed()
        self.panel.play(signals.blink(signals.ALL, self.settings.chirp_hz, 2 if sound else 1))

    def _apply_settings(self) -> None:
        self.panel.sound = self.settings.sound
        self.panel.active_buzzer = self.settings.active_buzzer
        self.roller.chirp_hz = self.settings.chirp_hz
        self.power.set_battery(self.settings.battery)
