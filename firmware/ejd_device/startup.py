"""The first moments after switch-on: lamps are lit, and a press is caught, before the rest has loaded."""

from ejd_device import settings
from ejd_device.pins import BOTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board

# Loading takes seconds from source. A single lamp that stood so long would look like a roll.
LOADING = 0b011110
PRESSED_WHILE_LOADING = 0b111111


class Startup:
    def __init__(self, board: "Board", use_saved_settings: bool = True) -> None:
        if use_saved_settings:
            self.settings, self.settings_error = settings.load(board.storage)
        else:
            self.settings, self.settings_error = settings.Settings(), "the board did not start with them"
        self.resumed_face = -1
        board.wire(self.settings)
        board.show(LOADING)
        self.held = board.buttons()
        board.arm(BOTH & ~self.held, PRESSED_WHILE_LOADING, self.settings.press_hz)

    def resume(self, face: int) -> None:
        """Carry on from this face, with no sweep and no gesture: nobody switched the device on."""
        self.resumed_face = face
