"""The first moments after switch-on: a lamp is lit, and a press is caught, before the rest has loaded."""

from ejd_device import settings
from ejd_device.pins import BOTH, CHIRP_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board

_FIRST_LAMP = 1


class Startup:
    def __init__(self, board: "Board", use_saved_settings: bool = True) -> None:
        if use_saved_settings:
            self.settings, self.settings_error = settings.load(board.storage)
        else:
            self.settings, self.settings_error = settings.Settings(), "the board did not start with them"
        self.resumed_face = -1
        board.wire(self.settings)
        board.show(_FIRST_LAMP)
        self.held = board.buttons()
        board.arm(BOTH & ~self.held, _FIRST_LAMP << 1, CHIRP_HZ if self.settings.sound else 0)

    def resume(self, face: int) -> None:
        """Carry on from this face, with no sweep and no gesture: nobody switched the device on."""
        self.resumed_face = face
