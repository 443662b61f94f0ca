"""The lamps and the piezo. Everything that they do is a series of frames: (lamps, hertz, milliseconds)."""

from ejd_device.pins import STEADY
from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator, TypeAlias  # noqa: UP035

    from ejd_device.board import Board

    Frames: TypeAlias = Generator[tuple[int, int, int], None, None]

_MOST_CATCH_UP_MS = 8


def lamp_of(face: int) -> int:
    """The lamp that shows a face; none for 0."""
    return 1 << face >> 1


class Panel:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._due_ms = 0
        self._always_sound = False
        self._exact_pitch = False
        self._hz = 0
        self.frames: "Frames | None" = None
        self.sound = True
        self.active_buzzer = False
        self.lit = 0
        self.resting = 0  # what is lit when nothing plays

    def play(self, frames: "Frames", always_sound: bool = False, exact_pitch: bool = False) -> None:
        """Drop whatever is playing and show the first of these frames now.

        `always_sound` overrides the setting `sound`, and `exact_pitch` the setting `buzzer`.
        """
        self._drop()
        self.frames = frames
        self._always_sound = always_sound
        self._exact_pitch = exact_pitch
        self._due_ms = 0
        self.step(0)

    def hold(self, lamps: int) -> None:
        """Drop whatever is playing and keep these lamps lit in silence."""
        self._drop()
        self._output(lamps, 0)

    def step(self, elapsed: int) -> None:
        if self.frames is None:
            return
        self._due_ms -= elapsed
        if self._due_ms > 0:
            return
        try:
            lamps, hz, ms = next(self.frames)
        except StopIteration:
            self.hold(self.resting)
            return
        # Carrying a little lateness over stops drift; dropping the rest stops a rush after a stall.
        self._due_ms = max(self._due_ms, -_MOST_CATCH_UP_MS) + ms
        if hz and self.active_buzzer and not self._exact_pitch:
            hz = STEADY
        self._output(lamps, hz if self.sound or self._always_sound else 0)

    def wait_ms(self) -> int:
        return NEVER if self.frames is None else max(0, self._due_ms)

    def repeat(self) -> None:
        """Show the present frame again."""
        self._output(self.lit, self._hz)

    def _drop(self) -> None:
        if self.frames is not None:
            self.frames.close()
            self.frames = None

    def _output(self, lamps: int, hz: int) -> None:
        self.lit = lamps
        self._hz = hz
        self._board.show(lamps)
        self._board.tone(hz)
